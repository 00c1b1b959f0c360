"""A labelled set of pictures that decodes and embeds only the part that is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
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

    def __getitem__(self, chosen: int | slice | Sequence[int] | Array) -> Self:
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
        if name not in self.store.columns:
            raise ValueError(f"{self.title} has no {name!r}. It has: {', '.join(self.store.columns)}.")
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

    def part(self, name: str) -> Self:
        return self.where(part=name)

    @property
    def train(self) -> Self:
        return self.part("train")

    @property
    def test(self) -> Self:
        return self.part("test")

    def only(self, *labels: str) -> Self:
        if unknown := sorted(set(labels) - set(self.classes)):
            raise ValueError(f"{self.title} has no {unknown[0]!r}. It has: {', '.join(self.classes)}.")
        return self[np.isin(self.labels, labels)]

    def where(self, **values: object) -> Self:
        """The pictures whose columns have these values, as in `where(group="plate")`."""
        chosen = np.ones(len(self), bool)
        for name, value in values.items():
            chosen &= self.column(name) == str(value)
        if not chosen.any():
            present = {name: sorted(set(self.column(name).tolist()))[:12] for name in values}
            raise ValueError(f"No picture in {self.title} has {values}. It has {present}.")
        return self[chosen]

    def with_vectors(self, vectors: ArrayLike) -> Self:
        """The same pictures with other vectors, a row each."""
        return replace(self, store=replace(self.store, read_vectors=self._reader(vectors)))

    def with_images(self, images: ArrayLike) -> Self:
        """The same labels with altered pictures. The vectors remain those of the originals."""
        return replace(self, store=replace(self.store, read_images=self._reader(images)))

    def _reader(self, values: ArrayLike) -> Callable[[Array], Array]:
        table = np.asarray(values)
        if len(table) != len(self):
            raise ValueError(f"There are {len(self)} pictures, but {len(table)} rows were given.")
        position = np.zeros(len(self.store.columns["name"]), np.intp)
        position[self.rows] = np.arange(len(self))
        return lambda rows: table[position[rows]]

    def first_of_each(self, count: int) -> Self:
        """The first `count` pictures of each class, class by class."""
        return self[np.concatenate([np.flatnonzero(self.labels == label)[:count] for label in self.classes])]
