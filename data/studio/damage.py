"""Faults, one function each. All are on the +x side of the fruit, so that a pose can show them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .arrays import Floats
from .colours import blend, gradient, shade
from .noise import ramp, solid_clouds
from .parts import Part


def _spot(rng: Generator, peel: Part, radius: float) -> Floats:
    """Each point's distance from the middle of a ragged spot, whose edge is at 1."""
    x, y, z = peel.mesh.points.T
    distance = np.hypot(y, (z - rng.uniform(-0.7, 0.7)) / rng.uniform(1, 1.2)) / radius
    return np.where(x > 0, distance + 0.2 * solid_clouds(rng, peel.mesh.points, 1.3, octaves=4), 9)


def bruise(rng: Generator, peel: Part) -> Part:
    """A soft, sunken, brown patch."""
    spot = _spot(rng, peel, rng.uniform(1.9, 2.4))
    browns = gradient(spot, {0.2: (0.045, 0.018, 0.008), 0.65: (0.14, 0.05, 0.012), 1.0: (0.36, 0.14, 0.015)})
    browns = shade(browns, 0.4 * solid_clouds(rng, peel.mesh.points, 0.6, octaves=3))
    wrinkles = 0.07 * solid_clouds(rng, peel.mesh.points * (1, 0.35, 1), 0.3)
    mesh = peel.mesh.swollen((wrinkles - 0.4) * ramp(spot, 1.05, 0.3))
    return replace(peel, mesh=mesh, colour=blend(peel.colour, browns, ramp(spot, 1.15, 0.8)))


def mould(rng: Generator, peel: Part) -> Part:
    """Grey-green spores inside a white fringe, on peel that has gone dull."""
    spot = _spot(rng, peel, rng.uniform(2.1, 2.6))
    powder = solid_clouds(rng, peel.mesh.points, 0.22, octaves=2)
    spores = {0.1: (0.06, 0.11, 0.08), 0.55: (0.14, 0.23, 0.18), 0.74: (0.66, 0.68, 0.62)}
    growth = shade(gradient(spot + 0.1 * powder, spores), 0.2 * powder)
    cover = ramp(spot + 0.08 * powder, 1.02, 0.88)
    colour = blend(blend(peel.colour, (0.4, 0.2, 0.02), 0.5 * ramp(spot, 1.25, 0.95)), growth, cover)
    return replace(peel, mesh=peel.mesh.swollen(cover * (0.06 + 0.06 * powder)), colour=colour, roughness=0.6)


def cut(rng: Generator, peel: Part) -> Part:
    """A gash through the white pith to the flesh, browning at its lips."""
    x, across, along = peel.mesh.turned("x", rng.uniform(-55, 55)).points.T
    ragged = solid_clouds(rng, peel.mesh.points, 0.6, octaves=3)
    gape = rng.uniform(0.8, 1.05) * (1 - (along / rng.uniform(2.6, 3.1)) ** 2)
    off_line = np.abs(across + rng.uniform(-0.08, 0.08) * along**2 + 0.12 * ragged)
    gash = np.where((x > 0) & (gape > 0), off_line / np.maximum(gape, 1e-3), 9)
    layers = {0.1: (0.05, 0.012, 0.004), 0.5: (0.4, 0.15, 0.015), 0.62: (0.8, 0.72, 0.5)}
    layers |= {0.88: (0.8, 0.7, 0.45), 1.0: (0.16, 0.06, 0.015)}
    colour = blend(peel.colour, shade(gradient(gash, layers), 0.25 * ragged), ramp(gash, 1.3, 1.05))
    return replace(peel, mesh=peel.mesh.swollen(-0.8 * gape * ramp(gash, 1, 0)), colour=colour)


FAULTS: dict[str, Callable[[Generator, Part], Part]] = {"bruise": bruise, "mould": mould, "cut": cut}
