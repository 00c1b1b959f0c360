"""Diagnoses that no challenge has to list."""

import numpy as np
import pytest

from autograder.casework import public_cases
from autograder.challenges import CHALLENGES
from autograder.challenges.definition import Challenge, case, floats
from course_utils.checks import check_quiz, judge
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.running import run_cases
from course_utils.checks.scoreboard import lessons
from course_utils.checks.slips import find_slip


def scale(table, factor=2):
    return table.astype(float) * factor


def tables():
    small = floats([[1, 2, 3], [4, 5, 7]])
    yield case("wide", table=floats(np.arange(12).reshape(3, 4)), factor=2)
    yield case("small", table=small, factor=2)
    yield case("tied", "ties", table=floats([[1, 1, 3], [4, 5, 7]]), factor=2)
    yield case("bytes", table=np.uint8(small * 30), factor=2)
    yield case("big", table=small * 1e6, factor=2)
    yield case("tripled", table=small, factor=3)


SCALE = public_cases(Challenge("scale", 1, [], "", tables, lambda _: [], [], []), scale)


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda t, f: scale(t, f) / 4, "off by a constant factor"),
        (lambda t, f: -scale(t, f), "wrong sign"),
        (lambda t, f: scale(t, f) + 1000, "off by a constant"),
        (lambda t, f: scale(t, f).T, "transposed result"),
        (lambda t, f: scale(t, f)[::-1], "reversed"),
        (lambda t, f: scale(t, f)[None], "wrong shape"),
        (lambda t, f: scale(t, f) + (len(np.unique(t)) < t.size), "wrong on ties"),
        (lambda t, f: t * f, "wrong on uint8"),
        (lambda t, f: scale(t, f).clip(max=9999), "wrong on large values"),
        (lambda t, f: scale(t), "factor ignored"),
        (lambda t, f: scale(t, f) + t.T, "shapes do not match"),
        (lambda t, f: scale(t, f) ** 2, None),
        (lambda t, f: scale(t, f) * (1 + (t.size > 6)), None),
        (lambda t, f: 0, "one value where many belong"),
    ],
)
def test_a_challenge_with_no_listed_mistakes(answer, mistake):
    verdict = judge_outcomes(SCALE, run_cases(answer, SCALE.cases, None))
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_the_smallest_failing_input_is_shown():
    assert "“small”" in judge_outcomes(SCALE, run_cases(lambda t, f: t**3, SCALE.cases, None)).message


def test_one_of_two_mistakes_is_named():
    def no_abs_and_no_conversion(queries, examples):
        return np.array([(query - examples).sum(axis=1) for query in queries])

    assert judge("l1_distances", no_abs_and_no_conversion).mistake == "no absolute value"


def test_pictures_are_shown_as_pictures():
    verdict = judge("shift_image", lambda image, down, right: np.roll(image, (down, right), (0, 1)))
    assert list(verdict.pictures) == ["Input", "Expected", "Yours"]
    assert verdict._repr_mimebundle_()["text/html"].count("<img") == 3


NEAREST = """
def cosine(a, b): return a @ b
def score(each, vec): return cosine(each["vec"], vec)
def nearest(examples, vec, k):
    found = [{**each, "sim": score(each, vec)} for each in examples]
    return sorted(found, key=lambda each: SIGN * each["sim"])[:k]
"""


@pytest.mark.parametrize(
    ("sign", "mistake"), [(-1, "an earlier function is wrong"), (1, "least similar first")]
)
def test_an_earlier_function_is_blamed_only_for_what_it_did(sign, mistake):
    notebook = {"SIGN": sign}
    exec(NEAREST, notebook)
    own_cosine, verdict = notebook["cosine"], judge("nearest", notebook["nearest"])
    assert (verdict.mistake, "`cosine`" in verdict.message) == (mistake, True)
    assert notebook["cosine"] is own_cosine


def test_a_loop_that_never_ran_does_not_hide_what_the_loop_does_wrong():
    def descend(gradient, W, step_size, steps):
        for _ in range(steps):
            moved = W - step_size * gradient(W)
        return moved

    assert judge("gradient_descent", descend).mistake == "only one step"


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("linear_scores", lambda W, b, X: W @ X + b, "(N, D) @ (D, K)"),
        ("append_ones", lambda X: np.column_stack([X, 1]), "same number of rows"),
        (
            "hinge_loss",
            lambda s, labels, delta=1: (
                np.maximum(0, s - s[np.arange(len(s)), labels] + delta).sum() / len(s) - delta
            ),
            "[:, None]",
        ),
        ("confusion_matrix", lambda was, said, classes: np.zeros((9, 9))[was[0], said[0]], "`.index`"),
    ],
)
def test_an_error_gets_the_advice_that_fits_it(name, answer, advice):
    assert advice in judge(name, answer).message


def test_a_global_left_by_another_cell():
    notebook = {"answers": np.array(["cat"])}
    exec("def accuracy(predicted, actual): return (predicted == answers).mean()", notebook)
    assert judge("accuracy", notebook["accuracy"]).mistake == "variable from another cell"
    del notebook["answers"]
    assert judge("accuracy", notebook["accuracy"]).mistake == "undefined name"


@pytest.mark.parametrize("name", CHALLENGES)
def test_hints_come_before_a_pass_and_the_notice_after(name, references):
    challenge, passed = CHALLENGES[name], judge(name, references[name])
    assert 1 <= len(challenge.hints) <= 3
    assert judge(name, lambda *_: None).hints == challenge.hints
    assert (passed.hints, passed.sentences[-1]) == ((), challenge.notice)


@pytest.mark.parametrize(
    "answers", ["b c a b", "BCAB", "1. b, 2. c, 3. a, 4. b", list("bcab"), {4: "b", 1: "b", 2: "c", 3: "a"}]
)
def test_quiz_answers_as_people_type_them(answers):
    assert check_quiz("01_pixels", lambda: answers).passed


def test_a_quiz_earns_its_share_and_explains_only_what_was_chosen():
    verdict = check_quiz("01_pixels", lambda: "b a ? z", points=2)
    assert repr(verdict) == "0.5"
    second = lessons()["01_pixels"]["quiz"][1]
    assert [letter for letter, option in second.items() if option["explanation"] in verdict.message] == ["a"]
    assert "should be 4 answers" in check_quiz("01_pixels", lambda: "b c a").message
    assert check_quiz("01_pixels", lambda: "? ? ? ?").status == "not started"


def stops_early(predicted, actual):
    right = 0
    for guess, answer in zip(predicted, actual, strict=True):
        right += guess == answer
        return right / len(actual)


def keeps_the_last(queries, examples):
    for query in queries.astype(float):
        row = np.abs(query - examples).sum(axis=1)
    return row


def slices(image, down, right):
    shifted = np.zeros_like(image)
    shifted[down:, right:] = image[:-down, :-right]
    return shifted


def right_by_luck_on_numbers(predicted, actual):
    return float(np.mean(predicted == actual)) ** (1 + (predicted.dtype.kind == "U"))


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("accuracy", stops_early, "return inside the loop"),
        (
            "accuracy",
            lambda predicted, actual: (predicted == actual).sum() // len(actual),
            "fractions cut off",
        ),
        ("accuracy", right_by_luck_on_numbers, None),
        ("l1_distances", keeps_the_last, "only the last part"),
        (
            "l1_distances",
            lambda queries, examples: np.zeros(len(queries), len(examples)),
            "shape without its brackets",
        ),
        ("predict_nearest", lambda distances, labels: labels[distances.min(axis=1)], "not a position"),
        (
            "predict_nearest",
            lambda d, labels: np.array(labels[d.argmin(axis=1)], float),
            "assumes that labels are numbers",
        ),
        ("shift_image", lambda image, down, right: np.roll(image, down, axis=0), "right ignored"),
        ("shift_image", slices, "an empty slice"),
        ("vote", lambda neighbours: neighbours[0]["vec"], "missing key"),
    ],
)
def test_slips_symptoms_and_errors(name, answer, mistake):
    assert judge(name, answer).mistake == mistake


@pytest.mark.parametrize("name", CHALLENGES)
def test_no_slip_is_read_into_a_right_answer(name, references):
    assert [
        find_slip(answer)
        for answer in (references[name], *CHALLENGES[name].alternatives)
        if find_slip(answer)
    ] == []
