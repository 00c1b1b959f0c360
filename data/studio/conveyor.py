"""The pieces of a conveyor that runs along y, with the top of its belt at z = 0."""

import numpy as np
from numpy.random import Generator

from .arrays import Floats, Triple
from .colours import blend, shade
from .meshes import Mesh, block, lathe, panel, rod
from .noise import flat_clouds, ramp
from .parts import Part
from .props import steel

_START = -26.0  # Behind the camera.
_LENGTH = 120.0
_DRUM_RADIUS = 1.8


def _across(mesh: Mesh, width: float, y: float, z: float) -> Mesh:
    """Lay something that stands on the origin across the conveyor."""
    return mesh.turned("y", 90).moved((-width / 2, y, z))


def _lacing(x: Floats, from_seam: Floats) -> Floats:
    """The row of wire hooks that joins the belt's two ends."""
    return ramp(np.abs(from_seam), 0.6, 0.45) * ramp(np.sin(13 * x + np.pi * (from_seam > 0)), 0, 0.5)


def rubber(rng: Generator, colour: Triple, width: float, end: float, detail: float) -> list[Part]:
    """The belt, scuffed along its run and stained, turning over a drum at `end`."""
    length = end - _START
    shape = (round(16 * length * detail), round(16 * width * detail))
    y, x = np.meshgrid(np.linspace(_START, end, shape[0]), np.linspace(0, width, shape[1]), indexing="ij")
    streaks = flat_clouds(rng, shape, (3, 22), octaves=4)
    grit = flat_clouds(rng, shape, (400, 160))
    dust = ramp(flat_clouds(rng, shape, (7, 3), octaves=5) + 0.7 * streaks + 0.4 * grit, -0.2, 1.8)
    stains = ramp(flat_clouds(rng, shape, (14, 6), octaves=4), 0.8, 1.05)
    scratches = ramp(flat_clouds(rng, shape, (12, 150)), 0.8, 1.1)
    edges = ramp(np.abs(x - width / 2) + 0.4 * streaks, width / 2 - 1.6, width / 2)
    image = shade(colour, 0.13 * streaks + 0.12 * grit)
    image = blend(image, (0.24, 0.22, 0.18), rng.uniform(0.15, 0.45) * dust + 0.12 * scratches)
    image = blend(image, (0.025, 0.018, 0.01), rng.uniform(0.1, 0.6) * stains + 0.45 * edges)
    hooks = _lacing(x, y - rng.uniform(-30, 6))  # Often out of sight.
    tread = np.sin(14 * x) * np.sin(14 * y)
    relief = rng.uniform(0.003, 0.012) * tread + 0.004 * grit + 0.04 * hooks
    top = panel(width, length).moved((0, _START + length / 2, 0))
    drum = _across(rod(_DRUM_RADIUS, width, sides=32), width, end, -_DRUM_RADIUS - 0.01)
    finish = rng.uniform(0.45, 0.6)
    image = blend(image, (0.3, 0.3, 0.28), hooks)
    return [Part(top, image, finish, shine=0.3, relief=relief), Part(drum, colour, finish, shine=0.3)]


def cleats(rng: Generator, colour: Triple, width: float, end: float) -> list[Part]:
    """Ribs across the belt, with the subject between two of them."""
    pitch = rng.uniform(12, 14)
    rib = rod(0.32, width - 1.6).scaled((2.6, 1, 1))
    places = np.arange(-1.5 * pitch, end, pitch)
    return [Part(_across(rib, width - 1.6, y, 0.1), colour, roughness=0.45) for y in places]


def rollers(width: float, start: float) -> list[Part]:
    """The bed of steel rollers that the belt delivers to."""
    places = np.arange(start + _DRUM_RADIUS + 1.5, start + 55, 3.3)
    parts = [steel(_across(rod(1.25, width, sides=28), width, y, -1.25), roughness=0.27) for y in places]
    return [*parts, Part(block(width, _LENGTH, 1).moved((0, _START + _LENGTH / 2, -7)), (0.02, 0.02, 0.02))]


def side_frames(rng: Generator, width: float, detail: float) -> list[Part]:
    """A bolted steel channel on each side, with a guide rail on posts."""
    middle, rail_height, first_post = _START + _LENGTH / 2, rng.uniform(2.2, 3), rng.uniform(-22, -12)
    shape = (round(600 * detail), max(4, round(48 * detail)))
    brushing = 0.1 * flat_clouds(rng, shape, (5, 30)) + 0.16 * flat_clouds(rng, shape, (30, 2), octaves=4)
    bolt = lathe([0.42, 0.42, 0.34, 0], [0, 0.3, 0.38, 0.38], sides=6)
    parts = []
    for x in (-width / 2 - 1.4, width / 2 + 1.4):
        parts.append(steel(block(2.5, _LENGTH, 7.6).moved((x, middle, -7))))
        flange = panel(2.5, _LENGTH).moved((x, middle, 0.61))
        parts.append(Part(flange, shade((0.42, 0.43, 0.44), brushing), roughness=0.42, metal=True))
        parts.append(steel(rod(0.45, _LENGTH).turned("x", -90).moved((x, _START, rail_height)), 0.22))
        for y in np.arange(first_post, 45, 12):
            parts.append(steel(rod(0.3, rail_height).moved((x, y, 0))))
            parts.append(Part(block(1.2, 1.3, 1.2).moved((x, y, rail_height - 0.65)), (0.015,) * 3, 0.4))
            parts += [steel(bolt.moved((x, y + step, 0.6))) for step in (3, 9)]
    return parts


def factory_floor(rng: Generator) -> Part:
    grey = blend((0.1, 0.1, 0.1), (0.3, 0.28, 0.25), rng.random())
    concrete = shade(grey, 0.25 * flat_clouds(rng, (96, 96), (12, 12), 3))
    return Part(panel(700, 700).moved((0, 150, -60)), concrete, roughness=0.7)
