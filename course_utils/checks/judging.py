"""Step two of a check: compare outcomes with what the cases expect. No student code runs here."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .cases import Case, CaseSet, KnownMistake
from .comparing import difference
from .running import Outcome
from .verdict import Verdict

LONGEST_SHOWN = 700


def fault(case: Case, outcome: Outcome) -> str | None:
    """What is wrong with this outcome, or None."""
    if outcome.ending != "returned":
        return {
            "borrowed": f"it calls the course's own `{outcome.error}`.",
            "memory": f"it held {outcome.error}.",
            "steps": f"it ran {outcome.error}.",
        }.get(outcome.ending, "it stopped with an error.")
    if outcome.changed_input:
        return f"`{outcome.changed_input}` was different after the call."
    if problem := difference(case.expected, outcome.value, case.tolerance):
        return problem
    if case.dtype and (dtype := np.asarray(outcome.value).dtype) != case.dtype:
        return f"the numbers are right, but they should be {case.dtype}, not {dtype}."
    return None


def judge_outcomes(challenge: CaseSet, outcomes: Sequence[Outcome], *, quote_answer: bool = True) -> Verdict:
    """With `quote_answer` off, the verdict repeats nothing that the answer returned, raised or printed."""
    name, points = challenge.name, challenge.points
    pairs = list(zip(challenge.cases, outcomes, strict=False))
    failures = [(case, outcome, problem) for case, outcome in pairs if (problem := fault(case, outcome))]
    if not failures and len(outcomes) == len(challenge.cases):
        return Verdict(name, "passed", points, [f"Right on all {len(pairs)} cases."])

    case, outcome, problem = failures[0]
    if outcome.ending == "unfinished":
        if outcome.function in challenge.prerequisites:
            advice = f"It calls `{outcome.function}`, which is not written yet. Finish that one first."
        else:
            advice = "Replace `raise NotImplementedError()` with your code, run that cell, then run this one."
        return Verdict(name, "not started", points, [advice])

    failed = [(case, outcome) for case, outcome, _ in failures]
    mistake = _broken_rule(outcome) or _recognise(challenge.mistakes, pairs, failed)
    opening = (
        f"On the case “{case.title}”, {problem}" if quote_answer else f"It fails the case “{case.title}”."
    )
    evidence = {
        "Input": "\n".join(_shown(value, f"{parameter} = ") for parameter, value in case.arguments.items()),
        "Expected": _shown(case.expected),
        **(_quotes(outcome) if quote_answer else {}),
    }
    if mistake:
        return Verdict(name, "failed", points, [opening, mistake.explanation], evidence, mistake.name)
    return Verdict(name, "failed", points, [opening], evidence)


def _broken_rule(outcome: Outcome) -> KnownMistake | None:
    """Mistakes that any challenge can suffer from."""
    if outcome.ending == "borrowed":
        return KnownMistake(
            "borrowed answer", "The course's version is for demonstrations. Write your own here."
        )
    if outcome.ending == "memory":
        return KnownMistake(
            "Q×N×D array",
            "Holding all the differences at once needs 1.5 TB on CIFAR-10, even at one byte a number. "
            "Work on one query at a time, or on a small batch of them.",
        )
    if outcome.ending == "steps":
        return KnownMistake(
            "loop over pairs",
            "A Python loop over every pair or every pixel is far too slow for real pictures. "
            "Let NumPy compare a query with all the examples at once.",
        )
    if outcome.ending == "returned" and outcome.value is None:
        if outcome.printed:
            return KnownMistake(
                "printed, not returned", "Printing shows a value to you. `return` hands it on."
            )
        return KnownMistake(
            "nothing returned", "A function that reaches its end without `return` gives None."
        )
    if outcome.changed_input:
        return KnownMistake(
            "input changed",
            "The caller still needs that data. `-=`, `.sort()`, `.pop()` and assigning to an item all change "
            "the original. Build a new array or list instead.",
        )
    return None


Results = Sequence[tuple[Case, Outcome]]


def _recognise(mistakes: Sequence[KnownMistake], results: Results, failed: Results) -> KnownMistake | None:
    """A mistake is named only if it accounts for the answer's behaviour on every case."""
    if all(outcome.ending != "returned" for _, outcome in failed):
        return None
    for mistake in mistakes:
        if not mistake.only_on and all(_acts_like(mistake, case, outcome) for case, outcome in results):
            return mistake
    for mistake in mistakes:
        if all(mistake.only_on in case.tags for case, _ in failed):
            return mistake
    return None


def _acts_like(mistake: KnownMistake, case: Case, outcome: Outcome) -> bool:
    return difference(case.mistaken.get(mistake.name, case.expected), outcome.value, case.tolerance) is None


def _quotes(outcome: Outcome) -> dict[str, str]:
    evidence = {}
    if outcome.ending == "returned":
        evidence["Yours"] = _shown(outcome.value)
    elif outcome.ending == "raised":
        place = f"In {outcome.function}, {outcome.line}\n" if outcome.line else ""
        evidence["Error"] = place + outcome.error
    if outcome.printed:
        evidence["Printed"] = outcome.printed.rstrip()
    return evidence


def _shown(value: Any, prefix: str = "") -> str:
    with np.printoptions(precision=4, suppress=True, threshold=60, edgeitems=2, linewidth=70):
        if isinstance(value, list) and any(isinstance(item, dict | list | np.ndarray) for item in value):
            text = "[" + ",\n".join(repr(item) for item in value).replace("\n", "\n ") + "]"
        else:
            text = f"{value:.6g}" if isinstance(value, float) else repr(value)
    if len(text) > LONGEST_SHOWN:
        text = text[:LONGEST_SHOWN] + " …"
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
