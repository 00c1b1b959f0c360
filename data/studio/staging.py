"""From a shot's factors to the parts of its scene."""

from dataclasses import replace

import numpy as np

from . import fruits, goods  # noqa: F401 - importing them fills the registry
from .backgrounds import BACKGROUNDS
from .clutter import scatter
from .factors import Shot
from .parts import Part
from .subjects import SUBJECTS

_SINK = 0.05  # Things give a little under their weight; touching at one point looks like hovering.


def posed_subject(shot: Shot, detail: float) -> list[Part]:
    """Grow the individual and put it down on the ground."""
    individual, pose = shot.individual, shot.pose
    subject = SUBJECTS[individual.kind](np.random.default_rng(individual.seed), individual, detail)
    roll = pose.roll if subject.rolls else 0
    lean = float(np.interp(pose.lean, (0, 1), subject.lean))
    meshes = [
        part.mesh.scaled(individual.size).turned("z", roll).turned("x", lean).turned("z", pose.turn)
        for part in subject.parts
    ]
    points = np.concatenate([mesh.points for mesh in meshes])
    x, y, _ = (points.min(axis=0) + points.max(axis=0)) / 2
    offset = (pose.x - x, pose.y - y, -meshes[0].points[:, 2].min() - _SINK)
    return [replace(part, mesh=mesh.moved(offset)) for part, mesh in zip(subject.parts, meshes, strict=True)]


def surroundings(shot: Shot, detail: float) -> list[Part]:
    rng = np.random.default_rng(shot.background.seed)
    return BACKGROUNDS[shot.background.kind](rng, detail) + scatter(shot.clutter, detail)
