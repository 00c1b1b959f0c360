"""For each metric, a function that finds the k nearest examples of one block of queries."""

from collections.abc import Callable

import numpy as np

from ..base import Array
from ..runtime import in_slices
from . import byte_product, kernels
from .ranking import COSINE_DECIMALS, smallest

Finder = Callable[[Array], tuple[Array, Array]]

EXAMPLES_PER_PRODUCT = 1024
BYTES_PER_PRODUCT = 32_768  # 255² times this still fits an int32
FLOAT32_SQUARES = (1e-30, 1e30)  # between these, products neither overflow nor vanish in float32


def l1(examples: Array, k: int) -> Finder:
    kernel = kernels.l1_of_bytes if examples.dtype == np.uint8 else kernels.l1_of_floats

    def find(queries: Array) -> tuple[Array, Array]:
        distances = np.empty((len(queries), len(examples)))
        kernel(queries, examples, distances)
        return smallest(distances, k)

    return find


def l2_of_few_bytes(examples: Array, k: int) -> Finder:
    """For a few queries, one direct pass costs less than setting up a matrix product."""

    def find(queries: Array) -> tuple[Array, Array]:
        squares = np.empty((len(queries), len(examples)))
        kernels.squared_l2_of_bytes(queries, examples, squares)
        indices, values = smallest(squares, k)
        return indices, np.sqrt(values)

    return find


def l2_of_bytes(examples: Array, k: int) -> Finder:
    """|q - e|² = |q|² + |e|² - 2 q·e, in whole numbers throughout."""
    halves = kernels.squared_lengths(examples) / 2
    multiply = byte_product.fastest_exact()

    def find(queries: Array) -> tuple[Array, Array]:
        scores = np.tile(halves, (len(queries), 1))
        for start in range(0, queries.shape[1], BYTES_PER_PRODUCT):
            span = slice(start, start + BYTES_PER_PRODUCT)
            right = multiply.columns(queries[:, span])
            for first in range(0, len(examples), EXAMPLES_PER_PRODUCT):
                tile = slice(first, first + EXAMPLES_PER_PRODUCT)
                scores[:, tile] -= multiply(examples[tile, span], right).T
        indices, values = smallest(scores, k)
        return indices, np.sqrt(2 * values + kernels.squared_lengths(queries)[:, None])

    return find


def l2_of_floats(examples: Array, k: int, squares: Array) -> Finder:
    halves = (squares / 2).astype(examples.dtype)

    def find(queries: Array) -> tuple[Array, Array]:
        scores = queries @ examples.T
        np.subtract(halves, scores, out=scores)
        slack = _rounding(examples) * (kernels.squared_lengths(queries) + squares.max())

        def refine(rows: Array, columns: Array) -> Array:
            return kernels.sum_over_pairs(queries, examples, rows, columns, True)

        indices, values = smallest(scores, k, slack, refine)
        return indices, np.sqrt(values)

    return find


def cosine(examples: Array, k: int, squares: Array) -> Finder:
    shrink = _inverse_lengths(squares)
    weights = -shrink.astype(examples.dtype)

    def find(queries: Array) -> tuple[Array, Array]:
        scores = queries @ examples.T
        scores *= weights
        query_squares = kernels.squared_lengths(queries)

        def refine(rows: Array, columns: Array) -> Array:
            products = kernels.sum_over_pairs(queries, examples, rows, columns, False)
            similarity = products * _inverse_lengths(query_squares)[rows] * shrink[columns]
            distances: Array = np.round(1 - similarity.clip(-1, 1), COSINE_DECIMALS)
            return distances

        slack = (_rounding(examples) + 10.0**-COSINE_DECIMALS) * np.sqrt(query_squares)
        return smallest(scores, k, slack, refine)

    return find


def cosine_shortlist(query: Array, examples: Array, k: int) -> Array | None:
    """The examples that may be among one query's nearest. None if some length is too extreme to tell.

    Measuring the examples' lengths would cost as much as the search, so here one pass does both.
    """
    products, squares = np.empty((2, len(examples)), examples.dtype)
    in_slices(
        lambda part: kernels.products_and_squares(query, examples[part], products[part], squares[part]),
        len(examples),
    )
    low, high = FLOAT32_SQUARES
    own = kernels.squared_lengths(query[None])[0]
    if not (low < own < high and low < squares.min() and squares.max() < high):
        return None
    scores = products / np.sqrt(squares)
    # The lengths are rounded too, hence twice the usual slack.
    slack = 2 * (_rounding(examples) + 10.0**-COSINE_DECIMALS) * own**0.5
    return np.flatnonzero(scores >= np.partition(scores, -k)[-k] - slack)


def _inverse_lengths(squares: Array) -> Array:
    inverse: Array = np.divide(1, np.sqrt(squares), out=np.zeros_like(squares), where=squares > 0)
    return inverse


def _rounding(examples: Array) -> float:
    """Twice the worst relative error of a dot product in this precision, with room for a few more steps."""
    return float((examples.shape[1] + 8) * np.finfo(examples.dtype).eps)
