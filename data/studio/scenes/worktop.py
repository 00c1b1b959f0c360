"""A kitchen worktop, with a chopping board, a knife, a pan and a tiled wall."""

import numpy as np
from numpy.random import Generator

from ..backgrounds import featured_background
from ..colours import blend, shade
from ..meshes import block, lathe, panel, rod
from ..noise import flat_clouds, ramp
from ..parts import Part, placed
from ..props import grout, steel, strip, texels, timber

_BOARD = 1.4  # Its thickness, and so the depth of the worktop below the fruit.
_WALL = 14.0


def _granite(rng: Generator, detail: float) -> Part:
    x, _ = texels(80, 50, detail)
    flecks = flat_clouds(rng, x.shape, (130, 200), octaves=2)
    image = blend(shade((0.05, 0.052, 0.056), 0.6 * flecks), (0.35, 0.34, 0.32), ramp(flecks, 0.55, 1))
    return Part(panel(80, 50).moved((0, _WALL - 25, -_BOARD)), image, roughness=0.25)


def _splashback(detail: float) -> list[Part]:
    x, y = texels(80, 24, detail)
    joints = grout(x + 3.5 * np.floor(y / 3.5), y, 7, 3.5)
    tiles = Part(panel(80, 24), blend((0.8, 0.83, 0.82), (0.2, 0.2, 0.19), joints), roughness=0.2)
    return placed([tiles], (0, _WALL, 10.5 - _BOARD), tilt=90)


def _board(rng: Generator, detail: float) -> list[Part]:
    beech = (0.6, 0.4, 0.21)
    handle = placed([timber(rng, (5, 3.6, _BOARD), beech, detail)], (12, -1.5, 0))
    hole = Part(rod(0.7, 0.02).moved((12.7, -1.5, 0)), (0.02,) * 3)
    return [*placed([timber(rng, (19, 14, _BOARD), beech, detail)], (0, -1.5, 0)), *handle, hole]


def _cooks_knife() -> list[Part]:
    edge = [
        (0, -1.9, 0.8, 0.3),
        (5, -1.7, 0.8, 0.2),
        (8, -1.1, 0.75, 0.1),
        (10, -0.3, 0.65, 0.1),
        (11.2, 0.5, 0.5, 0.1),
    ]
    grip = [
        (-7.5, 0, 0, 0),
        (-7.3, -1, 0.8, 0),
        (-5.5, -0.7, 0.85, 0),
        (-0.2, -0.6, 0.8, 0),
        (0.1, 0, 0.5, 0),
    ]
    rivets = [steel(rod(0.2, 1.13).moved((0.1, y, 0))) for y in (-1.5, -3.7, -5.9)]
    return [steel(strip(edge, 0.14)), Part(strip(grip, 1.1), (0.012,) * 3, roughness=0.35), *rivets]


def _saucepan() -> list[Part]:
    enamel = (0.45, 0.02, 0.015)
    pot = lathe([0, 3.9, 4.3, 4.4, 4.4, 4.4], [0, 0, 0.4, 1, 5, 5.4], sides=48)
    lid = lathe([4.6, 4.6, 4.2, 3, 1.5, 0], [5.3, 5.5, 5.6, 6.2, 6.5, 6.6], sides=48)
    knob = lathe([0.4, 0.4, 0.9, 0.9, 0], [6.5, 7, 7.2, 7.6, 7.7])
    handle = block(8, 1.3, 0.7).moved((8.2, 0, 4.2))
    return [
        Part(pot, enamel, roughness=0.2),
        steel(lid),
        *(Part(mesh, (0.015,) * 3) for mesh in (knob, handle)),
    ]


def _jar(height: float) -> list[Part]:
    lid = Part(rod(2.4, 0.9, sides=32).moved((0, 0, height)), (0.35, 0.2, 0.09))
    return [Part(rod(2.3, height, sides=32), (0.16, 0.36, 0.45), roughness=0.25), lid]


@featured_background
def worktop(rng: Generator, detail: float) -> list[Part]:
    return [
        _granite(rng, detail),
        *_splashback(detail),
        *placed(_board(rng, detail), turn=rng.uniform(-8, 2)),
        *placed(_cooks_knife(), (rng.uniform(1, 2.5), -6.6, 0), turn=rng.uniform(86, 96)),
        *placed(_saucepan(), (rng.uniform(-11.5, -10), 9.3, -_BOARD), turn=rng.uniform(200, 230)),
        *placed(_jar(6.5), (rng.uniform(9.5, 11.5), 10.5, -_BOARD)),
    ]
