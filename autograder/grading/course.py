"""A class folder: its papers, what was handed in, and where each student stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from course_utils.base import CourseError
from course_utils.workspace import read_notebook

from ..lms.people import MOODLE, Person, display_names
from ..lms.records import INTAKE_FOLDER
from . import gradebook, records
from .marks import Mark
from .paper import Paper
from .records import Record
from .settings import Settings, require_class, seconds_per_cell
from .submission import Submission, files_under, find, without_notebooks

GRADED, AWAITING, NOT_GRADED, NOT_SUBMITTED = "graded", "awaits marks by hand", "not graded", "not submitted"


@dataclass
class Script:
    """One student's work on one paper."""

    paper: Paper
    student: str
    submission: Submission | None
    record: Record | None
    entry: gradebook.Entry | None
    notes: list[str] = field(default_factory=list)

    @property
    def problem(self) -> str:
        """Why it has no score. Marks by hand on every part make up for anything."""
        if self.entry and all(part.by_hand for part in self.entry.parts):
            return ""
        if self.submission and (
            self.record.work != self.submission.digest if self.record else not self.entry
        ):
            return "it is new or has changed, so run `grade`"
        return self.record.problem if self.record else "" if self.entry else "it is missing"

    @property
    def score(self) -> float | None:
        if self.problem or not self.entry:
            return None
        return max(0, sum(part.score or 0 for part in self.entry.parts) - self.entry.penalty)

    @property
    def awaits_person(self) -> bool:
        return bool(self.entry and not self.problem and any(part.awaits_person for part in self.entry.parts))


class Course:
    def __init__(self, folder: Path) -> None:
        self.folder, self.settings = folder, Settings(folder)
        self.assignments = released_assignments(folder)
        self._submitted = sorted(path for path in folder.glob("submitted/[!.]*") if path.is_dir())
        with gradebook.transaction(self.settings.gradebook_url) as connection:
            self._books = {name: gradebook.Assignment(connection, name) for name in self.assignments}
            named = gradebook.students(connection)
        self.names = dict.fromkeys((path.name for path in self._submitted), "") | named
        self.names |= {who: name for who, name in display_names(folder).items() if self.names.get(who) == ""}
        self._papers: dict[str, list[Paper]] = {}
        self._handed_in: dict[tuple[str, str], dict[str, Submission]] = {}

    def choose(self, names: Sequence[str]) -> list[str]:
        return chosen_assignments(names, self.assignments)

    def papers(self, assignment: str) -> list[Paper]:
        if assignment not in self._papers:
            book, release = self._books[assignment], self.folder / "release" / assignment
            files = without_notebooks(files_under(release))
            seconds = seconds_per_cell(self.settings.config)
            self._papers[assignment] = [
                Paper(
                    self.folder,
                    assignment,
                    name,
                    read_notebook(release / f"{name}.ipynb"),
                    book.sources(name),
                    files,
                    seconds,
                )
                for name in sorted(book.notebooks)
            ]
        return self._papers[assignment]

    def is_handed_in(self, assignment: str) -> bool:
        return any((student / assignment).is_dir() for student in self._submitted)

    def submissions(self, paper: Paper) -> dict[str, Submission]:
        key = paper.assignment, paper.name
        if key not in self._handed_in:
            siblings = [name for name in self._books[paper.assignment].notebooks if name != paper.name]
            self._handed_in[key] = {
                student.name: find(student.name, folder, paper.name, siblings)
                for student in self._submitted
                if (folder := student / paper.assignment).is_dir()
            }
        return self._handed_in[key]

    def strays(self) -> list[Path]:
        """What lies in submitted/ outside any STUDENT/ASSIGNMENT folder, or was unmatched in a download."""
        loose = [path for path in self.folder.glob("submitted/[!.]*") if not path.is_dir()]
        loose += self.folder.glob(f"{INTAKE_FOLDER}/unmatched/[!.]*")
        within = (path for student in self._submitted for path in student.glob("[!.]*"))
        return sorted(
            [*loose, *(path for path in within if path.name not in self._books or not path.is_dir())]
        )

    def settle(self, assignment: str) -> list[Script]:
        """Brings the gradebook up to date with the records. Doing so twice changes nothing."""
        with gradebook.transaction(self.settings.gradebook_url) as connection:
            ledger = gradebook.Ledger(connection, self._books[assignment])
            scripts = list(self._enter(ledger, assignment)) if self.is_handed_in(assignment) else []
            entries = ledger.entries(self.settings.late_penalty)
            ledger.write()
        found = {(script.student, script.paper.name): script for script in scripts}
        for paper in self.papers(assignment) if entries else []:
            for student in (who for who, notebook in entries if notebook == paper.name):
                script = found.setdefault((student, paper.name), Script(paper, student, None, None, None))
                script.entry = entries[student, paper.name]
                script.record = script.record or records.load(paper, student)
                if script.record and script.record.rewritten:
                    script.record.rewritten = False
                    records.save(paper, student, script.record)
        return [found[key] for key in sorted(found)]

    def _enter(self, ledger: gradebook.Ledger, assignment: str) -> Iterator[Script]:
        for paper in self.papers(assignment):
            for student, submission in self.submissions(paper).items():
                script = Script(paper, student, submission, records.load(paper, student), None)
                if script.record and script.record.work == submission.digest:
                    ledger.enter(
                        student, self.names[student], paper.name, script.record, _time(script, submission)
                    )
                yield script

    def marks(self, assignment: str, scripts: Sequence[Script]) -> list[Mark]:
        """One for each student of the class."""
        own: dict[str, list[Script]] = {student: [] for student in sorted(self.names)}
        for script in scripts:
            own[script.student].append(script)
        most = sum(self._books[assignment].points.values())
        # Moodle numbers a person afresh in each assignment, so such an id is missing from no other.
        expected = (who for who in own if own[who] or Person(who).system != MOODLE)
        return [_mark(student, assignment, own[student], most) for student in expected]


def released_assignments(folder: Path) -> list[str]:
    require_class(folder)
    return sorted(path.name for path in folder.glob("release/[!.]*") if path.is_dir())


def chosen_assignments(names: Sequence[str], known: Sequence[str]) -> list[str]:
    """All of them if none is named. A name may be cut short, as in 01."""
    chosen = []
    for name in names:
        fits = [each for each in known if each == name] or [each for each in known if each.startswith(name)]
        if len(fits) != 1:
            raise CourseError(f"There is no assignment {name}. Choose from {', '.join(known)}.")
        chosen += fits
    return sorted(set(chosen) or known)


def _mark(student: str, assignment: str, scripts: list[Script], most: float) -> Mark:
    if not scripts:
        return Mark(student, assignment, None, most, NOT_SUBMITTED)
    if problems := [script.problem for script in scripts if script.problem]:
        return Mark(student, assignment, None, most, f"{NOT_GRADED}: {problems[0]}")
    awaits = any(script.awaits_person for script in scripts)
    penalty = sum(script.entry.penalty for script in scripts if script.entry)
    status = ", ".join([GRADED, *[AWAITING] * awaits, *[f"late penalty {penalty:g}"] * bool(penalty)])
    return Mark(student, assignment, sum(script.score or 0 for script in scripts), most, status, awaits)


def _time(script: Script, submission: Submission) -> datetime | None:
    path = submission.folder / "timestamp.txt"
    try:
        return parse_utc(path.read_text("utf-8-sig").strip()) if path.is_file() else None
    except (ValueError, OverflowError):
        script.notes.append("Its timestamp.txt cannot be read, so it does not count as late.")
        return None
