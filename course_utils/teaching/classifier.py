"""A taught classifier: its examples' vectors and labels, and the three settings of the vote."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ..base import Array, CourseError
from ..centring import Votes, classify_all
from ..model import embed
from ..photos import Fit, Photo
from .files import keep

FIT: Fit = "whole"  # a fault at the edge of a photo must not be cropped away
NONE_OF_THESE = "none of these"
MOST_EXAMPLES = 50_000
MOST_CLASSES = 1000


@dataclass(frozen=True)
class Predictions(Votes):
    rejected: Array  # (Q,): True where even the nearest example is too unlike the photo
    support: Array  # (Q,): how many votes the winner got

    @property
    def labels(self) -> list[str | None]:
        """The vote, or None for none of these."""
        return [
            None if no else label for label, no in zip(self.predicted.tolist(), self.rejected, strict=True)
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    vectors: Array  # (N, 1280) float32, not centred
    labels: Array  # (N,) text
    k: int = 3
    centre: float = 1
    min_sim: float | None = None  # with None it never says none of these
    thumbnails: Sequence[bytes] = ()  # a JPEG of each example, if they were asked for

    def __post_init__(self) -> None:
        if len(self.classes) < 2:
            raise CourseError("A classifier needs photos of at least two classes.")
        if len(self.labels) > MOST_EXAMPLES or len(self.classes) > MOST_CLASSES:
            raise CourseError(f"The limit is {MOST_EXAMPLES:,} examples in {MOST_CLASSES:,} classes.")
        check_settings(self.k, self.centre)
        if self.min_sim is not None and not -1 <= self.min_sim <= 1:
            raise CourseError(f"min_sim must be None or from -1 to 1, not {self.min_sim}.")

    def __repr__(self) -> str:
        threshold = "none" if self.min_sim is None else f"{self.min_sim:.2f}"
        return (
            f"Classifier of {', '.join(self.classes)}: {len(self.labels):,} examples, "
            f"k = {self.k}, centring {self.centre:g}, threshold {threshold}"
        )

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels.tolist()))

    def predict(self, vectors: ArrayLike) -> Predictions:
        votes = classify_all(vectors, self.vectors, self.labels, self.k, self.centre)
        rejected = votes.similarities[:, 0] < (-np.inf if self.min_sim is None else self.min_sim)
        support = (self.labels[votes.voters] == votes.predicted[:, None]).sum(axis=1)
        return Predictions(votes.voters, votes.similarities, votes.predicted, rejected, support)

    def classify(self, photos: Photo | Sequence[Photo]) -> list[str | None]:
        """A label for each path, PIL image or array. None stands for none of these."""
        return self.predict(embed(photos, FIT)).labels

    def save(self, path: str | os.PathLike[str], *, replace: bool = False) -> Path:
        """Write the one file that `teaching.load` and `lookalike classify` read."""
        from .classifier_file import to_bytes

        return keep(path, to_bytes(self), replace)

    def export(
        self, path: str | os.PathLike[str], *, with_photos: bool = False, replace: bool = False
    ) -> Path:
        """Write one ONNX graph if `path` ends in .onnx, or one web page if it ends in .html."""
        from .onnx_export import to_onnx
        from .web_export import to_page

        suffix = Path(path).suffix.lower()
        if suffix not in (".onnx", ".html"):
            raise CourseError(f"{path} must end in .onnx for a graph, or .html for a web page.")
        if with_photos and suffix == ".onnx":
            raise CourseError("Only a web page can hold photos.")
        return keep(path, to_onnx(self) if suffix == ".onnx" else to_page(self, with_photos), replace)


def check_settings(k: int, centre: float) -> None:
    if not isinstance(k, int | np.integer) or k < 1:
        raise CourseError(f"k must be a whole number of 1 or more, not {k!r}.")
    if not 0 <= centre <= 1:
        raise CourseError(f"centre must be from 0 to 1, not {centre}.")
