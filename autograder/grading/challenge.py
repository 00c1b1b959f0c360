"""Marks one challenge: the answer runs in the sandbox, and its outcomes are judged here."""

import ast
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from course_utils.checks.cases import CaseSet, KnownMistake, public_cases
from course_utils.checks.judging import fault, judge_outcomes
from course_utils.checks.running import Outcome
from course_utils.checks.slips import find_slip
from course_utils.checks.verdict import Verdict

from ..hidden import after_hidden_cases
from ..sandbox import wire
from ..sandbox.process import Stopped
from .attempt import Attempt

STOPPED = "stopped by the grader"
UNDEFINED = "not defined"


@dataclass(frozen=True)
class Judged:
    verdict: Verdict  # for the student. It quotes nothing from the answer, which has seen hidden inputs.
    detail: str = ""  # for the instructor


def mark_challenge(
    attempt: Attempt,
    name: str,
    hidden_file: Path,
    earlier: dict[str, Verdict],
    definition: ast.FunctionDef | None,
) -> Judged:
    """An earlier function that failed is replaced by the course's, so one mistake is paid for once."""
    needs = public_cases(name).prerequisites
    lend = [each for each in needs if each not in earlier or not earlier[each].passed]
    judged = _try(attempt, name, hidden_file, lend, definition)
    if judged.verdict.passed:
        return _saying_which(judged, [each for each in lend if each in earlier], definition)
    # The student's own version may still serve, as it would under stock nbgrader.
    causes = {judged.verdict.mistake, *(earlier[each].mistake for each in lend if each in earlier)}
    if lend and judged.verdict.status == "failed" and STOPPED not in causes:
        as_written = _try(attempt, name, hidden_file, [], definition)
        if as_written.verdict.passed:
            return as_written
    return judged


def stopped_verdict(name: str, stopped: Stopped) -> Verdict:
    return Verdict(name, "failed", 0, [f"The code {stopped}."], mistake=STOPPED)


def undefined_verdict(name: str) -> Verdict:
    sentence = f"There is no function `{name}`. Its cell may have a syntax error, or the name was reused."
    return Verdict(name, "failed", 0, [sentence], mistake=UNDEFINED)


def _try(
    attempt: Attempt, name: str, hidden_file: Path, lend: Sequence[str], definition: ast.FunctionDef | None
) -> Judged:
    public = public_cases(name)
    try:
        outcomes = attempt.call(name, _public_inputs(name), public.prerequisites, lend)
        if outcomes is None:
            return Judged(undefined_verdict(name))
        if _fails(public, outcomes):
            slip = _slip_in(definition)
            verdict = judge_outcomes(public, outcomes, quote_answer=False, slip=slip)
            verdict = replace(verdict, sentences=[*verdict.sentences, *_lacking(outcomes, definition)])
            return Judged(verdict, _detail(public, outcomes) if verdict.status == "failed" else "")
        hidden, inputs = _hidden(hidden_file, hidden_file.stat().st_mtime_ns)
        outcomes = attempt.call(name, inputs, public.prerequisites, lend)
    except Stopped as stopped:
        return Judged(replace(stopped_verdict(name, stopped), hints=public.hints))
    passed = outcomes is not None and not _fails(hidden, outcomes)
    verdict = after_hidden_cases(Verdict(name, "passed", public.points, []), passed=passed)
    return Judged(verdict, "" if passed else _detail(hidden, outcomes or []))


def _fails(cases: CaseSet, outcomes: Sequence[Outcome]) -> bool:
    return any(map(fault, cases.cases, outcomes))


def _detail(cases: CaseSet, outcomes: Sequence[Outcome]) -> str:
    for case, outcome in zip(cases.cases, outcomes, strict=False):
        if fault(case, outcome):
            return judge_outcomes(replace(cases, cases=[case], mistakes=[]), [outcome]).message.partition(
                "\n"
            )[2]
    return ""


def _names_in(definition: ast.FunctionDef | None) -> set[str]:
    return {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)} if definition else set()


def _lacking(outcomes: Sequence[Outcome], definition: ast.FunctionDef | None) -> list[str]:
    """The name is quoted from the student's source, since an error's own text could say anything."""
    return [
        f"`{name}` had no value. Grading skips the demonstrations, so their variables do not exist."
        for name in sorted(_names_in(definition))
        if any(each.error.startswith(f"NameError: name '{name}' is not") for each in outcomes)
    ]


def _saying_which(judged: Judged, lent: Collection[str], definition: ast.FunctionDef | None) -> Judged:
    called = _names_in(definition)
    sentences = [
        f"It was marked with the course's `{name}` in place of yours." for name in lent if name in called
    ]
    return Judged(replace(judged.verdict, sentences=[*judged.verdict.sentences, *sentences]))


def _slip_in(definition: ast.FunctionDef | None) -> KnownMistake | None:
    """Compiled here and never run: a diagnosis from inside the sandbox could say anything."""
    if definition:
        with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
            for code in compile(ast.Module([definition], []), "answer", "exec").co_consts:
                if isinstance(code, CodeType) and code.co_name == definition.name:
                    return find_slip(FunctionType(code, {}))
    return None


@cache
def _public_inputs(name: str) -> list[Any]:
    return [wire.pack_case(case) for case in public_cases(name).cases]


@cache
def _hidden(path: Path, _modified: int) -> tuple[CaseSet, list[Any]]:
    cases = CaseSet.read(path)
    return cases, [wire.pack_case(case) for case in cases.cases]
