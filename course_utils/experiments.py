"""Repeated measurements that the lessons draw conclusions from. Each is seeded."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

from .base import Array
from .centring import classify_all
from .datasets import Dataset
from .neighbours import search
from .progress import progress_bar


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The fastest of a few runs, since the first often pays for loading."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def search_seconds(queries: Array, examples: Array) -> float:
    return seconds(lambda: search(queries, examples, 1, "l1"), repeats=5)


def choose_and_retest(right: Array, size: int = 100, repeats: int = 1000) -> tuple[Array, Array]:
    """Choose the best setting on `size` pictures, then score it on the others.

    `right[s, p]` says whether setting s gets picture p right. Returns the winner's accuracy on the
    pictures that chose it and on the fresh ones, one value a repeat.
    """
    if not 0 < size < right.shape[1]:
        raise ValueError(f"size must be from 1 to {right.shape[1] - 1}, to leave some pictures fresh.")
    rng = np.random.default_rng(0)
    choosing = rng.permuted(np.tile(np.arange(right.shape[1]) < size, (repeats, 1)), axis=1)
    hits = choosing.astype(float) @ right.T
    winner, best = hits.argmax(axis=1), hits.max(axis=1)
    return best / size, (right.sum(axis=1)[winner] - best) / (right.shape[1] - size)


def pair_cosines(vectors: Array, labels: Array) -> tuple[Array, Array]:
    """The cosine of every pair of different pictures: (pairs with one label, pairs with two)."""
    others, distances = search(vectors, vectors, len(vectors), "cosine")
    once = others > np.arange(len(vectors))[:, None]
    same = labels[others] == labels[:, None]
    return 1 - distances[once & same], 1 - distances[once & ~same]


def summary(examples: list[dict[str, Any]], leave_one_out: Callable[..., float]) -> str:
    """The mean cosines of some examples, and how many `leave_one_out` gets right for a few k."""
    if len(examples) < 2:
        return "  too few examples to compare"
    vectors, labels = (np.array([example[field] for example in examples]) for field in ("vec", "label"))
    pairs = zip(("within a class", "between classes"), pair_cosines(vectors, labels), strict=True)
    lines = [f"  mean cosine {kind}: {cosines.mean():.2f}" for kind, cosines in pairs if len(cosines)]
    for k in (1, 3, 5):
        raw, centred = (round(leave_one_out(examples, k, centre) * len(examples)) for centre in (0, 1))
        lines.append(f"  k = {k}: {raw} of {len(examples)} right raw, {centred} centred")
    return "\n".join(lines)


@dataclass(frozen=True)
class Draws:
    title: str
    raw: Array  # one accuracy a draw
    centred: Array


def random_draws(
    pool: Dataset,
    test: Dataset | None = None,
    per_class: int = 6,
    k: int = 1,
    draws: int = 300,
    test_mean: Array | None = None,
) -> Draws:
    """Teach with `per_class` random examples of each class, raw and centred, many times.

    Each draw is scored on `test`, or else on the rest of the pool. When centring, the tested
    pictures lose `test_mean` if it is given, and otherwise the examples' mean.
    """
    rng = np.random.default_rng(0)
    members = [np.flatnonzero(pool.labels == label) for label in pool.classes]
    most = min(map(len, members)) - (test is None)
    if not 1 <= per_class <= most:
        raise ValueError(f"per_class must be from 1 to {most} for these pictures, not {per_class}.")
    scores = np.empty((2, draws))
    counted: Iterable[int] = progress_bar("Drawing", draws, iterable=range(draws), unit=" draws", delay=1)
    for draw in counted:
        chosen = np.concatenate([rng.choice(rows, per_class, replace=False) for rows in members])
        if test is None:
            queries, answers = np.delete(pool.vectors, chosen, axis=0), np.delete(pool.labels, chosen)
        else:
            queries, answers = test.vectors, test.labels
        offset = 0 if test_mean is None else pool.vectors[chosen].mean(axis=0) - test_mean
        for centre in (0, 1):
            votes = classify_all(
                queries + centre * offset, pool.vectors[chosen], pool.labels[chosen], k, centre
            )
            scores[centre, draw] = np.mean(votes.predicted == answers)
    return Draws(pool.title, *scores)


def directions(vectors: Array) -> Array:
    """Each row scaled to length 1. L2 distances between these rank pairs just as the cosine does."""
    scaled: Array = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return scaled


def in_swaps(sweeps: Dataset, rows: Array) -> Array:
    """Each row's L2 distance from the unchanged lemon's, where swapping it for the orange counts as 1."""
    original, orange = sweeps.groups == "original", sweeps.labels == "orange"
    distances = np.linalg.norm(rows - rows[original].astype(np.float64), axis=1)
    relative: Array = distances / distances[orange]
    return relative


def flat_map(rows: Array) -> tuple[Array, float]:
    """Each row's place on the plane that keeps most of the rows' variation (PCA), and the share kept."""
    centred = rows - rows.mean(axis=0, dtype=np.float64)
    variation, axes = np.linalg.eigh(centred @ centred.T)
    places = axes[:, [-1, -2]] * np.sqrt(variation[[-1, -2]])
    return places * np.where(places[0] < 0, -1, 1), float(variation[-2:].sum() / variation.sum())


def toy_fruit(count: int, seed: int) -> tuple[Array, Array]:
    """Made-up fruit with two measurements each, from 0 to 1, in three clouds that overlap."""
    rng = np.random.default_rng(seed)
    kind = np.arange(count) % 3
    centres = np.array([[0.30, 0.34], [0.50, 0.68], [0.70, 0.38]])
    points = centres[kind] + rng.normal(0, 0.14, (count, 2))
    return 1 - abs(1 - abs(points)), np.array(["avocado", "lemon", "orange"])[kind]  # reflected at the edges
