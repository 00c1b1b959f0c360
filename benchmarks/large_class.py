"""How the grader's time and memory grow with the class, when every student hands in every notebook."""

import tempfile
from pathlib import Path

from autograder.classroom import create

from .commands import measure
from .grading import class_of, grade_command
from .table import header, row


def run() -> None:
    header("Students", "Notebooks", "Time", "Per notebook", "Peak memory", "Rerun with nothing new")
    with tempfile.TemporaryDirectory() as scratch:
        names = create(template := Path(scratch, "template"))
        for students in (100, 1000):
            folder = class_of(template, Path(scratch, str(students)), students, names)
            first, again = (measure(grade_command(folder), memory=True) for _ in range(2))
            count = students * len(names)
            each = f"{1000 * first.seconds / count:.0f} ms"
            row(
                f"{students:,}",
                f"{count:,}",
                f"{first.seconds:.0f} s",
                each,
                first.memory,
                f"{again.seconds:.1f} s",
            )
