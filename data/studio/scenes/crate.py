"""A slatted wooden crate in a yard."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ..backgrounds import featured_background
from ..colours import blend, shade
from ..meshes import panel, rod
from ..noise import flat_clouds
from ..parts import Part, placed
from ..props import lettering, timber

_PINE = (0.56, 0.38, 0.2)
_SIDE = 19.0


def _wall(rng: Generator, slats: int, detail: float) -> list[Part]:
    """Slats nailed to a post, along x and facing -y. The top one is stencilled."""
    parts = []
    for number in range(slats):
        slat = timber(rng, (_SIDE + 0.6, 2.3, 0.6), _PINE, detail)
        if number == 2:
            ink = lettering("FARM  No 7", np.shape(slat.colour), 0.85)
            slat = replace(slat, colour=blend(slat.colour, (0.03, 0.025, 0.025), 0.85 * ink))
        nails = [
            Part(rod(0.16, 0.05).moved((x, y, 0)), (0.04,) * 3) for x in (-8.7, 8.7) for y in (-0.6, 0.6)
        ]
        parts += placed([slat, *nails], (0, 0, 1.5 + 3.5 * number), tilt=90)
    return parts


def _post(rng: Generator, slats: int, detail: float) -> Part:
    post = timber(rng, (3.5 * slats + 1, 1.5, 1.5), _PINE, detail)
    return replace(post, mesh=post.mesh.moved((0, 0, 0.75)).turned("y", 90).moved((0, 0, 1.75 * slats - 1)))


@featured_background
def crate(rng: Generator, detail: float) -> list[Part]:
    half = _SIDE / 2
    parts = []
    for y in np.linspace(-7.8, 7.8, 5):
        parts += placed([timber(rng, (_SIDE, 3.2, 0.6), _PINE, detail)], (0, y, 0))
    # The near wall is a slat lower, as on a display crate, so that it hides none of the fruit.
    for turn, slats in {0: 3, 90: 3, 180: 2, 270: 3}.items():
        parts += placed(placed(_wall(rng, slats, detail), (0, half, 0)), turn=turn)
    for x in (0.75 - half, half - 0.75):
        for y, slats in ((0.75 - half, 2), (half - 0.75, 3)):
            parts += placed([_post(rng, slats, detail)], (x, y, 0))
    earth = shade((0.07, 0.065, 0.055), 0.5 * flat_clouds(rng, (400, 400), (40, 40), octaves=4))
    yard = Part(panel(160, 160).moved((0, 20, -2)), earth, roughness=0.9, shine=0.1)
    return [*placed(parts, (0, -0.8, 0), turn=rng.uniform(8, 16)), yard]
