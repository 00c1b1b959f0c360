"""How made-up fruit on a plane are drawn."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from PIL import ImageColor

from ..base import Array
from ..palette import AMBER, BLUE, GREEN
from ..photos import data_url
from .pieces import box, stack, tag

FRUIT_LOOKS = {"avocado": (GREEN, "▲"), "lemon": (BLUE, "●"), "orange": (AMBER, "■")}
OUTLINES = {
    "▲": "m0,-5.5 l5.5,9.5 h-11z",
    "●": "m-4.5,0 a4.5,4.5 0 1 0 9,0 a4.5,4.5 0 1 0 -9,0",
    "■": "m-4,-4 h8 v8 h-8z",
}


def markers(places: Array, labels: Sequence[str] | Array) -> Markup:
    """`places` are in pixels."""
    looks = [FRUIT_LOOKS[label] for label in labels]
    return Markup("").join(
        tag("path", d=f"M{x:.1f},{y:.1f} {OUTLINES[sign]}", fill=colour, stroke="#222", stroke_width=0.7)
        for (x, y), (colour, sign) in zip(places, looks, strict=True)
    )


def painted(winners: Array, side: int) -> Markup:
    """A square in which each cell has the colour of its winner, a position in FRUIT_LOOKS."""
    paints = np.array(
        [ImageColor.getcolor(colour + "48", "RGBA") for colour, _ in FRUIT_LOOKS.values()], np.uint8
    )
    return tag("image", href=data_url(paints[winners]), width=side, height=side)


def key() -> Markup:
    entries = [
        stack(tag("span", sign, style=f"color:{colour}"), f" {name}")
        for name, (colour, sign) in FRUIT_LOOKS.items()
    ]
    return box("columns", *entries)
