"""Works out which generated files differ from their sources."""

import json
from dataclasses import replace
from pathlib import Path

import nbformat

from course_utils.base import CourseError, notebooks_folder
from course_utils.checks.cases import PUBLIC_FOLDER, CaseSet
from course_utils.checks.comparing import difference
from course_utils.checks.scoreboard import LESSONS_FOLDER
from course_utils.workspace import edition, read_notebook

from .casework import public_cases
from .challenges import CHALLENGES
from .lessons import Lesson, all_lessons
from .quizzes import as_data


def stale_files() -> dict[Path, str | None]:
    """{generated file: what it should hold, or None if it should not exist}, for those that are wrong."""
    wanted: dict[Path, str | None] = {}
    for lesson in all_lessons():
        path = notebooks_folder() / f"{lesson.name}.ipynb"
        wanted[path] = new_notebook(lesson, path)
        path = LESSONS_FOLDER / f"{lesson.name}.json"
        outline = json.dumps({"challenges": list(lesson.solutions), "quiz": as_data(lesson.questions)}) + "\n"
        wanted[path] = None if path.exists() and path.read_text() == outline else outline
        for name, reference in lesson.solutions.items():
            path, cases = PUBLIC_FOLDER / f"{name}.json", public_cases(CHALLENGES[name], reference)
            wanted[path] = (
                None if path.exists() and same_cases(CaseSet.read(path), cases) else cases.to_json()
            )
    orphans = {
        *notebooks_folder().glob("*.ipynb"),
        *PUBLIC_FOLDER.glob("*.json"),
        *LESSONS_FOLDER.glob("*.json"),
    } - wanted.keys()
    return {path: content for path, content in wanted.items() if content} | dict.fromkeys(orphans)


def new_notebook(lesson: Lesson, path: Path) -> str | None:
    """The next student edition, or None if the one at `path` is current."""
    number = 0
    if path.exists():
        published = read_notebook(path)
        number = edition(published)
        current = lesson.student_edition(number)
        if current == published:
            return None
        lost = (
            {cell.id for cell in published.cells}
            - {cell.id for cell in current.cells}
            - set(lesson.retired_ids)
        )
        if lost:
            raise CourseError(
                f"{lesson.path.name} has lost the cell ids {sorted(lost)}. Students' notebooks rely on them: "
                "put them back, or list them under `lookalike: retired:` in the file's header."
            )
    return str(nbformat.writes(lesson.student_edition(number + 1))) + "\n"


def same_cases(stored: CaseSet, built: CaseSet) -> bool:
    """Results may differ by rounding, which varies with the processor. Nothing else may."""
    if replace(stored, cases=[]) != replace(built, cases=[]) or len(stored.cases) != len(built.cases):
        return False
    for old, new in zip(stored.cases, built.cases, strict=True):
        rules = [replace(case, arguments={}, expected=None, mistaken={}, tolerance=0) for case in (old, new)]
        values = [[case.tolerance, case.arguments, case.expected, case.mistaken] for case in (old, new)]
        if (
            rules[0] != rules[1]
            or difference(values[0], values[1], 1e-6)
            or difference(values[1], values[0], 1e-6)
        ):
            return False
    return True
