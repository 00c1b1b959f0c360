"""ONNX Runtime sessions, and the threads that share work between cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from .base import cores

T = TypeVar("T")
R = TypeVar("R")


def open_session(graph: bytes) -> Any:
    """A session that runs on the calling thread: one job a core is faster than all cores on each job."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def on_every_core(work: Callable[[T], R], jobs: Sequence[T]) -> Iterator[R]:
    """Like `map`, for work that releases the interpreter lock."""
    if len(jobs) < 2 or cores() == 1:
        yield from map(work, jobs)
        return
    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
