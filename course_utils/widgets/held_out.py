"""The view of k and centring on a small set of examples."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from markupsafe import Markup

from ..base import Array, CourseError
from ..centring import LeaveOneOut, classify_all
from ..datasets import Dataset
from ..photos import data_url
from .pieces import Gallery, box, drawing, grid, outcome, stack, tag
from .view import Choice, Control, Slider, View

MOST_EXAMPLES = 120
MOST_VOTERS = 9
MATRIX_SIDE, MARGIN = 270, 20


def centring(
    examples: Dataset,
    query: Dataset,
    classify: Callable[..., Any] | None = None,
    leave_one_out: Callable[..., Any] | None = None,
) -> View:
    """Sliders for k and the amount of centring. Given the student's two functions, it can run those."""
    if not 2 <= len(examples) <= MOST_EXAMPLES:
        raise ValueError(f"This view shows 2 to {MOST_EXAMPLES} examples, not {len(examples):,}.")
    examples = examples[np.argsort(examples.labels, kind="stable")]
    held_out = LeaveOneOut(examples.vectors, examples.labels)
    gallery, asked = Gallery(examples, 96), Gallery(query)
    truth = query.labels[0]

    def by_student(k: int, centre: float) -> tuple[list[str], float, str]:
        assert classify and leave_one_out
        try:
            guesses = [
                str(classify(_without(examples, row), vec.copy(), k, centre))
                for row, vec in enumerate(examples.vectors)
            ]
            answer = str(classify(examples.examples, query.vectors[0].copy(), k, centre))
            return guesses, float(leave_one_out(examples.examples, k, centre)) * len(examples), answer
        except NotImplementedError:
            raise CourseError("Write classify and leave_one_out first, then run this cell again.") from None

    @cache
    def draw(k: int, centre: float, whose: str = "the course's") -> Markup:
        votes = held_out.votes(k, centre)
        vote = classify_all(query.vectors[:1], examples.vectors, examples.labels, k, centre)
        if whose == "mine":
            guesses, right, answer = by_student(k, centre)
        else:
            guesses, right, answer = votes.predicted.tolist(), int(votes.correct.sum()), vote.predicted[0]
        marked = [
            gallery.card(row, 72, right=guess == label, caption=guess)
            for row, (guess, label) in enumerate(zip(guesses, examples.labels.tolist(), strict=True))
        ]
        voters = gallery.voters(vote.voters[0], 72, truth, map("{:.2f}".format, vote.similarities[0]))
        return stack(
            box("score", "Leaving one out: ", tag("b", f"{right:.3g} of {len(examples)}"), " right"),
            box(
                "columns",
                stack(box("heading", "Each picture, and what the others call it"), grid(6, marked)),
                stack(
                    box("heading", "Cosine of every pair"),
                    _matrix(votes.matrix, votes.voters, examples.labels),
                ),
            ),
            box("heading", "The query and its voters. They say ", outcome(answer, truth)),
            box("columns", asked.card(0, 72, "(query)"), box("row", *voters)),
        )

    most = min(MOST_VOTERS, len(examples) - 1)
    controls: list[Control] = [
        Slider("k", "k", 1, most, min(3, most)),
        Slider("centre", "centring", 0, 1, 0, 0.05),
    ]
    if classify and leave_one_out:
        controls.append(Choice("whose", "functions", ["the course's", "mine"], "the course's"))
    return View(f"k and centring · {examples.title}", controls, draw)


def _without(examples: Dataset, row: int) -> list[dict[str, Any]]:
    others = examples.examples
    del others[row]
    return others


def _colours(cosines: Array) -> Array:
    """Amber at -1, white at 0, deep blue at 1."""
    stops = np.array([[179, 88, 6], [241, 163, 64], [255, 255, 255], [107, 174, 214], [8, 48, 107]])
    channels = [np.interp(cosines, np.linspace(-1, 1, len(stops)), channel) for channel in stops.T]
    return np.stack(channels, axis=-1).astype(np.uint8)


def _matrix(cosines: Array, voters: Array, labels: Array) -> Markup:
    cell, end = MATRIX_SIDE / len(labels), MARGIN + MATRIX_SIDE
    stretch = {"preserveAspectRatio": "none", "height": MATRIX_SIDE}
    shapes = [
        tag(
            "image",
            href=data_url(_colours(cosines)),
            x=MARGIN,
            width=MATRIX_SIDE,
            class_="lk-blocky",
            **stretch,
        )
    ]
    for name, first, count in zip(*np.unique(labels, return_index=True, return_counts=True), strict=True):
        start, side = float(first * cell), float(count * cell)
        middle = start + side / 2
        shapes += [
            tag("rect", x=MARGIN + start, y=start, width=side, height=side, fill="none", stroke="#222"),
            tag("text", name, x=MARGIN + middle, y=MATRIX_SIDE + 13, text_anchor="middle"),
            tag("text", name, transform=f"translate(13,{middle:.1f}) rotate(-90)", text_anchor="middle"),
        ]
    dots = " ".join(
        f"M{MARGIN + (column + 0.5) * cell:.1f},{(row + 0.5) * cell:.1f}h0"
        for (row, _), column in np.ndenumerate(voters)
    )
    for colour, width in [("white", 0.45), ("black", 0.28)]:
        shapes.append(tag("path", d=dots, stroke=colour, stroke_width=width * cell, stroke_linecap="round"))
    shapes.append(tag("image", href=_SCALE, x=end + 8, width=10, **stretch))
    shapes += [
        tag("text", text, x=end + 22, y=y)
        for text, y in [("1", 10), ("0", MATRIX_SIDE // 2 + 4), ("−1", MATRIX_SIDE)]
    ]
    shapes.append(tag("text", "Dots: the voters of that row's picture", x=MARGIN, y=MATRIX_SIDE + 29))
    same = labels[:, None] == labels
    within, between = cosines[same & ~np.eye(len(labels), dtype=bool)], cosines[~same]
    summary = f"Mean cosine {within.mean():.2f} within a class and {between.mean():.2f} between classes."
    return drawing(end + 40, MATRIX_SIDE + 34, summary, *shapes)


_SCALE = data_url(_colours(np.linspace(1, -1, 64)[:, None]))
