"""Reads a lesson's source and makes its three editions: nbgrader source, student and solved."""

import copy
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions, LockCells

from course_utils.answers import digest, is_answer
from course_utils.base import DEMO_TAG, CourseError, notebooks_folder
from course_utils.checks.quiz import QUIZ
from course_utils.checks.running import Answer
from course_utils.rebuild import CHECK_PREFIX, SETUP_ID, WRITTEN_ID

from . import quizzes
from .challenges import CHALLENGES

WRITTEN_POINTS = 2

# The hidden part holds no case, so no traceback can quote one. Binding `check` afresh also undoes
# whatever the student's cells did with that name.
CHECK_CELL = """\
### BEGIN HIDDEN TESTS
from autograder.hidden import checker
check = checker("{name}")
### END HIDDEN TESTS
check({name})"""
CHECK_QUIZ_CELL = """\
from course_utils.checks import check_quiz

check_quiz("{lesson}", quiz, points={points:g})"""
PROGRESS_CELL = """\
from course_utils.checks import show_progress

show_progress("{lesson}")"""


@dataclass
class Lesson:
    path: Path
    quiz_points: float = 1

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def _source(self) -> NotebookNode:
        source: NotebookNode = jupytext.reads(self.path.read_text(encoding="utf-8"), fmt="py:percent")
        ids = [cell.metadata.get("id", "") for cell in source.cells]
        for cell, cell_id in zip(source.cells, ids, strict=True):
            if not re.fullmatch(r"[\w-]{1,58}", cell_id, re.ASCII) or ids.count(cell_id) > 1:
                raise CourseError(f"{self.path.name}: this cell needs an id of its own: {cell.source[:60]!r}")
            if ("BEGIN SOLUTION" in cell.source) != (cell_id in CHALLENGES):
                raise CourseError(
                    f"{self.path.name}: {cell_id} must have both a solution and a challenge, or neither."
                )
        if missing := {SETUP_ID, QUIZ, WRITTEN_ID} - set(ids):
            raise CourseError(f"{self.path.name} has no cell with the id {min(missing)!r}.")
        return source

    @cached_property
    def questions(self) -> list[quizzes.Question]:
        return quizzes.read_quiz(next(cell.source for cell in self._source.cells if cell.metadata.id == QUIZ))

    @property
    def retired_ids(self) -> list[str]:
        return list(self._source.metadata.get("lookalike", {}).get("retired", []))

    @cached_property
    def solutions(self) -> dict[str, Answer]:
        """The reference answers, defined as under grading: after the set-up cell and nothing else."""
        namespace: dict[str, Any] = {}
        names = [cell.metadata.id for cell in self._source.cells if cell.metadata.id in CHALLENGES]
        for cell in self._source.cells:
            if cell.metadata.id in (SETUP_ID, *names):
                exec(compile(cell.source, f"{self.path.name}#{cell.metadata.id}", "exec"), namespace)
        return {name: namespace[name] for name in names}

    def instructor_edition(self, edition: int) -> NotebookNode:
        """With solutions and hidden checks: what nbgrader calls the source."""
        notebook: NotebookNode = v4.new_notebook(
            cells=[cell for written in self._source.cells for cell in self._expand(written)],
            metadata={
                "kernelspec": {
                    "display_name": "Python 3 (ipykernel)",
                    "language": "python",
                    "name": "python3",
                },
                "language_info": {"name": "python"},
                "lookalike": {"lesson": self.name, "edition": edition},
            },
        )
        for cell, handed_out in zip(notebook.cells, _without_secrets(notebook).cells, strict=True):
            cell.metadata.lookalike = {"digest": digest(handed_out.source)}
        return notebook

    def student_edition(self, edition: int) -> NotebookNode:
        return _without_secrets(self.instructor_edition(edition))

    def solved_edition(self, edition: int) -> NotebookNode:
        """The student edition as a student with every answer right would leave it."""
        notebook = self.student_edition(edition)
        for cell, full in zip(notebook.cells, self.instructor_edition(edition).cells, strict=True):
            if is_answer(cell):
                cell.source = re.sub(r"\n *### (BEGIN|END) SOLUTION", "", full.source)
        return notebook

    def _expand(self, written: NotebookNode) -> list[NotebookNode]:
        """One written cell as it appears in a notebook. An answer brings its check."""
        name, source = written.metadata.id, written.source
        if name in CHALLENGES:
            return _answer_and_check(name, source, CHECK_CELL.format(name=name), CHALLENGES[name].points)
        if name == QUIZ:
            check = CHECK_QUIZ_CELL.format(lesson=self.name, points=self.quiz_points)
            return [
                v4.new_markdown_cell(quizzes.as_markdown(self.questions), id="quiz-questions"),
                *_answer_and_check(name, quizzes.as_answer_cell(self.questions), check, self.quiz_points),
            ]
        if name == WRITTEN_ID:
            role = _role(name, grade=True, locked=False, solution=True, points=WRITTEN_POINTS)
            return [v4.new_markdown_cell(source, id=name, metadata=role)]
        if name == SETUP_ID:
            return [
                v4.new_code_cell(source, id=name),
                _demonstration("progress", PROGRESS_CELL.format(lesson=self.name)),
            ]
        return [
            v4.new_markdown_cell(source, id=name)
            if written.cell_type == "markdown"
            else _demonstration(name, source)
        ]


def all_lessons(quiz_points: float = 1) -> list[Lesson]:
    return [Lesson(path, quiz_points) for path in sorted((notebooks_folder() / "source").glob("[0-9]*.py"))]


def _demonstration(name: str, source: str) -> NotebookNode:
    cell: NotebookNode = v4.new_code_cell(source, id=name, metadata={"tags": [DEMO_TAG]})
    return cell


def _answer_and_check(name: str, answer: str, check: str, points: float) -> list[NotebookNode]:
    check_id = CHECK_PREFIX + name
    return [
        v4.new_code_cell(answer, id=name, metadata=_role(name, grade=False, locked=False, solution=True)),
        v4.new_code_cell(
            check,
            id=check_id,
            metadata=_role(check_id, grade=True, locked=True, solution=False, points=points),
        ),
    ]


def _role(name: str, **role: float) -> dict[str, Any]:
    return {"nbgrader": {"grade_id": name, "schema_version": 3, "task": False, **role}}


def _without_secrets(notebook: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    for step in (LockCells, ClearSolutions, ClearHiddenTests):
        notebook, _ = step().preprocess(notebook, {})
    return notebook
