"""The rendered sets that come with the course. docs/studio.md describes their files."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from ..base import Array, data_folder
from .dataset import Store

TITLES = {
    "belt": "Conveyor belt (rendered)",
    "tiny": "Tiny objects (rendered)",
    "sweeps": "One change at a time (rendered)",
    "backgrounds": "Five backgrounds (rendered)",
    "faults": "Good and faulty fruit (rendered)",
    "leaves": "Lemons with leaves (rendered)",
}
TINY_SIDE = 32


def open_store(name: str) -> Store:
    folder = data_folder() / name
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    columns = {title: np.array(values) for title, values in zip(header, zip(*rows, strict=True), strict=True)}

    def read_images(chosen: Array) -> Array:
        if name == "tiny":
            tiles: Array = _cut_up(folder / "sheet.webp")[chosen]
            return tiles
        return np.array([_decode(folder / "pictures" / f"{each}.webp") for each in columns["name"][chosen]])

    def read_vectors(chosen: Array) -> Array:
        vectors: Array = _stored_vectors(folder)[chosen].astype(np.float32)
        return vectors

    with np.load(folder / "vectors.npz") as stored:
        return Store(TITLES[name], columns, read_images, read_vectors, stored["fit"].item())


def stored_match_maps() -> tuple[list[str], Array]:
    """The names of the belt's query and picked pictures, and `model.match_maps` of them."""
    with np.load(data_folder() / "belt" / "matches.npz") as stored:
        return stored["names"].tolist(), stored["maps"].astype(np.float32)


def _decode(path: Path) -> Array:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


@cache
def _cut_up(sheet_file: Path) -> Array:
    sheet = _decode(sheet_file)
    grid = sheet.reshape(-1, TINY_SIDE, sheet.shape[1] // TINY_SIDE, TINY_SIDE, 3)
    return grid.swapaxes(1, 2).reshape(-1, TINY_SIDE, TINY_SIDE, 3)


@cache
def _stored_vectors(folder: Path) -> Array:
    with np.load(folder / "vectors.npz") as stored:
        vectors: Array = stored["vectors"]
    return vectors
