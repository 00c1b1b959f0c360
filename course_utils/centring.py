"""Cosine neighbours after subtracting some of the examples' mean."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .base import Array
from .guard import guarded
from .neighbours import search
from .neighbours.ranking import COSINE_DECIMALS, smallest
from .voting import winners

VANISHED = 1e-13  # a squared length this small, relative to the largest, is rounding left from zero


@dataclass(frozen=True)
class Votes:
    voters: Array  # (Q, k) indices of examples, most similar first
    similarities: Array  # (Q, k)
    predicted: Array  # (Q,)


@dataclass(frozen=True)
class HeldOutVotes(Votes):
    matrix: Array  # (N, N): row i holds the similarities seen while example i is left out
    correct: Array  # (N,)


@guarded
def classify_all(queries: ArrayLike, vectors: ArrayLike, labels: ArrayLike, k: int, centre: float) -> Votes:
    """Each query's vote, with `centre` times the mean of `vectors` taken from everything."""
    vectors = np.asarray(vectors, np.float64)
    shift = centre * vectors.mean(axis=0)
    voters, distances = search(np.asarray(queries) - shift, vectors - shift, min(k, len(vectors)), "cosine")
    return Votes(voters, 1 - distances, winners(np.asarray(labels)[voters], 1 - distances)[:, -1])


class LeaveOneOut:
    """Classifies each example by the others, centred on the others' mean.

    Every mean is a sum of examples, so one table of dot products serves every k and every amount.
    """

    def __init__(self, vectors: ArrayLike, labels: ArrayLike) -> None:
        vectors, self.labels = np.asarray(vectors, np.float64), np.asarray(labels)
        if len(vectors) < 2 or len(vectors) != len(self.labels):
            raise ValueError("Leaving one out needs at least two examples, each with one label.")
        self.others = len(vectors) - 1
        self.products = vectors @ vectors.T
        self.squares = self.products.diagonal()
        sums = self.products.sum(axis=0)
        self.with_mean = (sums - self.products) / self.others  # [i, j]: example j · the mean without i
        self.mean_squares = (sums.sum() - 2 * sums + self.squares)[:, None] / self.others**2

    @guarded
    def similarities(self, centre: float) -> Array:
        shared = centre**2 * self.mean_squares - centre * self.with_mean
        products = self.products + shared - centre * self.with_mean.diagonal()[:, None]
        squares = self.squares + shared - centre * self.with_mean
        squares[squares <= VANISHED * self.squares.max()] = np.inf
        cosines: Array = np.round(products / np.sqrt(squares * squares.diagonal()[:, None]), COSINE_DECIMALS)
        return cosines

    def votes(self, k: int, centre: float) -> HeldOutVotes:
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        matrix = self.similarities(centre)
        scores = -matrix
        np.fill_diagonal(scores, np.inf)
        voters, best = smallest(scores, min(k, self.others))
        predicted = winners(self.labels[voters], -best)[:, -1]
        return HeldOutVotes(voters, -best, predicted, matrix, predicted == self.labels)


def leave_one_out(vectors: ArrayLike, labels: ArrayLike, k: int, centre: float) -> HeldOutVotes:
    return LeaveOneOut(vectors, labels).votes(k, centre)
