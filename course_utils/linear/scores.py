"""From weights to scores."""

import numpy as np

from ..base import Array
from ..guard import guarded


@guarded
def linear_scores(W: Array, b: Array, X: Array) -> Array:
    scores: Array = np.inner(X, W) + b
    return scores


@guarded
def append_ones(X: Array) -> Array:
    return np.pad(X, [(0, 0), (0, 1)], constant_values=1)


@guarded
def fold_bias(W: Array, b: Array) -> Array:
    folded: Array = np.c_[W, b]
    return folded
