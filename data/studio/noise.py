"""Procedural patterns, the raw material of every texture."""

import itertools

import numpy as np
from numpy.random import Generator
from PIL import Image

from .arrays import Floats

_LATTICE = 16  # Solid patterns repeat after this many cells; turning them at random hides it.


def ramp(values: Floats, start: float, end: float) -> Floats:
    """Go smoothly from 0 at `start` to 1 at `end`, which may be the smaller of the two."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _in_cells(rng: Generator, points: Floats, size: float) -> Floats:
    turn = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    return np.asarray(points @ turn / size + rng.uniform(0, _LATTICE, 3), dtype=np.float32)


def solid_clouds(rng: Generator, points: Floats, size: float, octaves: int = 1) -> Floats:
    """Smooth noise at (N, 3) points, mostly within -1..1. It fills space, so a peel has no seam."""
    total = np.zeros(len(points))
    for octave in range(octaves):
        lattice = rng.uniform(-1, 1, (_LATTICE,) * 3).astype(np.float32)
        place = _in_cells(rng, points, size / 2.1**octave).T
        cell = np.floor(place).astype(int)
        share = ramp(place - np.floor(place), 0, 1)
        weights = (1 - share, share)
        index = (cell % _LATTICE, (cell + 1) % _LATTICE)
        for x, y, z in itertools.product((0, 1), repeat=3):
            corner = lattice[index[x][0], index[y][1], index[z][2]]
            total += 0.6**octave * weights[x][0] * weights[y][1] * weights[z][2] * corner
    return total


def solid_cells(rng: Generator, points: Floats, size: float) -> Floats:
    """Distance from each point to the nearest of scattered centres, in cells: pores and pebbles."""
    centres = rng.uniform(-0.35, 0.35, (_LATTICE**3, 3)).astype(np.float32)
    place = _in_cells(rng, points, size)
    cell = np.floor(place).astype(np.int32)
    nearest = np.full(len(points), np.inf)
    for step in itertools.product((0, 1), repeat=3):
        corner = cell + step
        x, y, z = (corner % _LATTICE).T
        offset = corner + centres[(x * _LATTICE + y) * _LATTICE + z] - place
        nearest = np.minimum(nearest, np.einsum("ij,ij->i", offset, offset))
    return np.asarray(np.sqrt(nearest))


def flat_clouds(rng: Generator, shape: tuple[int, ...], cells: tuple[int, int], octaves: int = 1) -> Floats:
    """Smooth noise as an image, mostly within -1..1. Unequal `cells` (down, across) make streaks."""
    total = np.zeros(shape[:2])
    for octave in range(octaves):
        lattice = rng.uniform(-1, 1, (cells[0] * 2**octave, cells[1] * 2**octave)).astype(np.float32)
        layer = Image.fromarray(lattice).resize((shape[1], shape[0]), Image.Resampling.BICUBIC)
        total += 0.6**octave * np.asarray(layer)
    return total
