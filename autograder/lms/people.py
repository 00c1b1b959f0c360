"""Student ids, and who each one stands for."""

import hashlib
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from .records import INTAKE_FOLDER, read_record, write_record
from .text import slug

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
NUMBERED = {system.lower(): system for system in (CANVAS, MOODLE, BRIGHTSPACE)}
PEOPLE_FILE = Path(INTAKE_FOLDER, "people.json")

_PORTABLE = re.compile(r"[A-Za-z0-9](?:[\w.@-]{0,62}[A-Za-z0-9])?", re.ASCII)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    key: str  # a username, a folder's name, or a system's number such as canvas-123
    name: str = ""

    @property
    def system(self) -> str | None:
        """The system that numbered this person, if any did."""
        prefix, _, number = self.key.partition("-")
        return NUMBERED.get(prefix) if number.isdecimal() else None

    @property
    def number(self) -> str:
        return self.key.partition("-")[2]


def numbered(system: str, number: str, name: str) -> Person:
    return Person(f"{system.lower()}-{number}", name)


def known_people(folder: Path) -> dict[str, Person]:
    return {student: Person(**facts) for student, facts in read_record(folder / PEOPLE_FILE).items()}


def display_names(folder: Path) -> dict[str, str]:
    shown = {student: person.name or person.key for student, person in known_people(folder).items()}
    return {student: name for student, name in shown.items() if name != student}


class Register:
    """Gives each key one id for good. No two ids differ only in case, which macOS and Windows ignore."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / PEOPLE_FILE
        by_hand = {path.name: Person(path.name) for path in folder.glob("submitted/*")}
        self._people = by_hand | known_people(folder)
        self._ids = {person.key: student for student, person in self._people.items()}
        self._taken = {student.casefold() for student in self._people}

    def enrol(self, person: Person) -> str:
        if person.key in self._people and person.key not in self._ids:  # a folder named after an id of ours
            return person.key
        student = self._ids.get(person.key) or self._new_id(person.key)
        if person.name or student not in self._people:
            self._people[student] = person
        self._ids[person.key] = student
        self._taken.add(student.casefold())
        return student

    def save(self, scratch: Path) -> None:
        write_record(self._path, {student: asdict(who) for student, who in self._people.items()}, scratch)

    def _new_id(self, key: str) -> str:
        if _PORTABLE.fullmatch(key) and not _WINDOWS_DEVICE.fullmatch(key) and key.lower() not in self._taken:
            return key
        return f"{slug(key) or 'student'}-{hashlib.sha256(ascii(key).encode()).hexdigest()[:10]}"
