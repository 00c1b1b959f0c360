"""Makes a class folder: a standard nbgrader course, with hidden cases of its own."""

import logging
import re
import secrets
import tempfile
from pathlib import Path

from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from course_utils.base import CourseError, notebooks_folder, write_whole
from course_utils.checks.quiz import QUIZ
from course_utils.workspace import edition, read_notebook, write_notebook

from .casework import hidden_cases
from .challenges import CHALLENGES
from .grading.paper import challenge_checked_by
from .grading.settings import Settings
from .hidden import HIDDEN_FOLDER
from .lessons import Lesson, all_lessons

SECRET_FILE = "class_secret.txt"
CONFIG = """\
from pathlib import Path

from autograder.nbgrader_steps import configure

c = get_config()

# Runs submissions in the sandbox, skips the demonstrations, and keeps hidden cases out of feedback.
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
        _install(
            folder, lesson, secret, Config(CourseDirectory={"root": str(folder), "course_id": course_id})
        )
    return [lesson.name for lesson in lessons]


def add_new_lessons(folder: Path) -> list[str]:
    """Those that the course has gained since the class was made. The others stay as they were handed out."""
    config, secret = Settings(folder).config, (folder / SECRET_FILE).read_text().strip()
    cells = (cell for path in sorted(folder.glob("release/*/*.ipynb")) for cell in read_notebook(path).cells)
    points = next((cell.metadata.nbgrader.points for cell in cells if challenge_checked_by(cell) == QUIZ), 1)
    new = [lesson for lesson in all_lessons(points) if not (folder / "release" / lesson.name).exists()]
    for lesson in new:
        _install(folder, lesson, secret, config)
    return [lesson.name for lesson in new]


def _install(folder: Path, lesson: Lesson, secret: str, config: Config) -> None:
    for name, reference in lesson.solutions.items():
        cases = hidden_cases(CHALLENGES[name], reference, secret)
        write_whole(folder / HIDDEN_FOLDER / f"{name}.json", cases.to_json().encode())
    file_name = f"{lesson.name}.ipynb"
    source = folder / "source" / lesson.name / file_name
    if not source.exists():  # the instructor may have edited it
        source.parent.mkdir(exist_ok=True)
        write_notebook(
            source, lesson.instructor_edition(edition(read_notebook(notebooks_folder() / file_name)))
        )
    log = logging.getLogger(__name__)
    log.setLevel(logging.ERROR)
    course = CourseDirectory(config=config, assignment_id=lesson.name)
    GenerateAssignment(coursedir=course, log=log).start()
