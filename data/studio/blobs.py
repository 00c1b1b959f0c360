"""Soft shapes: distance fields that melt together, and the mesh of their surface."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats, Triple
from .meshes import Mesh


def limb(points: Floats, start: Triple, end: Triple) -> Floats:
    """The distance to a tapering capsule between two balls, each (x, y, z, radius)."""
    first, last = np.asarray(start, np.float32), np.asarray(end, np.float32)
    offset, axis = points - first[:3], (last - first)[:3]
    along = np.clip(offset @ axis / (axis @ axis), 0, 1)
    offset -= along[:, None] * axis
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", offset, offset)) - first[3] - along * (last - first)[3])


def melted(first: Floats, second: Floats, softness: float) -> Floats:
    """The union of two fields, with a fillet about `softness` wide where they meet."""
    overlap = np.maximum(softness - np.abs(first - second), 0)
    return np.asarray(np.minimum(first, second) - overlap**2 / (4 * softness))


def surface(field: Callable[[Floats], Floats], low: Triple, high: Triple, step: float) -> Mesh:
    """Where the field is zero, by surface nets: a point in each cell that it crosses, a quad on each edge."""
    axes = [np.arange(start, end, step, dtype=np.float32) for start, end in zip(low, high, strict=True)]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    values = field(grid.reshape(-1, 3)).reshape(grid.shape[:3])
    quads, crossings = [], []
    for axis in range(3):
        ahead, side, up = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        edges = np.argwhere(np.diff(values < 0, axis=axis))
        edges = edges[(edges > 0).all(axis=1)]
        near, far = values[tuple(edges.T)], values[tuple((edges + ahead).T)]
        crossings.append(edges + ahead * (near / (near - far))[:, None])
        around = (edges - side - up, edges - up, edges, edges - side)
        cells = np.stack([np.ravel_multi_index(tuple(cell.T), values.shape) for cell in around], axis=1)
        quads.append(np.where(near[:, None] < 0, cells, cells[:, ::-1]))  # All wound to face outwards.
    _, corners, counts = np.unique(np.concatenate(quads).ravel(), return_inverse=True, return_counts=True)
    sums = np.zeros((len(counts), 3))
    np.add.at(sums, corners, np.repeat(np.concatenate(crossings), 4, axis=0))
    triangles = corners.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    return Mesh(np.asarray(low) + step * sums / counts[:, None], triangles)
