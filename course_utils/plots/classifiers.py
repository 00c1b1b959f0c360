"""Figures that show what a linear classifier does."""

from collections.abc import Sequence

import numpy as np

from ..base import Array
from ..datasets import Dataset
from ..linear import toys
from ..linear.rows import as_pictures
from ..palette import AMBER, BLUE, GREEN, GREY, RED, mark
from .canvas import draw_picture, figure


def _signed(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def scoring(W: Array, b: Array, x: Array, classes: Sequence[str]) -> None:
    """A picture of 2×2 grey pixels, each class's weights in the same layout, and the sum for its score."""
    with figure("Four pixels, three classes", 9, 3.3, 1, len(W) + 1) as ((picture, *templates),):
        panels = [(picture, x, (0.0, 10.0), "the picture", "brightness, from 0 to 10")]
        for axes, name, weights, bias in zip(templates, classes, W, b, strict=True):
            working = f"{_signed(weights @ x)} + bias {_signed(bias)}\nscore {_signed(weights @ x + bias)}"
            panels.append((axes, weights, (-1.6, 1.2), f"weights for “{name}”", working))
        for axes, values, (low, high), title, caption in panels:
            axes.imshow(values.reshape(2, 2), cmap="gray", vmin=low, vmax=high)
            axes.set(title=title, xlabel=caption, xticks=[], yticks=[])
            axes.spines[:].set_visible(False)
            for (row, column), value in np.ndenumerate(values.reshape(2, 2)):
                ink = "white" if value < (low + high) / 2 else "black"
                axes.text(column, row, _signed(value), ha="center", va="center", color=ink, fontsize=15)


def predictions(predicted: Array, tested: Dataset) -> None:
    """How often each class was the answer, and how often rightly."""
    answered = np.equal.outer(tested.classes, predicted)
    right = (answered & (predicted == tested.labels)).sum(axis=1)
    title = f"{right.sum() / len(tested):.1%} right on {len(tested):,} pictures · {tested.title}"
    with figure(title, 9.2, 3) as ((axes,),):
        axes.bar(tested.classes, right, color=GREEN, label="right")
        wrong = answered.sum(axis=1) - right
        bars = axes.bar(
            tested.classes,
            wrong,
            bottom=right,
            color=RED,
            hatch="//",
            edgecolor="white",
            linewidth=0,
            label="wrong",
        )
        axes.bar_label(bars, right + wrong)
        axes.set(ylabel="times it was the answer", ylim=(0, 1.15 * (right + wrong).max()))
        axes.tick_params(axis="x", labelsize=9)
        axes.figure.legend(loc="outside lower center", ncols=2)
        axes.set_label(
            "; ".join(
                f"{name}: {r} right, {w} wrong"
                for name, r, w in zip(tested.classes, right, wrong, strict=True)
            )
        )


def one_line() -> None:
    """A problem that a line solves, and one that no line does."""
    with figure("The best line that there is · made-up fruit", 7.5, 3.9, 1, 2) as (both,):
        for axes, crossed in zip(both, (False, True), strict=True):
            points, labels = toys.four_corners(crossed)
            weights, bias, score = toys.best_line(points, labels)
            cells = toys.plane(toys.REACH, 2) * 2
            layers = (cells[..., 0], cells[..., 1], cells @ weights + bias)
            axes.contourf(*layers, [-99, 0, 99], colors=[BLUE, AMBER], alpha=0.15)
            axes.contour(*layers, [0], colors=GREY)
            for label, (name, look) in enumerate([("lemon", "o"), ("orange", "s")]):
                axes.plot(*points[labels == label].T, look, markersize=5, label=name)
            reach = (-toys.REACH, toys.REACH)
            title = f"each class {'in opposite corners' if crossed else 'on its own side'}: {score:.0%} right"
            axes.set(title=title, xlim=reach, ylim=reach, aspect="equal", xticks=[], yticks=[])
            axes.set(xlabel="small → large", ylabel="pale → dark")
        both[0].figure.legend(*both[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)


def templates(weights: dict[str, Array], data: Dataset) -> None:
    """A row for each classifier, with each class's weights as a picture."""
    with figure(
        f"Templates · {data.title}", 9.6, 1.1 * len(weights) + 0.45, len(weights), len(data.classes)
    ) as rows:
        for row, (name, W) in zip(rows, weights.items(), strict=True):
            for axes, label, picture in zip(row, data.classes, as_pictures(W), strict=True):
                draw_picture(axes, picture, label)
            row[0].text(-0.08, 0.5, name, transform=row[0].transAxes, rotation=90, ha="right", va="center")


def easiest_and_hardest(losses: Sequence[float], predicted: Array, data: Dataset, count: int = 7) -> None:
    order = np.argsort(losses, kind="stable")
    with figure(f"The lowest losses, and the highest · {data.title}", 9, 3.9, 2, count) as rows:
        for row, chosen in zip(rows, (order[:count], order[::-1][:count]), strict=True):
            for axes, each in zip(row, chosen, strict=True):
                right = predicted[each] == data.labels[each]
                caption = f"{data.labels[each]}: {losses[each]:.2f}\n{mark(right)} {predicted[each]}"
                draw_picture(axes, data.images[each], caption, GREEN if right else RED)
