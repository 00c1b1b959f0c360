"""One line of grades.csv."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    student: str
    assignment: str
    score: float | None  # None if nothing was handed in, or it could not be graded
    max_score: float
    status: str
    awaits_person: bool = False  # the score lacks a written answer's points so far
