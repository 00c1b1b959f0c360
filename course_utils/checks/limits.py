"""Holds an answer to a case's limits. They count bytes and lines, so that no mark depends on a clock."""

import sys
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class TooMuchMemory(BaseException):
    pass


class TooManySteps(BaseException):
    pass


@contextmanager
def memory_limit(most_bytes: int | None) -> Iterator[None]:
    if most_bytes is None:
        yield
        return
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before, _ = tracemalloc.get_traced_memory()
    try:
        yield
        used = tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()
    if used > most_bytes:
        raise TooMuchMemory(f"{used / 1e6:.0f} MB at once, where {most_bytes / 1e6:.0f} MB is plenty")


@contextmanager
def line_limit(most_lines: int | None, namespace: object) -> Iterator[None]:
    """Counts the lines run by functions that were defined in `namespace`."""
    if most_lines is None:
        yield
        return
    lines = 0

    def count(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        lines += event == "line"
        if lines > most_lines:
            raise TooManySteps(f"more than {most_lines:,} lines of Python")
        return count if frame.f_globals is namespace else None

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(previous)
