"""A place laid at table."""

import numpy as np
from numpy.random import Generator

from ..backgrounds import featured_background
from ..colours import blend, shade
from ..meshes import Mesh, lathe, panel
from ..noise import flat_clouds, ramp
from ..parts import Part, placed
from ..props import strip, texels

_FOOT = 0.5
_HANDLE = [(-8.5, 0, 0, 0.1), (-8.2, -0.55, 0.55, 0.1), (-7, -0.7, 0.7, 0.1), (-1, -0.3, 0.3, 0.45)]


def _china() -> Part:
    radii = np.linspace(9.2, 0, 140)
    heights = 0.85 * ramp(radii, 5.4, 6.9) + 0.18 * np.maximum(radii - 6.7, 0) - 0.2 * ramp(radii, 9, 9.25)
    mesh = lathe(radii, heights, sides=180)
    x, y, _ = mesh.points.T
    radius = np.hypot(x, y)
    dots = np.hypot(radius - 7.85, 0.8 * np.sin(15 * np.arctan2(y, x)) / 1.5) < 0.26
    bands = (np.abs(radius - 8.7) < 0.22) | (np.abs(radius - 7.1) < 0.08)
    return Part(mesh, blend((0.74, 0.74, 0.72), (0.02, 0.07, 0.33), 1.0 * (bands | dots)), roughness=0.15)


def _silver(meshes: list[Mesh]) -> list[Part]:
    return [Part(mesh, (0.8, 0.8, 0.78), roughness=0.38, metal=True) for mesh in meshes]


def _fork() -> list[Part]:
    neck = strip([*_HANDLE, (1.5, -0.28, 0.28, 0.6), (2.8, -1.1, 1.1, 0.2), (4.2, -1.2, 1.2, 0.1)], 0.25)
    tine = strip([(3.6, -0.2, 0.2, 0.1), (6, -0.18, 0.18, 0.25), (8, -0.04, 0.04, 0.7)], 0.2)
    return _silver([neck, *(tine.moved((x, 0, 0)) for x in np.linspace(-0.98, 0.98, 4))])


def _table_knife() -> list[Part]:
    blade = [(0, -1.2, 0.4, 0.3), (5, -1.35, 0.4, 0.1), (7.5, -0.8, 0.4, 0.1), (8.6, 0.1, 0.3, 0.1)]
    return _silver([strip([*_HANDLE, *blade], 0.25)])


def _gingham(rng: Generator, detail: float) -> Part:
    x, y = texels(90, 90, detail)
    bands = ramp(np.sin(1.9 * x), -0.2, 0.2) + ramp(np.sin(1.9 * y), -0.2, 0.2)
    weave = blend((0.14, 0.21, 0.36), (0.02, 0.045, 0.13), bands / 2)
    image = shade(weave, 0.12 * flat_clouds(rng, x.shape, (300, 300)))
    return Part(panel(90, 90).moved((0, 12, -_FOOT)), image, roughness=0.9, shine=0.1)


@featured_background
def plate(rng: Generator, detail: float) -> list[Part]:
    saucer = lathe([4.8, 4.6, 3, 0], [0.8, 0.85, 0.3, 0.25], sides=48)
    cup = lathe([1.6, 2.6, 3.1, 3.2, 3.05, 2.9], [0.3, 1.5, 3.2, 4.6, 4.6, 3.6], sides=48)
    tea = [Part(mesh, (0.74, 0.74, 0.72), roughness=0.15) for mesh in (saucer, cup)]
    tea.append(Part(lathe([2.95, 0], [3.7, 3.7]), (0.12, 0.04, 0.01), roughness=0.1))
    return [
        _china(),
        _gingham(rng, detail),
        *placed(_fork(), (-10.8, 1, -_FOOT), turn=rng.uniform(-3, 3)),
        *placed(_table_knife(), (11, 1, -_FOOT), turn=rng.uniform(-3, 3)),
        *placed(tea, (rng.uniform(7, 10), 16, -_FOOT)),
    ]
