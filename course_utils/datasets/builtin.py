"""The rendered sets that come with the course. docs/studio.md describes their files."""

import csv
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from ..base import Array, CourseError, data_folder
from ..photos import crop_to_mask, fitted
from .dataset import Dataset, Store

TITLES = {
    "belt": "Conveyor belt (rendered)",
    "tiny": "Tiny objects (rendered)",
    "sweeps": "One change at a time (rendered)",
    "backgrounds": "Five backgrounds (rendered)",
    "faults": "Good and faulty fruit (rendered)",
    "leaves": "Lemons with leaves (rendered)",
}
TINY_SIDE = 32


@dataclass(frozen=True, eq=False, repr=False)
class Rendered(Dataset):
    """A built-in set. The renderer knows where the subject is, and what needs the model is stored."""

    folder: Path

    @property
    def masks(self) -> Array:
        """(N, H, W): True where the subject is."""
        return np.array([_decode(self._file(f"masks/{name}.png"), "1") for name in self.names])

    @property
    def cropped(self) -> Dataset:
        """The same pictures, cut down to their subjects."""
        whole = replace(self, rows=np.arange(len(self.store.columns["name"])))
        vectors = _arrays(self._file("crops.npz"))["vectors"]

        def read_images(rows: Array) -> Array:
            crops = map(crop_to_mask, whole[rows].images, whole[rows].masks)
            return np.array([fitted(crop, "whole") for crop in crops])

        store = replace(
            self.store, read_images=read_images, read_vectors=lambda rows: vectors[rows].astype(np.float32)
        )
        return Dataset(store, self.rows)

    @property
    def match_maps(self) -> Array:
        """`model.match_maps` of these pictures."""
        stored = _arrays(self._file("matches.npz"))
        position = {name: number for number, name in enumerate(stored["names"].tolist())}
        if absent := [str(name) for name in self.names if name not in position]:
            raise CourseError(f"No heat map is stored for {absent[0]}. `model.match_maps` can compute one.")
        chosen = [position[name] for name in self.names]
        maps: Array = stored["maps"][np.ix_(chosen, chosen)].astype(np.float32)
        return maps

    def _file(self, name: str) -> Path:
        if not (self.folder / name).exists():
            raise CourseError(f"{self.title} comes without {name}.")
        return self.folder / name


def load(name: str) -> Rendered:
    folder = data_folder() / name
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    columns = {title: np.array(values) for title, values in zip(header, zip(*rows, strict=True), strict=True)}
    stored = _arrays(folder / "vectors.npz")

    def read_images(chosen: Array) -> Array:
        if name == "tiny":
            tiles: Array = _cut_up(folder / "sheet.webp")[chosen]
            return tiles
        return np.array([_decode(folder / "pictures" / f"{each}.webp") for each in columns["name"][chosen]])

    def read_vectors(chosen: Array) -> Array:
        vectors: Array = stored["vectors"][chosen].astype(np.float32)
        return vectors

    store = Store(TITLES[name], columns, read_images, read_vectors, stored["fit"].item())
    return Rendered(store, np.arange(len(rows)), folder)


def _decode(path: Path, mode: str = "RGB") -> Array:
    with Image.open(path) as image:
        return np.array(image.convert(mode))


@cache
def _cut_up(sheet_file: Path) -> Array:
    sheet = _decode(sheet_file)
    grid = sheet.reshape(-1, TINY_SIDE, sheet.shape[1] // TINY_SIDE, TINY_SIDE, 3)
    return grid.swapaxes(1, 2).reshape(-1, TINY_SIDE, TINY_SIDE, 3)


def _arrays(file: Path) -> dict[str, Array]:
    with np.load(file) as stored:
        return dict(stored)
