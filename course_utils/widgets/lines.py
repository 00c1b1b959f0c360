"""The view of a linear classifier as lines on a plane."""

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..linear.scores import linear_scores
from ..linear.toys import FRUIT, REACH, plane, three_fruits
from ..palette import GREY, RED
from . import fruit
from .chart import on_screen, points
from .pieces import box, drawing, stack, tag
from .view import Slider, View

SIDE, CELLS, COUNT = 380, 190, 60
START = {"avocado": (-1.0, 1.0, -0.5), "lemon": (1.0, 1.0, -0.5), "orange": (0.0, -1.0, -0.5)}
PARTS = {"w1": "w₁", "w2": "w₂", "b": "b"}
ARROW_LENGTH = 0.3  # for a weight of 1


def _on_screen(places: Array) -> Array:
    return on_screen(places, 1.05 * REACH, SIDE)


def _zero_line(weights: Array, bias: float, colour: str) -> Markup:
    """Where the score is 0, and an arrow towards higher scores. With no weights there is no such line."""
    length = float(np.linalg.norm(weights))
    if not length:
        return tag("g")
    up = weights / length
    foot, along = -bias / length * up, np.array([-up[1], up[0]])
    tip = foot + ARROW_LENGTH * weights
    head = [tip + 0.12 * up, tip + 0.06 * along, tip - 0.06 * along]
    strokes = [foot + 2 * REACH * along, foot - 2 * REACH * along, foot, tip]
    return tag(
        "g",
        tag(
            "polyline",
            points=points(_on_screen(np.array(strokes))),
            fill="none",
            stroke=colour,
            stroke_width=2.5,
        ),
        tag("polygon", points=points(_on_screen(np.array(head))), fill=colour),
    )


def move_the_lines() -> View:
    """Two weights and a bias for each of three made-up fruits."""
    X, labels = three_fruits(COUNT)
    places, cells = _on_screen(X), plane(1.05 * REACH, CELLS)
    markers, key = fruit.markers(places, np.take(FRUIT, labels)), fruit.key()
    axes = Markup("").join(
        [
            tag(
                "path",
                d=f"M0,0h{SIDE}v{SIDE}H0zM0,{SIDE // 2}h{SIDE}M{SIDE // 2},0v{SIDE}",
                fill="none",
                stroke=GREY,
                opacity=0.4,
            ),
            tag("text", "x₁", x=SIDE - 16, y=SIDE // 2 - 6),
            tag("text", "x₂", x=SIDE // 2 + 6, y=14),
        ]
    )

    def draw(**values: float) -> Markup:
        table = np.array([[values[f"{name}_{part}"] for part in PARTS] for name in FRUIT], float)
        W, b = table[:, :2], table[:, 2]
        wrong = linear_scores(W, b, X).argmax(axis=1) != labels
        lines = [_zero_line(W[k], b[k], fruit.FRUIT_LOOKS[name][0]) for k, name in enumerate(FRUIT)]
        regions = fruit.painted(linear_scores(W, b, cells).argmax(axis=2), SIDE)
        rings = tag(
            "path",
            d="".join(f"M{x - 9:.1f},{y:.1f}a9,9 0 1 0 18,0a9,9 0 1 0 -18,0" for x, y in places[wrong]),
            fill="none",
            stroke=RED,
            stroke_width=1.5,
        )
        return stack(
            box("score", tag("b", f"{COUNT - wrong.sum()} of {COUNT}"), " right"),
            box(
                "columns",
                stack(
                    box("heading", "Where each class scores 0. Its score rises along the arrow"),
                    drawing(SIDE, SIDE, "A line and an arrow for each class.", axes, markers, *lines),
                    key,
                ),
                stack(
                    box("heading", "Which class scores highest. Mistakes are ringed"),
                    drawing(SIDE, SIDE, "The plane, coloured by the highest score.", regions, markers, rings),
                ),
            ),
        )

    controls = [
        Slider(f"{name}_{part}", f"{name} {label}", -2, 2, value, 0.1)
        for name in FRUIT
        for (part, label), value in zip(PARTS.items(), START[name], strict=True)
    ]
    return View(f"Move the lines · {COUNT} made-up fruit", controls, draw)
