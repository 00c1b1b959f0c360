"""One submission's run. If its process dies, another takes over, so the death costs only that step."""

import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from course_utils.checks.running import Outcome

from ..sandbox import limits, wire
from ..sandbox.launch import Launcher
from ..sandbox.process import Process, Stopped
from .submission import NotGraded

MOST_RESTARTS = 40


@dataclass(frozen=True)
class CellResult:
    printed: str = ""
    value: str = ""  # of the last line, as Python prints it
    kind: str = ""  # of the error, if there was one
    error: str = ""


class Attempt:
    def __init__(
        self,
        launcher: Launcher,
        files: Mapping[str, Path],
        imports: Sequence[str],
        seconds: float,
        steps: int,
    ) -> None:
        """A step may take `seconds`, and the whole run as long as `steps` of those."""
        self._start = partial(launcher.start, files, imports)
        self._seconds, self._budget = seconds, seconds * steps
        self._spent, self._restarts = 0.0, 0
        self._cells: list[dict[str, Any]] = []  # to run again after a restart
        self._process: Process | None = None
        self._open = ExitStack()

    def run(self, source: str, *, again_after_restart: bool = True) -> CellResult:
        cell = {"source": source, "statements": None}
        try:
            reply = self._run(self._running(), cell)
            result = CellResult(
                *(str(reply.get(key))[: limits.PRINTED_CHARACTERS] for key in vars(CellResult()))
            )
        except Stopped as stopped:
            result = CellResult(kind=Stopped.__name__, error=f"The code {stopped}.")
        if again_after_restart:
            self._cells.append(cell)
        return result

    def call(
        self, name: str, cases: list[Any], prerequisites: Sequence[str] | None, lend: Sequence[str] = ()
    ) -> list[Outcome] | None:
        """None if the notebook has no such function. Raises Stopped if the process dies."""
        request = {"name": name, "cases": cases, "prerequisites": prerequisites, "lend": lend}
        reply = self._ask(self._running(), request)
        try:
            if reply["outcomes"] is None:
                return None
            outcomes = [wire.unpack_outcome(packed) for packed in reply["outcomes"][: len(cases)]]
            # Cases may be left out only after one has failed.
            if len(outcomes) == len(cases) or any(outcome.ending != "returned" for outcome in outcomes):
                return outcomes
        except (ValueError, TypeError, LookupError, RecursionError, OverflowError):
            pass
        self.close()
        raise Stopped("gave a result that cannot be read")

    def close(self) -> None:
        self._open.close()
        self._process = None

    def _running(self) -> Process:
        while not self._process:
            process = self._process = self._open.enter_context(self._start())
            try:
                for cell in self._cells:
                    self._run(process, cell)
            except Stopped:
                continue
        return self._process

    def _run(self, process: Process, cell: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._ask(process, cell)
        except Stopped as stopped:
            cell["statements"] = stopped.statement  # what came before the fatal one still counts
            raise

    def _ask(self, process: Process, request: dict[str, Any]) -> dict[str, Any]:
        if self._spent > self._budget:
            raise NotGraded(f"its cells ran for more than {self._budget:g} seconds in all")
        if self._restarts > MOST_RESTARTS:
            raise NotGraded(f"its code stopped Python more than {MOST_RESTARTS} times")
        began = time.monotonic()
        try:
            return process.ask(request, self._seconds)
        except Stopped:
            self._restarts += 1
            self.close()
            raise
        finally:
            self._spent += time.monotonic() - began
