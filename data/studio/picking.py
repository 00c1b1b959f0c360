"""Choosing the belt pictures on which the centring lesson's effect is plain to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_utils.centring import classify_all, leave_one_out

from .arrays import Floats
from .storage import Row, read_index, read_vectors

Indices = NDArray[np.int_]
Labels = NDArray[np.str_]

_PER_CLASS = 6
_K = 3
_RIGHT_RAW, _RIGHT_CENTRED = 15, 17
_MOST_DRAWS = 100_000


class NoPickError(Exception):
    """No draw shows the effect."""


@dataclass(frozen=True)
class Pick:
    examples: Indices
    query: int
    draws: int  # How many were tried.

    def part_of(self, number: int) -> str:
        if number == self.query:
            return "query"
        return "picked" if number in self.examples else "pool"


def picked_examples(belt: Path) -> tuple[Floats, Labels]:
    """The vectors and labels of the stored pick."""
    rows = read_index(belt)
    picked = [number for number, row in enumerate(rows) if row["part"] == "picked"]
    if not picked:
        raise NoPickError(f"No examples are picked in {belt}. Run `pick belt` first.")
    return read_vectors(belt)[picked], np.array([rows[number]["label"] for number in picked])


def draw_examples(rng: Generator, labels: Labels) -> Indices:
    """Six of each class at random, in index order."""
    classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    return np.sort(np.concatenate([rng.choice(members, _PER_CLASS, replace=False) for members in classes]))


def score(vectors: Floats, labels: Labels, k: int, centre: bool) -> int:
    return int(leave_one_out(vectors, labels, k, centre).correct.sum())


def _shows_centring(vectors: Floats, labels: Labels) -> bool:
    return (
        score(vectors, labels, _K, False) == _RIGHT_RAW
        and score(vectors, labels, _K, True) == _RIGHT_CENTRED
        and score(vectors, labels, 1, True) > score(vectors, labels, 1, False)
        and score(vectors, labels, 5, True) >= score(vectors, labels, 5, False)
    )


def _is_handsome_lemon(row: Row) -> bool:
    """Yellow, unlabelled and seen from the side, so that nobody doubts what it is."""
    # A lemon at turn 0 lies along y, and bearings run the other way round from turns.
    side_on = abs(np.sin(np.radians(float(row["pose_turn"]) + float(row["camera_bearing"])))) > 0.6
    return (
        row["label"] == "lemon" and float(row["ripeness"]) > 0.5 and row["sticker"] == "0" and bool(side_on)
    )


def _mended_by_centring(candidates: Indices, examples: Indices, vectors: Floats, labels: Labels) -> Indices:
    """Those that are outvoted raw, though one of their kind is a voter, and are right once centred."""
    raw, centred = (
        classify_all(vectors[candidates], vectors[examples], labels[examples], _K, centre)
        for centre in (0, 1)
    )
    truth = labels[candidates]
    has_ally = (labels[examples][raw.voters] == truth[:, None]).any(axis=1)
    return np.asarray(candidates[has_ally & (raw.predicted != truth) & (centred.predicted == truth)])


def pick(rows: Sequence[Row], vectors: Floats, seed: int) -> Pick:
    """The first random draw that has the wanted scores and a query to go with them."""
    labels = np.array([row["label"] for row in rows])
    lemons = np.flatnonzero([_is_handsome_lemon(row) for row in rows])
    rng = np.random.default_rng(seed)
    for draws in range(1, _MOST_DRAWS + 1):
        examples = draw_examples(rng, labels)
        if _shows_centring(vectors[examples], labels[examples]):
            queries = _mended_by_centring(np.setdiff1d(lemons, examples), examples, vectors, labels)
            if len(queries):
                return Pick(examples, int(queries[0]), draws)
    raise NoPickError(
        f"None of {_MOST_DRAWS:,} draws scores {_RIGHT_RAW} raw and {_RIGHT_CENTRED} centred "
        "and has a lemon that centring mends."
    )
