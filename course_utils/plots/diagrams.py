"""Figures that explain an idea, and show no data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base import Array
from ..palette import AMBER, BLUE, GREY, RED, SKY
from .canvas import figure


def _arrow(
    axes: Any, start: Sequence[float] | Array, end: Sequence[float] | Array, colour: str = GREY
) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.8, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(end), tuple(start), arrowprops=look)


def _plane(axes: Any, title: str, x: tuple[float, float], y: tuple[float, float]) -> None:
    axes.set(title=title, xlim=x, ylim=y, aspect="equal", xticks=[], yticks=[])
    axes.spines[["left", "bottom"]].set_position("zero")
    axes.spines[["left", "bottom"]].set_color("#c4c8cc")


def pipeline() -> None:
    steps = {
        "examples": "pictures with\ntheir labels",
        "model": "a rule from\npicture to label",
        "prediction": "its answer for\na picture",
        "loss": "a number for how\nwrong that was",
    }
    with figure("How a classifier learns", 8.5, 2.2) as ((axes,),):
        axes.set(xlim=(-0.5, 3.5), ylim=(-1.15, 0.6))
        axes.set_axis_off()
        box = {"boxstyle": "round,pad=0.5", "facecolor": SKY + "30", "edgecolor": BLUE}
        for place, (name, meaning) in enumerate(steps.items()):
            axes.text(place, 0, f"{name.upper()}\n{meaning}", ha="center", va="center", bbox=box, fontsize=10)
            if place:
                _arrow(axes, (place - 0.61, 0), (place - 0.39, 0))
        axes.plot([3, 3, 1], [-0.45, -0.8, -0.8], color=RED, linewidth=1.8)
        _arrow(axes, (1, -0.8), (1, -0.45), RED)
        axes.text(
            2, -0.88, "UPDATE: change the model so that the loss falls", ha="center", va="top", fontsize=10
        )


def unit_balls() -> None:
    turn = np.linspace(0, 2 * np.pi, 361)
    circle = np.array([np.cos(turn), np.sin(turn)])
    points = {"A": (0.9, 0), "B": (0.55, 0.55)}
    with figure("Everything at distance 1 from the centre", 7.5, 3.8, 1, 2) as (both,):
        for axes, order in zip(both, (1, 2), strict=True):
            _plane(axes, f"L{order}", (-1.15, 1.6), (-1.15, 1.15))
            axes.fill(
                *circle / np.linalg.norm(circle, order, axis=0),
                facecolor=SKY + "30",
                edgecolor=BLUE,
                linewidth=2,
            )
            far = ", ".join(
                f"{name} {xy} is at {np.linalg.norm(xy, order):.2f}" for name, xy in points.items()
            )
            axes.set_label(f"a {'diamond' if order == 1 else 'circle'}; {far}")
            for name, (x, y) in points.items():
                axes.plot(x, y, "o", color=RED)
                axes.text(x + 0.17, y + 0.07 + y / 4, f"{name}: {np.linalg.norm((x, y), order):.2f}")


def folds(splits: Sequence[tuple[Array, Array]]) -> None:
    """A row for each (training indices, validation indices)."""
    with figure("Each round holds out a different fold", 8, 0.38 * len(splits) + 1.3) as ((axes,),):
        for row, (kept, held) in enumerate(splits):
            axes.plot(kept, [row] * len(kept), "o", color=SKY, markersize=11, label="training" * (row == 0))
            axes.plot(held, [row] * len(held), "s", color=RED, markersize=12, label="validation" * (row == 0))
        names = [f"round {number + 1}" for number in range(len(splits))]
        axes.set(
            yticks=range(len(splits)), yticklabels=names, ylim=(len(splits) - 0.4, -0.6), xlabel="picture"
        )
        held_out = [
            f"{name} holds out {min(held)} to {max(held)}"
            for name, (_, held) in zip(names, splits, strict=True)
        ]
        axes.set_label(", ".join(held_out))
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def angles() -> None:
    pairs = {
        "same direction": (2, 0),
        "a small angle": (3, 30),
        "a right angle": (3, 90),
        "opposite": (2.5, 180),
    }
    with figure("The cosine measures the angle, and ignores the lengths", 9, 2.5, 1, 4) as (row,):
        for axes, (name, (length, degrees)) in zip(row, pairs.items(), strict=True):
            _plane(axes, f"{name}\ncosine {np.cos(np.radians(degrees)):.2f}", (-3, 4.2), (-1.6, 3.2))
            for size, angle, colour in [(4, 20, BLUE), (length, 20 + degrees, RED)]:
                _arrow(
                    axes,
                    (0, 0),
                    size * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]),
                    colour,
                )


def centring(vectors: Array, labels: Sequence[str]) -> None:
    """2-D vectors of two classes as arrows, from the origin and from their mean."""
    mean, reach = vectors.mean(axis=0), float(vectors.max()) * 1.15
    looks = dict(zip(dict.fromkeys(labels), [(BLUE, "o"), (AMBER, "s")], strict=True))
    with figure("The same points, seen from two places", 8, 4, 1, 2) as ((before, after),):
        _plane(before, "from the origin: all in one direction", (-0.5, reach), (-0.5, reach))
        _plane(
            after,
            "from their mean: the classes point apart",
            (-reach / 3.5, reach / 3.5),
            (-reach / 3.5, reach / 3.5),
        )
        for axes, points in [(before, vectors), (after, vectors - mean)]:
            for label, (colour, shape) in looks.items():
                own = points[np.asarray(labels) == label]
                axes.plot(*own.T, shape, color=colour, label=label)
                for point in own:
                    _arrow(axes, (0, 0), point, colour)
            axes.plot(*points.mean(axis=0), "k+", markersize=13, markeredgewidth=2, label="mean")
        before.legend(loc="lower right", borderaxespad=1.5)
