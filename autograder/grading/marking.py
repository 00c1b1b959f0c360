"""Runs a rebuilt notebook from top to bottom, marks its test cells, and fills in its outputs."""

import ast
import re
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode, from_dict

import course_utils
from course_utils.base import DEMO_TAG
from course_utils.checks.cases import Case
from course_utils.checks.quiz import QUIZ, chosen_letters, judge_quiz
from course_utils.checks.scoreboard import lessons
from course_utils.checks.verdict import Verdict
from course_utils.rebuild import SETUP_ID, statements

from ..sandbox import wire
from ..sandbox.launch import Launcher
from ..sandbox.process import Stopped
from .attempt import Attempt, CellResult
from .challenge import Judged, mark_challenge, stopped_verdict, undefined_verdict
from .paper import challenge_checked_by, grade_id, hidden_cases_file, is_test, lesson_of_quiz

# What the course puts in a check cell. Any other line is the instructor's, and must run without error too.
CHECK_LINES = re.compile(
    r"^(###.*|from (autograder\.hidden|course_utils\.checks) import \w+"
    r"|check = checker\(.*|check(_quiz)?\(.*\))$",
    re.MULTILINE,
)


@dataclass
class Marked:
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by the test cell's grade id
    quiz_letters: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)  # of each function that did not pass


def mark(
    notebook: NotebookNode, folder: Path, launcher: Launcher, files: Mapping[str, Path], seconds: float
) -> Marked:
    """`folder` is the class's. Raises NotGraded if the notebook cannot be run to its end."""
    cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and (is_test(cell) or DEMO_TAG not in cell.metadata.get("tags", []))
    ]
    attempt = Attempt(launcher, files, _imports(cells), seconds, steps=2 * sum(map(is_test, cells)) + 4)
    marker = _Marker(attempt, folder)
    with closing(attempt):
        for cell in cells:
            cell.outputs = from_dict(marker.test(cell) if is_test(cell) else marker.run(cell))
            while marker.mended:
                check = marker.mended.pop()
                check.outputs = from_dict(marker.test(check))
    return marker.marked


class _Marker:
    def __init__(self, attempt: Attempt, folder: Path) -> None:
        self.marked = Marked()
        self.mended: list[NotebookNode] = []  # failed checks whose function was then written again
        self._failed: dict[str, NotebookNode] = {}
        self._attempt, self._folder = attempt, folder
        self._definitions: dict[str, tuple[ast.FunctionDef, str]] = {}

    def run(self, cell: NotebookNode) -> list[dict[str, object]]:
        defined = {
            each.name: (each, cell.source) for each in statements(cell) if isinstance(each, ast.FunctionDef)
        }
        self._definitions |= defined
        self.mended += [self._failed.pop(name) for name in reversed(defined) if name in self._failed]
        result = self._attempt.run(cell.source)
        return _printed(result.printed + result.value) + _raised(result)

    def test(self, cell: NotebookNode) -> list[dict[str, object]]:
        name, points = challenge_checked_by(cell), cell.metadata.nbgrader.points
        own_lines = CHECK_LINES.sub("", cell.source).strip() if name else cell.source
        if name:
            judged = self._quiz(lesson_of_quiz(cell)) if name == QUIZ else self._challenge(name)
        if not name or (own_lines and judged.verdict.earned):
            result = self._attempt.run(own_lines, again_after_restart=not name)
            if not name or result.kind:
                judged = _instructors_test(name or grade_id(cell), result, points)
        verdict = replace(judged.verdict, points=points, pictures={}, hints=judged.verdict.hints[:1])
        self.marked.verdicts[grade_id(cell)] = verdict
        if name and not verdict.passed:
            self._failed[name] = cell
        shown: dict[str, object] = {"output_type": "execute_result", "execution_count": None, "metadata": {}}
        return [shown | {"data": verdict.as_output()}, *_printed(judged.detail)]

    def _challenge(self, name: str) -> Judged:
        definition, source = self._definitions.get(name, (None, ""))
        earlier = {verdict.name: verdict for verdict in self.marked.verdicts.values()}
        judged = mark_challenge(
            self._attempt, name, hidden_cases_file(self._folder, name), earlier, definition
        )
        self.marked.code[name] = source[:5000] if judged.verdict.status == "failed" else ""
        return judged

    def _quiz(self, lesson: str) -> Judged:
        try:
            outcomes = self._attempt.call(QUIZ, [wire.pack_case(Case(QUIZ, {}))], None)
        except Stopped as stopped:
            return Judged(stopped_verdict(QUIZ, stopped))
        if not outcomes:
            return Judged(undefined_verdict(QUIZ))
        if len(letters := chosen_letters(outcomes[0].value)) == len(lessons()[lesson]["quiz"]):
            self.marked.quiz_letters = letters
        return Judged(judge_quiz(lesson, outcomes[0], 0))


def _instructors_test(name: str, result: CellResult, points: float) -> Judged:
    """As in nbgrader: an error earns nothing, and a number on the last line is the score."""
    if result.kind:
        sentence = "It fails a test that your instructor wrote."
        return Judged(Verdict(name, "failed", points, [sentence]), result.printed + result.error)
    with suppress(ValueError):
        if 0 <= (score := float(result.value)) < points:
            return Judged(Verdict(name, "failed", points, [], share=score / points), result.printed)
    return Judged(Verdict(name, "passed", points, []), result.printed)


def _imports(cells: list[NotebookNode]) -> list[str]:
    """What is worth loading once for all submissions: the course's modules, and Matplotlib if it is named."""
    names = {
        f"course_utils.{name}"
        for cell in cells
        if cell.get("id") == SETUP_ID
        for name in re.findall(r"[a-z]\w+", cell.source)
        if name in course_utils.MODULES
    }
    return sorted(names) + ["matplotlib.pyplot"] * any("matplotlib" in cell.source for cell in cells)


def _printed(text: str) -> list[dict[str, object]]:
    return [{"output_type": "stream", "name": "stdout", "text": _encodable(text)}] if text else []


def _raised(result: CellResult) -> list[dict[str, object]]:
    error = {
        "ename": _encodable(result.kind),
        "evalue": "",
        "traceback": _encodable(result.error).splitlines(),
    }
    return [{"output_type": "error", **error}] if result.kind else []


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
