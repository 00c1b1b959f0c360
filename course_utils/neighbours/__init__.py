"""Exact nearest-neighbour search."""

import math
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ..base import Array, cores
from ..guard import guarded
from ..progress import progress_bar
from ..runtime import on_every_core

METRICS = ("l1", "l2", "cosine")
PAIRS_AT_ONCE = 16_000_000  # over all threads; this bounds the working memory
PAIRS_WORTH_A_THREAD = 20_000
FEW_QUERIES = 16
NUMBERS_WORTH_A_SHORTLIST = 1_000_000


@guarded
def search(queries: ArrayLike, examples: ArrayLike, k: int = 1, metric: str = "l2") -> tuple[Array, Array]:
    """The k nearest examples of each query as `(indices, distances)`, both (Q, k).

    `queries` is (Q, D) and `examples` is (N, D). The search is exact. The nearest comes first, and
    ties keep input order. The "cosine" distance is 1 minus the cosine, and is 1 for a zero vector.
    """
    queries, examples = _as_rows(queries, "queries"), _as_rows(examples, "examples")
    if metric not in METRICS:
        raise ValueError(f"metric must be 'l1', 'l2' or 'cosine', not {metric!r}.")
    if queries.shape[1] != examples.shape[1]:
        raise ValueError(f"A query has {queries.shape[1]} numbers but an example has {examples.shape[1]}.")
    if not isinstance(k, Integral) or not 1 <= k <= len(examples):
        raise ValueError(f"k must be a whole number from 1 to {len(examples)} (the examples), not {k!r}.")
    if metric == "cosine" and len(queries) == 1 and examples.size > NUMBERS_WORTH_A_SHORTLIST:
        from .metrics import cosine_shortlist

        floats = queries.dtype == examples.dtype and examples.dtype in (np.float32, np.float64)
        if floats and (shortlist := cosine_shortlist(queries[0], examples, int(k))) is not None:
            indices, distances = _search_in_blocks(queries, examples[shortlist], int(k), metric)
            return shortlist[indices], distances
    return _search_in_blocks(queries, examples, int(k), metric)


@guarded
def search_others(rows: ArrayLike, k: int, metric: str) -> Array:
    """(N, k): the indices of each row's nearest other rows."""
    found, _ = search(rows, rows, k + 1, metric)
    itself_last = np.argsort(found == np.arange(len(found))[:, None], axis=1, kind="stable")
    return np.take_along_axis(found, itself_last[:, :k], axis=1)


def _search_in_blocks(queries: Array, examples: Array, k: int, metric: str) -> tuple[Array, Array]:
    from . import metrics

    if queries.dtype == examples.dtype == np.uint8 and metric != "cosine":
        few = len(queries) <= FEW_QUERIES and queries.shape[1] <= metrics.BYTES_PER_PRODUCT
        l2 = metrics.l2_of_few_bytes if few else metrics.l2_of_bytes
        find, threads = (metrics.l1 if metric == "l1" else l2)(examples, k), cores()
    else:
        queries, examples, squares = _as_floats(queries, examples)
        if metric == "l1":
            find, threads = metrics.l1(examples, k), cores()
        else:  # the matrix product brings its own threads
            find, threads = (
                (metrics.cosine if metric == "cosine" else metrics.l2_of_floats)(examples, k, squares),
                1,
            )

    even_share = max(math.ceil(len(queries) / threads), PAIRS_WORTH_A_THREAD // len(examples))
    size = max(1, min(even_share, PAIRS_AT_ONCE // (threads * len(examples))))
    starts = range(0, len(queries), size)
    blocks = [queries[start : start + size] for start in starts]
    results = on_every_core(find, blocks) if threads > 1 else map(find, blocks)
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    if len(blocks) > threads:
        results = iter(progress_bar("Searching", len(blocks), iterable=results, unit=" blocks", delay=2))
    for start, found in zip(starts, results, strict=True):
        indices[start : start + size], distances[start : start + size] = found
    return indices, distances


def _as_rows(values: ArrayLike, name: str) -> Array:
    rows = np.ascontiguousarray(values)
    if rows.ndim != 2 or rows.dtype.kind not in "buif":
        raise ValueError(
            f"{name} must be numbers of shape (rows, D), not {rows.dtype} of shape {rows.shape}. "
            "Flatten pictures first, and pass a single query as [query]."
        )
    return rows


def _as_floats(queries: Array, examples: Array) -> tuple[Array, Array, Array]:
    """Both in the smallest float type that loses nothing, and the examples' squared lengths."""
    from .kernels import squared_lengths
    from .metrics import FLOAT32_SQUARES

    fits_float32 = np.result_type(queries, examples, np.float32) == np.float32
    queries, examples = (
        a.astype(np.float32 if fits_float32 else np.float64, copy=False) for a in (queries, examples)
    )
    squares = squared_lengths(examples)
    every_square = np.concatenate([squares, squared_lengths(queries)])
    if not np.isfinite(every_square).all():
        raise ValueError("queries and examples must hold no NaN, no infinity and no number above 1e150.")
    low, high = FLOAT32_SQUARES
    if ((every_square > high) | ((every_square < low) & (every_square > 0))).any():
        return queries.astype(np.float64), examples.astype(np.float64), squares
    return queries, examples, squares
