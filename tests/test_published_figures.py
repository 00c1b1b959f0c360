"""Figures that others can check. The CIFAR-10 pixel rows equal those published by CS231n and its students."""

import numpy as np
import pytest

from course_utils import datasets, validation
from course_utils.centring import classify_all

pytestmark = pytest.mark.usefixtures("with_real_data")


@pytest.fixture
def subset():
    cifar = datasets.load("cifar10")
    return cifar.train[:5000], cifar.test[:500]


@pytest.mark.parametrize(("metric", "right"), [("l2", {1: 137, 5: 139, 10: 141}), ("l1", {1: 145})])
def test_subset_on_pixels(subset, metric, right):
    train, test = subset
    predicted = validation.predict_for_each_k(test.pixels, train.pixels, train.labels, list(right), metric)
    assert (predicted == test.labels).sum(axis=1).tolist() == list(right.values())


def test_the_lessons_own_solutions_give_the_same(subset, references):
    train, test = subset
    distances = references["l2_distances"](
        *(references["flatten_images"](part.images) for part in (test, train))
    )
    right = [(references["predict_knn"](distances, train.labels, k) == test.labels).sum() for k in (1, 5, 10)]
    assert right == [137, 139, 141]


def test_five_folds(subset):
    train, _ = subset
    scores = validation.fold_scores(train.pixels, train.labels, [1, 3, 5, 8, 10, 12, 15, 20, 50, 100])
    means = [round(float(np.mean(folds)), 4) for folds in scores.values()]
    assert means == [0.2656, 0.2496, 0.2732, 0.2760, 0.2802, 0.2794, 0.2750, 0.2790, 0.2744, 0.2616]


def raw_and_centred(train, test):
    votes = [classify_all(test.vectors, train.vectors, train.labels, 1, centre) for centre in (0, 1)]
    return [np.mean(each.predicted == test.labels) for each in votes]


@pytest.mark.usefixtures("with_model")
def test_embeddings(subset):
    # The model's rounding varies with the processor, which may move one picture.
    assert raw_and_centred(*subset) == pytest.approx([0.788, 0.794], abs=0.003)
    grocery = datasets.load("grocery")
    assert raw_and_centred(grocery.train, grocery.test) == pytest.approx([0.805, 0.784], abs=0.004)


def test_the_real_sets_are_whole():
    cifar, grocery, bags = map(datasets.load, ["cifar10", "grocery", "bags"])
    assert [len(cifar.train), len(cifar.test), len(grocery), len(bags)] == [50_000, 10_000, 760, 1067]
    assert (bags.classes, sorted(set(bags.groups))) == (["apple", "banana", "orange"], ["bagged", "bare"])
    assert grocery[:2].images.shape == (2, 224, 224, 3)
    np.testing.assert_array_equal(
        cifar[[55_000, 3]].images, [cifar.test[5000].images[0], cifar.train[3].images[0]]
    )
