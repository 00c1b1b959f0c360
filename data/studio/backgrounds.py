"""What a subject rests on, one function each. The resting place is the origin."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from . import conveyor
from .arrays import Floats
from .colours import any_colour, blend, shade
from .meshes import compass, panel
from .noise import flat_clouds, ramp
from .parts import Part
from .registry import Registry

Builder = Callable[[Generator, float], list[Part]]  # The float is the detail.

BACKGROUNDS = Registry[Builder]()
background, featured_background = BACKGROUNDS.add, BACKGROUNDS.feature

_SPAN = 110.0  # Wide enough to fill the view of the lowest camera.
_BELT_COLOURS = [(0.03, 0.031, 0.034), (0.014, 0.085, 0.058), (0.025, 0.085, 0.21)]


def _ground_plan(detail: float) -> tuple[Floats, Floats]:
    """The x and y of every texel of the ground."""
    steps = np.linspace(-_SPAN / 2, _SPAN / 2, round(1100 * detail))
    x, y = np.meshgrid(steps, steps)
    return x, y


def _ground(rng: Generator, image: Floats, roughness: float) -> list[Part]:
    return [Part(panel(_SPAN, _SPAN).turned("z", rng.uniform(0, 360)), image, roughness, shine=0.25)]


@background
def belt(rng: Generator, detail: float) -> list[Part]:
    colour = np.array(_BELT_COLOURS[rng.integers(len(_BELT_COLOURS))]) * rng.uniform(0.8, 1.25)
    width, end = rng.uniform(14, 16), rng.uniform(8, 14)
    return [
        *conveyor.rubber(rng, colour, width, end, detail),
        *conveyor.cleats(rng, colour, width, end),
        *conveyor.rollers(width, end),
        *conveyor.side_frames(rng, width, detail),
        conveyor.factory_floor(rng),
    ]


@background
def planks(rng: Generator, detail: float) -> list[Part]:
    x, _ = _ground_plan(detail)
    plank, across = np.divmod(x / rng.uniform(7, 14) + 10 + rng.random(), 1)
    tones = rng.uniform(-0.5, 0.4, 20)[plank.astype(int)]
    wood = blend((0.1, 0.05, 0.025), (0.5, 0.37, 0.23), rng.random())
    grain = 0.25 * flat_clouds(rng, x.shape, (4, 50), octaves=2)
    return _ground(rng, shade(wood, tones + grain - 0.8 * ramp(across, 0.08, 0)), roughness=0.5)


@background
def tiles(rng: Generator, detail: float) -> list[Part]:
    x, y = _ground_plan(detail)
    side = rng.uniform(7, 13)
    x, y = x + rng.uniform(0, 2 * side), y + rng.uniform(0, 2 * side)
    joints = ramp(np.minimum(x / side % 1, y / side % 1), 0.1, 0.04)
    glaze = shade(any_colour(rng, (0, 0.3), (0.45, 0.8)), 0.1 * flat_clouds(rng, x.shape, (14, 14), 2))
    chequer = (np.floor(x / side) + np.floor(y / side)) % 2
    glaze = blend(glaze, any_colour(rng, (0, 0.6), (0.2, 0.6)), chequer * (rng.random() < 0.6))
    return _ground(rng, blend(glaze, (0.18, 0.17, 0.16), 0.8 * joints), roughness=0.35)


@background
def cloth(rng: Generator, detail: float) -> list[Part]:
    x, y = _ground_plan(detail)
    pitch, checked = rng.uniform(0.6, 1.5), rng.random() < 0.6
    bands = ramp(np.sin(pitch * x), -0.3, 0.3) + checked * ramp(np.sin(pitch * y), -0.3, 0.3)
    weave = blend(
        (0.5, 0.49, 0.46), any_colour(rng, (0.2, 0.65), (0.3, 0.65)), bands * rng.uniform(0.35, 0.6)
    )
    return _ground(rng, shade(weave, 0.15 * flat_clouds(rng, x.shape, (8, 14))), roughness=0.9)


@background
def stone(rng: Generator, detail: float) -> list[Part]:
    x, _ = _ground_plan(detail)
    mottle = 0.55 * flat_clouds(rng, x.shape, (16, 16), octaves=4)
    return _ground(rng, shade(any_colour(rng, (0, 0.15), (0.3, 0.7)), mottle), roughness=0.6)


@background
def paper(rng: Generator, detail: float) -> list[Part]:
    """Sheets of coloured paper, one over another."""
    x, y = _ground_plan(detail)
    image = any_colour(rng, (0, 0.6), (0.25, 0.85))
    for _ in range(3):
        east, north, _up = compass(rng.uniform(0, 360), 0)
        covered = ramp(east * x + north * y - rng.uniform(2, 12), 0, 0.6)
        image = blend(image, any_colour(rng, (0, 0.7), (0.25, 0.85)), covered)
    return _ground(rng, shade(image, 0.1 * flat_clouds(rng, x.shape, (6, 6), octaves=2)), roughness=0.8)
