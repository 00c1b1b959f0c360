"""What the prose says about figures and widgets holds, on the built-in data and on the real data."""

import numpy as np
import pytest

from course_utils import datasets, experiments, linear, provided, validation
from course_utils.linear.training import SOFTMAX
from course_utils.neighbours import search


@pytest.fixture(params=["tiny", "cifar10"])
def small_pictures(request):
    if request.param == "cifar10":
        request.getfixturevalue("with_real_data")
        request.getfixturevalue("with_model")
    return datasets.load(request.param)


def test_choosing_on_the_test_set_flatters_by_several_points(small_pictures):
    held_back = min(1000, len(small_pictures.train) // 6)
    train, valid = small_pictures.train[:-held_back], small_pictures.train[-held_back:]
    guesses = [validation.predict(valid, train, range(1, 31), metric) for metric in ("l1", "l2")]
    claimed, fresh = experiments.choose_and_retest(np.concatenate(guesses) == valid.labels)
    assert claimed.mean() - fresh.mean() > 0.025


def test_folds_differ_by_more_than_steps_of_k_and_more_examples_help(small_pictures):
    ks = [1, 3, 5, 8, 10, 12, 15, 20, 50, 100]
    few, more = (
        np.array(list(validation.fold_scores(part.pixels, part.labels, ks).values()))
        for part in (small_pictures.train[:1000], small_pictures.train[:2500])
    )
    assert np.median(np.ptp(few, axis=1)) > max(0.03, np.median(abs(np.diff(few.mean(axis=1)))))
    assert more.mean() > few.mean()


def test_embeddings_beat_pixels_and_centring_helps_in_most_draws(small_pictures):
    train, test = small_pictures.train[:5000], small_pictures.test[:500]
    by_pixels = validation.predict(test, train, [1], "l2")[0]
    by_embedding = train.labels[search(test.vectors, train.vectors, 1, "cosine")[0][:, 0]]
    assert np.mean(by_embedding == test.labels) > np.mean(by_pixels == test.labels) + 0.35
    draws = experiments.random_draws(train, test, k=3)
    assert np.mean(draws.centred > draws.raw) > 0.5


def test_on_the_belt_centring_gains_about_half_a_point():
    draws = experiments.random_draws(datasets.load("belt"), k=3)
    assert np.mean(draws.centred - draws.raw) == pytest.approx(0.005, abs=0.002)
    assert 0.8 < np.mean(draws.centred < draws.raw) / np.mean(draws.centred > draws.raw) < 1


@pytest.mark.usefixtures("with_real_data", "with_model")
def test_on_the_shop_photos_centring_loses_more_often_than_it_wins():
    shop = datasets.load("grocery").only("orange", "lemon", "avocado")
    draws = experiments.random_draws(shop.train, shop.test, k=3)
    assert np.mean(draws.centred < draws.raw) > np.mean(draws.centred > draws.raw)


def test_the_middle_of_a_belt_picture_counts_most_but_its_edges_count_too():
    average = datasets.load("belt").part("picked").match_maps.mean(axis=(0, 1))
    assert average[2:5, 2:5].mean() > 2 * average[0].mean()
    assert average[2:5, 2:5].sum() < 0.7 * average.sum()


def test_the_brightest_average_wins_without_a_bias_and_the_nearest_with_one(small_pictures):
    train, X = small_pictures.train[:-500][:5000], small_pictures.train[-500:].pixels / 255
    W = np.array([train.only(label).pixels.mean(axis=0) / 255 for label in train.classes])
    assert np.mean((X @ W.T).argmax(axis=1) == W.sum(axis=1).argmax()) > 0.5
    with_bias = provided.linear_scores(W, -0.5 * (W**2).sum(axis=1), X)
    np.testing.assert_array_equal(with_bias.argmax(axis=1), search(X, W)[0][:, 0])


@pytest.fixture
def prepared(small_pictures):
    held_back = min(1000, len(small_pictures.train) // 6)
    return linear.prepare(small_pictures.train[:-held_back], small_pictures.train[-held_back:])


def test_ten_steps_beat_300_tries_of_any_size(prepared):
    few = prepared[0][:500]

    def loss(W):
        return provided.hinge_loss(few.scores(W), few.labels)

    def random_search(size):
        rng, W = np.random.default_rng(0), few.zero_weights()
        for _ in range(300):
            W = min(W, W + size * rng.standard_normal(W.shape), key=loss)
        return loss(W)

    descended = provided.gradient_descent(
        lambda W: provided.hinge_gradient(W, few.X, few.labels, 0), few.zero_weights(), 0.03, 10
    )
    assert loss(descended) < random_search(0.01) < min(random_search(0.003), random_search(0.03))


def test_on_200_pictures_the_validation_loss_falls_and_then_turns_up(prepared):
    few, valid = prepared[0][:200], prepared[1]
    weights = [few.zero_weights(), *(W for _, W in SOFTMAX.rounds(few, 0.5, 0, 300))]
    on_few, on_valid = ([SOFTMAX.loss(rows.scores(W), rows.labels) for W in weights] for rows in (few, valid))
    assert on_few == sorted(on_few, reverse=True)
    assert min(on_valid) < min(on_valid[0], on_valid[-1]) - 0.1
