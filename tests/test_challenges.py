"""Derived from the definitions: every mistake fails under its own name, and every alternative passes."""

import pytest

from autograder.casework import hidden_cases
from autograder.challenges import CHALLENGES
from course_utils import provided
from course_utils.checks import judge
from course_utils.checks.cases import as_passed, public_cases
from course_utils.checks.comparing import identical
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.running import run_cases

MISTAKES = [
    pytest.param(name, mistake, id=f"{name}: {mistake.name}")
    for name in CHALLENGES
    for mistake in CHALLENGES[name].mistakes
]


def verdict_of(function, cases):
    # These are built from the course's own functions, so the guard against borrowing is off.
    return judge_outcomes(cases, run_cases(function, cases.cases, None))


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_reference_passes(name, references):
    assert judge(name, references[name]).passed


@pytest.mark.parametrize("name", CHALLENGES)
def test_other_right_answers_pass_in_any_class(name, references):
    hidden = [hidden_cases(CHALLENGES[name], references[name], secret) for secret in ("one", "two")]
    for cases in [public_cases(name), *hidden]:
        for answer in [*CHALLENGES[name].alternatives, getattr(provided, name)]:
            verdict = verdict_of(answer, cases)
            assert verdict.passed, verdict.message


@pytest.mark.parametrize(("name", "mistake"), MISTAKES)
def test_each_mistake_fails_under_its_own_name(name, mistake):
    verdict = verdict_of(mistake.implementation, public_cases(name))
    assert (verdict.status, verdict.mistake) == ("failed", mistake.name)


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_table_of_the_public_cases_fails_the_hidden_ones(name, references):
    def look_up(*arguments):
        return next(
            case.expected
            for case in public_cases(name).cases
            if identical(as_passed(case.arguments), list(arguments))
        )

    assert verdict_of(look_up, public_cases(name)).passed
    assert not verdict_of(look_up, hidden_cases(CHALLENGES[name], references[name], "secret")).passed


@pytest.mark.parametrize("name", CHALLENGES)
def test_hidden_cases_follow_the_secret(name, references):
    one, same, other = (
        hidden_cases(CHALLENGES[name], references[name], secret).to_json() for secret in "aab"
    )
    assert one == same != other


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_courses_own_version_earns_nothing(name):
    assert judge(name, lambda *arguments: getattr(provided, name)(*arguments)).mistake == "borrowed answer"
