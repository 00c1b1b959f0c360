"""Which row of a gradebook is which student. Anything in doubt stays unmatched."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .gradebooks import Gradebook, Row
from .people import CANVAS, MOODLE, Person
from .text import words


@dataclass(frozen=True)
class Match:
    row: Row | None
    by_name: bool = False
    problem: str = ""


class Matcher:
    def __init__(self, gradebook: Gradebook, people: Mapping[str, Person]) -> None:
        self._system = gradebook.system
        self._people = people
        self._index: defaultdict[tuple[str, str], dict[int, Row]] = defaultdict(dict)
        for row in gradebook.rows:
            logins = [each.partition("@")[0] for each in row.ids]
            for kind, values in {
                "key": [row.key],
                "id": row.ids,
                "loose id": [_loose(each) for each in row.ids + logins],
                "name": [_name_key(row.name)],
            }.items():
                for value in filter(None, values):
                    self._index[kind, value.casefold()][row.line] = row
        # Moodle numbers a person afresh for each assignment, so there one name rightly has many numbers.
        self._namesakes = Counter(
            (person.system, _name_key(person.name)) for person in people.values() if person.system != MOODLE
        )

    def person(self, student: str) -> Person:
        return self._people.get(student) or Person(student)

    def has_number(self, student: str) -> bool:
        """Whether the gradebook lists the very number under which the student's work was downloaded."""
        person = self.person(student)
        return person.system == self._system and ("key", person.number) in self._index

    def match(self, students: Sequence[str]) -> dict[str, Match]:
        """For the students who handed in one assignment."""
        numbers_decide = self._system == CANVAS or any(map(self.has_number, students))
        matches = {student: self._match(self.person(student), numbers_decide) for student in students}
        claims = Counter(match.row.line for match in matches.values() if match.row)
        return {
            student: Match(None, problem=f"is one of several students who fit {match.row}")
            if match.row and claims[match.row.line] > 1
            else match
            for student, match in matches.items()
        }

    def _match(self, person: Person, numbers_decide: bool) -> Match:
        if person.system == self._system and numbers_decide:
            clues = [("key", person.number)]
        elif person.system:
            clues = [("name", _name_key(person.name))]
        else:
            clues = [("id", person.key), ("loose id", _loose(person.key))]
            if not person.name:  # one with a name came from Blackboard, where only the username counts
                clues.append(("name", _name_key(person.key)))
            else:
                clues.insert(0, ("key", person.key))
        for kind, value in clues:
            rows = list(self._index.get((kind, value.casefold()), {}).values())
            if len(rows) > 1:
                return Match(None, problem=f"fits several rows: {', '.join(map(str, rows[:5]))}")
            if rows and kind == "name" and person.system and self._namesakes[person.system, value] > 1:
                return Match(None, problem="has the same name as another student")
            if rows:
                return Match(rows[0], by_name=kind == "name")
        return Match(None, problem="is not in the gradebook")


def _name_key(name: str) -> str:
    return " ".join(sorted(words(name)))


def _loose(id_: str) -> str:
    """A spreadsheet drops the zeros before a number."""
    return id_.lstrip("0") if id_.isdecimal() else id_
