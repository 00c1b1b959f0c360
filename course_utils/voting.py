"""Turns ranked neighbours into a label."""

import numpy as np

from .base import Array
from .guard import guarded


@guarded
def winners(voters: Array, similarities: Array | None = None) -> Array:
    """The vote for every k at once: from (Q, K) labels, nearest first, column k - 1 is the vote of k.

    The commonest label wins. Ties go by total similarity, if given, and then to the smallest label.
    """
    names, codes = np.unique(voters, return_inverse=True)
    codes = codes.reshape(voters.shape)
    rows = np.arange(len(voters))
    counts, totals = np.zeros((2, len(voters), len(names)))
    best = np.empty(voters.shape, np.intp)
    for rank, code in enumerate(codes.T):
        counts[rows, code] += 1
        if similarities is not None:
            totals[rows, code] += similarities[:, rank]
        leading = counts == counts.max(axis=1, keepdims=True)
        best[:, rank] = np.where(leading, totals, -np.inf).argmax(axis=1)
    labels: Array = names[best]
    return labels
