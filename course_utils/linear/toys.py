"""Made-up problems with two measurements a fruit, small enough to draw."""

import numpy as np

from ..base import Array
from ..experiments import toy_fruit
from .training import HINGE, SOFTMAX

FRUIT = ["avocado", "lemon", "orange"]
REACH = 2  # measurements run from -REACH to REACH


def three_fruits(count: int) -> tuple[Array, Array]:
    """Notebook 2's fruit, centred on the origin, with positions in FRUIT as labels."""
    points, names = toy_fruit(count, seed=2)
    return (2 * points - 1) * REACH, np.searchsorted(FRUIT, names)


def plane(reach: float, cells: int) -> Array:
    """(cells, cells, 2): the middle of each cell of a square about the origin, top row first."""
    middles = np.linspace(-reach, reach, 2 * cells + 1)[1::2]
    return np.stack(np.meshgrid(middles, -middles), axis=-1)


def four_corners(crossed: bool) -> tuple[Array, Array]:
    """Four clouds in two classes. A class has the two clouds of one side, or of opposite corners."""
    corners = np.tile([[-1, -1], [1, 1], [-1, 1], [1, -1]], (20, 1))
    labels = corners.prod(axis=1) < 0 if crossed else corners[:, 0] > 0
    return corners + np.random.default_rng(1).normal(0, 0.25, corners.shape), labels.astype(int)


def best_line(points: Array, labels: Array) -> tuple[Array, float, float]:
    """(weights, bias, accuracy) of the best of a fine grid of lines. A positive score means class 1."""
    angles, biases = np.radians(np.arange(0, 360, 3)), np.linspace(-REACH, REACH, 81)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    signed = ((directions @ points.T)[:, None] + biases[:, None]) * (2 * labels - 1)
    right, clearance = (signed > 0).mean(axis=2), np.abs(signed).min(axis=2)
    angle, bias = np.unravel_index(np.lexsort((clearance.ravel(), right.ravel()))[-1], right.shape)
    return directions[angle], float(biases[bias]), float(right[angle, bias])


class TwoWeights:
    """Lemons against oranges. The lemon's score is fixed at 0, which leaves the orange's two weights."""

    def __init__(self, loss: str) -> None:
        self.learner = {each.name: each for each in (HINGE, SOFTMAX)}[loss]
        rng = np.random.default_rng(3)
        self.labels = np.arange(40) % 2
        # One measurement varies more than the other, which makes a valley of the bowl.
        self.X = (rng.normal(size=(40, 2)) + np.outer(2 * self.labels - 1, [0.45, 0.6])) * [2.6, 0.9]

    def loss(self, w: Array) -> float:
        return self.learner.loss(self.X @ self._both_rows(w).T, self.labels)

    def gradient(self, w: Array, strength: float) -> Array:
        slopes: Array = self.learner.gradient(self._both_rows(w), self.X, self.labels, strength)[1]
        return slopes

    @staticmethod
    def _both_rows(w: Array) -> Array:
        return np.array([[0, 0], w])
