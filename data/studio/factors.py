"""Everything that decides a picture. Each factor has its own seed, so one can change alone."""

import hashlib
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator

Range = tuple[float, float]


def seed_for(*names: object) -> int:
    """A seed that depends only on the names, and is the same on every machine."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, names)).encode()).digest()[:4])


def _draw(rng: Generator, low: float, high: float) -> float:
    return round(rng.uniform(low, high), 3)  # Rounded, so that the index holds the value that was used.


@dataclass(frozen=True)
class Individual:
    """One particular fruit or other thing. The seed gives its shape and its markings."""

    kind: str
    seed: int
    ripeness: float
    size: float
    sticker: bool
    scarring: float = 1  # How plainly a citrus fruit shows its harmless scars, from 0 to 1.
    fault: str = "none"
    stalk_leaves: int = 0

    @classmethod
    def draw(cls, kind: str, seed: int) -> Self:
        rng = np.random.default_rng(seed_for(seed, "traits"))
        return cls(kind, seed, round(rng.beta(1.5, 0.9), 3), _draw(rng, 0.85, 1.15), rng.random() < 0.2)


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    turn: float  # Degrees about the vertical.
    roll: float  # Degrees about the subject's own axis.
    lean: float  # From 0 to 1 across the range that the subject allows.

    @classmethod
    def draw(cls, seed: int, reach: float) -> Self:
        rng = np.random.default_rng(seed)
        x, y = _draw(rng, -reach, reach), _draw(rng, -reach, reach)
        return cls(x, y, _draw(rng, 0, 360), _draw(rng, 0, 360), _draw(rng, 0, 1))


@dataclass(frozen=True)
class Light:
    """A main lamp in a room. The seed furnishes the room, which shows in reflections."""

    seed: int
    bearing: float
    elevation: float
    softness: float  # The lamp's radius in degrees.
    fill: float  # The share of the light that comes from the room.
    warmth: float
    brightness: float

    @classmethod
    def draw(cls, seed: int) -> Self:
        rng = np.random.default_rng(seed_for(seed, "lamp"))
        return cls(
            seed,
            bearing=round(180 + rng.choice([-1, 1]) * rng.uniform(35, 115), 3),
            elevation=_draw(rng, 38, 68),
            softness=_draw(rng, 8, 19),
            fill=_draw(rng, 0.28, 0.55),
            warmth=_draw(rng, -0.16, 0.2),
            brightness=_draw(rng, 0.75, 1.25),
        )


@dataclass(frozen=True)
class Camera:
    """Where the camera stands. The seed gives the noise of its rays and its sensor."""

    seed: int
    bearing: float
    elevation: float
    frame: float  # The width of the view at the subject, in centimetres.
    aperture: float
    grain: float

    @classmethod
    def draw(cls, seed: int, frame: Range, elevation: Range) -> Self:
        rng = np.random.default_rng(seed_for(seed, "stand"))
        return cls(
            seed,
            bearing=_draw(rng, 130, 230),
            elevation=_draw(rng, *elevation),
            frame=_draw(rng, *frame),
            aperture=_draw(rng, 0.25, 0.6),
            grain=_draw(rng, 0.002, 0.007),
        )


@dataclass(frozen=True)
class Background:
    kind: str
    seed: int


@dataclass(frozen=True)
class Clutter:
    seed: int
    leaves: int
    crumbs: int

    @classmethod
    def draw(cls, seed: int) -> Self:
        rng = np.random.default_rng(seed_for(seed, "amount"))
        return cls(seed, int(rng.choice([0, 0, 0, 1, 1, 2, 3])), int(rng.choice([0, 3, 8, 20])))


@dataclass(frozen=True)
class Shot:
    individual: Individual
    pose: Pose
    light: Light
    camera: Camera
    background: Background
    clutter: Clutter


@dataclass(frozen=True)
class Quality:
    side: int  # Pixels.
    samples: int  # Rays a pixel.
    detail: float  # The fineness of meshes and textures; 1 suits 224 pixels.
