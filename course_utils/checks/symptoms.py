"""Patterns in an answer's results that point at one kind of slip, whatever the challenge."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .cases import KnownMistake
from .comparing import difference

Pair = tuple[Any, Any, float]  # the actual result, the expected one, and the tolerance


def _agree(got: Any, want: Any, tolerance: float) -> bool:
    # Whole numbers are compared as floats, since undoing a factor may leave rounding.
    exact = isinstance(want, np.ndarray) and want.dtype.kind in "iu"
    return difference(want.astype(float) if exact else want, got, tolerance) is None


def _rows(value: Any) -> bool:
    return isinstance(value, list | np.ndarray)


def _is_end(end: int) -> Callable[..., bool]:
    """Whether only the first or the last item came back, alone or in a list of one."""

    def fits(got: Any, want: Any, tolerance: float) -> bool:
        return _rows(want) and (
            _agree(got, want[end], tolerance) or (len(got) == 1 and _agree(got[0], want[end], tolerance))
        )

    return fits


SYMPTOMS: list[tuple[Callable[[Any, Any, float], Any], str, str]] = [
    (
        lambda got, want, near: _agree(np.transpose(got), want, near),
        "transposed result",
        "The values are right, but rows and columns are swapped.",
    ),
    (
        lambda got, want, near: _agree(got[::-1], want, near),
        "reversed",
        "The values are right, but their order is back to front.",
    ),
    (
        lambda got, want, near: _agree(np.flip(got, -1), want, near),
        "reversed",
        "The values are right, but each row is back to front.",
    ),
    (
        lambda got, want, near: _agree(np.reshape(got, np.shape(want)), want, near),
        "wrong shape",
        "The values are right and in order, but they are grouped differently. Compare the two shapes.",
    ),
    (
        _is_end(0),
        "only the first part",
        "The first part is right and the rest is missing. Does `return` come too soon, or omit something?",
    ),
    (
        _is_end(-1),
        "only the last part",
        "Only the last part is there. Is each round's result overwritten, or collected after the loop?",
    ),
    (
        lambda got, want, near: (
            np.shape(got) == np.shape(want) and _agree(got, np.array([want[-1]] * len(want)), near)
        ),
        "every row overwritten",
        "Every row holds what belongs in the last. Each round of the loop should write to its own row.",
    ),
    (
        lambda got, want, near: (
            _agree(got[:-1], want, near) or _agree(got, want[:-1], near) or _agree(got, want[1:], near)
        ),
        "off by one",
        "There is one item too many or too few. Check where each slice or `range` starts and stops.",
    ),
    (
        lambda got, want, near: (
            np.shape(got) == np.shape(want) and np.array_equal(got, np.trunc(np.round(want, 9)))
        ),
        "fractions cut off",
        "Everything after the decimal point is gone. Look for `//`, `int`, or an array of whole numbers.",
    ),
    (
        lambda got, want, near: _agree(np.sum(got), want, near) and np.ndim(got) > 0,
        "not added up",
        "These are the right terms, but they still have to be added together.",
    ),
    (
        lambda got, want, _: np.ndim(got) == 0 and np.ndim(want) > 0,
        "one value where many belong",
        "Only a single value came back. Without `axis`, `sum`, `mean` and `argmin` use the whole array.",
    ),
    (
        lambda got, want, _: _rows(got) and not _rows(want),
        "many values where one belongs",
        "The result is still a list or an array. The last step, which turns it into one answer, is missing.",
    ),
]


def symptoms(pairs: Sequence[Pair]) -> Iterator[KnownMistake]:
    """Those that every one of the results shows."""
    for fits, name, explanation in [*SYMPTOMS, *_rescalings(pairs)]:
        try:
            if all(fits(*pair) for pair in pairs):
                yield KnownMistake(name, explanation)
        except (ValueError, IndexError, TypeError, KeyError):
            continue  # the results are not even of a kind that could show it


def _rescalings(pairs: Sequence[Pair]) -> list[tuple[Callable[[Any, Any, float], bool], str, str]]:
    """The one offset and the one factor that could fit."""
    try:
        got, want = (
            np.concatenate([np.ravel(pair[side]).astype(float) for pair in pairs]) for side in (0, 1)
        )
    except (ValueError, TypeError):
        return []
    if got.shape != want.shape or len(np.unique(want)) < 3 or not np.isfinite(got).all() or not got.any():
        return []
    largest = np.abs(want).argmax()
    factor, offset = got[largest] / want[largest], got[largest] - want[largest]
    scaled = (
        "off by a constant factor",
        f"Every value is {factor:.4g} times what it should be. Look for a stray or missing factor.",
    )
    if np.isclose(factor, -1):
        scaled = ("wrong sign", "Every value has the wrong sign. Is a subtraction the wrong way round?")
    shifted = ("off by a constant", f"Every value is out by {offset:+.4g}. Look for a stray or missing term.")
    return [
        (lambda got, want, near: _agree(np.subtract(got, offset), want, near), *shifted),
        (lambda got, want, near: bool(factor) and _agree(np.divide(got, factor), want, near), *scaled),
    ]
