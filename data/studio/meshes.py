"""Triangle meshes built from formulas. Lengths are centimetres, angles are degrees, and z is up."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Triple


@dataclass(frozen=True)
class Mesh:
    points: Floats
    triangles: NDArray[np.int_]
    smooth: bool = True
    uv: Floats | None = None

    def moved(self, offset: Triple) -> Self:
        return replace(self, points=self.points + np.asarray(offset))

    def scaled(self, factor: Triple | float) -> Self:
        return replace(self, points=self.points * np.asarray(factor))

    def turned(self, axis: str, degrees: float) -> Self:
        """Rotate anticlockwise about the axis "x", "y" or "z"."""
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        matrix = np.eye(3)
        matrix[first, first] = matrix[second, second] = cos
        matrix[first, second], matrix[second, first] = sin, -sin
        return replace(self, points=self.points @ matrix)

    def mapped(self) -> Self:
        """Ready to take an image, laid on from above with its rows along y."""
        plan = self.points[:, :2]
        return replace(self, uv=(plan - plan.min(axis=0)) / np.ptp(plan, axis=0))

    def swollen(self, height: Floats) -> Self:
        """Push each point away from the origin: the relief of a roundish thing."""
        outward = self.points / np.linalg.norm(self.points, axis=1, keepdims=True)
        return replace(self, points=self.points + outward * height[:, None])


def compass(bearing: float, elevation: float) -> Floats:
    """The unit vector at a bearing (clockwise from +y) and an elevation above the ground."""
    around, up = np.radians([bearing, elevation])
    return np.array([np.sin(around) * np.cos(up), np.cos(around) * np.cos(up), np.sin(up)])


def skin(grid: Floats, closed: bool = False) -> Mesh:
    """Cover a (rows, columns, 3) grid of points. `closed` joins the last column to the first."""
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    if closed:
        index = np.hstack([index, index[:, :1]])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return Mesh(grid.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3))


def lathe(radii: Triple, heights: Triple, sides: int = 24) -> Mesh:
    """Spin an outline, given from the bottom up, about the z axis."""
    angle = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    radius = np.maximum(radii, 1e-3)[:, None]  # A ring of no size would have no normals.
    z = np.repeat(np.asarray(heights, dtype=float)[:, None], sides, axis=1)
    return skin(np.stack([radius * np.cos(angle), radius * np.sin(angle), z], axis=-1), closed=True)


def rod(radius: float, length: float, sides: int = 20) -> Mesh:
    """A cylinder with bevelled ends, standing on the origin."""
    bevel = 0.15 * min(radius, length)
    radii = [0, radius - bevel, radius, radius, radius, radius, radius - bevel, 0]
    return lathe(radii, [0, 0, bevel, 2 * bevel, length - 2 * bevel, length - bevel, length, length], sides)


def arc(bend_radius: float, degrees: float, radii: Floats, sides: int = 12) -> Mesh:
    """A tube of varying thickness that curves about the z axis, with its middle on +x."""
    along = np.radians(np.linspace(-degrees / 2, degrees / 2, len(radii)))[:, None]
    around = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    reach = bend_radius + radii[:, None] * np.cos(around)
    z = -radii[:, None] * np.sin(around)
    return skin(np.stack([reach * np.cos(along), reach * np.sin(along), z], axis=-1), closed=True)


def block(width: float, depth: float, height: float) -> Mesh:
    """A box standing on the origin."""
    corner = np.sqrt(0.5)
    unit = lathe([0, corner, corner, 0], [0, 0, 1, 1], sides=4).turned("z", 45)
    return replace(unit.scaled((width, depth, height)), smooth=False)


def panel(width: float, depth: float) -> Mesh:
    """A level rectangle about the origin, for an image whose rows run along y."""
    uv = np.array([[[0.0, 0], [1, 0]], [[0, 1], [1, 1]]])
    grid = np.dstack([(uv - 0.5) * (width, depth), np.zeros((2, 2))])
    return replace(skin(grid), smooth=False, uv=uv.reshape(-1, 2))
