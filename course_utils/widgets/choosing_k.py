"""Views of what k does."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets import Dataset
from ..experiments import toy_fruit
from ..neighbours import search
from ..palette import BLUE, GREY, RED
from ..validation import predict_for_each_k, standard_error
from ..voting import winners
from . import fruit
from .nearest import query_slider
from .pieces import Gallery, box, drawing, grid, outcome, stack, tag, tally
from .view import Choice, Control, Slider, View

MAP_SIDE = 340
MAP_CELLS = 170


def _curves(curves: Mapping[str, Array], chosen: str, k: int, tested: int, width: int, height: int) -> Markup:
    """Accuracy against k. The chosen curve is solid, with a band of one standard error and a dot at k."""
    left, right, top, bottom = 40, width - 12, 26, height - 34
    errors = np.array([standard_error(score, tested) for score in curves[chosen]])
    every = np.array(list(curves.values()))
    tick = 0.02 if np.ptp(every) < 0.08 else 0.05 if np.ptp(every) < 0.25 else 0.1
    margin = standard_error(0.5, tested)
    low, high = np.floor((every.min() - margin) / tick), np.ceil(min(every.max() + margin, 1) / tick)
    xs = np.linspace(left, right, every.shape[1])

    def y(score: Array | float) -> Array:
        return np.asarray(bottom + (top - bottom) * (score / tick - low) / (high - low))

    def points(across: Array, scores: Array) -> str:
        return " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(across, y(scores), strict=True))

    shapes = []
    for score in np.arange(low, high + 1) * tick:
        level = float(y(score))
        shapes.append(tag("line", x1=left, x2=right, y1=level, y2=level, stroke=GREY, opacity=0.25))
        shapes.append(tag("text", f"{score:.0%}", x=left - 5, y=level + 4, text_anchor="end"))
    for each in [1, *range(10, len(xs) + 1, 10)]:
        shapes.append(tag("text", each, x=xs[each - 1], y=bottom + 15, text_anchor="middle"))
    shapes.append(tag("text", "k", x=(left + right) / 2, y=height - 4))
    band = f"{points(xs, curves[chosen] + errors)} {points(xs[::-1], (curves[chosen] - errors)[::-1])}"
    shapes.append(tag("polygon", points=band, fill=BLUE, opacity=0.2))
    for number, (name, scores) in enumerate(curves.items()):
        pen = {
            "stroke": BLUE if name == chosen else GREY,
            "stroke_dasharray": "none" if name == chosen else "4 3",
        }
        shapes.append(tag("polyline", points=points(xs, scores), fill="none", stroke_width=2, **pen))
        start = left + 140 * number
        shapes.append(tag("line", x1=start, x2=start + 20, y1=9, y2=9, stroke_width=2, **pen))
        shapes.append(tag("text", name, x=start + 25, y=13))
    shapes.append(tag("circle", cx=xs[k - 1], cy=float(y(curves[chosen][k - 1])), r=5, fill=RED))
    best = int(curves[chosen].argmax()) + 1
    return drawing(width, height, f"Accuracy against k for {chosen}. It is highest at k = {best}.", *shapes)


def decision_regions(count: int = 90) -> View:
    """Made-up fruit on a plane, with every place coloured by its vote."""
    points, labels = toy_fruit(count, seed=2)
    fresh_points, fresh_labels = toy_fruit(1500, seed=1)
    ks = range(1, count + 1)
    curves = {
        "new fruit": (predict_for_each_k(fresh_points, points, labels, ks, "l2") == fresh_labels).mean(
            axis=1
        ),
        "the examples themselves": (predict_for_each_k(points, points, labels, ks, "l2") == labels).mean(
            axis=1
        ),
    }
    middles = (np.arange(MAP_CELLS) + 0.5) / MAP_CELLS
    places = np.stack(np.meshgrid(middles, middles[::-1]), axis=-1).reshape(-1, 2)
    _, codes = np.unique(labels, return_inverse=True)
    regions = predict_for_each_k(places, points, codes.astype(np.uint8), ks, "l2").reshape(
        count, MAP_CELLS, MAP_CELLS
    )
    markers, key = fruit.markers((points * [1, -1] + [0, 1]) * MAP_SIDE, labels), fruit.key()

    @cache
    def draw(k: int) -> Markup:
        colours = fruit.painted(regions[k - 1], MAP_SIDE)
        plane = drawing(
            MAP_SIDE, MAP_SIDE, f"The plane, coloured by the vote of {k} neighbours.", colours, markers
        )
        fresh, own = (scores[k - 1] for scores in curves.values())
        return stack(
            box(
                "score",
                "Right on ",
                tag("b", f"{own:.0%}"),
                " of the examples themselves, and on ",
                tag("b", f"{fresh:.0%}"),
                " of new fruit",
            ),
            box(
                "columns",
                stack(box("heading", "Who wins the vote at each place"), plane, key),
                stack(
                    box("heading", "Accuracy"),
                    _curves(curves, "new fruit", k, len(fresh_labels), 440, MAP_SIDE + 20),
                ),
            ),
        )

    return View(f"Decision regions · {count} made-up fruit", [Slider("k", "k", 1, count, 1)], draw)


def voters_and_curve(validation: Dataset, examples: Dataset) -> View:
    """k and the metric on pictures: the validation curve, and one query's voters."""
    most = min(30, len(examples))
    found = {name: search(validation.pixels, examples.pixels, most, name.lower())[0] for name in ("L1", "L2")}
    votes = {name: winners(examples.labels[indices]) for name, indices in found.items()}
    curves = {name: (vote == validation.labels[:, None]).mean(axis=0) for name, vote in votes.items()}
    queries, voters = Gallery(validation), Gallery(examples)

    def draw(k: int, metric: str, query: int) -> Markup:
        score, truth, rows = curves[metric][k - 1], validation.labels[query], found[metric][query, :k]
        error = standard_error(score, len(validation))
        verdict = stack(
            box("line", "The vote says ", outcome(votes[metric][query, k - 1], truth)),
            box("note", tally(examples.labels[rows]), style="width:320px"),
        )
        return stack(
            box(
                "score",
                "Validation accuracy ",
                tag("b", f"{score:.1%}"),
                f" ± {error:.1%} on {len(validation):,} pictures",
            ),
            box(
                "columns",
                stack(
                    box("heading", "Validation curve"), _curves(curves, metric, k, len(validation), 420, 330)
                ),
                stack(
                    box("columns", queries.card(query, 64), verdict, style="height:90px"),
                    box("heading", "The query's voters, nearest first"),
                    grid(8, voters.voters(rows, 46, truth), style="height:270px"),
                ),
            ),
        )

    controls: list[Control] = [
        Slider("k", "k", 1, most, 1),
        Choice("metric", "distance", list(found), "L1"),
        query_slider(validation),
    ]
    return View(f"Choosing k with {len(examples):,} examples · {examples.title}", controls, draw)
