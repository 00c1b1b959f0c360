"""What the model makes of a set, stored because a student may have no model."""

from collections.abc import Sequence
from pathlib import Path

from course_utils import embed
from course_utils.model import match_maps
from course_utils.photos import crop_to_mask

from . import storage
from .recipes import Recipe


def store_vectors(folder: Path, recipe: Recipe) -> None:
    pictures = storage.read_pictures(folder)
    storage.write_vectors(folder, embed(pictures, fit=storage.FIT))
    if recipe.crops:
        crops = [crop_to_mask(*pair) for pair in zip(pictures, storage.read_masks(folder), strict=True)]
        storage.write_vectors(folder, embed(crops, fit=storage.FIT), storage.CROPS)


def store_matches(folder: Path, parts: Sequence[str]) -> None:
    """Match maps among the pictures of these parts, part by part. Nothing, until there are some."""
    rows = storage.read_index(folder)
    members = [number for part in parts for number, row in enumerate(rows) if row["part"] == part]
    if members:
        names = [rows[number]["name"] for number in members]
        storage.write_matches(folder, names, match_maps(storage.read_pictures(folder)[members]))
