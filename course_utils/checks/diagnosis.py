"""Names the mistake behind a failing answer, and only on evidence that leaves little doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .cases import NOT_DEFAULT, WIDE, Case, KnownMistake
from .comparing import difference
from .error_messages import IN_THE_LINE, OTHERS, UNMISTAKABLE, explain
from .running import Outcome
from .symptoms import symptoms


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
    "steps in a row": (
        "loop over pixels",
        "A Python loop over every pixel or every weight is far too slow for real pictures. "
        "Let NumPy work on a whole row at once.",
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
        "Arithmetic can change an array's type, and `np.zeros` makes floats. Convert as the last step.",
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


def diagnose(
    known: Sequence[KnownMistake], results: Sequence[Result], slip: KnownMistake | None
) -> Finding | None:
    failed = [result for result in results if result.problem]
    with np.errstate(all="ignore"):  # wrong results may hold anything
        return next(_findings(known, results, failed, slip), None)


def _findings(
    known: Sequence[KnownMistake],
    results: Sequence[Result],
    failed: Sequence[Result],
    slip: KnownMistake | None,
) -> Iterator[Finding]:
    """Strongest evidence first."""
    rule = _broken_rule(failed[0])
    if rule and (rule != "none" or all(result.outcome.value is None for result in results)):
        yield (
            KnownMistake(*BROKEN_RULES[rule]),
            [result for result in failed if _broken_rule(result) == rule],
        )
    yield from _catalogued(known, results)
    # A loop that never ran leaves a name unset, which can hide what the loop does wrong.
    yield from _catalogued(known, [each for each in results if "UnboundLocalError" not in each.outcome.error])
    yield from _from_errors(failed, UNMISTAKABLE)
    if in_line := explain(failed[0].outcome.line, IN_THE_LINE):
        yield in_line, failed[:1]
    if slip:
        yield slip, failed
    for mistake in [*(mistake for mistake in known if mistake.only_on), *_general_conditions(results)]:
        tagged = [result for result in results if mistake.only_on in result.case.tags]
        if len(tagged) < len(results) and all(result in tagged for result in failed):
            yield mistake, failed
    yield from _from_symptoms(results)
    # Two mistakes at once: set the special cases aside, and see whether one mistake accounts for the rest.
    tags = {mistake.only_on for mistake in known}
    ordinary = [result for result in results if not tags.intersection(result.case.tags)]
    if sum(bool(result.problem) for result in ordinary) >= 2:
        yield from _catalogued(known, ordinary)
        yield from _from_symptoms(ordinary)
    yield from _from_errors(failed, OTHERS)


def _broken_rule(result: Result) -> str | None:
    case, outcome = result.case, result.outcome
    if outcome.ending == "steps" and WIDE in case.tags:
        return "steps in a row"
    if outcome.ending != "returned":
        return outcome.ending if outcome.ending in BROKEN_RULES else None
    if outcome.value is None:
        return "printed" if outcome.printed else "none"
    if outcome.changed_input:
        return "changed"
    return None if difference(case.expected, outcome.value, case.tolerance) else "dtype"


def _general_conditions(results: Sequence[Result]) -> Iterator[KnownMistake]:
    # Most cases have words, so an answer can fail only on those by chance. An error is better evidence.
    raises = any(result.outcome.ending == "raised" for result in results)
    for tag, (name, explanation) in ONLY_ON.items():
        if tag != "words" or raises:
            yield KnownMistake(name, explanation, tag)
    for tag in sorted({tag for result in results for tag in result.case.tags if tag.startswith(NOT_DEFAULT)}):
        argument = tag.removeprefix(NOT_DEFAULT)
        explanation = (
            f"It is right only while `{argument}` has its default. Is that value written into your code?"
        )
        yield KnownMistake(f"{argument} ignored", explanation, tag)


def _catalogued(known: Sequence[KnownMistake], results: Sequence[Result]) -> Iterator[Finding]:
    """Listed mistakes that account for the answer's behaviour on every one of these cases."""
    failed = [result for result in results if result.problem]
    if any(result.outcome.ending == "returned" for result in failed):
        for mistake in known:
            if not mistake.only_on and all(_acts_like(mistake, result) for result in results):
                yield mistake, failed


def _from_symptoms(results: Sequence[Result]) -> Iterator[Finding]:
    failed = [result for result in results if result.problem]
    if len(failed) >= 2 and all(result.outcome.ending == "returned" for result in results):
        pairs = [(result.outcome.value, result.case.expected, result.case.tolerance) for result in results]
        yield from ((mistake, failed) for mistake in symptoms(pairs))


def _from_errors(failed: Sequence[Result], patterns: dict[str, tuple[str, str]]) -> Iterator[Finding]:
    """An error is its own evidence, so the case that raised it is the one to show."""
    for result in failed:
        if result.outcome.ending == "raised" and (mistake := explain(result.outcome.error, patterns)):
            yield mistake, [each for each in failed if explain(each.outcome.error, patterns) == mistake]


def _acts_like(mistake: KnownMistake, result: Result) -> bool:
    case = result.case
    return (
        difference(case.mistaken.get(mistake.name, case.expected), result.outcome.value, case.tolerance)
        is None
    )
