"""The course's linear classifiers: their losses, gradients, rows and training."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from course_utils import datasets, linear, provided, widgets
from course_utils.base import CourseError
from course_utils.checks import judge
from course_utils.checks.cases import FUNCTIONS
from course_utils.linear.rows import TYPICAL_LENGTH, as_pictures
from course_utils.linear.training import HINGE, SOFTMAX, ran_away

TINY = datasets.load("tiny")
TRAIN, VALID = linear.prepare(TINY.train[:600], TINY.test[:200])


@st.composite
def problems(draw):
    n, k, d = (draw(st.integers(low, 6)) for low in (1, 2, 1))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return rng.normal(size=(k, d)), rng.normal(size=(n, d)), rng.integers(k, size=n), draw(st.floats(0, 2))


@given(problems(), st.sampled_from([HINGE, SOFTMAX]))
def test_each_formula_agrees_with_nudging_and_with_the_lessons(references, problem, learner):
    W, X, labels, strength = problem
    scores = X @ W.T
    assume(np.abs(scores[:, :, None] - scores[:, None] + 1).min() > 1e-3)  # clear of the kinks
    nudged = provided.numerical_gradient(
        lambda W: learner.loss(X @ W.T, labels) + provided.l2_penalty(W, strength), W
    )
    np.testing.assert_allclose(learner.gradient(*problem), nudged, atol=1e-7)
    np.testing.assert_allclose(references[f"{learner.name}_gradient"](*problem), nudged, atol=1e-7)


@given(problems(), st.floats(-1e6, 1e6), st.floats(0.01, 1e4))
def test_shifting_changes_no_loss_and_scaling_only_changes_the_hinges_units(problem, shift, factor):
    W, X, labels, _ = problem
    scores = X @ W.T
    for loss in (provided.hinge_loss, provided.cross_entropy):
        assert loss(scores + shift, labels) == pytest.approx(loss(scores, labels), abs=1e-6)
    assert provided.hinge_loss(factor * scores, labels, factor) == pytest.approx(
        factor * provided.hinge_loss(scores, labels)
    )
    np.testing.assert_allclose(provided.softmax(factor * scores + shift).sum(axis=1), 1)
    assert 0 <= provided.cross_entropy(factor * scores, labels) < np.inf


@given(problems())
def test_the_bias_trick_keeps_the_scores(problem):
    W, X, *_ = problem
    b = W[:, 0] + 1
    folded = provided.append_ones(X) @ provided.fold_bias(W, b).T
    np.testing.assert_allclose(folded, provided.linear_scores(W, b, X), atol=1e-12)


@pytest.mark.parametrize("text", FUNCTIONS)
def test_a_named_function_is_what_its_name_says(text):
    W = np.array([[0.5, -2, 3], [1, 0.25, 4]])
    np.testing.assert_array_equal(FUNCTIONS[text](W), eval(text)(W))


def test_a_failing_case_shows_its_function_as_code():
    verdict = judge("gradient_descent", lambda gradient, W, size, steps: W + size * steps * gradient(W))
    assert "gradient = lambda W: 2 * W" in verdict.message


def test_a_loop_along_a_row_is_refused():
    def by_pixels(W, b, X):
        return [[sum(p * q for p, q in zip(w, x, strict=True)) for w in W] for x in X] + b

    assert judge("linear_scores", by_pixels).mistake == "loop over pixels"


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("fold_bias", lambda W, b: np.hstack([W, b]), "a row of values is not a column"),
        ("gradient_descent", lambda gradient, W, size, n: W - n * size * gradient, "function not called"),
        ("hinge_loss", lambda scores, labels, delta=1: np.max(0, scores), "np.max in place of np.maximum"),
    ],
)
def test_errors_that_these_lessons_invite_are_explained(name, answer, mistake):
    assert judge(name, answer).mistake == mistake


def test_rows_are_centred_and_scaled_by_the_training_pictures_alone():
    np.testing.assert_allclose(TRAIN.X[:, :-1].mean(axis=0), 0, atol=1e-5)
    assert np.mean(np.sum(TRAIN.X[:, :-1] ** 2, axis=1)) == pytest.approx(TYPICAL_LENGTH**2, rel=1e-3)
    assert set(VALID.X[:, -1]) == {1}
    _, lemons = linear.prepare(TINY.train[:600], TINY.test[:200].only("lemon"))
    same = VALID[VALID.labels == TRAIN.classes.index("lemon")]
    np.testing.assert_array_equal(lemons.X, same.X)
    np.testing.assert_array_equal(lemons.labels, same.labels)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: linear.prepare(TINY.only("lemon")), "two classes"),
        (lambda: linear.prepare(TINY.only("lemon", "mug"), TINY.only("pear")), "no 'pear'"),
        (lambda: linear.prepare(TINY[:50], features="vectors"), "'pixels' or 'embeddings'"),
        (lambda: HINGE.train(TRAIN, 0.1, 0, 0), "above 0"),
        (lambda: HINGE.train(TRAIN, -0.1, 0, 5), "above 0"),
    ],
)
def test_bad_input_is_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


@given(st.integers(1, 70))
def test_training_takes_the_steps_asked_for_with_the_functions_given(steps):
    batches, sizes = [], []

    def gradient(W, X, labels, strength):
        batches.append(len(X))
        return np.zeros(W.shape)

    def descend(gradient, W, step_size, steps):
        sizes.append(step_size)
        return provided.gradient_descent(gradient, W, step_size, steps)

    W = replace(HINGE, gradient=gradient, descend=descend).train(TRAIN[:30], 0.5, 0, steps)
    assert (batches, W.dtype) == ([30] * steps, np.float32)
    assert sizes[0] == 0.5
    assert sizes == sorted(set(sizes), reverse=True)
    assert sizes[-1] > 0


def test_watching_changes_nothing_and_shows_every_round(capsys):
    watched = widgets.watch_training(SOFTMAX, TRAIN, VALID, 0.3, 0.001, 40)
    np.testing.assert_array_equal(watched, SOFTMAX.train(TRAIN, 0.3, 0.001, 40))
    assert capsys.readouterr().out.count("text/plain") == 21


@pytest.mark.parametrize("learner", [HINGE, SOFTMAX], ids=["hinge", "softmax"])
def test_divergence_raises_no_warning(learner):
    with warnings.catch_warnings(action="error"):
        assert ran_away(learner.train(TRAIN[:50], 1e4, 1, 2000))
        scores = linear.tune([learner], TRAIN[:50], VALID, [0.01, 1e4], [1], 20)[learner.name]
        assert scores[1e4, 1] == 0 < scores[0.01, 1]
        with pytest.raises(CourseError, match="smaller step size"):
            widgets.watch_training(learner, TRAIN[:50], VALID, 1e4, 1, 2000)


def test_a_template_shows_zero_as_grey_and_leaves_out_the_bias():
    W = TRAIN.zero_weights()
    W[0, [0, 4, -1]] = 2, -2, 100
    pictures = as_pictures(W)
    assert pictures[0, 0, :2].tolist() == [[255, 128, 128], [128, 1, 128]]
    assert set(pictures[1:].ravel()) == {128}


def test_the_comparison_chooses_nothing_on_the_test_set():
    def entries(test):
        return linear.compare(TINY.train[:120], TINY.train[-100:], test, [120, 9999])

    one, other = entries(TINY.test[:60]), entries(TINY.test[60:130])
    assert [each.examples for each in one] == [120] * 4
    assert [each.setting for each in one] == [each.setting for each in other]
    assert [each.accuracy for each in one] != [each.accuracy for each in other]
