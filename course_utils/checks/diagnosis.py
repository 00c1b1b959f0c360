"""Names the mistake behind a failing answer, and only on evidence that leaves little doubt."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base import Array
from .cases import NOT_DEFAULT, Case, KnownMistake
from .comparing import difference
from .running import Outcome


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    outcome: Outcome
    problem: str | None  # None if the case passed


Finding = tuple[KnownMistake, Sequence[Result]]  # a mistake, and the failures that show it

BROKEN_RULES = {
    "borrowed": ("borrowed answer", "The course's version is for demonstrations. Write your own here."),
    "memory": (
        "Q×N×D array",
        "Holding all the differences at once needs 1.5 TB on CIFAR-10, even at one byte a number. "
        "Work on one query at a time, or on a small batch of them.",
    ),
    "steps": (
        "loop over pairs",
        "A Python loop over every pair or every pixel is far too slow for real pictures. "
        "Let NumPy compare a query with all the examples at once.",
    ),
    "printed": ("printed, not returned", "Printing shows a value to you. `return` hands it on."),
    "none": (
        "nothing returned",
        "A function that ends without `return` gives None. So do `.sort()` and `.append()`.",
    ),
    "changed": (
        "input changed",
        "The caller still needs that data. `-=`, `.sort()`, `.pop()` and assigning to an item all change "
        "the original. Build a new array or list instead.",
    ),
    "dtype": (
        "wrong number type",
        "Arithmetic often changes an array's type. Convert to the type in the docstring as the last step.",
    ),
}
ONLY_ON = {
    "ties": (
        "wrong on ties",
        "It is right until two values are equal. Reread the docstring's rule for ties.",
    ),
    "large": (
        "wrong on large values",
        "It is right on small numbers only. Look for a type that overflows, or a low starting value.",
    ),
    "uint8": (
        "wrong on uint8",
        "It is right until the input is uint8, which holds only whole numbers from 0 to 255. Convert first.",
    ),
    "words": (
        "assumes that labels are numbers",
        "It is right until the labels are words. `np.bincount` and an array of zeros both need numbers.",
    ),
}
ERRORS = {
    r"NameError|UnboundLocalError": (
        "undefined name",
        "That name has no value here. Check its spelling. Is it from a cell that has not run?",
    ),
    r"TypeError: \w+\(\) (takes|missing)": (
        "wrong arguments",
        "A call and a `def` disagree on the arguments. Keep the signature that the notebook gave.",
    ),
    r"out of bounds for uint8": (
        "integer overflow",
        "That number does not fit a uint8. Convert the array first.",
    ),
    r"cannot reshape": ("size that does not fit", "Work the new shape out from the input's own shape."),
    r"broadcast|shape mismatch|mismatch in its core|not aligned": (
        "shapes do not match",
        "NumPy lines shapes up from the right. Print each `.shape`, and look for a lost or swapped axis.",
    ),
    r"Cannot cast ufunc": (
        "fractions into whole numbers",
        "`-=` and `/=` keep an array's type, and this one holds whole numbers. Convert to float first.",
    ),
    r"truth value of an array": (
        "array used as one value",
        "`if`, `==` on dicts, `max` and `in` need a single True or False, and got a whole array of them.",
    ),
    r"IndexError: (list )?index": (
        "index out of range",
        "That position does not exist. Check which axis or list it was counted on, and how long that is.",
    ),
}
REARRANGEMENTS: list[tuple[Callable[[Array, Array], Array], str, str]] = [
    (lambda got, _: got.T, "transposed result", "The values are right, but rows and columns are swapped."),
    (lambda got, _: got[::-1], "reversed", "The values are right, but their order is back to front."),
    (lambda got, _: got[..., ::-1], "reversed", "The values are right, but each row is back to front."),
    (
        lambda got, want: got.reshape(want.shape),
        "wrong shape",
        "The values are right and in order, but an axis is missing or extra. Compare the two shapes.",
    ),
]


def diagnose(known: Sequence[KnownMistake], results: Sequence[Result]) -> Finding | None:
    failed = [result for result in results if result.problem]
    return next(_findings(known, results, failed), None)


def _findings(
    known: Sequence[KnownMistake], results: Sequence[Result], failed: Sequence[Result]
) -> Iterator[Finding]:
    """Strongest evidence first."""
    rule = _broken_rule(failed[0])
    if rule and (rule != "none" or all(result.outcome.value is None for result in results)):
        yield (
            KnownMistake(*BROKEN_RULES[rule]),
            [result for result in failed if _broken_rule(result) == rule],
        )
    yield from _explaining(known, results)
    special = [*(mistake for mistake in known if mistake.only_on), *_general_conditions(results)]
    for mistake in special:
        inside = [result for result in results if mistake.only_on in result.case.tags]
        if len(inside) < len(results) and all(mistake.only_on in result.case.tags for result in failed):
            yield mistake, failed
    # Two mistakes at once: set the special cases aside, and see whether one mistake accounts for the rest.
    tags = {mistake.only_on for mistake in known}
    ordinary = [result for result in results if not tags.intersection(result.case.tags)]
    if sum(bool(result.problem) for result in ordinary) >= 2:
        yield from _explaining(known, ordinary)
    for pattern, wording in ERRORS.items():
        raising = [result for result in failed if re.search(pattern, result.outcome.error)]
        if failed[0] in raising[:1] or 2 * len(raising) > len(failed):
            yield KnownMistake(*wording), raising


def _broken_rule(result: Result) -> str | None:
    case, outcome = result.case, result.outcome
    if outcome.ending != "returned":
        return outcome.ending if outcome.ending in BROKEN_RULES else None
    if outcome.value is None:
        return "printed" if outcome.printed else "none"
    if outcome.changed_input:
        return "changed"
    return None if difference(case.expected, outcome.value, case.tolerance) else "dtype"


def _general_conditions(results: Sequence[Result]) -> Iterator[KnownMistake]:
    for tag, (name, explanation) in ONLY_ON.items():
        yield KnownMistake(name, explanation, tag)
    for tag in sorted({tag for result in results for tag in result.case.tags if tag.startswith(NOT_DEFAULT)}):
        argument = tag.removeprefix(NOT_DEFAULT)
        explanation = (
            f"It is right only while `{argument}` has its default. Is that value written into your code?"
        )
        yield KnownMistake(f"{argument} ignored", explanation, tag)


def _explaining(known: Sequence[KnownMistake], results: Sequence[Result]) -> Iterator[Finding]:
    """Mistakes that account for the answer's behaviour on every one of these cases."""
    failed = [result for result in results if result.problem]
    if any(result.outcome.ending == "returned" for result in failed):
        for mistake in known:
            if not mistake.only_on and all(_acts_like(mistake, result) for result in results):
                yield mistake, failed
    pairs = [_as_arrays(result) for result in results]
    if len(failed) < 2 or not all(pairs):
        return
    arrays = [(*pair, result.case.tolerance) for pair, result in zip(pairs, results, strict=True) if pair]
    for undo, name, explanation in [*REARRANGEMENTS, *_rescalings(arrays)]:
        if all(_undoes(undo, *each) for each in arrays):
            yield KnownMistake(name, explanation), failed


def _acts_like(mistake: KnownMistake, result: Result) -> bool:
    case = result.case
    return (
        difference(case.mistaken.get(mistake.name, case.expected), result.outcome.value, case.tolerance)
        is None
    )


def _as_arrays(result: Result) -> tuple[Array, Array] | None:
    try:
        got, want = np.asarray(result.outcome.value), np.asarray(result.case.expected)
    except ValueError:
        return None
    return (got, want) if result.outcome.ending == "returned" else None


def _undoes(undo: Callable[[Array, Array], Any], got: Array, want: Array, tolerance: float) -> bool:
    try:
        undone = undo(got, want)
    except (ValueError, IndexError, TypeError):
        return False
    if want.dtype.kind == "O":
        return difference(want.tolist(), undone.tolist(), tolerance) is None
    return difference(want.astype(float) if want.dtype.kind in "iu" else want, undone, tolerance) is None


def _rescalings(
    arrays: Sequence[tuple[Array, Array, float]],
) -> list[tuple[Callable[[Array, Array], Array], str, str]]:
    """The one factor and the one offset that would fit. The caller checks them on every case."""
    if any(
        got.shape != want.shape or {got.dtype.kind, want.dtype.kind} - set("iuf") for got, want, _ in arrays
    ):
        return []
    got, want = (np.concatenate([np.ravel(each[side]).astype(float) for each in arrays]) for side in (0, 1))
    if len(np.unique(want)) < 3 or not np.isfinite(got).all():
        return []
    largest = np.abs(want).argmax()
    factor, offset = got[largest] / want[largest], got[largest] - want[largest]
    scaled = (
        ("wrong sign", "Every value has the wrong sign. Is a subtraction the wrong way round?")
        if np.isclose(factor, -1)
        else (
            "off by a constant factor",
            f"Every value is {factor:.4g} times what it should be. Look for a stray or missing factor.",
        )
    )
    shifted = ("off by a constant", f"Every value is out by {offset:+.4g}. Look for a stray or missing term.")
    return [(lambda got, _: got - offset, *shifted), *[(lambda got, _: got / factor, *scaled)] * bool(factor)]
