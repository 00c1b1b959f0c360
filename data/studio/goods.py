"""Household things, one function each. All are made about as big as a fruit, to suit the same camera."""

import numpy as np
from numpy.random import Generator

from .colours import any_colour, blend
from .factors import Individual
from .meshes import arc, block, lathe, rod
from .parts import Part, Subject
from .subjects import subject


@subject
def mug(rng: Generator, individual: Individual, detail: float) -> Subject:
    radius, height = rng.uniform(2.9, 3.5), rng.uniform(6.3, 7.8)
    foot = radius * rng.uniform(0.82, 1)
    radii = [0, foot - 0.3, foot, radius, radius - 0.15, radius - 0.35, foot - 0.35, 0]
    cup = lathe(radii, [0, 0, 0.4, height - 0.2, height, height - 0.2, 0.6, 0.5], sides=32)
    handle = arc(2.0, 230, np.full(16, 0.45)).turned("x", 90).moved((radius + 0.3, 0, height / 2))
    glaze = any_colour(rng, (0, 0.85), (0.5, 0.92))
    parts = [Part(cup, glaze, roughness=0.2), Part(handle, glaze, roughness=0.2)]
    if rng.random() < 0.6:
        coffee = rod(radius - 0.4, 0.2).moved((0, 0, height - 1.3))
        parts.append(Part(coffee, (0.04, 0.016, 0.006), roughness=0.2))
    return Subject(parts)


@subject
def bottle(rng: Generator, individual: Individual, detail: float) -> Subject:
    radius, shoulder = rng.uniform(1.6, 2.1), rng.uniform(5.6, 7)
    radii = [0, radius - 0.2, radius, radius, 0.8 * radius, 0.75, 0.62, 0.62]
    glass = lathe(radii, [0, 0, 0.3, shoulder, shoulder + 0.9, shoulder + 2, shoulder + 2.6, 11])
    tints = [(0.01, 0.1, 0.02), (0.09, 0.03, 0.006), (0.03, 0.16, 0.45), (0.45, 0.58, 0.62)]
    label = lathe([radius + 0.04] * 2, [rng.uniform(1, 2), shoulder - rng.uniform(0.5, 1.5)])
    parts = [
        Part(glass, tints[rng.integers(len(tints))], roughness=0.15, shine=0.7),
        Part(label, any_colour(rng, (0, 0.6), (0.7, 0.92))),
        Part(rod(0.75, 0.9).moved((0, 0, 10.5)), any_colour(rng, (0.2, 0.9), (0.4, 0.9))),
    ]
    return Subject(parts, lean=(0, 0) if rng.random() < 0.7 else (90, 90))


@subject
def box(rng: Generator, individual: Individual, detail: float) -> Subject:
    width, depth, height = rng.uniform(6.5, 8.5), rng.uniform(5, 7), rng.uniform(4, 6.5)
    card = blend((0.3, 0.17, 0.07), (0.52, 0.36, 0.19), rng.random())
    if rng.random() < 0.25:
        card = any_colour(rng, (0, 0.7), (0.6, 0.9))
    tape = blend((0.2, 0.1, 0.03), (0.7, 0.62, 0.45), rng.random())
    label = block(2.4, depth + 0.04, 1.6).moved((rng.uniform(-1.5, 1.5), 0, height / 3))
    parts = [
        Part(block(width, depth, height), card, roughness=0.8, shine=0.2),
        Part(block(width + 0.04, 1.4, height + 0.02), tape, roughness=0.3),
        Part(label, (0.8, 0.8, 0.78)),
    ]
    return Subject(parts)
