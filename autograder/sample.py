"""A class of generated hand-ins, to practise on and to measure with. No student in it is a real person."""

import csv
import io
import json
import random
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode

from course_utils.checks.quiz import QUIZ
from course_utils.rebuild import WRITTEN_ID
from course_utils.workspace import read_notebook

from .classroom import create
from .grading.course import chosen_assignments
from .lessons import Lesson, all_lessons

# Each turns a reference solution into a wrong one, wherever it applies.
SLIPS = (
    (r"np\.sqrt", ""),
    (r"np\.abs", ""),
    (r"axis=1", "axis=0"),
    (r"axis=0", "axis=1"),
    (r"argmin", "argmax"),
    (r"\.astype\([\w.]+\)", ""),
    (r"\bmean\(", "sum("),
    (r", reverse=True", ""),
    (r"\[:k\]", "[: k + 1]"),
    (r"\bmax\(", "min("),
    (r"(?m)^    return (.+[^(\[{\n])\Z", r"    print(\1)"),
)
FIRST_ID = 1001


def create_sample(folder: Path, students: int, names: Sequence[str]) -> tuple[Path, Path]:
    """Returns the download and the gradebook."""
    names = chosen_assignments(names, [lesson.name for lesson in all_lessons()])
    create(folder)
    download, roster = folder / "sample-submissions.zip", folder / "sample-gradebook.csv"
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, name, content in hand_ins(folder, students, names):
            # The accidents of a real class: a renamed file, an upload that broke off, and a stray file.
            sender, file_name = f"student{number + 1:03}_{FIRST_ID + number}_{90000 + number}_", name
            if number == 2:
                file_name += " (1)"
            archive.writestr(f"{sender}{file_name}.ipynb", content[:-900] if number == 6 else content)
            if number == 8 and name == names[0]:
                archive.writestr(f"{sender}notes.txt", "Sorry, I ran out of time.")
    text = io.StringIO()
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    columns = [f"{name} ({500 + position})" for position, name in enumerate(names)]
    rows = [
        [
            f"Student, {number + 1:03}",
            FIRST_ID + number,
            "",
            f"s{number + 1:03}",
            "Sample",
            *[""] * len(names),
        ]
        for number in range(students)
    ]
    csv.writer(text).writerows([header + columns, *rows])
    roster.write_bytes(text.getvalue().encode())
    return download, roster


def hand_ins(folder: Path, students: int, names: Sequence[str]) -> Iterator[tuple[int, str, bytes]]:
    """The student's number, the assignment, and an honest notebook that is unlike any other."""
    for lesson in (lesson for lesson in all_lessons() if lesson.name in names):
        released = read_notebook(folder / "release" / lesson.name / f"{lesson.name}.ipynb")
        solved = {cell.id: cell.source for cell in lesson.solved_edition(0).cells}
        for number in range(students):
            answers = _answers(lesson, solved, number)
            cells = [cell | {"source": answers.get(cell.id, cell.source)} for cell in released.cells]
            yield (
                number,
                lesson.name,
                json.dumps(NotebookNode(released | {"cells": cells}), indent=1).encode(),
            )


def _answers(lesson: Lesson, solved: dict[str, str], number: int) -> dict[str, str]:
    chance = random.Random(f"{lesson.name} {number}")
    skill, answers = random.Random(number).uniform(0.5, 1.05), {}
    for name in lesson.solutions:
        wrong = [changed for slip in SLIPS if (changed := re.sub(*slip, solved[name])) != solved[name]]
        if chance.random() < skill:
            answers[name] = f"# attempt {number}\n{solved[name]}"
        elif wrong and chance.random() < 0.8:
            answers[name] = f"# attempt {number}\n{chance.choices(wrong, range(len(wrong), 0, -1))[0]}"
    letters = [
        chance.choices(
            list(each.options), [8 * skill if option.right else 1 for option in each.options.values()]
        )[0]
        for each in lesson.questions
    ]
    answers[QUIZ] = f'def quiz():\n    return "{" ".join(letters)}"'
    if chance.random() < skill:
        answers[WRITTEN_ID] = f"This is the generated written answer of sample student {number + 1}."
    return answers
