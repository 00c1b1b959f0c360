"""Checks an answer against the public cases of its challenge."""

import sys
from functools import wraps

import numpy as np

from .blame import judge_alone, with_outside_causes
from .cases import challenge_names, public_cases
from .quiz import check_quiz
from .running import Answer
from .scoreboard import record, show_progress
from .verdict import Verdict

__all__ = ["Verdict", "check", "check_quiz", "judge", "show_progress", "working"]


def judge(name: str, function: Answer) -> Verdict:
    verdict = judge_alone(name, function)
    return with_outside_causes(verdict, function) if verdict.status == "failed" else verdict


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
    verdict = judge_alone(name, function)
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
