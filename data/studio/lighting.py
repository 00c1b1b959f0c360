"""Light, as a panorama of the room around the subject."""

import numpy as np

from .arrays import Floats
from .colours import shade
from .factors import Light
from .meshes import compass
from .noise import flat_clouds, ramp

_SHAPE = (48, 96)


def panorama(light: Light) -> Floats:
    """Radiance from each direction. Rows run from overhead down, and columns follow the bearing."""
    rng = np.random.default_rng(light.seed)
    down, around = np.meshgrid(
        np.linspace(0, np.pi, _SHAPE[0]), np.linspace(0, 2 * np.pi, _SHAPE[1], endpoint=False), indexing="ij"
    )
    directions = np.dstack([np.sin(down) * np.sin(around), np.sin(down) * np.cos(around), np.cos(down)])

    def lamp(bearing: float, elevation: float, radius: float) -> Floats:
        angle = np.degrees(np.arccos(np.clip(directions @ compass(bearing, elevation), -1, 1)))
        return ramp(angle, 1.2 * radius, 0.7 * radius)

    def levelled(radiance: Floats) -> Floats:
        """Scale a source so that white paper on the ground under it reads 1."""
        weights = np.maximum(np.cos(down), 0) * np.sin(down)
        return np.asarray(radiance * weights.sum() / (radiance * weights).sum())

    room = np.exp(1.1 * flat_clouds(rng, _SHAPE, (5, 10), octaves=2))
    for _ in range(3):
        room += 5 * lamp(rng.uniform(0, 360), rng.uniform(15, 65), rng.uniform(7, 13))
    main = levelled(lamp(light.bearing, light.elevation, light.softness))
    tint = np.exp(light.warmth * np.array([0.8, 0, -1.3]))
    from_room = shade((0.96, 1, 1.06), np.log(levelled(room)))
    return np.asarray(light.brightness * ((1 - light.fill) * main[..., None] * tint + light.fill * from_room))
