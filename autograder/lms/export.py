"""Writes marks in the form that the gradebook they are matched to can import."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.base import CourseError
from course_utils.spreadsheet import as_text

from ..grading.marks import Mark
from .gradebooks import Column, Gradebook, Row, read_gradebook
from .matching import Matcher
from .people import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, known_people
from .tables import number
from .text import mentions, phrase

EXCUSED = {"ex", "excused", "exempt"}


@dataclass(frozen=True)
class Export:
    content: bytes
    system: str
    notes: list[str]


@dataclass(frozen=True)
class _Filled:
    column: Column
    points: float
    cells: dict[int, str]  # by row number


def fill_in(roster: Path, marks: Sequence[Mark], folder: Path, column: str | None = None) -> Export:
    """Only the rows and columns that get a mark are written, so an import cannot undo any other grade."""
    if all(mark.score is None for mark in marks):
        raise CourseError("There are no marks to export. Grade something first.")
    if column is not None and not phrase(column):
        raise CourseError("The column's name is empty.")
    gradebook = read_gradebook(roster)
    filler = _Filler(gradebook, Matcher(gradebook, known_people(folder)), marks)
    filled = [filler.fill(target, names) for target, names in filler.targets(column).items()]
    filler.note_rows_without_marks()
    if not any(each.cells for each in filled):
        hint = " Export it with first and last names." if gradebook.system == BRIGHTSPACE else ""
        raise CourseError(
            "\n".join([f"No mark could be matched to a row of {roster}.{hint}", *filler.notes[:10]])
        )
    return Export(_to_csv(gradebook, filled, filler.usernames), gradebook.system, filler.notes)


class _Filler:
    def __init__(self, gradebook: Gradebook, matcher: Matcher, marks: Sequence[Mark]) -> None:
        self.notes: list[str] = []
        self.usernames: dict[int, str] = {}
        self._gradebook, self._matcher = gradebook, matcher
        self._matched: set[int] = set()
        self._marks: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
        for mark in marks:
            self._marks[mark.assignment][mark.student] = mark

    def targets(self, column: str | None) -> dict[Column, list[str]]:
        """The assignments that go into each column."""
        if self._gradebook.system == MOODLE:
            return {self._gradebook.columns[0]: self._for_worksheet(summed=column is not None)}
        if column is not None:
            return {self._column(column, exactly=True): list(self._marks)}
        targets: dict[Column, list[str]] = {}
        for name in filter(self._scored, self._marks):
            target = self._column(name, exactly=False)
            if target in targets:
                raise CourseError(
                    f"{target.header} fits {targets[target][0]} and {name}. Use --column to add them."
                )
            targets[target] = [name]
        return targets

    def fill(self, column: Column, names: list[str]) -> _Filled:
        most = sum(max(mark.max_score for mark in self._marks[name].values()) for name in names)
        points = self._points(column, most)
        scores = [self._scores(name) for name in names]
        cells = {}
        for row in self._gradebook.rows:
            earned = [each[row.line] for each in scores if row.line in each]
            if not earned:
                continue
            if len(earned) < len(names):
                lacking = ", ".join(n for n, each in zip(names, scores, strict=True) if row.line not in each)
                self.notes.append(
                    f"{row} gets no total, having no score for {lacking}. "
                    f"The rest adds up to {_format(sum(earned))} of {_format(most)}."
                )
                continue
            cell, present = _format(sum(earned) * (points / most if most else 1)), _present(row, column)
            if phrase(present) in EXCUSED:
                self.notes.append(f"{row} is excused from {column.title}, and stays so.")
                continue
            if present not in (cell, "", "-") and phrase(present) != "needs grading":
                self.notes.append(f"{row}: {cell} replaces {present} in {column.title}.")
            cells[row.line] = cell
        return _Filled(column, points, cells)

    def note_rows_without_marks(self) -> None:
        self.notes += [f"{row} has no mark." for row in self._gradebook.rows if row.line not in self._matched]

    def _scored(self, name: str) -> list[str]:
        return [student for student, mark in self._marks[name].items() if mark.score is not None]

    def _for_worksheet(self, summed: bool) -> list[str]:
        names = list(self._marks if summed else filter(self._scored, self._marks))
        own = [name for name in names if any(map(self._matcher.has_number, self._scored(name)))]
        if summed:
            return names
        students = [student for name in names for student in self._scored(name)]
        if not own and any(self._matcher.person(student).system == MOODLE for student in students):
            raise CourseError(
                "This worksheet is for another Moodle assignment: none of its participant numbers was in a "
                "download. Use the right worksheet, or give --column to match by name."
            )
        if len(own or names) > 1:
            raise CourseError(
                "A Moodle worksheet has one grade. Name one assignment, or add them with --column."
            )
        self.notes += [f"{name} is not in this worksheet." for name in names if own and name not in own]
        return own or names

    def _column(self, title: str, exactly: bool) -> Column:
        columns = self._gradebook.columns
        found = [each for each in columns if phrase(title) in (phrase(each.title), phrase(each.header))]
        if not found and not exactly:
            found = [each for each in columns if mentions(each.title, title)]
        if not found and phrase(title) in map(phrase, self._gradebook.lead):
            raise CourseError(f"The column {title} does not hold grades. Name another.")
        if not found:
            self.notes.append(f"The gradebook has no column {title}, so the file adds one.")
            return Column(title, title)
        found = [each for each in found if each.takes_points] or found
        if len(found) > 1:
            headers = "; ".join(each.header for each in found)
            raise CourseError(
                f"Several columns fit {title}: {headers}. Give one's whole header with --column."
            )
        if not found[0].takes_points:
            raise CourseError(
                f"The column {found[0].header} does not hold points. Change it, or name another."
            )
        return found[0]

    def _points(self, column: Column, most: float) -> float:
        stated = number(column.points)
        if column.points and stated is None:
            raise CourseError(
                f"{column.header} is out of {column.points!r}, which is not a clear number. "
                "Write it like 1000 or 12.5."
            )
        if stated and most and _format(stated) != _format(most):
            self.notes.append(
                f"{column.title} is out of {_format(stated)}. Marks out of {_format(most)} were scaled."
            )
            return stated
        if not stated and column.position is not None:
            self.notes.append(f"{column.title} states no maximum. Its marks are out of {_format(most)}.")
        return most

    def _scores(self, name: str) -> dict[int, float]:
        """By row number."""
        matches = self._matcher.match(self._scored(name))
        scores, by_name, awaiting = {}, 0, []
        for student, mark in self._marks[name].items():
            person = self._matcher.person(student)
            shown = person.name or person.key
            who = student if shown == student else f"{shown} ({student})"
            if mark.score is None:
                self.notes.append(f"{who} has no score for {name}: {mark.status}.")
            elif row := matches[student].row:
                scores[row.line] = mark.score
                self._matched.add(row.line)
                by_name += matches[student].by_name
                if self._gradebook.system == BLACKBOARD and person.name and person.key.lstrip("0") == row.key:
                    self.usernames[row.line] = person.key  # with the zeros that a spreadsheet dropped
                if mark.awaits_person:
                    awaiting.append(who)
            else:
                self.notes.append(
                    f"{who} {matches[student].problem}, so {_format(mark.score)} of "
                    f"{_format(mark.max_score)} for {name} was left out."
                )
        if awaiting:
            some = "; ".join(awaiting[:3]) + f" and {len(awaiting) - 3} more" * (len(awaiting) > 3)
            self.notes.append(f"The mark for {name} lacks the written answer, which awaits you, for {some}.")
        if by_name:
            self.notes.append(f"Marks for {name} that were matched by name alone: {by_name}.")
        return scores


def _present(row: Row, column: Column) -> str:
    cell = "" if column.position is None else row.cells[column.position]
    return cell if (value := number(cell)) is None else _format(value, decimals=5)


def _format(value: float, decimals: int = 2) -> str:
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def _to_csv(gradebook: Gradebook, filled: list[_Filled], usernames: dict[int, str]) -> bytes:
    headers = [
        gradebook.new_header.format(title=each.column.title, points=_format(each.points))
        if each.column.position is None
        else each.column.header
        for each in filled
    ]
    table = [[*gradebook.lead, *headers, *gradebook.tail]]
    if gradebook.system == CANVAS:
        # Canvas takes a column's points from this row, and leaves them alone where it is empty.
        points = [_format(each.points) if each.column.position is None else "" for each in filled]
        table.append(["Points Possible", *[""] * (len(gradebook.lead) - 1), *points])
    for row in gradebook.rows:
        if any(row.line in each.cells for each in filled):
            lead = [*row.lead[:-1], usernames.get(row.line, row.lead[-1])]
            cells = [each.cells.get(row.line) or _present(row, each.column) for each in filled]
            table.append([*lead, *cells, *gradebook.tail.values()])
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in cells] for cells in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _inert(cell: str) -> str:
    """A lone dash or a negative grade is no formula, and must reach the import as it is."""
    return cell if cell == "-" or number(cell.removeprefix("-")) is not None else as_text(cell)
