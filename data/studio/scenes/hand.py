"""An open left hand, held out over a lawn. It is modelled palm up, with its fingers along +y."""

from functools import cache, reduce
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from ..arrays import Floats
from ..backgrounds import featured_background
from ..blobs import limb, melted, surface
from ..colours import blend, shade
from ..meshes import Mesh, compass, lathe, panel
from ..noise import flat_clouds, ramp, solid_clouds
from ..parts import Part, placed

# From the index finger to the little one: the knuckle's x and y, the bearing, the length and the radius.
_FINGERS = [
    (-3.1, 4.4, -13, 8, 1.03),
    (-0.95, 4.9, -2, 8.7, 1.05),
    (1.15, 4.6, 9, 8.1, 1),
    (3.1, 3.7, 24, 6.6, 0.9),
]
_THUMB = np.array(
    [(-1.6, -4.2, -1.5, 1.9), (-4.9, -1.9, -1, 1.4), (-7.2, 0.2, -0.4, 1.15), (-8.9, 1.6, 0, 0.98)]
)


def _finger(x: float, y: float, bearing: float, length: float, radius: float) -> Floats:
    """Its four joints as balls. Each bone curls a little more than the last."""
    bones = [share * length * compass(bearing, curl) for share, curl in ((0.44, 4), (0.31, 16), (0.25, 28))]
    joints = np.cumsum([(x, y, -1.1), *bones], axis=0)
    return np.column_stack([joints, radius * np.array([1.08, 1, 0.9, 0.78])])


def _digits() -> list[Floats]:
    return [*(_finger(*finger) for finger in _FINGERS), _THUMB]


def _flesh(points: Floats) -> Floats:
    bones = [limb(points, (0.5 * x, -4.5, -1.75, 1.45), (x, y - 0.3, -1.4, 1.2)) for x, y, *_ in _FINGERS]
    heel = limb(points, (2.2, -4, -1.4, 1.6), (3.3, 1, -1.3, 1.2))
    arm = [limb(points, (x, -5.5, -1.9, 1.7), (1.5 * x, -17, -2.8, 2.2)) for x in (-1, 1)]
    palm = reduce(lambda first, second: melted(first, second, 0.9), [*bones, heel, *arm])
    *fingers, thumb = (
        np.min([limb(points, *bone) for bone in pairwise(joints)], axis=0) for joints in _digits()
    )
    return melted(melted(palm, thumb, 1.4), np.min(fingers, axis=0), 0.6)


def _creases(points: Floats) -> Floats:
    """1 in the folds at the joints, across the palm and across the wrist."""
    x, y, _ = points.T
    lines = [y - 2.6 + 0.05 * (x - 1) ** 2, y - 0.9 + 0.35 * x, np.hypot(x + 4.2, y + 2.6) - 4]
    folds = [ramp(np.abs(line), 0.2, 0) * ramp(np.abs(x), 4.4, 3.4) for line in [*lines, y + 6.1, y + 6.8]]
    for joints in _digits():
        for start, end in pairwise(joints[:, :3]):
            axis = (end - start) / np.linalg.norm(end - start)
            offset = points - (start + 1.2 * axis if np.array_equal(start, joints[0, :3]) else start)
            folds.append(
                ramp(np.abs(offset @ axis), 0.22, 0) * ramp(np.linalg.norm(offset, axis=1), 1.5, 1.2)
            )
    return np.asarray(np.max(folds, axis=0))


@cache
def _shape(detail: float) -> tuple[Mesh, Floats]:
    mesh = surface(_flesh, (-11, -15, -6), (8, 15.5, 3), step=min(0.5, 0.14 / detail))
    creases = _creases(mesh.points)
    return mesh.moved(np.outer(creases, (0, 0, -0.05))), creases


def _sleeve() -> Part:
    cuff = lathe([2.6, 3.3, 3.45, 3.5, 4, 4.6], [0, 0, 0.4, 3.5, 4.5, 40], sides=120)
    ribs = np.tile([1, 1, 0.96, 0.96], len(cuff.points) // 4)
    cuff = cuff.scaled(np.column_stack([1.08 * ribs, 0.78 * ribs, np.ones_like(ribs)]))
    return Part(cuff.turned("x", 94).moved((0, -10, -2.2)), (0.04, 0.08, 0.2), roughness=0.9, shine=0.1)


@featured_background
def hand(rng: Generator, detail: float) -> list[Part]:
    mesh, creases = _shape(detail)
    flush = 0.25 * solid_clouds(rng, mesh.points, 1.4, octaves=3) + 0.55 * ramp(mesh.points[:, 1], -7, 13)
    skin = blend(blend((0.56, 0.33, 0.22), (0.56, 0.24, 0.18), flush), (0.3, 0.11, 0.07), 0.55 * creases)
    arm = [Part(mesh, skin, roughness=0.52, shine=0.25), _sleeve()]
    blades = flat_clouds(rng, (512, 512), (24, 24), octaves=5)
    lawn = Part(panel(320, 320).moved((0, 90, -45)), shade((0.07, 0.12, 0.035), 0.7 * blades), 0.9, 0.05)
    return [*placed(arm, (-0.4, 1.7, 0), turn=rng.uniform(62, 72)), lawn]
