"""Fruit and vegetables, one function each."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .colours import blend, gradient, shade
from .factors import Individual
from .meshes import arc, lathe, rod
from .noise import ramp, solid_cells, solid_clouds
from .parts import Part, Subject
from .peel import body, calyx, citrus, meridian, scarred, stalk, top_of, with_sticker
from .subjects import featured_subject, subject


@featured_subject
def orange(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    hollows = np.sign(heights) * 0.22 * np.exp(-((radii / 0.22) ** 2))
    mesh = body(rng, 3.75 * radii, rng.uniform(3.4, 3.95) * heights - hollows, lumpiness=0.13)
    x, y, z = mesh.points.T
    furrows = np.cos(9 * np.arctan2(y, x) + 3 * solid_clouds(rng, mesh.points, 1.0))
    mesh = mesh.swollen(0.03 * furrows * ramp(z, 2.9, 3.5) * ramp(np.hypot(x, y), 0.1, 0.6))
    # The stalk end is the last to lose its green.
    ripeness = individual.ripeness + 0.22 * solid_clouds(rng, mesh.points, 3.0, octaves=4) - 0.025 * z
    stops = {-0.1: (0.13, 0.2, 0.012), 0.15: (0.5, 0.36, 0.012), 0.35: (0.82, 0.35, 0.008)}
    colour = gradient(ripeness, stops | {1.0: (0.86, 0.21, 0.004)})
    peel = citrus(rng, mesh, colour, rng.uniform(0.7, 1.2), individual)
    return Subject([peel, *calyx(rng, top_of(peel.mesh), 0.42)], lean=(5, 85))


@featured_subject
def lemon(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    nipple = rng.uniform(0.5, 0.9) * np.exp(-((radii / rng.uniform(0.2, 0.28)) ** 2.6)) * (heights < 0)
    neck = rng.uniform(0.1, 0.45) * np.exp(-((radii / 0.3) ** 2)) * (heights > 0)
    girth = rng.uniform(2.9, 3.3) * radii * (1 - rng.uniform(0.02, 0.13) * heights**2)
    mesh = body(rng, girth, rng.uniform(3.6, 4.3) * heights - nipple + neck, lumpiness=0.16)
    ends = np.abs(mesh.points[:, 2]) / 4
    ripeness = individual.ripeness + 0.16 * solid_clouds(rng, mesh.points, 3.0, octaves=4) - 0.14 * ends**3
    stops = {-0.05: (0.11, 0.22, 0.012), 0.2: (0.38, 0.45, 0.02), 0.45: (0.7, 0.55, 0.025)}
    colour = gradient(ripeness, stops | {1.0: (0.8, 0.5, 0.015)})
    peel = citrus(rng, mesh, colour, rng.uniform(0.8, 1.4), individual)
    return Subject([peel, *calyx(rng, top_of(peel.mesh), 0.33)], lean=(80, 98))


@featured_subject
def avocado(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    taper = 1 - rng.uniform(0.2, 0.42) * ramp(heights, -0.4, 0.75)
    girth = rng.uniform(3.2, 3.6) * radii**0.88 * taper
    mesh = body(rng, girth, rng.uniform(4.4, 5.2) * heights, lumpiness=0.18)
    pebbles = ramp(solid_cells(rng, mesh.points, 0.3), 0.8, 0.05)
    ripeness = individual.ripeness + 0.2 * solid_clouds(rng, mesh.points, 2.4, octaves=4)
    stops = {0.0: (0.12, 0.23, 0.018), 0.45: (0.055, 0.115, 0.012), 0.75: (0.032, 0.042, 0.011)}
    colour = gradient(ripeness + 0.2 * (pebbles - 0.4), stops | {1.05: (0.022, 0.013, 0.013)})
    colour = blend(colour, (0.2, 0.22, 0.05), 0.45 * ramp(solid_cells(rng, mesh.points, 0.22), 0.28, 0.1))
    relief = 0.045 * pebbles + 0.03 * solid_clouds(rng, mesh.points, 0.55, octaves=2)
    mesh = mesh.swollen(rng.uniform(0.55, 1.2) * relief)
    peel = Part(mesh, scarred(rng, mesh, colour, (0.11, 0.07, 0.03)), rng.uniform(0.32, 0.46))
    button = Part(rod(0.36, 0.34).moved(top_of(mesh) - (0, 0, 0.12)), (0.22, 0.16, 0.06), roughness=0.8)
    return Subject([with_sticker(rng, peel, individual.sticker), button], lean=(84, 100))


@subject
def apple(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    hollows = np.sign(heights) * 1.2 * np.exp(-((radii / 0.36) ** 2))
    mesh = body(rng, 3.9 * radii * (1 + 0.12 * heights), 3.8 * heights - hollows, lumpiness=0.18)
    streaks = solid_clouds(rng, mesh.points * (1, 1, 0.2), 0.9, octaves=2)
    stops = {0.15: (0.28, 0.46, 0.04), 0.32: (0.58, 0.4, 0.06), 0.48: (0.55, 0.05, 0.025)}
    colour = gradient(individual.ripeness + 0.2 * streaks, stops | {1.0: (0.3, 0.008, 0.012)})
    peel = with_sticker(rng, Part(mesh, colour, roughness=0.28, shine=0.5), individual.sticker)
    return Subject([peel, stalk(rng, top_of(mesh), 0.17, 2.5)], lean=(0, 30))


@subject
def pear(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    taper = 1 - rng.uniform(0.5, 0.6) * ramp(heights, -0.35, 0.5)
    mesh = body(rng, 3.7 * radii**0.75 * taper, rng.uniform(4.4, 5.0) * heights, lumpiness=0.2)
    ripeness = individual.ripeness + 0.25 * solid_clouds(rng, mesh.points, 3.0, octaves=2)
    colour = gradient(ripeness, {0.1: (0.2, 0.35, 0.04), 0.7: (0.45, 0.46, 0.06), 1.1: (0.48, 0.27, 0.05)})
    peel = Part(mesh, scarred(rng, mesh, colour, (0.25, 0.14, 0.04)), roughness=0.48)
    lean = (0, 10) if rng.random() < 0.7 else (70, 80)
    return Subject([peel, stalk(rng, top_of(mesh), 0.17, 1.8)], lean)


@subject
def banana(rng: Generator, individual: Individual, detail: float) -> Subject:
    along = np.linspace(0, 1, max(30, round(120 * detail)))
    thickness = np.interp(
        along, [0, 0.02, 0.1, 0.25, 0.7, 0.82, 0.9, 0.99, 1], [0, 3, 10, 14, 14, 10, 4, 4, 0]
    )
    bend = rng.uniform(5.5, 8.5)
    mesh = arc(bend, np.degrees(14.5 / bend), 0.105 * thickness + 0.01, sides=10)
    ripeness = individual.ripeness + 0.1 * solid_clouds(rng, mesh.points, 3.0)
    colour = gradient(ripeness, {0.0: (0.25, 0.4, 0.03), 0.4: (0.78, 0.6, 0.05), 1.0: (0.78, 0.5, 0.05)})
    spots = ramp(solid_clouds(rng, mesh.points, 0.5) + ripeness, 1.15, 1.6)
    tips = np.repeat(ramp(np.abs(along - 0.5), 0.43, 0.48), 10)
    peel = Part(mesh, blend(colour, (0.06, 0.03, 0.012), spots + tips), roughness=0.5)
    return Subject([peel], lean=(0, 8), rolls=False)


@subject
def carrot(rng: Generator, individual: Individual, detail: float) -> Subject:
    radii, heights = meridian(detail)
    mesh = lathe(rng.uniform(1.3, 1.75) * radii**0.35 * (0.68 + 0.45 * heights), 5.5 * heights)
    rings = solid_clouds(rng, mesh.points * (0.2, 0.2, 1), 0.4)
    mesh = replace(mesh, points=mesh.points + np.outer(mesh.points[:, 2] ** 2, (rng.uniform(0, 0.02), 0, 0)))
    colour = shade(blend((0.8, 0.27, 0.03), (0.78, 0.15, 0.012), individual.ripeness), 0.2 * rings)
    length = rng.uniform(1.5, 3.8)
    shoots = [rod(0.2, length, 8).turned("x", rng.uniform(5, 28)).turned("z", 60 * n) for n in range(6)]
    tops = [Part(shoot.moved(top_of(mesh) - (0, 0, 0.2)), (0.08, 0.24, 0.025)) for shoot in shoots]
    return Subject([Part(mesh, colour), *tops], lean=(84, 88))
