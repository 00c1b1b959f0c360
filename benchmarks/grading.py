"""`lookalike-class grade` beside stock nbgrader, whole command against whole command."""

import csv
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from autograder.classroom import create
from autograder.sample import hand_ins

from .commands import measure
from .table import header, row

SUBMISSIONS = 60
STOCK_CONFIG = "c.Execute.skip_cells_with_tag = 'demo'\n"


def class_of(template: Path, folder: Path, students: int, names: Sequence[str]) -> Path:
    shutil.copytree(template, folder)
    for number, name, content in hand_ins(folder, students, names):
        path = folder / "submitted" / f"s{number}" / name / f"{name}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    return folder


def grade_command(folder: Path) -> list[str]:
    return [sys.executable, "-m", "autograder", "grade", str(folder)]


def run() -> None:
    header("Submissions", "Lookalike", "Stock autograde", "Stock feedback", "Against stock", "Same totals")
    with tempfile.TemporaryDirectory() as scratch:
        every = create(template := Path(scratch, "template"))
        for title, names in ((f"of {every[0]}", every[:1]), (f"over all {len(every)} notebooks", every)):
            ours = class_of(template, Path(scratch, f"ours-{len(names)}"), SUBMISSIONS // len(names), names)
            stock = shutil.copytree(ours, Path(scratch, f"stock-{len(names)}"))
            (stock / "nbgrader_config.py").write_text(STOCK_CONFIG)
            own = measure(grade_command(ours)).seconds
            # A pattern, so that nbgrader too starts only once for all the assignments.
            nbgrader = [sys.executable, "-m", "nbgrader"]
            steps = [
                measure([*nbgrader, step, "*"], stock).seconds for step in ("autograde", "generate_feedback")
            ]
            measure([*nbgrader, "export"], stock)
            mine, theirs = _totals(ours, "student"), _totals(stock, "student_id")
            if any(mine[key] < theirs[key] for key in mine):
                raise AssertionError("A submission has fewer marks than stock nbgrader gives it.")
            same = f"{sum(mine[key] == theirs[key] for key in mine)} of {len(mine)}"
            times = (f"{seconds:.1f} s" for seconds in (own, *steps))
            row(f"{len(mine)} {title}", *times, f"{sum(steps) / own:.0f}×", same)


def _totals(folder: Path, student: str) -> dict[tuple[str, str], float]:
    with (folder / "grades.csv").open(encoding="utf-8") as file:
        return {
            (each[student], each["assignment"]): round(float(each["score"]), 3)
            for each in csv.DictReader(file)
        }
