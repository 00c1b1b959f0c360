"""The shots of the sets that are controlled experiments."""

from dataclasses import replace
from itertools import product

import numpy as np

from . import staging  # noqa: F401 - importing it fills the registries
from .backgrounds import BACKGROUNDS
from .damage import FAULTS
from .entries import Entry, draw_belt_shot, draw_shot
from .factors import Background, Camera, Clutter, Individual, Light, Pose, Range, Shot, seed_for
from .subjects import SUBJECTS

_NO_CLUTTER = Clutter(seed=0, leaves=0, crumbs=0)
_LEAFY_LEMONS = 64  # Raised by 16 at a time until `pick leaves` found a query.
_STEPS = range(-4, 5)


def _between(seed: int, name: str, limits: Range) -> float:
    return round(np.random.default_rng(seed_for(seed, name)).uniform(*limits), 3)


def _ripe(kind: str, seed: int) -> Individual:
    """Plainly of its kind, with no sticker to tell it by."""
    ripeness, size = _between(seed, "ripeness", (0.5, 1)), _between(seed, "size", (0.9, 1.08))
    return Individual(kind, seed, ripeness, size, sticker=False)


def _in_scene(individual: Individual, scene: str, seed: int, frame: Range) -> Shot:
    """Seen from the front, since a scene has a back wall."""
    shot = draw_shot(individual.kind, scene, seed, reach=0.7, frame=frame, elevation=(39, 45))
    camera = replace(shot.camera, bearing=_between(seed, "bearing", (172, 188)), aperture=0.3)
    side = np.sign(shot.light.bearing - 180)
    light = replace(shot.light, bearing=round(180 + side * _between(seed, "lamp", (25, 70)), 3))
    return replace(shot, individual=individual, camera=camera, light=light, clutter=_NO_CLUTTER)


def _side_on(shot: Shot, seed: int, roll: Range, swing: Range) -> Shot:
    """Lay the fruit down with its +x side towards the camera, then swing it by some degrees."""
    turn = round((90 - shot.camera.bearing + _between(seed, "turn", swing)) % 360, 3)
    pose = replace(
        shot.pose, turn=turn, roll=_between(seed, "roll", roll), lean=_between(seed, "lean", (0.8, 1))
    )
    return replace(shot, pose=pose)


def backgrounds_entries() -> list[Entry]:
    entries = []
    for kind, number, scene in product(sorted(SUBJECTS.featured), range(1, 7), sorted(BACKGROUNDS.featured)):
        name = f"{kind}-{number}-{scene}"
        seed = seed_for("backgrounds", name)
        shot = _in_scene(_ripe(kind, seed_for("backgrounds", kind, number)), scene, seed, frame=(22.5, 25))
        shot = _side_on(shot, seed, roll=(0, 360), swing=(-50, 50))
        entries.append(Entry(name, "all", seed, shot, {"group": scene, "individual": number}))
    return entries


def _sweeps(shot: Shot, step: int) -> dict[str, tuple[float, Shot]]:
    """Each sweep's amount and shot, so many steps from the unchanged one."""
    pose, light, camera = shot.pose, shot.light, shot.camera
    shift, stops, degrees, zoom = 0.75 * step, round(0.4 * step, 1), 20 * step, round(1.1**step, 2)
    return {
        "position": (shift, replace(shot, pose=replace(pose, x=pose.x + shift))),
        "light": (
            stops,
            replace(shot, light=replace(light, brightness=round(light.brightness * 2**stops, 3))),
        ),
        "rotation": (degrees, replace(shot, pose=replace(pose, turn=pose.turn + degrees))),
        "zoom": (zoom, replace(shot, camera=replace(camera, frame=round(camera.frame / zoom, 3)))),
    }


def sweeps_entries() -> list[Entry]:
    seed = seed_for("sweeps")
    lemon = Individual("lemon", seed, ripeness=0.9, size=1, sticker=False, scarring=0.5)
    original = Shot(
        lemon,
        Pose(x=0, y=0, turn=100, roll=0, lean=0.6),
        Light(seed, bearing=230, elevation=55, softness=15, fill=0.45, warmth=0, brightness=1),
        Camera(seed, bearing=180, elevation=42, frame=21, aperture=0.3, grain=0.003),
        Background("belt", seed),
        _NO_CLUTTER,
    )
    changes: list[tuple[str, str, float, Shot]] = [("original", "original", 0, original)]
    for group in _sweeps(original, 0):
        for number, step in enumerate(_STEPS, 1):
            changes.append((f"{group}-{number}", group, *_sweeps(original, step)[group]))
    for scene in sorted(BACKGROUNDS.featured):
        changes.append(
            (f"background-{scene}", "background", 0, replace(original, background=Background(scene, seed)))
        )
    for kind in ("orange", "avocado"):
        other = replace(lemon, kind=kind, size=0.93)
        changes.append((f"fruit-{kind}", "fruit", 0, replace(original, individual=other)))
    return [
        Entry(name, "all", seed, shot, {"group": group, "amount": amount})
        for name, group, amount, shot in changes
    ]


def leaves_entries() -> list[Entry]:
    entries = []
    for number in range(1, _LEAFY_LEMONS + 1):
        name, leaves = f"leafy-lemon-{number:02}", 1 + number % 2
        seed = seed_for("leaves", name)
        shot = _side_on(draw_belt_shot("lemon", seed), seed, roll=(0, 30), swing=(-5, 65))
        ripeness = _between(seed, "ripeness", (0.2, 0.7))  # Fresh from the tree, so some are greenish.
        lemon = replace(shot.individual, ripeness=ripeness, sticker=False, stalk_leaves=leaves)
        pose = replace(shot.pose, x=0)  # Clear of the rails.
        camera = replace(shot.camera, frame=_between(seed, "frame", (17, 22)))  # Room for the leaves.
        shot = replace(
            shot, individual=lemon, pose=pose, camera=camera, clutter=replace(shot.clutter, leaves=0)
        )
        entries.append(Entry(name, "pool", seed, shot, {"stalk_leaves": leaves}))
    return entries


def faults_entries() -> list[Entry]:
    entries = []
    conditions = {"good": ["none"] * 12, "faulty": [fault for fault in FAULTS for _ in range(4)]}
    for label, kind in product(conditions, ("lemon", "orange")):
        for (number, fault), scene in product(enumerate(conditions[label], 1), ("table", "floor")):
            name = f"{label}-{kind}-{number:02}-{scene}"
            seed = seed_for("faults", name)
            # Faint scars, or a good fruit could pass for a faulty one.
            fruit = replace(_ripe(kind, seed_for("faults", label, kind, number)), fault=fault, scarring=0.2)
            shot = _side_on(
                _in_scene(fruit, scene, seed, frame=(19, 22)), seed, roll=(30, 52), swing=(-18, 18)
            )
            columns: dict[str, object] = {"group": scene, "fruit": kind, "fault": fault, "individual": number}
            entries.append(Entry(name, "train" if number % 2 else "test", seed, shot, columns, label))
    return entries
