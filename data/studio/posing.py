"""Growing an individual and putting it down."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from . import fruits, goods  # noqa: F401 - importing them fills the registry
from .damage import FAULTS
from .factors import Individual, Pose, seed_for
from .parts import Part, Subject
from .peel import top_of
from .sprig import sprig
from .subjects import SUBJECTS

_SINK = 0.05  # Things give a little under their weight; touching at one point looks like hovering.


@lru_cache(maxsize=16)  # One individual often sits for several pictures, and for their masks.
def _grown(individual: Individual, detail: float) -> Subject:
    subject = SUBJECTS[individual.kind](np.random.default_rng(individual.seed), individual, detail)
    body, *rest = subject.parts
    rng = np.random.default_rng(seed_for(individual.seed, "extras"))
    if individual.fault != "none":
        body = FAULTS[individual.fault](rng, body)
    if individual.stalk_leaves:
        rest += sprig(rng, top_of(body.mesh), individual.stalk_leaves, detail)
    return replace(subject, parts=[body, *rest])


def put_down(individual: Individual, pose: Pose, detail: float) -> list[Part]:
    """The individual at rest on the plane z = 0."""
    subject = _grown(individual, detail)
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
