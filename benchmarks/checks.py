"""How long a check takes on a right answer."""

from functools import partial

from autograder.lessons import all_lessons
from course_utils.checks import judge
from course_utils.experiments import seconds

from .table import header, milliseconds, row


def run() -> None:
    header("Notebook", "Slowest check", "First time", "Again")
    for lesson in all_lessons():
        times = {}
        for name, answer in lesson.solutions.items():
            times[name] = [seconds(partial(judge, name, answer), repeats) for repeats in (1, 3)]
        slowest = max(times, key=lambda name: times[name])
        row(lesson.name, f"`{slowest}`", *map(milliseconds, times[slowest]))
