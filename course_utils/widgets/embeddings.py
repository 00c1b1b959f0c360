"""Views of what an embedding holds."""

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets import Dataset, load
from ..datasets.builtin import stored_match_maps
from ..experiments import flat_map
from ..neighbours import search
from ..palette import AMBER, mark
from .nearest import query_slider
from .pieces import Gallery, box, data_url, drawing, stack, tag
from .view import Choice, Control, Slider, View

MAP_WIDTH, MAP_HEIGHT, THUMBNAIL = 700, 470, 40
LINKS = 3
HEAT_SIDE = 300


def picture_map(data: Dataset) -> View:
    """Every picture on a plane, by its pixels or its embedding, with one picture's true neighbours."""
    directions = data.vectors / np.linalg.norm(data.vectors, axis=1, keepdims=True)
    spaces = {"pixels": (data.pixels, "l2"), "embeddings": (directions, "cosine")}
    small, large = Gallery(data, 56), Gallery(data)
    places, kept, links, scenery = {}, {}, {}, {}

    def thumbnail(row: int, place: Array, side: int) -> Markup:
        x, y = place - side / 2
        return tag("image", href=small.url(row), x=x, y=y, width=side, height=side)

    for name, (rows, metric) in spaces.items():
        flat, kept[name] = flat_map(rows)
        span = np.array([MAP_WIDTH, MAP_HEIGHT]) - 1.5 * THUMBNAIL
        places[name] = (flat - flat.min(axis=0)) / np.ptp(flat, axis=0) * span + 0.75 * THUMBNAIL
        found = search(rows, rows, LINKS + 1, metric)[0]
        links[name] = np.array([others[others != row][:LINKS] for row, others in enumerate(found)])
        scenery[name] = tag(
            "g", *(thumbnail(row, place, THUMBNAIL) for row, place in enumerate(places[name]))
        )

    def draw(space: str, query: int) -> Markup:
        at, near, side = places[space], links[space][query], THUMBNAIL + 12
        lines = [
            tag("line", x1=at[query, 0], y1=at[query, 1], x2=x, y2=y, stroke=AMBER, stroke_width=3)
            for x, y in at[near]
        ]
        raised = []
        for row in [*near.tolist(), query]:
            x, y = at[row] - side / 2
            pen = {"stroke": "#e4007c" if row == query else AMBER, "stroke_width": 6 if row == query else 3}
            raised += [
                thumbnail(row, at[row], side),
                tag("rect", x=x, y=y, width=side, height=side, fill="none", **pen),
            ]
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
                f"A flat map keeps {kept[space]:.0%} of the variation. "
                "The lines lead to the true nearest, in all dimensions.",
            ),
        )

    controls: list[Control] = [
        Choice("space", "place by", list(spaces), "pixels"),
        query_slider(data, "picture"),
    ]
    return View(f"A map of {len(data)} pictures · {data.title}", controls, draw)


def match_heat_map() -> View:
    """Which parts of two belt pictures make their cosine what it is."""
    names, maps = stored_match_maps()
    belt = load("belt")
    data = belt[[belt.names.tolist().index(name) for name in names]]
    gallery = Gallery(data, 224)
    ranked = search(data.vectors, data.vectors, len(data), "cosine")[0]

    def lit(row: int, other: int, peak: float) -> Markup:
        shade = np.zeros((7, 7, 4), np.uint8)
        shade[..., 3] = 235 * (1 - maps[row, other] / peak)
        layers = [
            tag("image", href=url, width=HEAT_SIDE, height=HEAT_SIDE)
            for url in (gallery.url(row), data_url(shade))
        ]
        down, across = np.unravel_index(maps[row, other].argmax(), (7, 7))
        cell = HEAT_SIDE / 7
        best = tag(
            "rect",
            x=across * cell,
            y=down * cell,
            width=cell,
            height=cell,
            fill="none",
            stroke="white",
            stroke_width=2,
        )
        description = f"{data.names[row]}. Row {down + 1}, column {across + 1} of 7 adds most to the match."
        return stack(
            box("heading", data.names[row]), drawing(HEAT_SIDE, HEAT_SIDE, description, *layers, best)
        )

    def draw(query: int, rank: int) -> Markup:
        other = int(ranked[query, rank])
        peak = float(max(maps[query, other].max(), maps[other, query].max()))
        same = data.labels[query] == data.labels[other]
        plain = stack(box("heading", "As they are"), gallery.card(query, 132), gallery.card(other, 132))
        return stack(
            box(
                "score",
                "Cosine ",
                tag("b", f"{maps[query, other].sum():.2f}"),
                f" · {mark(same)} {'the same fruit' if same else 'different fruits'}",
            ),
            box("columns", lit(query, other, peak), lit(other, query, peak), plain),
            box("note", "Brighter parts add more to the cosine. The white square adds most."),
        )

    controls = [
        query_slider(data, "picture"),
        Slider("rank", "compared with its neighbour number", 1, len(data) - 1, 1),
    ]
    return View(f"What makes the match · {data.title}", controls, draw)
