"""Turns a challenge's definition and its reference solution into cases, as data."""

import hashlib
import inspect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from course_utils.base import CourseError
from course_utils.checks.cases import NOT_DEFAULT, Case, CaseSet, KnownMistake, as_passed
from course_utils.checks.comparing import difference
from course_utils.checks.plain import plain
from course_utils.checks.running import Answer, run_case

from .challenges import Challenge
from .challenges.definition import NEAR_TIES, Rng

HIDDEN_ROUNDS = 4
NUDGE = 5e-6  # far above float32 rounding, and below every tolerance that it meets
NUDGES = 8
LARGE = 1000


def public_cases(challenge: Challenge, reference: Answer) -> CaseSet:
    rng = _generator("public", challenge)
    inputs = [*challenge.fixed(), *challenge.draw(rng), *challenge.large()]
    mistakes = [KnownMistake(each.name, each.explanation, each.only_on) for each in challenge.mistakes]
    cases = _with_expected(challenge, reference, inputs, rng)
    for case in cases:
        unlimited = replace(case, most_bytes=None, most_lines=None)
        for mistake in challenge.mistakes:
            if not mistake.only_on:
                result = run_case(mistake.implementation, unlimited, None).value
                if difference(case.expected, result, case.tolerance):
                    case.mistaken[mistake.name] = result
    return CaseSet(
        challenge.name,
        challenge.points,
        list(challenge.prerequisites),
        mistakes,
        cases,
        list(challenge.hints),
        challenge.notice,
    )


def hidden_cases(challenge: Challenge, reference: Answer, secret: str) -> CaseSet:
    rng = _generator(secret, challenge)
    inputs = [case for _ in range(HIDDEN_ROUNDS) for case in challenge.draw(rng)]
    cases = _with_expected(challenge, reference, inputs, rng)
    return CaseSet(challenge.name, challenge.points, list(challenge.prerequisites), [], cases)


def _generator(secret: str, challenge: Challenge) -> Rng:
    return np.random.default_rng(list(hashlib.sha256(f"{secret}/{challenge.name}".encode()).digest()))


def _with_expected(challenge: Challenge, reference: Answer, inputs: Iterable[Case], rng: Rng) -> list[Case]:
    cases = []
    for case in inputs:
        case.arguments = plain(case.arguments)
        case.tags = sorted({*case.tags, *_evident_tags(case, reference)})
        outcome = run_case(reference, case, challenge.prerequisites)
        if outcome.ending != "returned" or outcome.changed_input:
            raise CourseError(f"The reference {challenge.name} fails the case {case.title!r}: {outcome}")
        case.expected = outcome.value
        if NEAR_TIES not in case.tags or _is_steady(reference, case, rng):
            cases.append(case)
    return cases


def _evident_tags(case: Case, reference: Answer) -> Iterator[str]:
    """The tags that can be read off the input, for the diagnoses that every challenge shares."""
    parameters = inspect.signature(reference).parameters.values()
    for parameter, value in zip(parameters, case.arguments.values(), strict=False):
        if isinstance(value, np.ndarray):
            if value.dtype == np.uint8:
                yield "uint8"
            elif value.dtype.kind == "U":
                yield "words"
            elif np.abs(value).max() >= LARGE:
                yield "large"
        elif parameter.default is not parameter.empty and value != parameter.default:
            yield NOT_DEFAULT + parameter.name


def _is_steady(reference: Answer, case: Case, rng: Rng) -> bool:
    results = (plain(reference(*as_passed(_nudged(case.arguments, rng)))) for _ in range(NUDGES))
    return not any(difference(case.expected, result, case.tolerance) for result in results)


def _nudged(value: Any, rng: Rng) -> Any:
    if isinstance(value, dict):
        return {key: _nudged(item, rng) for key, item in value.items()}
    if isinstance(value, list):
        return [_nudged(item, rng) for item in value]
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value + rng.normal(0, NUDGE, value.shape)
    return value
