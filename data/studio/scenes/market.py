"""A market stall: an awning, baskets of other produce and a price card."""

import numpy as np
from numpy.random import Generator

from ..backgrounds import featured_background
from ..colours import blend, shade
from ..factors import Individual, Pose
from ..meshes import lathe, panel, skin
from ..noise import flat_clouds, ramp
from ..parts import Part, placed
from ..posing import put_down
from ..props import lettering, texels

_STRIPE = 2.8


def _awning() -> list[Part]:
    """Only its scalloped front, hung low enough to be in view. A roof would put the fruit in shade."""
    up, x = np.meshgrid(np.linspace(0, 1, 8), np.linspace(-30, 30, 600), indexing="ij")
    wave = np.sin(np.pi * x / _STRIPE)
    hem = 11.6 - 1.3 * np.abs(wave) ** 0.6
    mesh = skin(np.stack([x, 4 + 3 * up**2 + 0.2 * np.sin(0.9 * x), hem + up * (19 - hem)], axis=-1))
    return [Part(mesh, blend((0.85, 0.84, 0.8), (0.6, 0.015, 0.02), ramp(wave, -0.1, 0.1).ravel()), 0.8, 0.1)]


def _basket(rng: Generator, radius: float) -> Part:
    heights = np.linspace(0, 4, 64)
    mesh = lathe(radius * (0.8 + 0.05 * heights) + 0.35 * ramp(heights, 3.3, 3.7), heights, sides=160)
    x, y, z = mesh.points.T
    row, within = np.divmod(z / 0.5, 1)
    weave = np.sin(14 * np.arctan2(y, x) + np.pi * row) + 1.2 * np.sin(np.pi * within)
    cane = shade((0.26, 0.14, 0.05), 0.5 * weave + rng.uniform(-0.1, 0.1))
    return Part(mesh.swollen(0.13 * weave), cane, roughness=0.5)


def _produce(
    rng: Generator, kind: str, size: float, place: tuple[float, float, float], turn: float
) -> list[Part]:
    individual = Individual(kind, int(rng.integers(4)), ripeness=0.9, size=size, sticker=False)
    return placed(put_down(individual, Pose(0, 0, turn, rng.uniform(0, 360), rng.random()), 0.2), place)


def _apples(rng: Generator) -> list[Part]:
    parts = [_basket(rng, 5.8)]
    ring = [(3.7 * np.cos(angle), 3.7 * np.sin(angle), 2.2) for angle in np.arange(6) * np.pi / 3]
    for place in [*ring, (0, 0, 3.6)]:
        parts += _produce(rng, "apple", 0.5, place, rng.uniform(0, 360))
    return parts


def _carrots(rng: Generator) -> list[Part]:
    parts = [_basket(rng, 5.8)]
    for number, x in enumerate(np.linspace(-3.9, 3.9, 7)):
        parts += _produce(rng, "carrot", 0.72, (x, 0.6, 2.6 + 1.1 * (number % 2)), 180 + rng.uniform(-12, 12))
    return parts


def _price_card(rng: Generator) -> list[Part]:
    x, y = texels(7, 5, detail=3)
    chalk = lettering(f"FRESH\n{rng.integers(1, 4)}.{rng.choice([20, 50, 99])}", x.shape, 0.34)
    frame = (np.abs(x) > 3.15) | (np.abs(y) > 2.15)
    slate = blend(blend((0.02, 0.022, 0.022), (0.85, 0.85, 0.82), chalk), (0.5, 0.33, 0.16), 1.0 * frame)
    return [Part(panel(7, 5).moved((0, 2.5, 0)), slate, roughness=0.9, shine=0.1)]


@featured_background
def market(rng: Generator, detail: float) -> list[Part]:
    x, y = texels(90, 90, detail)
    sacking = 0.22 * np.sin(11 * x) * np.sin(11 * y) + 0.2 * flat_clouds(rng, x.shape, (60, 60), octaves=3)
    cloth = blend((0.5, 0.48, 0.4), (0.02, 0.17, 0.07), ramp(np.sin(np.pi * x / _STRIPE), -0.1, 0.1))
    return [
        Part(panel(90, 90).moved((0, 15, 0)), shade(cloth, 0.6 * sacking), roughness=0.9, shine=0.1),
        *_awning(),
        *placed(_apples(rng), (-9, 8.5, 0)),
        *placed(_carrots(rng), (9.5, 8, 0), turn=rng.uniform(-30, -10)),
        *placed(_apples(rng), (1, 18, 0)),
        *placed(_price_card(rng), (rng.uniform(5, 5.6), -8.3, 0), turn=rng.uniform(-18, -6), tilt=52),
    ]
