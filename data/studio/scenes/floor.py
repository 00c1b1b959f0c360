"""A chequered tiled floor, by a skirting board."""

import numpy as np
from numpy.random import Generator

from ..backgrounds import background
from ..colours import blend, shade
from ..meshes import block, panel
from ..noise import flat_clouds
from ..parts import Part, placed
from ..props import grout, texels

_TILE = 6.5
_WALL = 14.0


@background
def floor(rng: Generator, detail: float) -> list[Part]:
    x, y = texels(70, 70, detail)
    x, y = x + rng.uniform(0, 2 * _TILE), y + rng.uniform(0, 2 * _TILE)
    chequer = (np.floor(x / _TILE) + np.floor(y / _TILE)) % 2
    glaze = blend((0.58, 0.58, 0.55), (0.035, 0.045, 0.055), chequer)
    glaze = shade(glaze, 0.14 * flat_clouds(rng, x.shape, (20, 20), octaves=4))
    tiles = Part(
        panel(70, 70).turned("z", 45), blend(glaze, (0.2, 0.19, 0.17), grout(x, y, _TILE, _TILE)), 0.3
    )
    skirting = [
        block(90, depth, height).moved((0, _WALL, 0)) for depth, height in ((2.6, 0.7), (1.6, 3.6), (1, 4.3))
    ]
    wall = Part(block(90, 0.3, 16).moved((0, _WALL, 0)), (0.3, 0.42, 0.46), roughness=0.9)
    room = [tiles, wall, *(Part(mesh, (0.75, 0.75, 0.72), roughness=0.35) for mesh in skirting)]
    return placed(room, turn=rng.uniform(-12, 12))
