"""The one definition of a challenge. Its reference solution lives in its lesson."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.checks.running import Answer

Rng = np.random.Generator

# Capitals, digits and differing lengths catch label orders other than Python's, and truncated text.
LABELS = np.array(["fig", "lemon", "avocado", "orange", "Plum", "kiwi", "10", "9"])
NEAR_TIES = "near ties"  # a drawn case with this tag is dropped if rounding could change its result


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


def case(title: str, *tags: str, tolerance: float = 1e-5, dtype: str | None = None, **arguments: Any) -> Case:
    return Case(title, arguments, list(tags), tolerance, dtype)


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
