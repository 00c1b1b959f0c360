"""A line chart in SVG, quick enough to redraw on every move of a slider."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..palette import GREY, RED
from .pieces import drawing, tag


@dataclass(frozen=True)
class Curve:
    name: str
    values: Sequence[float] | Array
    colour: str
    dashed: bool = False


def on_screen(places: Array, reach: float, side: int) -> Array:
    """From a square about the origin to pixels, which count downwards."""
    pixels: Array = (places * [1, -1] / reach + 1) * side / 2
    return pixels


def points(places: Array) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def chart(
    xs: Sequence[float] | Array,
    curves: Sequence[Curve],
    across: str,
    size: tuple[int, int],
    *,
    last_x: float | None = None,
    y_range: tuple[float, float] | None = None,
    pattern: str = "{:g}",
    dot: tuple[float, float] | None = None,
) -> Markup:
    """Across from 0 to `last_x`. Whatever rises above `y_range` leaves by the top."""
    from matplotlib.ticker import MaxNLocator

    (width, height), last_x = size, last_x or xs[-1]
    left, top, wide, high = 44, 24, width - 60, height - 58
    every = np.concatenate([curve.values for curve in curves])
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10])
    levels = np.asarray(ticks.tick_values(*(y_range or (every.min(), every.max()))))

    def place(x: Sequence[float] | Array, y: Sequence[float] | Array) -> Array:
        up = (np.asarray(y) - levels[0]) / np.ptp(levels)
        return np.column_stack([np.asarray(x) / last_x * wide, (1 - up.clip(max=100)) * high])

    shapes = [tag("text", across, x=left + wide / 2, y=height - 3, text_anchor="middle")]
    for level, (_, y) in zip(levels, place(levels, levels), strict=True):
        shapes.append(tag("path", d=f"M{left},{top + y:.1f}h{wide}", stroke=GREY, opacity=0.25))
        shapes.append(tag("text", pattern.format(level), x=left - 5, y=top + y + 4, text_anchor="end"))
    shapes += [
        tag("text", f"{x:,g}", x=left + x / last_x * wide, y=top + high + 15, text_anchor="middle")
        for x in ticks.tick_values(0, last_x)
        if x <= last_x
    ]
    inside = []
    for number, curve in enumerate(curves):
        pen = {
            "stroke": curve.colour,
            "stroke_width": 2,
            "stroke_dasharray": "4 3" if curve.dashed else "none",
        }
        inside.append(tag("polyline", points=points(place(xs, curve.values)), fill="none", **pen))
        shapes.append(tag("path", d=f"M{left + 130 * number},9h20", **pen))
        shapes.append(tag("text", curve.name, x=left + 130 * number + 25, y=13))
    if dot:
        ((x, y),) = place(dot[:1], dot[1:])
        inside.append(tag("circle", cx=x, cy=y, r=5, fill=RED))
    below_the_key = f"clip-path:inset({top - 6}px 0 0) view-box"
    shapes.append(tag("g", tag("g", *inside, transform=f"translate({left},{top})"), style=below_the_key))
    ends = "; ".join(
        f"{each.name} goes from {each.values[0]:.3g} to {each.values[-1]:.3g}" for each in curves
    )
    return drawing(width, height, f"Against {across}: {ends}.", *shapes)
