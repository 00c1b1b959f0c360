"""What `lookalike-class grade` does."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from course_utils.base import CourseError
from course_utils.progress import progress_bar
from course_utils.spreadsheet import as_text

from . import feedback, records, report
from .course import Course
from .marks import Mark
from .one import autograded_path, copy_nbgrader_files
from .paper import Paper
from .pool import grade_all
from .settings import require_class, trusts_submissions
from .submission import Submission

GRADES_FILE, REPORT_FILE = "grades.csv", "report.html"


@dataclass(frozen=True)
class Summary:
    graded_now: int
    unchanged: int
    marks: list[Mark]


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """As nbgrader's commands do, since the configuration may hold relative paths. One at a time."""
    require_class(folder)
    (folder / records.RESULTS_FOLDER).mkdir(mode=0o700, exist_ok=True)
    try:
        # A killed grader's workers take a moment to follow it.
        lock = FileLock(folder / records.RESULTS_FOLDER / ".lock").acquire(timeout=5)
    except Timeout as error:
        raise CourseError(f"Another command is grading {folder}. Wait for it to finish.") from error
    with lock, chdir(folder):
        yield


def grade(
    course: Course, only: Sequence[str], notices: Sequence[str], *, trust: bool, force: bool
) -> Summary:
    """`notices` go into the report, among what needs attention."""
    names = filter(course.is_handed_in, course.choose(only))
    papers = [paper for name in names for paper in course.papers(name)]
    handed_in = [
        (number, each) for number, paper in enumerate(papers) for each in course.submissions(paper).values()
    ]
    jobs = [(number, each) for number, each in handed_in if not _is_current(papers[number], each) or force]
    with progress_bar("Grading", len(jobs), unit=" notebooks", disable=not jobs) as bar:
        grade_all(papers, jobs, bar.update, trust=trust or trusts_submissions(course.settings.config))
    return Summary(len(jobs), len(handed_in) - len(jobs), _publish(course, notices))


def _is_current(paper: Paper, submission: Submission) -> bool:
    fingerprint, record = paper.fingerprint, records.load(paper, submission.student)
    return bool(
        record
        and (record.work, record.paper) == (submission.digest, fingerprint)
        and not submission.problem
        and autograded_path(paper, submission.student).exists()
    )


def _publish(course: Course, notices: Sequence[str]) -> list[Mark]:
    """Everything here follows from the records and the gradebook, so a rerun mends any interruption."""
    marks, sections = [], []
    for assignment in course.assignments:
        if scripts := course.settle(assignment):
            for script in scripts:
                folder = course.folder / "feedback" / script.student / assignment
                # Work that only `nbgrader autograde` has seen has no verdicts to explain.
                if script.record:
                    page = feedback.page(script, course.names[script.student])
                    records.keep(folder / f"{script.paper.name}.html", page)
                if script.record and script.submission:
                    copy_nbgrader_files(script.submission, folder)
                    copy_nbgrader_files(
                        script.submission, autograded_path(script.paper, script.student).parent
                    )
            own = course.marks(assignment, scripts)
            marks += own
            sections.append(report.section(assignment, scripts, own, course.names))
    records.keep(course.folder / REPORT_FILE, report.page(course.folder.name, sections, notices))
    records.keep(course.folder / GRADES_FILE, _grade_list(marks))
    return marks


def _grade_list(marks: Sequence[Mark]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "assignment", "score", "max_score", "status"])
    for mark in sorted(marks, key=lambda mark: (mark.student, mark.assignment)):
        score = "" if mark.score is None else f"{round(mark.score, 4):g}"
        table.writerow(
            [as_text(mark.student), as_text(mark.assignment), score, f"{mark.max_score:g}", mark.status]
        )
    return text.getvalue().encode(errors="replace")
