"""Small changes to a picture's pixels."""

import numpy as np

from .base import Array
from .guard import guarded


@guarded
def shift_image(image: Array, down: int, right: int) -> Array:
    """Move the picture by whole pixels, either way. Black fills the gap."""
    rows, columns = np.arange(image.shape[0]) - down, np.arange(image.shape[1]) - right
    inside = np.outer((rows >= 0) & (rows < len(rows)), (columns >= 0) & (columns < len(columns)))
    shifted: Array = np.roll(image, (down, right), axis=(0, 1)) * inside[..., None]
    return shifted


@guarded
def brighten(image: Array, amount: int) -> Array:
    """Add `amount` to every value, stopping at 0 and 255."""
    brightened: Array = (np.arange(256) + amount).clip(0, 255).astype(np.uint8)[image]
    return brightened


@guarded
def standardise(vectors: Array) -> Array:
    """Each row to mean 0 and deviation 1. A row of equal values becomes zeros."""
    rows = np.asarray(vectors, np.float64)
    spread = np.where(np.ptp(rows, axis=1) > 0, rows.std(axis=1), np.inf)
    standard: Array = (rows - rows.mean(axis=1, keepdims=True)) / spread[:, None]
    return standard
