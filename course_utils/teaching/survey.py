"""What can be said of some examples whatever k and centring are: repeats, odd labels, telling edges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base import Array
from ..centring import LeaveOneOut
from ..experiments import directions
from ..neighbours import search, search_others
from ..voting import winners
from .examples import Example

SAME_PHOTO = 0.995  # cosines of the raw vectors
SAME_SCENE = 0.96
SIMILAR_SCENE = 0.85  # enough, if the outlines agree too
SAME_OUTLINE = 0.65
ROWS_AT_ONCE = 500
MOST_SCORED = 500  # the interval is within five points by then, and sliders stay quick
WITNESSES = 3  # neighbours that are asked about a label
TELLING_EDGE = 0.6  # a class's hit rate, less its rate of false alarms: 80% right for two classes
Z_95 = 1.96


@dataclass(frozen=True)
class Score:
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which unlike the standard error does not vanish at a perfect score."""
        middle = self.right + Z_95**2 / 2
        reach = Z_95 * (self.right * (1 - self.share) + Z_95**2 / 4) ** 0.5
        return max(0, (middle - reach) / (self.total + Z_95**2)), min(
            1, (middle + reach) / (self.total + Z_95**2)
        )

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.right} of {self.total} right (95% interval: {low:.0%} to {high:.0%})"


def score_of(hits: Array) -> Score:
    return Score(int(hits.sum()), len(hits))


def bursts(vectors: Array, outlines: Array, labels: Array) -> Array:
    """For each photo, the first of its class to which a chain of near-duplicates joins it."""
    first = np.arange(len(labels))
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        units, shapes, group = directions(vectors[rows]), outlines[rows], np.arange(len(rows))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            block = slice(start, start + ROWS_AT_ONCE)
            cosines, agreement = units[block] @ units.T, shapes[block] @ shapes.T
            for close in (cosines >= SAME_SCENE) | (cosines >= SIMILAR_SCENE) & (agreement >= SAME_OUTLINE):
                if len(joined := np.unique(group[close])) > 1:
                    group[np.isin(group, joined)] = joined[0]
        first[rows] = rows[group]
    return first


class Survey:
    """Rows are positions in `examples`. Every score counts a burst once, by its first photo."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = list(examples)
        self.vectors = np.array([each.vector for each in examples])
        self.labels = np.array([each.label for each in examples], str)
        self.burst_of = bursts(self.vectors, np.array([each.outline for each in examples]), self.labels)
        self.distinct = np.unique(self.burst_of)
        self.counts: Counter[str] = Counter(self.labels[self.distinct].tolist())

    @cached_property
    def scored(self) -> Array:
        """The distinct photos, or a seeded sample that shares its places equally among the classes."""
        shuffled = np.random.default_rng(0).permutation(self.distinct)
        turn = np.empty(len(shuffled), int)
        for label, count in self.counts.items():
            turn[self.labels[shuffled] == label] = np.arange(count)
        return np.sort(shuffled[np.argsort(turn, kind="stable")[:MOST_SCORED]])

    @cached_property
    def held_out(self) -> LeaveOneOut:
        return LeaveOneOut(self.vectors[self.scored], self.labels[self.scored])

    @cached_property
    def outvoted(self) -> dict[int, str]:
        """The photos whose nearest neighbours all have one other label, with that label."""
        if len(self.distinct) <= WITNESSES:
            return {}
        vectors, labels = self.vectors[self.distinct], self.labels[self.distinct]
        witnesses = labels[search_others(vectors - vectors.mean(axis=0), WITNESSES, "cosine")].tolist()
        return {
            row: said[0]
            for row, label, said in zip(self.distinct.tolist(), labels.tolist(), witnesses, strict=True)
            if len(set(said)) == 1 and said[0] != label and self.counts[label] > WITNESSES
        }

    @cached_property
    def labelled_twice(self) -> list[tuple[int, int]]:
        """Pairs of rows that look like one photo, and are in two classes."""
        pairs = []
        for label in sorted(self.counts)[:-1]:
            own, later = np.flatnonzero(self.labels == label), np.flatnonzero(self.labels > label)
            found, distances = search(self.vectors[own], self.vectors[later], 1, "cosine")
            same = 1 - distances[:, 0] >= SAME_PHOTO
            pairs += list(zip(own[same].tolist(), later[found[same, 0]].tolist(), strict=True))
        return pairs

    @cached_property
    def edge_votes(self) -> Array:
        """The label that each scored photo gets from the photos whose edges are most like its own."""
        edges = np.array([self.examples[row].edge for row in self.scored])
        voters = search_others(edges, min(WITNESSES, len(edges) - 1), "l2")
        return winners(self.labels[self.scored][voters])[:, -1]

    @cached_property
    def given_away(self) -> list[str]:
        """The classes that the edges alone pick out, by a wide margin and beyond luck."""
        telling = []
        for label in np.unique(self.labels[self.scored]).tolist():
            own, named = self.labels[self.scored] == label, self.edge_votes == label
            hits, alarms = score_of(named[own]), score_of(named[~own])
            if hits.share - alarms.share >= TELLING_EDGE and hits.interval[0] > alarms.interval[1]:
                telling.append(label)
        return telling
