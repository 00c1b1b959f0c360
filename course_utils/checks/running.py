"""Step one of a check: call the answer on each case. This step never looks at an expected result."""

import copy
import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .. import guard
from .cases import Case, as_passed
from .comparing import identical
from .limits import TooManySteps, TooMuchMemory, line_limit, memory_limit
from .plain import plain

Answer = Callable[..., Any]
Ending = Literal["returned", "unfinished", "raised", "borrowed", "memory", "steps"]

MOST_PRINTED = 2000
ENDINGS: dict[type[BaseException], Ending] = {
    NotImplementedError: "unfinished",
    guard.BorrowedAnswer: "borrowed",
    TooMuchMemory: "memory",
    TooManySteps: "steps",
}


@dataclass
class Outcome:
    ending: Ending = "returned"
    value: Any = None
    changed_input: str | None = None
    printed: str = ""
    error: str = ""
    function: str = ""  # the student's function in which the error arose
    line: str = ""


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the checker."""
        return [str(self)]


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def notebook_of(function: Answer) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {})


def run_cases(answer: Answer, cases: Sequence[Case], prerequisites: Collection[str] | None) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for case in cases:
        # An answer that is already failing may be very slow as well, so spare it the large cases.
        if case.most_lines and any(outcome.ending != "returned" for outcome in outcomes):
            break
        outcomes.append(run_case(answer, case, prerequisites))
    return outcomes


def run_case(answer: Answer, case: Case, prerequisites: Collection[str] | None) -> Outcome:
    arguments = copy.deepcopy(case.arguments)
    namespace = notebook_of(answer)
    outcome, printed = Outcome(), _Capped()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            guard.only(prerequisites),
        ):
            with memory_limit(case.most_bytes), line_limit(case.most_lines, namespace):
                result = answer(*as_passed(arguments))
            outcome.value = plain(result)
    except KeyboardInterrupt:
        raise Interrupted(
            f"Stopped on the case “{case.title}”. Does your function loop for ever there?"
        ) from None
    except BaseException as error:
        _describe(error, namespace, outcome)
    outcome.printed = printed.getvalue()
    changed = (
        name for name, before in case.arguments.items() if not identical(before, plain(arguments[name]))
    )
    outcome.changed_input = next(changed, None)
    return outcome


def _describe(error: BaseException, namespace: object, outcome: Outcome) -> None:
    outcome.ending = ENDINGS.get(type(error), "raised")
    outcome.error = (f"{type(error).__name__}: {error}" if outcome.ending == "raised" else str(error))[:500]
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            outcome.function = frame.f_code.co_qualname.split(".")[0]
            outcome.line = f"line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"
