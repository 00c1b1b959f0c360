"""Gradients of the losses, and steps against them. float32 inputs stay float32, which halves the work."""

from collections.abc import Callable

import numpy as np

from ..base import Array
from ..guard import guarded
from .losses import shortfalls, softmax


@guarded
def numerical_gradient(f: Callable[[Array], float], W: Array, h: float = 1e-5) -> Array:
    def slope(position: int) -> float:
        nudge = h * np.eye(1, np.size(W), position).reshape(np.shape(W))
        return (f(W + nudge) - f(W - nudge)) / (2 * h)

    return np.reshape([slope(position) for position in range(np.size(W))], np.shape(W))


def _through_the_weights(pushes: Array, W: Array, X: Array, labels: Array, strength: float) -> Array:
    """Under both losses, the right class is pulled up by as much as all the classes are pushed down."""
    pushes[np.arange(len(X)), labels] -= pushes.sum(axis=1)
    gradient: Array = (pushes.T / len(X)) @ X + 2 * strength * W
    return gradient


@guarded
def hinge_gradient(W: Array, X: Array, labels: Array, strength: float) -> Array:
    return _through_the_weights(np.sign(shortfalls(X @ W.T, labels)), W, X, labels, strength)


@guarded
def softmax_gradient(W: Array, X: Array, labels: Array, strength: float) -> Array:
    return _through_the_weights(softmax(X @ W.T), W, X, labels, strength)


@guarded
def gradient_descent(gradient: Callable[[Array], Array], W: Array, step_size: float, steps: int) -> Array:
    for _ in range(steps):
        W = W - step_size * gradient(W)
    return W
