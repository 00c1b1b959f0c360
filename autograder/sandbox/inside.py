"""The process that holds a student's code. It runs cells and calls functions, and reports what happened.

Cells run in IPython's syntax but without a kernel, whose start would cost more than all the rest.
"""

import ast
import io
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import IO, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import course_utils
from course_utils import checks, provided
from course_utils.checks.running import run_cases

from . import limits, wire


class Shell(InteractiveShell):
    """Lines such as `%matplotlib inline` and `!pip install` do nothing, so the rest of their cell runs."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, None]:
        return None, None

    def system(self, cmd: str) -> None:
        print("Shell commands do not run under grading.")


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        if room := limits.PRINTED_CHARACTERS - self.tell():
            super().write(text[:room])
        return len(text)


def new_shell() -> InteractiveShell:
    shell: InteractiveShell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    # A student's own calls of these would need the expected results, which are out of reach.
    for name in ("check", "check_quiz", "show_progress"):
        setattr(checks, name, lambda *_, **__: True)
    checks.working = lambda function: function
    vars(course_utils).update(check=checks.check, working=checks.working)
    return shell


def serve(shell: InteractiveShell, requests: IO[bytes], replies: IO[bytes]) -> None:
    def reply(**message: Any) -> None:
        replies.write(wire.line(message))
        replies.flush()

    # The same submission gets the same mark, even if it draws random numbers.
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    sys.path.insert(0, os.getcwd())  # noqa: PTH109
    reply(ready=True)
    for request in map(json.loads, requests):
        if "source" in request:
            reply(**_run_cell(shell, reply, **request))
        else:
            reply(outcomes=_call(shell.user_ns, **request))


def _run_cell(
    shell: InteractiveShell, reply: Callable[..., None], source: str, statements: int | None
) -> dict[str, Any]:
    """Runs at most that many statements. Each is announced, so the grader knows which one never ended."""
    printed, value, kind, error = Printed(), None, "", ""
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            code = shell.transform_cell(source)
            compiler: Any = shell.compile  # it remembers `from __future__` imports, and lines for tracebacks
            name = compiler.cache(code)
            body = compiler.ast_parse(code, name).body
            for number, statement in enumerate(body[:statements]):
                reply(statement=number)
                if statement is body[-1] and isinstance(statement, ast.Expr):
                    value = eval(compiler(ast.Expression(statement.value), name, "eval"), shell.user_ns)
                else:
                    exec(compiler(ast.Module([statement], []), name, "exec"), shell.user_ns)
            value = None if value is None else repr(value)[: limits.PRINTED_CHARACTERS]
    except BaseException as raised:
        value, kind = None, type(raised).__name__
        described = traceback.TracebackException.from_exception(raised, limit=-5, lookup_lines=False)
        described.stack[:] = [frame for frame in described.stack if frame.filename.startswith("<ipython")]
        error = "".join(described.format(chain=False))[-limits.PRINTED_CHARACTERS :]
    return {"printed": printed.getvalue(), "value": value or "", "kind": kind, "error": error}


def _call(
    notebook: dict[str, Any], name: str, cases: list[Any], prerequisites: list[str] | None, lend: list[str]
) -> list[Any] | None:
    """None if there is no such function. The course's versions stand in for the names in `lend`."""
    if not callable(notebook.get(name)):
        return None
    own = {each: notebook.pop(each) for each in lend if each in notebook}
    notebook.update({each: getattr(provided, each) for each in lend})
    outcomes = run_cases(notebook[name], [wire.unpack_case(case) for case in cases], prerequisites)
    for each in lend:
        notebook.pop(each, None)
    notebook.update(own)
    return [wire.pack_outcome(outcome) for outcome in outcomes]


def silence_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)


if __name__ == "__main__":  # for trusted submissions: no fork, and no sandbox
    channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    silence_standard_streams()
    serve(new_shell(), *channel)
