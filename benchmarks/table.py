"""Prints results as a Markdown table, a row at a time."""

import sys
from collections.abc import Callable
from time import perf_counter, sleep

from course_utils.experiments import seconds

PATIENCE_SECONDS = 3


def header(*titles: str) -> None:
    print(file=sys.__stdout__)
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", file=sys.__stdout__, flush=True)


def best_time(work: Callable[[], object]) -> float:
    """The best of up to 20 runs. Work that takes over three seconds runs once."""
    sleep(0.3)  # lets the previous contender's threads stop spinning
    start = perf_counter()
    work()
    first = perf_counter() - start
    if first > PATIENCE_SECONDS:
        return first
    return min(first, seconds(work, min(20, int(PATIENCE_SECONDS / first) + 1)))


def milliseconds(duration: float) -> str:
    return f"{duration * 1000:,.{0 if duration > 0.02 else 1}f} ms"
