"""Checks an answer against the public cases of its challenge."""

import sys
from dataclasses import replace
from functools import wraps

import numpy as np

from . import blame
from .cases import challenge_names, public_cases
from .judging import judge_outcomes
from .quiz import check_quiz
from .running import Answer, notebook_of, run_cases
from .scoreboard import record, show_progress
from .slips import find_slip
from .verdict import Verdict

__all__ = ["Verdict", "check", "check_quiz", "judge", "show_progress", "working"]


def judge(name: str, function: Answer) -> Verdict:
    verdict = _judge_alone(name, function)
    return _with_outside_causes(verdict, function) if verdict.status == "failed" else verdict


def _judge_alone(name: str, function: Answer) -> Verdict:
    challenge = public_cases(name)
    outcomes = run_cases(function, challenge.cases, challenge.prerequisites)
    return judge_outcomes(challenge, outcomes, slip=find_slip(function))


def _with_outside_causes(verdict: Verdict, function: Answer) -> Verdict:
    from .. import provided

    notebook, earlier = notebook_of(function), public_cases(verdict.name).prerequisites
    wrong = {
        name: value
        for name, value in blame.globals_used(function).items()
        if name in earlier
        and callable(value)
        and notebook_of(value) is notebook
        and not _judge_alone(name, value).passed
    }
    if wrong:
        names = " and ".join(f"`{name}`" for name in wrong)
        notebook.update({name: getattr(provided, name) for name in wrong})
        try:
            on_its_own = _judge_alone(verdict.name, function)
        finally:
            notebook.update(wrong)
        if on_its_own.passed:
            sentence = (
                f"This function is right in itself. It fails because of your {names}, so mend that first."
            )
            return Verdict(
                verdict.name, "failed", verdict.points, [sentence], mistake="an earlier function is wrong"
            )
        return replace(
            on_its_own,
            sentences=[
                *on_its_own.sentences,
                f"Your {names} needs mending too. It played no part in this result.",
            ],
        )
    if (not verdict.mistake or verdict.mistake.endswith("ignored")) and (
        leftovers := blame.leftover_data(function)
    ):
        sentence = (
            f"It reads `{leftovers[0]}`, which another cell left behind. Use the function's own arguments."
        )
        return replace(
            verdict, sentences=[*verdict.sentences, sentence], mistake="variable from another cell"
        )
    return verdict


def check(function: Answer) -> Verdict:
    """Try your function on the challenge of the same name."""
    if not callable(function):
        sentence = "A later cell may have reused its name for a result. Run the cell that defines it again."
        return Verdict("This is not a function", "failed", 0, [sentence])
    verdict = judge(_challenge_of(function), function)
    record(verdict, show=True)
    return verdict


def working(function: Answer) -> Answer:
    """Your function if it passes its check, and until then the course's version of it."""
    from .. import provided

    name = _challenge_of(function)
    verdict = _judge_alone(name, function)
    record(verdict, show=False)
    if verdict.passed:
        print(f"Using your {name}.")
        if isinstance(public_cases(name).cases[0].expected, np.ndarray):
            # A list passes the check too, but the cells that follow need an array.
            return wraps(function)(lambda *given, **named: np.asarray(function(*given, **named)))
        return function
    print(f"Using the course's {name} until yours passes.")
    ours: Answer = getattr(provided, name)
    return ours


def _challenge_of(function: Answer) -> str:
    own_name = getattr(function, "__name__", type(function).__name__)
    # A lambda, or a function made by another, is known only by the name that the notebook gave it.
    notebook = sys._getframe(2).f_globals
    bound = [name for name in challenge_names() if notebook.get(name) is function]
    return bound[0] if bound and own_name not in bound else own_name
