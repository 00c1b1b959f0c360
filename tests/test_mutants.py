"""No small change to a reference solution passes, unless it changes nothing.

equivalent_mutants/ lists the changes that leave the behaviour as it is, such as `a + b -> b + a`.
"""

from pathlib import Path

import pytest
from mutation import mutants
from support import LESSONS, cell

from autograder.casework import hidden_cases
from autograder.challenges import CHALLENGES
from course_utils.checks import judge
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.running import run_cases

EQUIVALENT = Path(__file__).with_name("equivalent_mutants")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_only_equivalent_mutants_pass_the_visible_cases(lesson):
    notebook = lesson.solved_edition(1)
    equivalent = (EQUIVALENT / f"{lesson.name}.txt").read_text().splitlines()
    for name, reference in lesson.solutions.items():
        further = hidden_cases(CHALLENGES[name], reference, "mutants")
        changes, survivors = mutants(cell(notebook, name).source), []
        for change, source in changes.items():
            namespace = dict(reference.__globals__)
            exec(source, namespace)
            if judge(name, namespace[name]).passed:
                survivors.append(f"{name}: {change.split(': ', 1)[1]}")
                assert judge_outcomes(further, run_cases(namespace[name], further.cases, None)).passed, change
        assert len(changes) > len(survivors) + 3
        assert survivors == [line for line in equivalent if line.startswith(f"{name}: ")]
