"""Makes the autograder zip for one assignment."""

import json
from pathlib import Path

from course_utils.base import CourseError

from ..grading.course import Course
from ..hidden import HIDDEN_FOLDER
from ..shipping import project_files, what_students_run, zipped


def autograder_zip(folder: Path, assignment: str) -> tuple[str, bytes]:
    """The assignment's full name, and the zip. The class's secret and the lessons' sources stay out."""
    course = Course(folder)
    (name,) = course.choose([assignment])
    paper, *others = course.papers(name)
    if others:
        raise CourseError(f"{name} has several notebooks, and a Gradescope autograder takes one.")
    project = what_students_run() | project_files("README.md", "autograder/**/*")
    files = {f"lookalike/{path}": content for path, content in project.items()}
    for script in ("setup.sh", "run_autograder"):
        files[script] = project[f"autograder/gradescope/{script}"].replace(b"\r\n", b"\n")
    files |= {f"{HIDDEN_FOLDER}/{path.name}": path.read_bytes() for path in paper.hidden_files}
    files |= {f"files/{each}": path.read_bytes() for each, path in paper.files.items()}
    facts = {key: getattr(paper, key) for key in ("assignment", "name", "released", "tests", "seconds")}
    return name, zipped(files | {"paper.json": json.dumps(facts).encode()})
