import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.challenges.definition import examples
from course_utils import centring, datasets, experiments, provided, validation
from course_utils.voting import winners

seeds = st.integers(0, 2**32 - 1)


@given(st.lists(st.tuples(st.sampled_from("abC"), st.integers(-4, 4)), min_size=1, max_size=9))
def test_winners_are_the_lessons_vote_for_every_k(references, ballots):
    labels, similarities = (np.array([column]) for column in zip(*ballots, strict=True))
    voters = [{"label": label, "sim": sim} for label, sim in ballots]
    expected = [references["vote"](voters[:k]) for k in range(1, len(ballots) + 1)]
    assert winners(labels, similarities)[0].tolist() == expected


@given(seeds, st.integers(1, 9), st.sampled_from([0, 0.3, 1]))
def test_one_table_of_products_equals_leaving_out_by_hand(references, seed, k, centre):
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 10)
    vectors, labels = rng.normal(1, 1, (count, 4)), rng.choice(list("abc"), count)
    pool = examples(labels, vectors)
    by_hand = [references["classify"](pool[:i] + pool[i + 1 :], vectors[i], k, centre) for i in range(count)]
    assert centring.leave_one_out(vectors, labels, k, centre).predicted.tolist() == by_hand


@given(seeds, st.integers(2, 5))
def test_fold_scores_equal_the_lessons_cross_validation(references, seed, n_folds):
    rng = np.random.default_rng(seed)
    rows, labels = rng.integers(0, 4, (23, 3), dtype=np.uint8), rng.choice(list("abc"), 23)
    distances = references["l1_distances"](rows, rows)
    expected = {k: references["cross_validate"](distances, labels, k, n_folds) for k in (1, 4, 7)}
    assert validation.fold_scores(rows, labels, [1, 4, 7], n_folds, "l1") == expected


def test_the_picked_18_go_from_15_to_17_and_mend_the_query():
    belt = datasets.load("belt")
    picked, query = belt.part("picked"), belt.part("query")
    assert sorted(picked.labels.tolist()) == sorted(["avocado", "lemon", "orange"] * 6)
    assert [centring.leave_one_out(picked.vectors, picked.labels, 3, c).correct.sum() for c in (0, 1)] == [
        15,
        17,
    ]
    answers = [
        centring.classify_all(query.vectors, picked.vectors, picked.labels, 3, c).predicted for c in (0, 1)
    ]
    assert [answer[0] == query.labels[0] for answer in answers] == [False, True]


def test_choosing_among_coin_tosses_flatters_and_one_setting_does_not():
    tosses = np.random.default_rng(0).random((60, 5000)) < 0.5
    claimed, fresh = experiments.choose_and_retest(tosses)
    assert claimed.mean() > 0.6
    assert fresh.mean() == pytest.approx(0.5, abs=0.01)
    claimed, fresh = experiments.choose_and_retest(tosses[:1])
    assert claimed.mean() == pytest.approx(fresh.mean(), abs=0.01)


def test_pair_cosines_counts_each_pair_once():
    same, different = experiments.pair_cosines(np.array([[1.0, 0], [1, 0], [0, 1]]), np.array(list("aab")))
    assert (same.tolist(), different.tolist()) == ([1], [0, 0])


@given(seeds, st.integers(-9, 9), st.integers(-9, 9), st.integers(-300, 300))
def test_the_widgets_alterations_equal_the_lessons(references, seed, down, right, amount):
    image = np.random.default_rng(seed).integers(0, 256, (5, 7, 3), dtype=np.uint8)
    np.testing.assert_array_equal(
        provided.shift_image(image, down, right), references["shift_image"](image, down, right), strict=True
    )
    np.testing.assert_array_equal(
        provided.brighten(image, amount), references["brighten"](image, amount), strict=True
    )
