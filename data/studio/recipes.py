"""Which shots make up each set."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .factors import Background, Camera, Clutter, Individual, Light, Pose, Quality, Range, Shot, seed_for

BELT_KINDS = ("avocado", "lemon", "orange")
TINY_KINDS = ("apple", "avocado", "banana", "bottle", "box", "carrot", "lemon", "mug", "orange", "pear")
# Spelled out, so that registering a new background leaves this set as it is.
TINY_BACKGROUNDS = ("cloth", "paper", "planks", "stone", "tiles")


@dataclass(frozen=True)
class Entry:
    """One picture of a set."""

    name: str
    part: str
    seed: int
    shot: Shot


@dataclass(frozen=True)
class Recipe:
    entries: Callable[[], list[Entry]]
    quality: Quality
    layout: Literal["files", "sheet"]  # A file and a mask for each picture, or all in one grid.


def draw_shot(kind: str, background: str, seed: int, reach: float, frame: Range, elevation: Range) -> Shot:
    """Draw every factor, each from a seed of its own."""
    return Shot(
        Individual.draw(kind, seed_for(seed, "individual")),
        Pose.draw(seed_for(seed, "pose"), reach),
        Light.draw(seed_for(seed, "light")),
        Camera.draw(seed_for(seed, "camera"), frame, elevation),
        Background(background, seed_for(seed, "background")),
        Clutter.draw(seed_for(seed, "clutter")),
    )


def belt_entries() -> list[Entry]:
    entries = []
    for kind in BELT_KINDS:
        for number in range(1, 49):
            name = f"{kind}-{number:02}"
            seed = seed_for("belt", name)
            shot = draw_shot(kind, "belt", seed, reach=1.7, frame=(14.5, 20), elevation=(30, 55))
            entries.append(Entry(name, "pool", seed, shot))
    return entries


def tiny_entries() -> list[Entry]:
    entries = []
    for part, numbers in {"train": range(1, 301), "test": range(301, 361)}.items():
        members = [(kind, number) for kind in TINY_KINDS for number in numbers]
        for place in np.random.default_rng(seed_for("tiny", part)).permutation(len(members)):
            kind, number = members[place]
            name = f"{kind}-{number:03}"
            seed = seed_for("tiny", name)
            background = TINY_BACKGROUNDS[seed % len(TINY_BACKGROUNDS)]
            shot = draw_shot(kind, background, seed, reach=2.3, frame=(13, 17), elevation=(31, 52))
            entries.append(Entry(name, part, seed, shot))
    return entries


RECIPES = {
    "belt": Recipe(belt_entries, Quality(side=224, samples=64, detail=1), "files"),
    "tiny": Recipe(tiny_entries, Quality(side=32, samples=100, detail=0.15), "sheet"),
}
