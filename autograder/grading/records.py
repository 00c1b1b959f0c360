"""What grading found in one notebook. It is kept in results/, so that a rerun grades only what changed."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from course_utils.base import write_whole
from course_utils.checks.verdict import Verdict

from .paper import Paper

RESULTS_FOLDER = "results"


@dataclass
class Record:
    work: str  # the submission's digest
    paper: str  # the fingerprint of what it was marked against
    problem: str = ""  # why there are no verdicts
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    quiz_letters: list[str] = field(default_factory=list)
    code: dict[str, str] = field(default_factory=dict)
    unanswered: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor
    prose: str = ""  # a digest of the answers that a person marks
    rewritten: bool = False  # those answers changed, and the gradebook has not been told yet


def _path(paper: Paper, student: str) -> Path:
    return paper.folder / RESULTS_FOLDER / paper.assignment / student / f"{paper.name}.json"


def load(paper: Paper, student: str) -> Record | None:
    """None if there is none that this release can read. The submission is then graded again."""
    try:
        record = Record(**json.loads(_path(paper, student).read_bytes()))
        record.verdicts = {name: Verdict(**facts) for name, facts in record.verdicts.items()}  # type: ignore[arg-type]
    except (FileNotFoundError, ValueError, TypeError):
        return None
    return record


def save(paper: Paper, student: str, record: Record) -> None:
    keep(_path(paper, student), json.dumps(asdict(record)).encode())


def keep(path: Path, content: bytes) -> None:
    """A file that would not change is left alone."""
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)
