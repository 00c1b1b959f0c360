"""Grades one submission, and writes its record and the notebook that the formgrader shows."""

import copy
import json
import re
from pathlib import Path

from nbformat import NotebookNode, v4

from course_utils.answers import digest, is_answer
from course_utils.rebuild import for_marking

from ..sandbox.launch import Launcher
from . import records
from .marking import mark
from .paper import Paper, grade_id, is_test
from .records import Record
from .shown import students_prose_as_text, unanswered
from .submission import NBGRADER_FILES, NotGraded, Submission, read

PRYING = re.compile(
    r"course_utils\.guard|import guard|autograder|__closure__|hidden_cases|gradebook|class_secret"
)


def grade(paper: Paper, submission: Submission, launcher: Launcher) -> tuple[Record, NotebookNode]:
    if not submission.notebook:
        return not_graded(paper, submission, submission.problem)
    try:
        notebook = for_marking(read(submission.notebook, paper), paper.released)
        code = "\n".join(
            cell.source for cell in notebook.cells if cell.cell_type == "code" and not is_test(cell)
        )
        for cell in filter(is_test, notebook.cells):
            cell.source = paper.tests.get(grade_id(cell), cell.source)
        marked = mark(notebook, paper.folder, launcher, submission.files | paper.files, paper.seconds)
    except NotGraded as cause:
        return not_graded(paper, submission, str(cause))
    by_hand = [cell.source for cell in notebook.cells if is_answer(cell) and cell.metadata.nbgrader.grade]
    record = Record(
        submission.digest,
        paper.fingerprint,
        **vars(marked),
        unanswered=unanswered(notebook, paper.released),
        notes=submission.notes
        + [f"Its code mentions “{word}”." for word in sorted({*PRYING.findall(code)})]
        + ([] if all(marked.verdicts.values()) else _things_missing(notebook)),
        prose=digest(json.dumps(by_hand)),
    )
    students_prose_as_text(notebook, paper.released)
    return record, notebook


def _things_missing(notebook: NotebookNode) -> list[str]:
    """Errors that the student may not have had on their own machine."""
    errors = [
        each for cell in notebook.cells for each in cell.get("outputs", []) if each.output_type == "error"
    ]
    kinds = ("ModuleNotFoundError", "FileNotFoundError", "PermissionError")
    return [
        f"A cell stopped, which may have cost marks: {''.join(each.traceback[-1:])[:200]}"
        for each in errors
        if each.ename in kinds
    ][:3]


def not_graded(paper: Paper, submission: Submission, cause: str) -> tuple[Record, NotebookNode]:
    """With the notebook as it was handed out, so that it can still be marked in the formgrader."""
    notebook = copy.deepcopy(paper.released)
    notebook.cells.insert(0, v4.new_markdown_cell(f"Not graded, so this is a blank copy. Cause: {cause}"))
    students_prose_as_text(notebook, paper.released)
    return Record(submission.digest, paper.fingerprint, cause, notes=submission.notes), notebook


def autograded_path(paper: Paper, student: str) -> Path:
    return paper.folder / "autograded" / student / paper.assignment / f"{paper.name}.ipynb"


def store(paper: Paper, submission: Submission, record: Record, notebook: NotebookNode) -> None:
    """The record goes last: until it is there, the submission counts as not graded yet."""
    records.keep(autograded_path(paper, submission.student), json.dumps(notebook).encode())
    if earlier := records.load(paper, submission.student):
        record.prose = record.prose or earlier.prose
        record.rewritten = earlier.rewritten or earlier.prose not in ("", record.prose)
    records.save(paper, submission.student, record)


def copy_nbgrader_files(submission: Submission, destination: Path) -> None:
    """nbgrader's exchange needs these beside the feedback."""
    for path in (submission.folder / name for name in NBGRADER_FILES):
        if path.is_file() and not path.is_symlink():
            records.keep(destination / path.name, path.read_bytes())
