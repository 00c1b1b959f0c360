"""Which shots make up each set."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .controlled import backgrounds_entries, faults_entries, leaves_entries, sweeps_entries
from .entries import Entry, draw_belt_shot, draw_shot
from .factors import Quality, seed_for

BELT_KINDS = ("avocado", "lemon", "orange")
TINY_KINDS = ("apple", "avocado", "banana", "bottle", "box", "carrot", "lemon", "mug", "orange", "pear")
# Spelled out, so that registering a new background leaves this set as it is.
TINY_BACKGROUNDS = ("cloth", "paper", "planks", "stone", "tiles")


@dataclass(frozen=True)
class Recipe:
    entries: Callable[[], list[Entry]]
    quality: Quality
    layout: Literal["files", "sheet"]  # A file and a mask for each picture, or all in one grid.
    crops: bool = False  # Whether to embed each picture cropped to its mask too.
    matched_parts: tuple[str, ...] = ()  # The parts whose match maps are stored, in this order.


def belt_entries() -> list[Entry]:
    entries = []
    for kind in BELT_KINDS:
        for number in range(1, 49):
            name = f"{kind}-{number:02}"
            seed = seed_for("belt", name)
            entries.append(Entry(name, "pool", seed, draw_belt_shot(kind, seed)))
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
    "belt": Recipe(
        belt_entries, Quality(side=224, samples=64, detail=1), "files", matched_parts=("query", "picked")
    ),
    "tiny": Recipe(tiny_entries, Quality(side=32, samples=100, detail=0.15), "sheet"),
    "backgrounds": Recipe(
        backgrounds_entries,
        Quality(side=224, samples=48, detail=0.7),
        "files",
        crops=True,
        matched_parts=("all",),
    ),
    "sweeps": Recipe(sweeps_entries, Quality(side=224, samples=64, detail=1), "files"),
    "leaves": Recipe(leaves_entries, Quality(side=224, samples=64, detail=1), "files"),
    "faults": Recipe(faults_entries, Quality(side=224, samples=48, detail=0.8), "files", crops=True),
}
