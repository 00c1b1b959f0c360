"""Accuracy on held-out pictures, for many values of k from one search."""

from collections.abc import Sequence

import numpy as np

from .base import Array
from .datasets import Dataset
from .guard import guarded
from .neighbours import search
from .voting import winners


@guarded
def split_folds(n: int, n_folds: int) -> list[tuple[Array, Array]]:
    """(training indices, validation indices) of each contiguous fold. Earlier folds take the remainder."""
    if not 2 <= n_folds <= n:
        raise ValueError(f"n_folds must be from 2 to {n}, not {n_folds}.")
    everything = np.arange(n)
    return [(np.delete(everything, fold), fold) for fold in np.array_split(everything, n_folds)]


def predict_for_each_k(
    queries: Array, examples: Array, labels: Array, ks: Sequence[int], metric: str
) -> Array:
    """(len(ks), Q) labels. A tied vote goes to the smallest label."""
    if min(ks) < 1:
        raise ValueError(f"Every k must be 1 or more, not {min(ks)}.")
    indices, _ = search(queries, examples, max(ks), metric)
    predicted: Array = winners(labels[indices]).T[np.asarray(ks) - 1]
    return predicted


def predict(queries: Dataset, examples: Dataset, ks: Sequence[int], metric: str) -> Array:
    """`predict_for_each_k` on two data sets' pixels."""
    return predict_for_each_k(queries.pixels, examples.pixels, examples.labels, ks, metric)


def fold_scores(
    rows: Array, labels: Array, ks: Sequence[int], n_folds: int = 5, metric: str = "l2"
) -> dict[int, list[float]]:
    """{k: the accuracy on each fold}."""
    by_fold = [
        (predict_for_each_k(rows[held], rows[kept], labels[kept], ks, metric) == labels[held]).mean(axis=1)
        for kept, held in split_folds(len(rows), n_folds)
    ]
    return dict(zip(ks, np.transpose(by_fold).tolist(), strict=True))


def standard_error(accuracy: float, n: int) -> float:
    """How far an accuracy measured on n independent pictures typically falls from the true one."""
    return float(np.sqrt(accuracy * (1 - accuracy) / n))
