"""Step two of a check: compare outcomes with what the cases expect. No student code runs here."""

from collections.abc import Sequence

import numpy as np

from . import evidence
from .cases import Case, CaseSet, KnownMistake
from .comparing import difference
from .diagnosis import Result, diagnose
from .running import Outcome
from .verdict import Verdict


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


def judge_outcomes(
    challenge: CaseSet,
    outcomes: Sequence[Outcome],
    *,
    quote_answer: bool = True,
    slip: KnownMistake | None = None,
) -> Verdict:
    """With `quote_answer` off, the verdict repeats nothing that the answer returned, raised or printed."""
    name, points = challenge.name, challenge.points
    results = [
        Result(case, outcome, fault(case, outcome))
        for case, outcome in zip(challenge.cases, outcomes, strict=False)
    ]
    failed = [result for result in results if result.problem]
    if not failed and len(outcomes) == len(challenge.cases):
        return Verdict(name, "passed", points, [f"Right on all {len(results)} cases.", challenge.notice])

    first = failed[0].outcome
    if first.ending == "unfinished":
        if first.function in challenge.prerequisites:
            advice = f"It calls `{first.function}`, which is not written yet. Finish that one first."
        else:
            advice = "Replace `raise NotImplementedError()` with your code, run that cell, then run this one."
        return Verdict(name, "not started", points, [advice], hints=challenge.hints)

    mistake, showing_it = diagnose(challenge.mistakes, results, slip) or (None, failed)
    smallest = min(showing_it, key=lambda result: evidence.size_of(result.case.arguments))
    case, outcome = smallest.case, smallest.outcome if quote_answer else None
    opening = (
        f"On the case “{case.title}”, {smallest.problem}"
        if quote_answer
        else f"It fails the case “{case.title}”."
    )
    return Verdict(
        name,
        "failed",
        points,
        [opening, mistake.explanation] if mistake else [opening],
        evidence.in_words(case, outcome),
        mistake.name if mistake else None,
        pictures=evidence.in_pictures(case, outcome),
        hints=challenge.hints,
    )
