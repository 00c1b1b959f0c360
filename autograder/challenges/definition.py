"""The one definition of a challenge. Its reference solution lives in its lesson."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from course_utils.base import Array
from course_utils.checks.cases import WIDE, Case
from course_utils.checks.running import Answer

Rng = np.random.Generator

# Capitals, digits and differing lengths catch label orders other than Python's, and truncated text.
LABELS = np.array(["fig", "lemon", "avocado", "orange", "Plum", "kiwi", "10", "9"])
NEAR_TIES = "near ties"  # a drawn case with this tag is dropped if rounding could change its result
WIDE_ROW = 3073


@dataclass(frozen=True)
class Mistake:
    name: str
    explanation: str
    implementation: Answer
    only_on: str | None = None  # see KnownMistake


@dataclass(frozen=True)
class Challenge:
    name: str
    points: int
    hints: Sequence[str]  # up to three, each giving away more
    notice: str  # one sentence, shown after a pass
    fixed: Callable[[], Iterable[Case]]  # public, smallest first: the first to fail is the one shown
    draw: Callable[[Rng], Iterable[Case]]  # drawn once for the public cases, and again for each class
    mistakes: Sequence[Mistake]
    alternatives: Sequence[Answer]  # right answers unlike the reference
    prerequisites: Sequence[str] = ()
    large: Callable[[], Iterable[Case]] = tuple  # public cases with limits; they run last


def with_default(challenge: Challenge, position: int, value: Any) -> Challenge:
    """Lets the mistakes and alternatives take cases that leave out the last argument, as the answer can."""

    def filled(answer: Answer) -> Answer:
        return lambda *given: answer(*given[:position], *(given[position:] or [value]))

    return replace(
        challenge,
        mistakes=[replace(each, implementation=filled(each.implementation)) for each in challenge.mistakes],
        alternatives=list(map(filled, challenge.alternatives)),
    )


def case(title: str, *tags: str, tolerance: float = 1e-5, dtype: str | None = None, **arguments: Any) -> Case:
    return Case(title, arguments, list(tags), tolerance, dtype)


def wide_case(**arguments: Any) -> Case:
    """Make its rows with `wide_rows`. Loops over rows and classes pass, and a loop along a row does not."""
    return Case("rows as long as a picture's", arguments, [WIDE], tolerance=1e-4, most_lines=WIDE_ROW // 2)


def wide_rows(count: int, pattern: Sequence[float]) -> Array:
    """The numbers repeat, so that they and the results take little room when stored."""
    return np.resize(floats(pattern), (count, WIDE_ROW))


def sizes(rng: Rng, count: int, low: int = 2, high: int = 10) -> list[int]:
    """All different, so that no two axes can be mistaken for each other."""
    return [int(size) for size in rng.choice(np.arange(low, high), count, replace=False)]


def pixels(rng: Rng, *shape: int) -> Array:
    return rng.integers(0, 256, shape, dtype=np.uint8)


def labels(rng: Rng, count: int, kinds: int = 3) -> Array:
    return rng.choice(rng.choice(LABELS, kinds, replace=False), count)


def floats(values: Any) -> Array:
    return np.array(values, np.float64)


def bytes_(values: Any) -> Array:
    return np.array(values, np.uint8)


def examples(names: Iterable[Any], vectors: Iterable[Any]) -> list[dict[str, Any]]:
    return [
        {"label": str(label), "name": f"{label}-{number}", "vec": floats(vec)}
        for number, (label, vec) in enumerate(zip(names, vectors, strict=True))
    ]
