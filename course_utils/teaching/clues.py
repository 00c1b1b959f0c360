"""Two things that an audit needs to know about a photo, besides its vector. Neither needs the model."""

import numpy as np
from PIL import Image

from ..base import Array

GRID = 14  # the 224-pixel square as tiles of 16
EDGE_TILES = 2  # the outer seventh on each side
ROUGHNESS_WEIGHT = 30  # twice as rough counts about as much as 20 levels of one colour
EDGE_NUMBERS = 4
OUTLINE_SIDE = 16


def edge(square: Array) -> Array:
    """The typical red, green, blue and roughness around the edge of a fitted photo.

    Medians of tiles, so that a subject which reaches the edge here and there changes nothing.
    """
    colours = np.asarray(Image.fromarray(square).reduce(len(square) // GRID))
    grey = np.asarray(Image.fromarray(square).convert("L"), np.float32).reshape(
        GRID, -1, GRID, len(square) // GRID
    )
    roughness = sum(np.abs(np.diff(grey, axis=axis)).mean(axis=(1, 3)) for axis in (1, 3))
    outer = np.ones((GRID, GRID), bool)
    outer[EDGE_TILES:-EDGE_TILES, EDGE_TILES:-EDGE_TILES] = False
    medians = np.median(np.dstack([colours, roughness])[outer], axis=0)
    return np.append(medians[:3], ROUGHNESS_WEIGHT * np.log1p(medians[3])).astype(np.float32)


def outline(square: Array) -> Array:
    """256 signs, of length 1 in all: where the photo gets lighter from left to right.

    Two shots of an unmoved scene have nearly the same signs, whatever their noise or exposure.
    """
    small = (
        Image.fromarray(square)
        .convert("L")
        .resize((OUTLINE_SIDE + 1, OUTLINE_SIDE), Image.Resampling.BILINEAR)
    )
    lighter = np.diff(np.asarray(small, np.int16), axis=1) >= 0
    return (np.where(lighter, 1, -1) / OUTLINE_SIDE).astype(np.float32).ravel()
