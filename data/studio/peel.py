"""Shapes and markings that several fruits share."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .arrays import Floats, Triple
from .colours import blend, shade
from .factors import Individual
from .meshes import Mesh, lathe, rod
from .noise import ramp, solid_cells, solid_clouds
from .parts import Part

_STICKER_INKS = [(0.02, 0.08, 0.45), (0.6, 0.02, 0.02), (0.02, 0.25, 0.06), (0.02, 0.02, 0.03)]


def meridian(detail: float) -> tuple[Floats, Floats]:
    """The radii and heights of a unit sphere from the bottom up, for a fruit to reshape."""
    angle = np.linspace(0, np.pi, max(28, round(240 * detail)))
    return np.sin(angle), -np.cos(angle)


def body(rng: Generator, radii: Floats, heights: Floats, lumpiness: float) -> Mesh:
    """Spin an outline and make it a little lopsided, as grown things are."""
    mesh = lathe(radii, heights, sides=round(1.6 * len(radii)))
    return mesh.swollen(lumpiness * solid_clouds(rng, mesh.points, 3.6, octaves=2))


def citrus(rng: Generator, mesh: Mesh, colour: Floats, coarseness: float, individual: Individual) -> Part:
    """Give a body the oil glands and the wax of citrus peel."""
    pores = ramp(solid_cells(rng, mesh.points, 0.19), 0.55, 0.1)
    ripples = solid_clouds(rng, mesh.points, 0.42, octaves=2)
    colour = shade(colour, 0.07 * solid_clouds(rng, mesh.points, 0.9, octaves=2))
    colour = blend(colour, colour * (0.86, 0.72, 0.6), pores * 0.8)
    mesh = mesh.swollen(coarseness * (0.022 * ripples - 0.018 * pores))
    colour = scarred(rng, mesh, colour, (0.25, 0.14, 0.045), individual.scarring)
    return with_sticker(rng, Part(mesh, colour, rng.uniform(0.27, 0.37), shine=0.55), individual.sticker)


def scarred(rng: Generator, mesh: Mesh, colour: Floats, cork: Triple, strength: float = 1) -> Floats:
    """Add the specks and the corky patches that wind and insects leave."""
    wear = rng.random()
    region = solid_clouds(rng, mesh.points, 2.2, octaves=3)
    fine = solid_clouds(rng, mesh.points, 0.13)
    patches = ramp(region + 0.3 * fine, 1.05 - 0.55 * wear, 1.35 - 0.45 * wear)
    specks = ramp(fine + 0.25 * region, 0.95 - 0.2 * wear, 1.1 - 0.15 * wear)
    return blend(colour, cork, strength * (0.7 * patches + 0.8 * specks))


def with_sticker(rng: Generator, peel: Part, wanted: bool) -> Part:
    """Stick an oval grower's label on the fruit's +x side."""
    ink, offset = _STICKER_INKS[rng.integers(len(_STICKER_INKS))], rng.uniform(-1, 0.5)
    if not wanted:
        return peel
    x, across, along = (peel.mesh.points - (0, 0, offset)).T
    oval = np.where(x > 0, np.hypot(across / 0.85, along / 1.15), 9)
    lettering = (np.abs(np.abs(across) - 0.2) < 0.11) & (oval < 0.62) & (np.sin(along * 24 + across) > -0.3)
    label = blend(ink, (0.8, 0.8, 0.76), (lettering | (oval > 0.86)).astype(float))
    return replace(peel, colour=blend(peel.colour, label, ramp(oval, 1.02, 0.97)))


def top_of(mesh: Mesh) -> Floats:
    """Where the stalk grew: a spun mesh ends at its upper pole."""
    return np.asarray(mesh.points[-1])


def calyx(rng: Generator, place: Floats, radius: float) -> list[Part]:
    """The five-pointed button where a citrus fruit was cut from its stalk."""
    disc = lathe([radius, 0.85 * radius, 0.4 * radius, 0], [-0.04, 0.07, 0.13, 0.13], sides=30)
    lobes = 1 + 0.2 * np.cos(5 * np.arctan2(disc.points[:, 1], disc.points[:, 0]))
    star = disc.scaled(np.stack([lobes, lobes, np.ones_like(lobes)], axis=1))
    green = blend((0.09, 0.15, 0.02), (0.2, 0.14, 0.04), rng.random())
    stub = rod(0.38 * radius, rng.uniform(0.18, 0.35))
    return [Part(star.moved(place), green), Part(stub.moved(place), (0.3, 0.24, 0.1))]


def stalk(rng: Generator, place: Floats, radius: float, length: float) -> Part:
    mesh = rod(radius, length, sides=10).turned("x", rng.uniform(-20, 20))
    return Part(mesh.moved(place - (0, 0, 0.1)), (0.12, 0.07, 0.025), roughness=0.8)
