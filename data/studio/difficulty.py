"""How hard a set is for nearest neighbours, on pixels and on vectors."""

from collections.abc import Sequence

import numpy as np

from course_utils.centring import classify_all
from course_utils.neighbours import search
from course_utils.voting import winners

from .arrays import Floats, Pixels
from .picking import Indices, Labels, draw_examples
from .storage import Row

KS = (1, 3, 5, 10)
METHODS = ("pixels", "raw", "centred")
_DRAWS = 300


def _splits(rows: Sequence[Row], labels: Labels) -> list[Indices]:
    """The examples of each trial: the set's own training part, or else random draws."""
    train = np.flatnonzero([row["part"] == "train" for row in rows])
    rng = np.random.default_rng(0)
    return [train] if len(train) else [draw_examples(rng, labels) for _ in range(_DRAWS)]


def accuracies(rows: Sequence[Row], pictures: Pixels, vectors: Floats) -> Floats:
    """The share of the other pictures that the examples get right: a row per k, a column per method."""
    labels = np.array([row["label"] for row in rows])
    pixels = pictures.reshape(len(rows), -1)
    ranking, _ = search(pixels, pixels, len(rows), "l2")  # Once, for every trial to filter.
    trials = []
    for examples in _splits(rows, labels):
        rest = np.setdiff1d(np.arange(len(rows)), examples)
        nearest = ranking[rest][np.isin(ranking[rest], examples)].reshape(len(rest), -1)[:, : max(KS)]
        votes = [winners(labels[nearest])]
        for centre in (0, 1):
            found = classify_all(vectors[rest], vectors[examples], labels[examples], max(KS), centre)
            votes.append(winners(labels[examples][found.voters], found.similarities))
        trials.append([[np.mean(vote[:, k - 1] == labels[rest]) for vote in votes] for k in KS])
    return np.asarray(np.mean(trials, axis=0))
