"""Finds the cause of a failure when it lies elsewhere in the notebook. This needs the student's kernel."""

import dis
import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType
from typing import Any

import numpy as np

from .cases import public_cases
from .demonstrations import only_demonstrated
from .judging import judge_outcomes
from .running import Answer, notebook_of, run_cases
from .slips import code_within, find_slip
from .verdict import Verdict

EARLIER_IS_WRONG = "an earlier function is wrong"
FROM_ANOTHER_CELL = "variable from another cell"


def judge_alone(name: str, function: Answer) -> Verdict:
    challenge = public_cases(name)
    outcomes = run_cases(function, challenge.cases, challenge.prerequisites)
    verdict = judge_outcomes(challenge, outcomes, slip=find_slip(function))
    cells_run = notebook_of(function).get("_ih")  # IPython's history
    if verdict.passed and cells_run and (lent := only_demonstrated(globals_used(function), cells_run)):
        sentence = (
            f"The results are right, but they rely on `{lent[0]}`, which a demonstration cell made. Marking "
            "skips those cells. Use only the arguments, the first cell's imports and your own functions."
        )
        return Verdict(name, "failed", challenge.points, [sentence], mistake=FROM_ANOTHER_CELL)
    return verdict


def with_outside_causes(verdict: Verdict, function: Answer) -> Verdict:
    from .. import provided

    notebook, earlier = notebook_of(function), public_cases(verdict.name).prerequisites
    wrong = {
        name: value
        for name, value in globals_used(function).items()
        if name in earlier
        and callable(value)
        and notebook_of(value) is notebook
        and not judge_alone(name, value).passed
    }
    if wrong:
        names = " and ".join(f"`{name}`" for name in wrong)
        notebook.update({name: getattr(provided, name) for name in wrong})
        try:
            on_its_own = judge_alone(verdict.name, function)
        finally:
            notebook.update(wrong)
        if on_its_own.passed:
            sentence = (
                f"This function is right in itself. It fails because of your {names}, so mend that first."
            )
            return Verdict(verdict.name, "failed", verdict.points, [sentence], mistake=EARLIER_IS_WRONG)
        return replace(
            on_its_own,
            sentences=[
                *on_its_own.sentences,
                f"Your {names} needs mending too. It played no part in this result.",
            ],
        )
    if (not verdict.mistake or verdict.mistake.endswith("ignored")) and (
        leftovers := leftover_data(function)
    ):
        sentence = (
            f"It reads `{leftovers[0]}`, which another cell left behind. Use the function's own arguments."
        )
        return replace(verdict, sentences=[*verdict.sentences, sentence], mistake=FROM_ANOTHER_CELL)
    return verdict


def globals_used(function: Answer) -> dict[str, Any]:
    """The notebook's names that the function reads, itself or through the notebook's other functions."""
    notebook = notebook_of(function)
    used: dict[str, Any] = {}
    waiting = [inspect.unwrap(function)]
    while waiting:
        for name in _names_read(getattr(waiting.pop(), "__code__", None)):
            if name in notebook and name not in used:
                used[name] = notebook[name]
                if inspect.isfunction(notebook[name]) and notebook_of(notebook[name]) is notebook:
                    waiting.append(inspect.unwrap(notebook[name]))
    return used


def leftover_data(function: Answer) -> list[str]:
    """Arrays and data sets that the function takes from the notebook, not from its arguments."""
    used = globals_used(function).items()
    return [name for name, value in used if isinstance(value, np.ndarray) or hasattr(type(value), "labels")]


def _names_read(code: CodeType | None) -> Iterator[str]:
    for each in code_within(code) if code else []:
        yield from (step.argval for step in dis.get_instructions(each) if step.opname == "LOAD_GLOBAL")
