"""The files of a set: its index, pictures, masks and vectors."""

import csv
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Final

import numpy as np
from PIL import Image

from .arrays import Floats, Mask, Pixels
from .entries import Entry

Row = dict[str, str]

FIT: Final = "whole"
VECTORS, CROPS, MATCHES = "vectors.npz", "crops.npz", "matches.npz"
_SHEET_COLUMNS = 60


def describe(entry: Entry) -> Row:
    """An entry as a row of the index. The seeds of single factors follow from `seed`, and are left out."""
    shot = entry.shot
    row = {
        "name": entry.name,
        "label": entry.label or shot.individual.kind,
        "part": entry.part,
        **entry.columns,
        "seed": entry.seed,
        "ripeness": shot.individual.ripeness,
        "size": shot.individual.size,
        "sticker": int(shot.individual.sticker),
        "background": shot.background.kind,
        "leaves": shot.clutter.leaves,
        "crumbs": shot.clutter.crumbs,
    }
    for factor, values in asdict(shot).items():
        if factor in ("pose", "light", "camera"):
            row |= {f"{factor}_{key}": value for key, value in values.items() if key != "seed"}
    return {column: str(value) for column, value in row.items()}


def write_index(folder: Path, rows: Sequence[Row]) -> None:
    with (folder / "index.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def read_index(folder: Path) -> list[Row]:
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_parts(folder: Path, parts: Sequence[str]) -> None:
    write_index(folder, [row | {"part": part} for row, part in zip(read_index(folder), parts, strict=True)])


def write_picture(folder: Path, name: str, picture: Pixels, mask: Mask) -> None:
    for subfolder in ("pictures", "masks"):
        (folder / subfolder).mkdir(exist_ok=True)
    Image.fromarray(picture).save(folder / "pictures" / f"{name}.webp", quality=92, method=6)
    Image.fromarray(mask).save(folder / "masks" / f"{name}.png", optimize=True)


def write_sheet(folder: Path, pictures: Sequence[Pixels]) -> None:
    side = len(pictures[0])
    sheet = Image.new("RGB", (_SHEET_COLUMNS * side, -(-len(pictures) // _SHEET_COLUMNS) * side))
    for number, picture in enumerate(pictures):
        row, column = divmod(number, _SHEET_COLUMNS)
        sheet.paste(Image.fromarray(picture), (column * side, row * side))
    sheet.save(folder / "sheet.webp", lossless=True)


def _decode(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def read_pictures(folder: Path) -> Pixels:
    """Every picture of a set in index order, decoded from either layout."""
    rows = read_index(folder)
    if not (folder / "sheet.webp").exists():
        return np.stack([_decode(folder / "pictures" / f"{row['name']}.webp") for row in rows])
    sheet = _decode(folder / "sheet.webp")
    side = sheet.shape[1] // _SHEET_COLUMNS
    cells = sheet.reshape(-1, side, _SHEET_COLUMNS, side, 3).swapaxes(1, 2)
    return cells.reshape(-1, side, side, 3)[: len(rows)]


def read_masks(folder: Path) -> Mask:
    return np.stack(
        [_decode(folder / "masks" / f"{row['name']}.png")[..., 0] > 0 for row in read_index(folder)]
    )


def write_vectors(folder: Path, vectors: Floats, file: str = VECTORS) -> None:
    np.savez_compressed(folder / file, vectors=vectors.astype(np.float16), fit=FIT)


def read_vectors(folder: Path, file: str = VECTORS) -> Floats:
    with np.load(folder / file) as stored:
        return np.asarray(stored["vectors"], dtype=np.float32)


def write_matches(folder: Path, names: Sequence[str], maps: Floats) -> None:
    np.savez_compressed(folder / MATCHES, names=names, maps=maps.astype(np.float16))


def discard_set(folder: Path) -> None:
    """Remove the pictures and all that was computed from them."""
    stored = (VECTORS, CROPS, MATCHES, "pictures/*.webp", "masks/*.png")
    for path in [path for pattern in stored for path in folder.glob(pattern)]:
        path.unlink()
