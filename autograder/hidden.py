"""What a check cell of source/ calls in an ordinary kernel: the public cases, then the hidden ones."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from course_utils.base import CourseError
from course_utils.checks.cases import CaseSet, public_cases
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.running import Answer, run_cases
from course_utils.checks.verdict import Verdict

HIDDEN_FOLDER = "hidden_cases"
ONLY_HIDDEN = "wrong on hidden cases"
ONLY_HIDDEN_FAIL = (
    "It passes the visible cases but not all the hidden ones, which are further inputs of the same kinds. "
    "Look for anything that relies on particular sizes or values."
)


def checker(name: str) -> Callable[[Answer], Verdict]:
    def check(function: Answer) -> Verdict:
        # An answer may have kept a hidden input from an earlier check, so nothing it produces is quoted.
        verdict = _judge(public_cases(name), function)
        if verdict.passed:
            hidden = CaseSet.read(_class_folder() / HIDDEN_FOLDER / f"{name}.json")
            return after_hidden_cases(verdict, passed=_judge(hidden, function).passed)
        return verdict

    return check


def after_hidden_cases(verdict: Verdict, *, passed: bool) -> Verdict:
    if passed:
        return replace(verdict, sentences=["Right on the visible and the hidden cases."])
    return replace(verdict, status="failed", sentences=[ONLY_HIDDEN_FAIL], mistake=ONLY_HIDDEN)


def _judge(cases: CaseSet, function: Answer) -> Verdict:
    return judge_outcomes(cases, run_cases(function, cases.cases, cases.prerequisites), quote_answer=False)


def _class_folder() -> Path:
    from IPython.core.getipython import get_ipython

    # Where the kernel started, since a notebook may change directory. Only its parents, since a
    # student chooses what is in the folder itself.
    shell = get_ipython()
    start = Path(shell.starting_dir) if shell else Path.cwd()
    for folder in start.parents:
        if (folder / HIDDEN_FOLDER).is_dir():
            return folder
    raise CourseError(f"No folder above this notebook holds {HIDDEN_FOLDER}. Run it inside its class folder.")
