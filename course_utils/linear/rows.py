"""Pictures made ready for a linear classifier."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from ..base import Array
from ..datasets import Dataset
from .threads import one_thread

Features = Literal["pixels", "embeddings"]

PIXELS = 32 * 32 * 3
TYPICAL_LENGTH = 10  # of a row, so that one range of step sizes suits pixels and embeddings alike
ROWS_FOR_THE_SCALE = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """Only the rows that are asked for become floats: all of CIFAR-10 would take 600 MB."""

    title: str
    classes: list[str]
    labels: Array  # positions in `classes`
    values: Array  # the pixels or embeddings, as they came
    mean: Array
    scale: float

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, chosen: slice | Array) -> Self:
        return replace(self, labels=self.labels[chosen], values=self.values[chosen])

    def __repr__(self) -> str:
        return f"{self.title}: {len(self):,} rows of {len(self.mean) + 1:,} numbers"

    @cached_property
    def X(self) -> Array:
        """(N, D + 1) float32: centred, scaled, and with a last column of ones."""
        X = np.empty((len(self), len(self.mean) + 1), np.float32)
        np.subtract(self.values, self.mean, out=X[:, :-1])
        X[:, :-1] *= self.scale
        X[:, -1] = 1
        return X

    def zero_weights(self) -> Array:
        return np.zeros((len(self.classes), len(self.mean) + 1), np.float32)

    def scores(self, W: Array) -> Array:
        with one_thread():
            scores: Array = self.X @ np.asarray(W, np.float32).T
        return scores

    def accuracy(self, W: Array) -> float:
        return float(np.mean(self.scores(W).argmax(axis=1) == self.labels))


def features_of(data: Dataset, features: Features) -> Array:
    if features not in ("pixels", "embeddings"):
        raise ValueError(f"features must be 'pixels' or 'embeddings', not {features!r}.")
    return data.pixels if features == "pixels" else data.vectors


def prepare(train: Dataset, *others: Dataset, features: Features = "pixels") -> list[Rows]:
    """Rows for each set. The classes, the mean and the scale come from `train` alone."""
    classes, values = train.classes, features_of(train, features)
    if len(classes) < 2:
        raise ValueError(f"Training needs pictures of two classes or more, not {len(classes)}.")
    if unknown := sorted({label for other in others for label in other.classes} - set(classes)):
        raise ValueError(f"There is no {unknown[0]!r} among the training pictures.")
    mean = values.mean(axis=0, dtype=np.float32)
    sample = values[:: max(1, len(values) // ROWS_FOR_THE_SCALE)] - mean
    scale = TYPICAL_LENGTH / (float(np.square(sample).sum(axis=1).mean()) ** 0.5 or 1)
    return [
        Rows(
            each.title,
            classes,
            np.searchsorted(classes, each.labels),
            features_of(each, features),
            mean,
            scale,
        )
        for each in (train, *others)
    ]


def as_pictures(W: Array) -> Array:
    """(K, 32, 32, 3) uint8: each class's pixel weights, with 0 as middle grey. A bias column is left out."""
    weights = np.asarray(W)[:, :PIXELS]
    reach = np.abs(weights).max(axis=1, keepdims=True)
    levels: Array = 128 + 127 * weights / np.where(reach > 0, reach, 1)
    return levels.round().astype(np.uint8).reshape(-1, 32, 32, 3)
