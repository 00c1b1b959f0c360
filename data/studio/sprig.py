"""The stalk and leaves that a fruit keeps when it is cut from the tree."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .arrays import Floats
from .clutter import leaf
from .colours import blend
from .meshes import rod
from .parts import Part, placed


def sprig(rng: Generator, place: Floats, leaves: int, detail: float) -> list[Part]:
    """The leaves reach towards +y, which is upwards once the fruit lies on its side unrolled."""
    length = rng.uniform(1, 1.6)
    parts = [Part(rod(0.17, length + 0.15, sides=10).moved(place), (0.09, 0.13, 0.025))]
    for number in range(leaves):
        blade = leaf(rng, detail, withering=0)
        # Turned face-on to +x, or from the side only its edge would show.
        mesh = blade.mesh.scaled(rng.uniform(1.25, 1.6)).turned("y", rng.uniform(60, 110))
        blade = replace(blade, mesh=mesh, colour=blend(blade.colour, (0.04, 0.17, 0.015), 0.3))
        inwards, sideways = rng.uniform(5, 26), rng.uniform(-20, 10) - 50 * number
        parts += placed([blade], np.add(place, (0, 0, length)), turn=sideways, tilt=-inwards)
    return parts
