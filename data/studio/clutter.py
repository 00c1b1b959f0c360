"""Litter that lies around the subject."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .colours import blend, shade
from .factors import Clutter
from .meshes import compass, lathe, skin
from .noise import ramp, solid_clouds
from .parts import Part


def leaf(rng: Generator, detail: float, withering: float = 1) -> Part:
    """A citrus leaf lying along +y with its stalk at the origin."""
    rows = max(12, round(90 * detail))
    along, across = np.meshgrid(np.linspace(0, 1, rows), np.linspace(-1, 1, rows // 2 | 1), indexing="ij")
    length = rng.uniform(4.5, 7)
    blade = np.clip((along - 0.1) / 0.9, 0, 1)
    x = across * (0.2 * length * np.sin(np.pi * blade**0.85) + 0.05 * (1.1 - along))
    curl = rng.uniform(0.15, 0.5) * np.abs(x) + rng.uniform(0.2, 0.9) * (2 * along - 1) ** 2
    z = 0.12 + curl + 0.09 * np.abs(x) * np.sin(rng.uniform(9, 16) * along + across)
    mesh = skin(np.stack([x + rng.uniform(-0.7, 0.7) * along**2, length * along, z], axis=-1))
    ribs = ramp(np.abs(x), 0.08, 0.02) + 0.35 * ramp(np.sin(48 * along - 7 * np.abs(x)), 0.8, 1)
    green = blend((0.025, 0.085, 0.012), (0.2, 0.15, 0.025), withering * rng.random() ** 3)
    colour = shade(green, 0.35 * solid_clouds(rng, mesh.points, 1.2, octaves=3))
    return Part(mesh, blend(colour, (0.2, 0.28, 0.06), 0.7 * ribs.ravel()), roughness=0.4)


def crumb(rng: Generator) -> Part:
    """A bit of earth, bark or dry peel."""
    angle = np.linspace(0, np.pi, 5)
    mesh = lathe(np.sin(angle), -np.cos(angle), sides=6)
    mesh = mesh.swollen(rng.uniform(-0.35, 0.35, len(mesh.points))).moved((0, 0, 0.7))
    size = rng.uniform(0.05, 0.17) * np.array([1, rng.uniform(1, 2.5), 0.7])
    return Part(mesh.scaled(size), blend((0.04, 0.022, 0.01), (0.33, 0.22, 0.09), rng.random()), 0.9, 0.1)


def scatter(clutter: Clutter, detail: float) -> list[Part]:
    """Leaves lie to the left and right of the subject, clear of a belt's cleats. Crumbs lie anywhere."""
    rng = np.random.default_rng(clutter.seed)
    parts = []
    for _ in range(clutter.leaves):
        part = leaf(rng, detail)
        mesh = part.mesh.moved((0, -part.mesh.points[:, 1].mean(), 0))
        mesh = mesh.turned("z", rng.choice([0, 180]) + rng.uniform(-40, 40))
        place = (rng.choice([-1, 1]) * rng.uniform(3.8, 5.2), rng.uniform(-2.5, 2), 0)
        parts.append(replace(part, mesh=mesh.moved(place)))
    for _ in range(clutter.crumbs):
        part = crumb(rng)
        mesh = part.mesh.turned("z", rng.uniform(0, 360))
        parts.append(replace(part, mesh=mesh.moved(rng.uniform(2, 7) * compass(rng.uniform(0, 360), 0))))
    return parts
