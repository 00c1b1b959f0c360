"""ONNX Runtime sessions, and the threads that share work between cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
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


def in_slices(work: Callable[[slice], object], length: int) -> None:
    """Shares a range between the cores, for work so short that starting threads would undo the gain."""
    size = -(-length // cores())
    own, *others = (slice(start, start + size) for start in range(0, length, size))
    waiting = [_standing_pool(os.getpid()).submit(work, part) for part in others]
    work(own)
    for each in waiting:
        each.result()


@cache
def _standing_pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked one inherits no threads."""
    return ThreadPoolExecutor(cores())
