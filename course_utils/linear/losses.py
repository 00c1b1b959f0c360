"""The two losses and the penalty. Labels are class numbers, from 0 to K - 1."""

import numpy as np

from ..base import Array
from ..guard import guarded


@guarded
def shortfalls(scores: Array, labels: Array, delta: float = 1.0) -> Array:
    """(N, K): by how much the right class fails to lead each other class by `delta`. Never negative."""
    right = np.arange(len(scores)), labels
    missing: Array = np.maximum(scores - scores[right][:, None] + delta, 0)
    missing[right] = 0
    return missing


@guarded
def hinge_loss(scores: Array, labels: Array, delta: float = 1.0) -> float:
    return float(shortfalls(scores, labels, delta).sum()) / len(scores)


@guarded
def l2_penalty(W: Array, strength: float) -> float:
    return strength * float(np.square(W, dtype=np.float64).sum())


def _log_softmax(scores: Array) -> Array:
    behind = scores - np.max(scores, axis=1, keepdims=True)
    logs: Array = behind - np.log(np.exp(behind).sum(axis=1, keepdims=True))
    return logs


@guarded
def softmax(scores: Array) -> Array:
    probabilities: Array = np.exp(_log_softmax(scores))
    return probabilities


@guarded
def cross_entropy(scores: Array, labels: Array) -> float:
    return abs(float(_log_softmax(scores)[np.arange(len(scores)), labels].mean()))
