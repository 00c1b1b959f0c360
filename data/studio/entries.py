"""One picture of a set, and how its shot is drawn."""

from dataclasses import dataclass, field

from .factors import Background, Camera, Clutter, Individual, Light, Pose, Range, Shot, seed_for


@dataclass(frozen=True)
class Entry:
    """One picture of a set."""

    name: str
    part: str
    seed: int
    shot: Shot
    columns: dict[str, object] = field(default_factory=dict)  # What its set adds to the index.
    label: str | None = None  # Where that is not the kind of subject.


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


def draw_belt_shot(kind: str, seed: int) -> Shot:
    return draw_shot(kind, "belt", seed, reach=1.7, frame=(14.5, 20), elevation=(30, 55))
