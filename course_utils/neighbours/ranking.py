"""Picks the k smallest of each row, smallest first, ties in input order."""

from collections.abc import Callable

import numpy as np

from ..base import Array

Refine = Callable[[Array, Array], Array]

# Cosines are rounded to this many places, so that vectors of one direction tie whatever their lengths.
COSINE_DECIMALS = 12


def smallest(
    scores: Array, k: int, slack: Array | int = 0, refine: Refine | None = None
) -> tuple[Array, Array]:
    """(columns, values), each (rows, k).

    Scores may be estimates. Then everything within `slack` of a row's k-th score is a candidate,
    and `refine(rows, columns)` gives the candidates' true values.
    """
    kth = scores.min(axis=1) if k == 1 else np.partition(scores, k - 1, axis=1)[:, k - 1]
    limit = (kth + slack).astype(scores.dtype)
    rows, columns = np.divmod(np.flatnonzero(scores <= limit[:, None]), scores.shape[1])
    values = refine(rows, columns) if refine else scores[rows, columns]
    # Many short sorts are several times quicker than one long one, so each row's candidates get a row.
    starts = np.searchsorted(rows, np.arange(len(scores)))
    places = np.arange(len(rows)) - starts[rows]
    table = np.full((len(scores), places.max() + 1), np.inf)
    table[rows, places] = values
    chosen = starts[:, None] + np.argsort(table, axis=1, kind="stable")[:, :k]
    return columns[chosen], values[chosen]
