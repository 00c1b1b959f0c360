"""Who handed in a file, and when, from the names that each system gives its downloads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from .people import BRIGHTSPACE, CANVAS, MOODLE, Person, numbered
from .unpacking import File

LONGEST_NAME = 1000  # far past any file system's limit, and keeps the patterns quick
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_MOODLE = re.compile(r"(?P<name>[^_]*)_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<stem>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>.*)")
_RECEIPT = re.compile(r"[^:\n]*:(?P<name>.*)\((?P<username>[^()]+)\)\s*")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+)-(?P<box>\d+) ?- ?(?P<name>.+?) ?- (?P<date>[^-]*\d{4}.*)")
_BRIGHTSPACE_TIME = re.compile(
    r"(?P<before>\d\d? )?(?P<month>[a-z]{3})[a-z.]*(?P<after> \d\d?)?,? (?P<year>\d{4}) "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?:\s*(?P<half>[ap])\.?m)?"
)
_CANVAS = re.compile(
    r"(?P<name>[^\W_]*)_(?:(?:LATE|late)_)?(?P<id>\d+)_(?:(?P<file>\d+)_|text\.html|link\.html)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?P<file>\d+)_")


@dataclass(frozen=True)
class Sender:
    person: Person
    order: int | None = None  # grows with each resubmission; None where the download does not say
    time: datetime | None = None
    label: str = ""  # a date as written, or the rest of a hand-made path, which may name someone else
    doubt: str = ""  # why the person cannot be trusted


class Senders:
    def __init__(self, files: Sequence[File], assignments: Sequence[str]) -> None:
        self._assignments = assignments
        self.receipts: set[File] = set()
        self._receipted: dict[str, Person] = {}
        self._titles: set[str] = set()
        self._brightspace_names: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._canvas_folders: set[tuple[str, ...]] = set()
        for parent, name in map(self._stamped_name, files):
            if found := _BRIGHTSPACE.match(name):
                self._brightspace_names[found["id"], found["box"]].add(found["name"])
            elif self._is_from_canvas(name, len(parent)) and not _BLACKBOARD.match(name):
                self._canvas_folders.add(parent)
        for file in files:
            self._read_receipt(file)

    def of(self, file: File) -> Sender | None:
        parent, part = self._stamped_name(file)
        if found := _MOODLE.match(part):
            return Sender(numbered(MOODLE, found["id"], found["name"]))
        if found := _BRIGHTSPACE.match(part):
            person = numbered(BRIGHTSPACE, found["id"], found["name"])
            if len(self._brightspace_names[found["id"], found["box"]]) > 1:
                return Sender(person, doubt=f"Several names have the Brightspace number {found['id']}.")
            date = found["date"].partition(" - ")[0]
            return replace(_at(person, _brightspace_time(date)), label=date)
        if not self._is_among_canvas(parent, part) and (found := _BLACKBOARD.match(part)):
            return self._from_blackboard(found["stem"], _moment(*map(int, found["time"].split("-"))))
        if found := _CANVAS_ANONYMOUS.match(part):
            return Sender(Person(f"anonymous-{found['id']}"), int(found["file"]))
        if found := _CANVAS.match(part):
            return Sender(numbered(CANVAS, found["id"], found["name"]), int(found["file"] or 0))
        return None

    def _stamped_name(self, file: File) -> tuple[tuple[str, ...], str]:
        """The outermost name that a system made, after its folder. Those inside it could be anyone's."""
        for depth, part in enumerate(file.parts):
            name = part[:LONGEST_NAME]
            is_file = depth == len(file.parts) - 1 or name.lower().endswith(".zip")
            if any(pattern.match(name) for pattern in (_MOODLE, _BRIGHTSPACE, _BLACKBOARD)) or (
                is_file and self._is_from_canvas(name, depth)
            ):
                return file.parts[:depth], name
        return (), ""

    def _is_from_canvas(self, name: str, depth: int) -> bool:
        """Not so for a hand-made name such as student_7_01_pixels, notes_2027_1_5 or s1/lab_1_2_final."""
        found = _CANVAS.match(name)
        if not found or not found["file"]:
            return bool(found or _CANVAS_ANONYMOUS.match(name))
        starts_a_title = name[found.start("file") :].startswith(tuple(self._assignments))
        is_small = len(found["file"]) < 3 and (depth > 0 or re.fullmatch(r"20\d\d", found["id"]))
        return not (starts_a_title or is_small or "0" in (found["id"][0], found["file"][0]))

    def _is_among_canvas(self, parent: tuple[str, ...], name: str) -> bool:
        """The student's part of a Canvas name can imitate Blackboard's, so its neighbours decide."""
        return parent in self._canvas_folders and self._is_from_canvas(name, len(parent))

    def _read_receipt(self, file: File) -> None:
        parent, part = self._stamped_name(file)
        found = None if self._is_among_canvas(parent, part) else _BLACKBOARD.match(part)
        if not (file.copy and found and found["rest"] == ".txt" and part == file.parts[-1]):
            return
        self.receipts.add(file)
        with file.copy.open(encoding="utf-8-sig", errors="replace") as receipt:
            says = _RECEIPT.fullmatch(receipt.readline(LONGEST_NAME))
        if says and found["stem"].endswith(ending := f"_{says['username']}"):
            self._receipted[found["stem"]] = Person(says["username"], says["name"].strip())
            self._titles.add(found["stem"].removesuffix(ending))

    def _from_blackboard(self, stem: str, time: datetime | None) -> Sender:
        """An underscore joins the title to the username, and either may hold underscores of its own."""
        if stem in self._receipted:
            return _at(self._receipted[stem], time)
        within_titles = {
            position
            for name in self._assignments
            if (start := stem.lower().find(name.lower())) >= 0
            for position in range(start + len(name))
        }
        joins = [at for at, letter in enumerate(stem) if letter == "_" and at not in within_titles]
        joins = [at for at in joins if stem[:at] in self._titles] or joins
        if len(joins) == 1:
            return _at(Person(stem[joins[0] + 1 :]), time)
        return Sender(
            Person(stem), doubt="Its username is unclear without Blackboard's .txt receipt beside it."
        )


def _at(person: Person, time: datetime | None) -> Sender:
    return Sender(person, int(f"{time:%Y%m%d%H%M%S}") if time else None, time)


def _brightspace_time(text: str) -> datetime | None:
    found = _BRIGHTSPACE_TIME.match(text.lower())
    if not found or found["month"] not in MONTHS:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    day = int(found["before"] or found["after"] or 0)
    return _moment(int(found["year"]), MONTHS.index(found["month"]) + 1, day, hour, int(found["minute"]), 0)


def _moment(year: int, month: int, day: int, hour: int, minute: int, second: int) -> datetime | None:
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
