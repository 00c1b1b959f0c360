"""A labelled set of pictures that decodes and embeds only the part that is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from ..base import Array
from ..photos import Fit


@dataclass(frozen=True)
class Store:
    """A whole data set: a table with one row a picture, and how to read chosen rows."""

    title: str
    columns: dict[str, Array]  # `name`, `label`, `part`, perhaps `group`, and any factors
    read_images: Callable[[Array], Array]
    read_vectors: Callable[[Array], Array]
    fit: Fit


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    store: Store
    rows: Array

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: int | slice | Sequence[int] | Array) -> "Dataset":
        """A smaller data set, by position, slice, list of positions or mask."""
        return replace(self, rows=np.atleast_1d(self.rows[chosen]))

    def __repr__(self) -> str:
        return f"{self.title}: {len(self):,} pictures of {', '.join(self.classes)}"

    @property
    def title(self) -> str:
        return self.store.title

    @property
    def fit(self) -> Fit:
        """How the pictures were shown to the model to make `vectors`."""
        return self.store.fit

    def column(self, name: str) -> Array:
        values: Array = self.store.columns[name][self.rows]
        return values

    @cached_property
    def names(self) -> Array:
        return self.column("name")

    @cached_property
    def labels(self) -> Array:
        return self.column("label")

    @property
    def groups(self) -> Array | None:
        """The second factor, such as the background, where the set has one."""
        return self.column("group") if "group" in self.store.columns else None

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels.tolist()))

    @cached_property
    def images(self) -> Array:
        """(N, H, W, 3) uint8."""
        return self.store.read_images(self.rows)

    @cached_property
    def vectors(self) -> Array:
        """(N, 1280) float32."""
        return self.store.read_vectors(self.rows)

    @cached_property
    def pixels(self) -> Array:
        """(N, 3072) uint8: each picture at 32×32, as one row."""
        small = self.images
        if small.shape[1:3] != (32, 32):
            small = np.array([Image.fromarray(image).resize((32, 32)) for image in small], np.uint8)
        return small.reshape(len(self), 32 * 32 * 3)

    @property
    def examples(self) -> list[dict[str, Any]]:
        """One dict a picture, with its `label`, `name` and `vec`."""
        return [
            {"label": label, "name": name, "vec": vec.copy()}
            for label, name, vec in zip(self.labels.tolist(), self.names.tolist(), self.vectors, strict=True)
        ]

    def part(self, name: str) -> "Dataset":
        parts = self.column("part")
        if name not in parts:
            raise ValueError(f"{self.title} has no {name!r} part here, only {sorted(set(parts.tolist()))}.")
        return self[parts == name]

    @property
    def train(self) -> "Dataset":
        return self.part("train")

    @property
    def test(self) -> "Dataset":
        return self.part("test")

    def only(self, *labels: str) -> "Dataset":
        if unknown := sorted(set(labels) - set(self.classes)):
            raise ValueError(f"{self.title} has no {unknown[0]!r}. It has: {', '.join(self.classes)}.")
        return self[np.isin(self.labels, labels)]

    def first_of_each(self, count: int) -> "Dataset":
        """The first `count` pictures of each class, class by class."""
        return self[np.concatenate([np.flatnonzero(self.labels == label)[:count] for label in self.classes])]
