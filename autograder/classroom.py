"""Makes a class folder: a standard nbgrader course, with hidden cases of its own."""

import logging
import re
import secrets
import tempfile
from pathlib import Path

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory

from course_utils.base import CourseError, notebooks_folder
from course_utils.workspace import edition, read_notebook

from .casework import hidden_cases
from .challenges import CHALLENGES
from .hidden import HIDDEN_FOLDER
from .lessons import all_lessons

SECRET_FILE = "class_secret.txt"
CONFIG = """\
from pathlib import Path

from autograder.nbgrader_steps import configure

c = get_config()

# Skips the demonstration cells, marks each check by its verdict, and keeps hidden cases out of feedback.
configure(c, Path(__file__).resolve().parent)

c.CourseDirectory.course_id = "{course_id}"

# Your own nbgrader settings go here.
"""


def create(folder: Path, quiz_points: float = 1) -> list[str]:
    """The folder appears whole or not at all. Returns the names of the assignments."""
    folder = folder.resolve()
    if folder.exists() and any(folder.iterdir()):
        raise CourseError(f"{folder} is not empty. Choose a new folder, so that nothing is overwritten.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".lookalike-") as scratch:
        draft = Path(scratch, "class")
        draft.mkdir(mode=0o700)
        names = _fill(
            draft, quiz_points, course_id=re.sub(r"[^A-Za-z0-9]+", "-", folder.name).strip("-") or "lookalike"
        )
        if folder.exists():  # it may be someone's current directory, so it has to stay
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)
    return names


def _fill(folder: Path, quiz_points: float, course_id: str) -> list[str]:
    secret = secrets.token_hex(32)
    (folder / SECRET_FILE).touch(mode=0o600)
    (folder / SECRET_FILE).write_text(secret + "\n")
    (folder / "nbgrader_config.py").write_text(CONFIG.format(course_id=course_id))
    (folder / ".gitignore").write_text(
        "# Marks and hidden cases must not reach a repository by accident.\n*\n"
    )
    for private in (HIDDEN_FOLDER, "source", "submitted"):
        (folder / private).mkdir(mode=0o700)

    lessons = all_lessons(quiz_points)
    for lesson in lessons:
        for name, reference in lesson.solutions.items():
            cases = hidden_cases(CHALLENGES[name], reference, secret)
            (folder / HIDDEN_FOLDER / f"{name}.json").write_text(cases.to_json())
        file_name = f"{lesson.name}.ipynb"
        source = folder / "source" / lesson.name / file_name
        source.parent.mkdir()
        nbformat.write(
            lesson.instructor_edition(edition(read_notebook(notebooks_folder() / file_name))), source
        )
        _release(folder, course_id, lesson.name)
    return [lesson.name for lesson in lessons]


def _release(folder: Path, course_id: str, assignment: str) -> None:
    log = logging.getLogger(__name__)
    log.setLevel(logging.ERROR)
    course = CourseDirectory(root=str(folder), course_id=course_id, assignment_id=assignment)
    GenerateAssignment(coursedir=course, log=log).start()
