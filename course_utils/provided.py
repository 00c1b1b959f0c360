"""The course's own version of each challenge, for demonstrations and for later notebooks.

Each has the name, arguments and result of its challenge. While an answer is being checked, only
that challenge's prerequisites can be called.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from .alterations import brighten, shift_image, standardise
from .base import Array
from .centring import LeaveOneOut
from .grouping import centre_per_group, leave_one_group_out, neighbour_agreement
from .guard import guarded
from .linear.gradients import gradient_descent, hinge_gradient, numerical_gradient, softmax_gradient
from .linear.losses import cross_entropy, hinge_loss, l2_penalty, softmax
from .linear.scores import append_ones, fold_bias, linear_scores
from .model.network import prepare_input
from .neighbours import search
from .neighbours.ranking import smallest
from .validation import split_folds
from .voting import winners

__all__ = [
    "accuracy", "append_ones", "brighten", "centre_per_group", "choose_k", "classify", "classify_or_reject",
    "confusion_matrix", "cosine", "cross_entropy", "cross_validate", "flatten_images", "fold_bias",
    "gradient_descent", "hinge_gradient", "hinge_loss", "l1_distances", "l2_distances", "l2_penalty",
    "leave_one_group_out", "leave_one_out", "linear_scores", "mean_vector", "nearest", "neighbour_agreement",
    "numerical_gradient", "predict_knn", "predict_nearest", "prepare_input", "shift_image", "softmax",
    "softmax_gradient", "split_folds", "standardise", "subtract_mean", "vote",
]  # fmt: skip

Records = Sequence[Mapping[str, Any]]


@guarded
def flatten_images(images: Array) -> Array:
    return np.reshape(images, (len(images), -1))


def _all_distances(queries: Array, examples: Array, metric: str) -> Array:
    indices, ranked = search(queries, examples, len(examples), metric)
    distances = np.empty_like(ranked)
    np.put_along_axis(distances, indices, ranked, axis=1)
    return distances


@guarded
def l1_distances(queries: Array, examples: Array) -> Array:
    return _all_distances(queries, examples, "l1")


@guarded
def l2_distances(queries: Array, examples: Array) -> Array:
    return _all_distances(queries, examples, "l2")


@guarded
def predict_nearest(distances: Array, labels: Array) -> Array:
    return predict_knn(distances, labels, 1)


@guarded
def accuracy(predicted: Array, actual: Array) -> float:
    if np.shape(predicted) != np.shape(actual):
        raise ValueError(f"predicted has shape {np.shape(predicted)} but actual has {np.shape(actual)}.")
    return float(np.equal(predicted, actual).mean())


@guarded
def predict_knn(distances: Array, labels: Array, k: int) -> Array:
    if not 1 <= k <= len(labels):
        raise ValueError(f"k must be from 1 to {len(labels)}, not {k}.")
    voters, _ = smallest(np.asarray(distances, np.float64), k)
    return winners(np.asarray(labels)[voters])[:, -1]


@guarded
def cross_validate(distances: Array, labels: Array, k: int, n_folds: int) -> list[float]:
    return [
        accuracy(predict_knn(distances[np.ix_(held, kept)], labels[kept], k), labels[held])
        for kept, held in split_folds(len(labels), n_folds)
    ]


@guarded
def choose_k(scores: Mapping[int, Sequence[float]]) -> int:
    return min(scores, key=lambda k: (-fmean(scores[k]), k))


@guarded
def mean_vector(vectors: Array) -> Array:
    mean: Array = np.mean(vectors, axis=0)
    return mean


@guarded
def cosine(a: Array, b: Array) -> float:
    lengths = float(np.linalg.norm(a)) * float(np.linalg.norm(b))
    return float(np.dot(np.asarray(a, np.float64), b)) / lengths if lengths else 0.0


@guarded
def nearest(examples: Records, vec: Array, k: int) -> list[dict[str, Any]]:
    similarities = np.array([[cosine(example["vec"], vec) for example in examples]])
    order, _ = smallest(-similarities, min(k, len(examples)))
    return [
        {"label": examples[i]["label"], "name": examples[i]["name"], "sim": float(similarities[0, i])}
        for i in order[0]
    ]


@guarded
def vote(neighbours: Records) -> Any:
    labels, similarities = (np.array([_field(neighbours, name)]) for name in ("label", "sim"))
    return winners(labels, similarities)[0, -1].item()


@guarded
def subtract_mean(vectors: Array, query: Array) -> tuple[Array, Array]:
    mean = mean_vector(vectors)
    return vectors - mean, query - mean


@guarded
def classify(examples: Records, vec: Array, k: int, centre: float) -> Any:
    shift = centre * mean_vector(np.array(_field(examples, "vec"), np.float64))
    return vote(nearest([{**each, "vec": each["vec"] - shift} for each in examples], vec - shift, k))


@guarded
def leave_one_out(examples: Records, k: int, centre: float) -> float:
    held_out = LeaveOneOut(_field(examples, "vec"), _field(examples, "label"))
    return float(held_out.votes(k, centre).correct.mean())


@guarded
def confusion_matrix(actual: Array, predicted: Array, classes: Sequence[Any]) -> Array:
    is_actual, is_predicted = (np.equal.outer(classes, labels).astype(int) for labels in (actual, predicted))
    counts: Array = is_actual @ is_predicted.T
    return counts


@guarded
def classify_or_reject(examples: Records, vec: Array, k: int, min_sim: float) -> Any:
    neighbours = nearest(examples, vec, k)
    return None if neighbours[0]["sim"] < min_sim else vote(neighbours)


def _field(records: Records, name: str) -> list[Any]:
    return [record[name] for record in records]
