"""Enters records in nbgrader's gradebook, and reads the marks back with whatever a person has added.

nbgrader's own interface commits after every cell, and scans all grades to find one submission's.
Here each table is read once and written once for an assignment, in one transaction.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from nbgrader.api import Base, new_uuid
from sqlalchemy import Connection, bindparam, create_engine, make_url, select
from sqlalchemy.exc import DatabaseError

from course_utils.base import CourseError
from course_utils.rebuild import CHECK_PREFIX

from .records import Record

WAIT_FOR_LOCK_SECONDS = 120
NO_RESPONSE = "No response."  # nbgrader's words

Row = dict[str, Any]
# From the student, the score and the seconds late. None leaves any penalty as it is.
LatePolicy = Callable[[str, float, float], float | None]


@dataclass(frozen=True)
class Part:
    name: str
    score: float | None  # None until someone gives one
    max_score: float
    by_hand: bool
    awaits_person: bool
    comment: str


@dataclass(frozen=True)
class Entry:
    """One student's notebook."""

    parts: list[Part]
    penalty: float


@contextmanager
def transaction(url: str) -> Iterator[Connection]:
    is_sqlite = make_url(url).get_backend_name() == "sqlite"
    engine = create_engine(url, connect_args={"timeout": WAIT_FOR_LOCK_SECONDS} if is_sqlite else {})
    try:
        with engine.begin() as connection:
            yield connection
    except DatabaseError as error:
        raise CourseError(
            f"The gradebook cannot be used: {error.orig}. What has been graded is kept, so mend that and run "
            "this again."
        ) from error
    finally:
        engine.dispose()


class _Table:
    """The rows that match a filter, by `key`, with changes held back until `write`."""

    def __init__(
        self, connection: Connection, name: str, key: tuple[str, ...], /, **among: list[Any]
    ) -> None:
        self._connection, self._table, self._key = connection, Base.metadata.tables[name], key
        query = select(self._table).where(*(self._table.c[column].in_(among[column]) for column in among))
        self._stored = {tuple(row[each] for each in key): row for row in connection.execute(query).mappings()}
        self.rows: dict[tuple[Any, ...], Row] = {found: dict(row) for found, row in self._stored.items()}

    def row(self, *key: Any, **defaults: Any) -> Row:
        if key not in self.rows:
            blank = dict.fromkeys(self._table.c.keys()) | {"id": new_uuid()}
            self.rows[key] = blank | defaults | dict(zip(self._key, key, strict=True))
        return self.rows[key]

    def write(self) -> None:
        if new := [row for key, row in self.rows.items() if key not in self._stored]:
            self._connection.execute(self._table.insert(), new)
        # Only the columns that changed, since the formgrader may be writing the others.
        changes: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
        for key, stored in self._stored.items():
            if changed := {
                column: value for column, value in self.rows[key].items() if value != stored[column]
            }:
                changes[tuple(changed)].append(changed | {"row": stored["id"]})
        for rows in changes.values():
            self._connection.execute(self._table.update().where(self._table.c.id == bindparam("row")), rows)


def students(connection: Connection) -> dict[str, str]:
    """Each student's name, or "" where the gradebook has none."""
    rows = _Table(connection, "student", ("id",)).rows.values()
    return {row["id"]: " ".join(filter(None, [row["first_name"], row["last_name"]])) for row in rows}


class Assignment:
    """The questions of one assignment, as `nbgrader generate_assignment` recorded them."""

    def __init__(self, connection: Connection, name: str) -> None:
        found = _Table(connection, "assignment", ("name",), name=[name]).rows
        if not found:
            raise CourseError(
                f"The gradebook has no {name}. Run `nbgrader generate_assignment {name} --force`."
            )
        self.id, self.due = found[name,]["id"], found[name,]["duedate"]
        notebooks = _Table(connection, "notebook", ("name",), assignment_id=[self.id]).rows
        self.notebooks = {row["name"]: row["id"] for row in notebooks.values()}
        ids = list(self.notebooks.values())
        self.cells = list(_Table(connection, "base_cell", ("id",), notebook_id=ids).rows.values())
        self.points = {
            row["id"]: row["max_score"]
            for kind in ("grade_cells", "task_cells")
            for row in _Table(connection, kind, ("id",), id=[cell["id"] for cell in self.cells]).rows.values()
        }
        self._sources = _Table(connection, "source_cell", ("id",), notebook_id=ids).rows.values()

    def sources(self, notebook: str) -> dict[str, str]:
        own = self.notebooks[notebook]
        return {
            row["name"]: row["source"] for row in self._sources if row["notebook_id"] == own and row["locked"]
        }


class Ledger:
    """Every student's marks for one assignment."""

    def __init__(self, connection: Connection, assignment: Assignment) -> None:
        self._assignment, cells = assignment, [cell["id"] for cell in assignment.cells]
        notebooks = list(assignment.notebooks.values())
        self._students = _Table(connection, "student", ("id",))
        self._hand_ins = _Table(
            connection, "submitted_assignment", ("student_id",), assignment_id=[assignment.id]
        )
        self._notebooks = _Table(
            connection, "submitted_notebook", ("assignment_id", "notebook_id"), notebook_id=notebooks
        )
        self._grades = _Table(connection, "grade", ("notebook_id", "cell_id"), cell_id=cells)
        self._comments = _Table(connection, "comment", ("notebook_id", "cell_id"), cell_id=cells)

    def enter(self, student: str, name: str, notebook: str, record: Record, time: datetime | None) -> None:
        """Marks and comments given by hand stay. They await a second look if their answer was rewritten."""
        person = self._students.row(student)
        if not (person["first_name"] or person["last_name"]):
            person["last_name"] = name or None
        hand_in = self._hand_ins.row(student, assignment_id=self._assignment.id)
        hand_in["timestamp"] = time or hand_in["timestamp"]
        own = self._notebooks.row(hand_in["id"], self._assignment.notebooks[notebook], flagged=False)["id"]
        for cell in self._cells_of(notebook):
            blank = cell["name"] in record.unanswered
            if cell["type"] != "GradeCell":
                self._comments.row(own, cell["id"])["auto_comment"] = NO_RESPONSE if blank else None
            if cell["type"] != "SolutionCell":
                grade, score = self._grades.row(own, cell["id"]), 0.0 if blank else None
                if tested := cell["name"] in record.verdicts:
                    score = record.verdicts[cell["name"]].earned * self._assignment.points[cell["id"]]
                if grade["manual_score"] is None:
                    grade["needs_manual_grade"] = score is None
                elif score != grade["auto_score"] or (record.rewritten and not tested):
                    grade["needs_manual_grade"] = True
                grade["auto_score"] = score

    def entries(self, policy: LatePolicy) -> Mapping[tuple[str, str], Entry]:
        """By student and notebook. Late penalties are worked out afresh, as marks and due dates change."""
        found = {}
        for (student,), hand_in in self._hand_ins.rows.items():
            due, time = self._assignment.due, hand_in["timestamp"]
            late = (time - due - (hand_in["extension"] or timedelta())).total_seconds() if due and time else 0
            for notebook, notebook_id in self._assignment.notebooks.items():
                if row := self._notebooks.rows.get((hand_in["id"], notebook_id)):
                    parts = self._parts(row["id"], notebook)
                    penalty = policy(student, sum(part.score or 0 for part in parts), max(0, late))
                    if penalty is not None:
                        row["late_submission_penalty"] = penalty or None
                    found[student, notebook] = Entry(parts, row["late_submission_penalty"] or 0)
        return found

    def write(self) -> None:
        for table in (self._students, self._hand_ins, self._notebooks, self._grades, self._comments):
            table.write()

    def _cells_of(self, notebook: str) -> list[Row]:
        own = self._assignment.notebooks[notebook]
        return [cell for cell in self._assignment.cells if cell["notebook_id"] == own]

    def _parts(self, own: str, notebook: str) -> list[Part]:
        cells = self._cells_of(notebook)
        comments = {
            cell["name"]: row["manual_comment"] or ""
            for cell in cells
            if (row := self._comments.rows.get((own, cell["id"])))
        }
        parts = []
        for cell in cells:
            if grade := self._grades.rows.get((own, cell["id"])):
                by_hand = grade["manual_score"] is not None
                score = grade["manual_score" if by_hand else "auto_score"]
                score = None if score is None else score + (grade["extra_credit"] or 0)
                # A comment belongs to the answer cell, and the points to its check.
                comment = comments.get(cell["name"].removeprefix(CHECK_PREFIX), "")
                most = self._assignment.points[cell["id"]]
                parts.append(Part(cell["name"], score, most, by_hand, grade["needs_manual_grade"], comment))
        return parts
