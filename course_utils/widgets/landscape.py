"""The view of gradient descent on a loss with two weights."""

from functools import partial

import numpy as np
from markupsafe import Markup
from PIL import Image

from ..base import Array
from ..linear.gradients import gradient_descent
from ..linear.losses import l2_penalty
from ..linear.toys import TwoWeights, plane
from ..linear.training import Descent, path
from ..palette import BLUE, RED
from ..photos import data_url
from .chart import Curve, chart, on_screen, points
from .pieces import box, drawing, stack, tag
from .view import Choice, Control, Slider, View

SIDE, CELLS, REACH = 360, 45, 4
SHADES = 14
STEPS = 30
START = np.array([-2.5, -3.0])
DIVERGED = 10  # times the starting loss
CLOSE = 0.02  # to the lowest loss on the map


def _on_screen(weights: Array) -> Array:
    # Far enough off the map to look the same, and near enough for the browser's arithmetic.
    shrunk = weights / np.maximum(1, np.abs(weights).max(axis=-1, keepdims=True) / (100 * REACH))
    return on_screen(shrunk, REACH, SIDE)


def _contours(heights: Array) -> Markup:
    """Darker is lower. The bands narrow towards the bottom, where the ground is nearly flat."""
    smooth = np.asarray(
        Image.fromarray(heights.astype(np.float32)).resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    )
    bands = (np.sqrt((smooth - smooth.min()) / np.ptp(smooth)) * (SHADES - 0.01)).astype(np.uint8)
    shades = np.linspace([70, 140, 195], [247, 251, 255], SHADES).astype(np.uint8)
    return tag("image", href=data_url(shades[bands]), width=SIDE, height=SIDE)


def _reading(losses: Array, lowest: float) -> str:
    if losses[-1] > DIVERGED * losses[0]:
        return "Diverging: each step lands further out than the last"
    if losses[-4:].max() < lowest + CLOSE:
        return f"Settled at the bottom after {np.flatnonzero(losses >= lowest + CLOSE)[-1] + 1} steps"
    late = np.diff(losses[STEPS // 2 :])
    if late.max() < 0 and -late.sum() > CLOSE / 2:
        return "Still on its way down"
    return "Bouncing from side to side"


def loss_landscape(descend: Descent = gradient_descent) -> View:
    """Thirty steps across a map of the loss. `descend` takes them."""
    problems = {name: TwoWeights(name) for name in ("softmax", "hinge")}
    cells = plane(REACH, CELLS)
    ground = {name: np.apply_along_axis(problem.loss, 2, cells) for name, problem in problems.items()}
    squares = (cells**2).sum(axis=2)

    def draw(step_size: float, strength: float, loss: str) -> Markup:
        problem, heights = problems[loss], ground[loss] + strength * squares
        visited = np.array(
            path(descend, partial(problem.gradient, strength=strength), START.copy(), step_size, STEPS)
        )
        losses = np.array([problem.loss(w) + l2_penalty(w, strength) for w in visited])
        places = _on_screen(visited)
        x, y = _on_screen(cells.reshape(-1, 2)[heights.argmin()])
        shapes = [
            _contours(heights),
            tag("polyline", points=points(places), fill="none", stroke=RED, stroke_width=1.5),
            tag(
                "path",
                d="".join(f"M{a:.1f},{b:.1f}h0" for a, b in places),
                stroke=RED,
                stroke_width=6,
                stroke_linecap="round",
            ),
            tag("path", d=f"M{x - 6:.1f},{y:.1f}h12m-6,-6v12", stroke="white", stroke_width=2),
            tag("text", "start", x=places[0, 0] - 32, y=places[0, 1] + 4, style="fill:#222"),
        ]
        reading = _reading(losses, heights.min())
        curve = chart(
            np.arange(len(losses)),
            [Curve("loss with the penalty", losses, BLUE)],
            "steps",
            (440, SIDE + 20),
            last_x=STEPS,
            y_range=(0, min(losses.max(), DIVERGED * losses[0])),
        )
        return stack(
            box("score", tag("b", reading), f". Loss at the end: {losses[-1]:.3g}"),
            box(
                "columns",
                stack(
                    box("heading", "The landscape. Darker is lower, and + is the bottom"),
                    drawing(SIDE, SIDE, f"The path of the descent. {reading}.", *shapes),
                    box("note", f"Across: first weight. Up: second weight. Both from −{REACH} to {REACH}."),
                ),
                stack(box("heading", "Height along the path"), curve),
            ),
        )

    controls: list[Control] = [
        Slider("step_size", "step size", 0.05, 4, 0.1, 0.05),
        Slider("strength", "strength", 0, 0.5, 0, 0.01),
        Choice("loss", "loss", list(problems), "softmax"),
    ]
    return View("Gradient descent · two weights, 40 made-up fruit", controls, draw)
