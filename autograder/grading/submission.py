"""Finds and reads what a student handed in. Nothing in it is trusted."""

import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict

from course_utils.answers import is_answer
from course_utils.checks.quiz import QUIZ

from ..sandbox import limits
from .paper import Paper, digest_of, grade_id

MOST_FILE_BYTES = 200 * 2**20
MOST_CELLS = 2000
MOST_CHARACTERS = 2_000_000  # in the cells, leaving outputs aside
NBGRADER_FILES = ("timestamp.txt", "submission_secret.txt")


class NotGraded(Exception):
    """This submission gets no score, for the cause in the message."""


@dataclass(frozen=True)
class Submission:
    student: str
    folder: Path
    notebook: Path | None = None
    files: dict[str, Path] = field(default_factory=dict)  # to lay beside it
    digest: str = ""
    problem: str = ""
    notes: list[str] = field(default_factory=list)


def find(student: str, folder: Path, name: str, siblings: list[str]) -> Submission:
    """The notebook `name` in `folder`. `siblings` are the assignment's other notebooks."""
    try:
        files = files_under(folder)
        notebooks = [path for each, path in files.items() if each.lower().endswith(".ipynb")]
        chosen, notes = _choose([path for path in notebooks if path.stem not in siblings], name)
        if chosen.stat().st_size > MOST_FILE_BYTES:
            raise NotGraded(f"{chosen.name} is larger than {MOST_FILE_BYTES // 2**20} MB")
        if (beside := files_beside(files)) is None:
            beside, notes = {}, [*notes, "It has too many other files, so it ran without them."]
        return Submission(student, folder, chosen, beside, digest_of([chosen, *beside.values()]), "", notes)
    except (NotGraded, OSError) as error:
        return Submission(student, folder, problem=str(error))


def files_under(folder: Path) -> dict[str, Path]:
    """Links are left out, since one could lead to the solutions."""
    found = {}
    for parent, folders, names in os.walk(folder):
        depth = len(Path(parent).relative_to(folder).parts)
        folders[:] = sorted(each for each in folders if not each.startswith((".", "__")) and depth < 8)
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and not (path.is_symlink() or path.name.startswith((".", *NBGRADER_FILES))):
                found[path.relative_to(folder).as_posix()] = path
    return found


def without_notebooks(files: dict[str, Path]) -> dict[str, Path]:
    return {name: path for name, path in files.items() if not name.lower().endswith(".ipynb")}


def files_beside(files: dict[str, Path]) -> dict[str, Path] | None:
    """None if they would take more than half of the sandbox's room."""
    beside = without_notebooks(files)
    size = sum(path.stat().st_size for path in beside.values())
    return beside if len(beside) <= limits.FILES / 2 and size <= limits.FILE_BYTES / 2 else None


def _choose(notebooks: list[Path], name: str) -> tuple[Path, list[str]]:
    """nbgrader's own name first, and then the latest copy that a browser numbered."""
    named = [path for path in notebooks if path.stem.lower().startswith(name.lower())] or notebooks
    if not named:
        raise NotGraded("the folder holds no notebook")

    def preference(path: Path) -> tuple[bool, list[int]]:
        return path.stem == name, [int(number) for number in re.findall(r"\d+", path.stem[len(name) :])]

    chosen = max(named, key=preference)
    others = ", ".join(path.name for path in named if path != chosen)
    if others and not chosen.stem.lower().startswith(name.lower()):
        raise NotGraded(f"there are several notebooks, and none is named {name}.ipynb")
    return chosen, [f"{chosen.name} was graded, not {others}."] if others else []


def read(path: Path, paper: Paper) -> NotebookNode:
    """Only the cells' text and identities, so that no oddity elsewhere in the file matters."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        if len(cells) > MOST_CELLS:
            raise NotGraded(f"{path.name} has more than {MOST_CELLS:,} cells")
        notebook: NotebookNode = from_dict({"cells": [_cell(cell) for cell in cells]})
    except (ValueError, RecursionError) as error:
        cause = "is empty" if not path.stat().st_size else "is cut short or is not valid JSON"
        raise NotGraded(f"{path.name} {cause}") from error
    except (TypeError, KeyError, AttributeError) as error:
        raise NotGraded(f"{path.name} is JSON, but not a Jupyter notebook") from error
    if sum(len(cell.source) for cell in notebook.cells) > MOST_CHARACTERS:
        raise NotGraded(f"the cells of {path.name} hold more than {MOST_CHARACTERS:,} characters")
    if not _is_answer_to(paper, notebook):
        raise NotGraded(f"{path.name} has none of the answer cells of {paper.name}. Is it another notebook?")
    return notebook


def _cell(saved: dict[str, Any]) -> dict[str, Any]:
    def noted(section: str, key: str) -> dict[str, str]:
        match saved.get("metadata"):
            case dict(metadata) if isinstance(metadata.get(section), dict):
                return {key: str(metadata[section].get(key))}
        return {}

    cell = {
        "cell_type": saved["cell_type"] if saved["cell_type"] in ("code", "markdown") else "raw",
        "id": str(saved.get("id")),
        "source": "".join(saved["source"]).encode(errors="replace").decode(),
        "metadata": {"nbgrader": noted("nbgrader", "grade_id"), "lookalike": noted("lookalike", "digest")},
    }
    return cell | (
        {"attachments": saved["attachments"]} if isinstance(saved.get("attachments"), dict) else {}
    )


def _is_answer_to(paper: Paper, notebook: NotebookNode) -> bool:
    answers = [cell for cell in paper.released.cells if is_answer(cell) and cell.cell_type == "code"]
    wanted = {name for cell in answers for name in (grade_id(cell), *_defined_in(cell))} - {QUIZ}
    present = {name for cell in notebook.cells for name in (cell.id, grade_id(cell), *_defined_in(cell))}
    return not wanted or bool(wanted & present)


def _defined_in(cell: NotebookNode) -> list[str]:
    return re.findall(r"\bdef (\w+)", cell.source)
