"""What each system's gradebook looks like, and what its import needs back."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from course_utils.base import CourseError

from .people import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .tables import Rows, identifier, number, readings
from .text import phrase

ROSTER = "a plain roster"
LAST_HEADER_ROW = 50
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}  # from East Asian keyboards
ID_HEADERS = {
    "id", "idnumber", "studentid", "studentnumber", "userid", "username", "login", "loginid", "sisuserid",
    "sisloginid", "orgdefinedid", "email", "emailaddress",
}  # fmt: skip
NAME_HEADERS = {"student", "name", "fullname", "studentname", "firstname", "lastname", "surname"}


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    name: str
    ids: list[str]  # anything by which an instructor may have named the student's folder
    key: str  # the id that this system's downloads carry, if it is in the gradebook
    lead: list[str]  # the cells by which the import knows the student

    def __str__(self) -> str:
        return f"{self.name or next(iter(self.ids), '')} (row {self.line})"


@dataclass(frozen=True)
class Column:
    header: str
    title: str
    position: int | None = None  # None if the import is to make it
    points: str = ""  # as the gradebook states them
    takes_points: bool = True


@dataclass(frozen=True)
class Gradebook:
    system: str
    lead: list[str]
    rows: list[Row]
    columns: list[Column]
    new_header: str = "{title}"
    tail: dict[str, str] = field(default_factory=dict)  # the columns after the marks, with their one value


class _Table:
    def __init__(self, rows: Rows, top: int) -> None:
        self.header = rows[top]
        self.keys = [phrase(cell).replace(" ", "") for cell in self.header]
        self._rows, self._top = rows, top

    def body(self) -> list[tuple[int, list[str]]]:
        return [
            (line, cells + [""] * (len(self.header) - len(cells)))
            for line, cells in enumerate(self._rows[self._top + 1 :], self._top + 2)
            if any(cells) and cells != self.header
        ]

    def has(self, *keys: str) -> bool:
        return set(keys) <= set(self.keys)

    def cell(self, cells: list[str], key: str) -> str:
        return cells[self.keys.index(key)] if key in self.keys else ""

    def rows(self, lead: Callable[[list[str]], list[str]], key: Callable[[list[str]], str]) -> list[Row]:
        names = [at for at, each in enumerate(self.keys) if each in NAME_HEADERS]
        ids = [at for at, each in enumerate(self.keys) if each in ID_HEADERS]
        rows = []
        for line, cells in self.body():
            own = key(cells)
            known_as = [identifier(cells[at].removeprefix("#")) for at in ids if cells[at]] or [own]
            if any(known_as) or not ids:  # a row of totals or of points has no id
                name = " ".join(cells[at] for at in names).strip()
                rows.append(Row(line, cells, name, known_as, own, lead(cells)))
        return rows

    def matching(self, pattern: str) -> list[tuple[int, re.Match[str]]]:
        tidy = (" ".join(cell[:500].translate(FULL_WIDTH).split()) for cell in self.header)
        return [(at, found) for at, cell in enumerate(tidy) if (found := re.fullmatch(pattern, cell, re.I))]


def read_gradebook(path: Path) -> Gradebook:
    tables = [_Table(rows, top) for rows in readings(path) for top in range(min(len(rows), LAST_HEADER_ROW))]
    # A title above the header may look like a roster's one column, so the widest header goes first.
    tables.sort(key=lambda table: -len(set(table.keys) & (ID_HEADERS | NAME_HEADERS)))
    for read in (_canvas, _brightspace, _blackboard, _moodle_worksheet, _plain_roster):
        for table in tables:
            if gradebook := read(table):
                return _checked(path, gradebook, table)
    raise CourseError(
        f"{path} is not a gradebook from Canvas, Blackboard or Brightspace or a worksheet from Moodle, "
        "and has no column such as Username, ID, Email or Name."
    )


def _checked(path: Path, gradebook: Gradebook, table: _Table) -> Gradebook:
    if not gradebook.rows:
        raise CourseError(f"{path} lists no students.")
    for line, cells in table.body():
        if any(cells[len(table.header) :]):
            raise CourseError(
                f"Row {line} of {path} has more cells than the header. Is a comma or quote astray?"
            )
    return gradebook


def _canvas(table: _Table) -> Gradebook | None:
    if not (table.has("id", "sisloginid") or table.has("student", "id", "section")):
        return None
    # The row of points comes before the first student. Its label may be translated.
    preamble = takewhile(lambda cells: not table.cell(cells, "id"), (cells for _, cells in table.body()))
    points = next(
        (cells for cells in preamble if "points possible" in map(phrase, cells) or any(map(number, cells))),
        [""] * len(table.header),
    )

    def lead(cells: list[str]) -> list[str]:
        name = table.cell(cells, "student") or ", ".join(
            table.cell(cells, k) for k in ("lastname", "firstname")
        )
        ids = [identifier(table.cell(cells, key)) for key in ("id", "sisuserid", "sisloginid")]
        return [name, *ids, table.cell(cells, "section")]

    return Gradebook(
        CANVAS,
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
        table.rows(lead, lambda cells: identifier(table.cell(cells, "id"))),
        [
            Column(found[0], found[1], at, points[at])
            for at, found in table.matching(r"(.+?)(?: ?\(\d+\))?")
            if table.keys[at] not in ID_HEADERS | NAME_HEADERS | {"section"}
        ],
    )


def _brightspace(table: _Table) -> Gradebook | None:
    items = table.matching(
        r"(.+) (Points Grade|Grade Symbol|Text Grade)(?: ?<(?:.*?MaxPoints: ?([^ >]+))?.*>)?"
    )
    if not (table.has("endoflineindicator") or table.has("orgdefinedid") or items):
        return None
    lead = [header for header in ("OrgDefinedId", "Username") if table.has(header.lower())]
    if not lead:
        raise CourseError(
            "Brightspace imports grades by OrgDefinedId or Username. Export with one as the key field."
        )
    return Gradebook(
        BRIGHTSPACE,
        lead,
        table.rows(lambda cells: [identifier(table.cell(cells, key.lower())) for key in lead], lambda _: ""),
        [
            Column(found[0], found[1], at, found[3] or "", phrase(found[2]) == "points grade")
            for at, found in items
        ],
        new_header="{title} Points Grade <Numeric MaxPoints:{points}>",
        tail={"End-of-Line Indicator": "#"},
    )


def _blackboard(table: _Table) -> Gradebook | None:
    items = table.matching(r"(.+?) ?(?:\[[^\[\]:]*: ?([\d.,]*)([^\[\]]*)\])? ?\|\d+")
    if not (items or table.has("username", "lastaccess")) or len(table.header) < 2:
        return None
    # In other languages the username is known only by its place, after the two names.
    if not table.has("username"):
        if items[0][0] < 3 or set(table.keys) & ID_HEADERS:
            return None
        table.keys[:3] = ["lastname", "firstname", "username"]
    lead = [table.keys.index(key) for key in ("lastname", "firstname", "username") if table.has(key)]
    not_points = re.compile(r"up to|percentage|letter|text|complete", re.I)
    english = {"lastname": "Last Name", "firstname": "First Name", "username": "Username"}
    return Gradebook(
        BLACKBOARD,
        [english.get(phrase(table.header[at]).replace(" ", ""), table.header[at]) for at in lead],
        table.rows(
            lambda cells: [identifier(cells[at]) if at == lead[-1] else cells[at] for at in lead],
            lambda cells: identifier(cells[lead[-1]]),
        ),
        [
            Column(found[0], found[1], at, found[2] or "", not not_points.search(found[3] or ""))
            for at, found in items
        ],
    )


def _moodle_worksheet(table: _Table) -> Gradebook | None:
    """Its headers are translated, so other languages are read by the shape of the columns."""
    english = table.has("identifier", "grade")
    named = [at for at, key in enumerate(table.keys) if key]
    if not english and (len(named) < 7 or any(re.search(r"\d", key) for key in table.keys)):
        return None
    first = table.keys.index("identifier") if english else named[0]
    participant = re.compile(r"\D{3,40}(\d+)")
    body = [cells for _, cells in table.body() if participant.fullmatch(cells[first])]
    if english:
        if not table.has("maximumgrade"):
            raise CourseError(
                "This worksheet has no Maximum Grade. Set the Moodle assignment's grade type to Point."
            )
        grade, most = table.keys.index("grade"), table.keys.index("maximumgrade")
        if not table.has("lastmodifiedgrade"):
            raise CourseError("Moodle needs the worksheet's column Last modified (grade). Download it again.")
        lead = [
            first,
            *(table.keys.index(key) for key in ("fullname", "lastmodifiedgrade") if table.has(key)),
        ]
    else:
        constant = [at for at in named if len({cells[at] for cells in body}) == 1 and number(body[0][at])]
        dated = [at for at in named if all(re.search(r"^-$|\d[:h.]\d\d", cells[at]) for cells in body)]
        if not (constant and dated and dated[-1] > constant[-1] > first + 2):
            return None
        most = constant[-1]
        grade = named[named.index(most) - 1]
        lead = [first, named[1], *(at for at in dated if at > most)]
        table.keys[named[1]] = "fullname"
    rows = table.rows(
        lambda cells: [cells[at] for at in lead],
        lambda cells: found[1] if (found := participant.fullmatch(cells[first])) else "",
    )
    maxima = {number(cells[most]) or cells[most] for cells in body} - {""}
    if len(maxima) > 1:
        raise CourseError(
            f"The worksheet's column {table.header[most]} differs from row to row. Download it again."
        )
    headers = {"identifier": "Identifier", "grade": "Grade", "lastmodifiedgrade": "Last modified (grade)"}
    header = [headers.get(key, cell) for key, cell in zip(table.keys, table.header, strict=True)]
    points = next((cells[most] for cells in body if cells[most]), "")
    return Gradebook(
        MOODLE,
        [header[at] for at in lead],
        [row for row in rows if row.key],
        [Column(header[grade], header[grade], grade, points)],
    )


def _plain_roster(table: _Table) -> Gradebook | None:
    lead = [at for at, key in enumerate(table.keys) if key in ID_HEADERS | NAME_HEADERS]
    if not lead:
        return None
    # Moodle's gradebook export calls a column "Assignment: TITLE (Real)".
    items = table.matching(r"(?:[^:]+: (?=.*\(Real\)))?(.+?)(?: \(Real\))?")
    return Gradebook(
        ROSTER,
        [table.header[at] for at in lead],
        table.rows(lambda cells: [cells[at] for at in lead], lambda _: ""),
        [
            Column(found[0], found[1], at)
            for at, found in items
            if at not in lead and not found[0].endswith(("(Percentage)", "(Letter)", "(Feedback)"))
        ],
    )
