"""The view of a data set as a flat map."""

from itertools import cycle

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets import Dataset
from ..experiments import directions, flat_map
from ..neighbours import search_others
from ..palette import AMBER, BLUE, GREEN, PURPLE, RED, SKY
from .nearest import query_slider
from .pieces import Gallery, box, drawing, stack, tag
from .view import Choice, Control, View

MAP_WIDTH, MAP_HEIGHT, THUMBNAIL = 700, 470, 40
LINKS = 3


def picture_map(data: Dataset) -> View:
    """Every picture on a plane, by its pixels or its embedding, with one picture's true neighbours."""
    spaces = {"pixels": (data.pixels, "l2"), "embeddings": (directions(data.vectors), "cosine")}
    small, large = Gallery(data, 56), Gallery(data)
    places, kept, links, scenery = {}, {}, {}, {}

    def thumbnail(row: int, place: Array, side: int) -> Markup:
        x, y = place - side / 2
        return tag("image", href=small.url(row), x=x, y=y, width=side, height=side)

    def border(place: Array, side: int, colour: str, width: float) -> Markup:
        x, y = place - side / 2
        return tag("rect", x=x, y=y, width=side, height=side, fill="none", stroke=colour, stroke_width=width)

    colours = dict(zip(data.classes, cycle([GREEN, SKY, RED, PURPLE, BLUE])))
    key = [tag("span", tag("span", "■ ", style=f"color:{colours[name]}"), f"{name} ") for name in colours]
    for name, (rows, metric) in spaces.items():
        flat, kept[name] = flat_map(rows)
        span = np.array([MAP_WIDTH, MAP_HEIGHT]) - 1.5 * THUMBNAIL
        places[name] = (flat - flat.min(axis=0)) / np.ptp(flat, axis=0) * span + 0.75 * THUMBNAIL
        links[name] = search_others(rows, LINKS, metric)
        scenery[name] = tag(
            "g",
            *(
                thumbnail(row, place, THUMBNAIL) + border(place, THUMBNAIL, colours[data.labels[row]], 2.5)
                for row, place in enumerate(places[name])
            ),
        )

    def draw(space: str, query: int) -> Markup:
        at, near, side = places[space], links[space][query], THUMBNAIL + 12
        lines = [
            tag("line", x1=at[query, 0], y1=at[query, 1], x2=x, y2=y, stroke=AMBER, stroke_width=3)
            for x, y in at[near]
        ]
        raised = []
        for row in [*near.tolist(), query]:
            pen = ("#e4007c", 6) if row == query else (AMBER, 3)
            raised += [thumbnail(row, at[row], side), border(at[row], side, *pen)]
        plane = drawing(
            MAP_WIDTH,
            MAP_HEIGHT,
            f"{len(data)} pictures placed by their {space}.",
            scenery[space],
            *lines,
            *raised,
        )
        agree = np.mean(data.labels[links[space][:, 0]] == data.labels)
        return stack(
            box("score", "The nearest picture has the same label for ", tag("b", f"{agree:.0%}"), " of them"),
            box(
                "columns",
                plane,
                stack(
                    box("heading", "Chosen"),
                    large.card(query, 84),
                    box("heading", "Its nearest"),
                    *large.voters(near, 84, data.labels[query]),
                ),
            ),
            box(
                "note",
                *key,
                tag("br"),
                f"This flat shadow keeps {kept[space]:.0%} of the pictures' spread. "
                "The lines lead to the true nearest, in all dimensions.",
            ),
        )

    controls: list[Control] = [
        Choice("space", "place by", list(spaces), "pixels"),
        query_slider(data, "picture"),
    ]
    return View(f"A map of {len(data)} pictures · {data.title}", controls, draw)
