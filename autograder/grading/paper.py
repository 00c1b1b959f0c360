"""What one notebook is marked against."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from nbformat import NotebookNode

import course_utils
from course_utils.answers import is_answer
from course_utils.base import CourseError
from course_utils.checks.cases import challenge_names
from course_utils.checks.quiz import QUIZ
from course_utils.rebuild import CHECK_PREFIX

from ..hidden import HIDDEN_FOLDER

SECONDS_PER_CELL = 30  # nbgrader's default


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_test(cell: NotebookNode) -> bool:
    """A check, or a test cell of the instructor's own."""
    graded = bool(cell.metadata.get("nbgrader", {}).get("grade"))
    return graded and cell.cell_type == "code" and not is_answer(cell)


def challenge_checked_by(cell: NotebookNode) -> str | None:
    name = grade_id(cell).removeprefix(CHECK_PREFIX)
    return name if is_test(cell) and name in (*challenge_names(), QUIZ) else None


def lesson_of_quiz(cell: NotebookNode) -> str:
    return "".join(re.findall(r'check_quiz\(\s*"(\w+)"', cell.source)[:1])


def hidden_cases_file(folder: Path, name: str) -> Path:
    path = folder / HIDDEN_FOLDER / f"{name}.json"
    if not path.exists():
        raise CourseError(f"{path} is missing, so no submission can be marked.")
    return path


@dataclass(frozen=True)
class Paper:
    folder: Path  # the class's
    assignment: str
    name: str
    released: NotebookNode
    tests: dict[str, str]  # the source of each test cell, with its hidden part
    files: dict[str, Path]  # what was handed out beside the notebook
    seconds: float = SECONDS_PER_CELL

    @property
    def hidden_files(self) -> list[Path]:
        names = {name for cell in self.released.cells if (name := challenge_checked_by(cell))} - {QUIZ}
        return [hidden_cases_file(self.folder, name) for name in sorted(names)]

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the same submission might be marked differently."""
        files = [*self.files.values(), *self.hidden_files]
        settings = json.dumps([self.released.cells, self.tests, self.seconds, _graders_own_digest()])
        return hashlib.sha256((settings + digest_of(files)).encode()).hexdigest()


def digest_of(files: list[Path]) -> str:
    whole = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


@cache
def _graders_own_digest() -> str:
    here = Path(__file__).parent
    folders = [here, here.with_name("sandbox"), *map(Path, course_utils.__path__)]
    return digest_of(
        sorted(path for each in folders for kind in ("py", "json") for path in each.rglob(f"*.{kind}"))
    )
