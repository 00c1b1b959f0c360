"""The view of where a match comes from."""

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets.builtin import Rendered
from ..neighbours import search_others
from ..palette import mark
from ..photos import data_url
from .nearest import query_slider
from .pieces import Gallery, bars, box, drawing, stack, tag
from .view import Slider, View

SIDE = 300
CELLS = 7
GLOW = [(20, 20, 90, 110), (215, 50, 60, 140), (255, 235, 60, 190)]  # RGBA, from cold to hot
ON_THE_FRUIT = 0.1  # a cell belongs to the fruit if this much of it does


def match_heat_map(data: Rendered, first: int = 0) -> View:
    """Which parts of two pictures make their cosine what it is: the fruit, or its surroundings."""
    maps, gallery = data.match_maps, Gallery(data, 224)
    masks = data.masks
    fruit = (
        masks.reshape(len(data), CELLS, -1, CELLS, masks.shape[2] // CELLS).mean(axis=(2, 4)) > ON_THE_FRUIT
    )
    ranked = search_others(data.vectors, len(data) - 1, "cosine")

    # One scale for all of a picture's matches, so that a weaker match looks colder.
    peaks = np.where(np.eye(len(data), dtype=bool), 0, maps.max(axis=(2, 3))).max(axis=1)

    def lit(row: int, other: int) -> Markup:
        level = maps[row, other] / peaks[row]
        glow = np.stack([np.interp(level, [0, 0.5, 1], channel) for channel in np.transpose(GLOW)], axis=-1)
        size = {"width": SIDE, "height": SIDE}
        layers = [
            tag("image", href=gallery.url(row), style="filter:grayscale(1)", **size),
            tag("image", href=data_url(glow.astype(np.uint8)), **size),
        ]
        pen = {"stroke": "white", "stroke_width": 1.5, "stroke_dasharray": "4 3"}
        outline = tag("path", d=_outline(fruit[row]), **pen)
        description = f"{data.names[row]}, lit where it adds to the match."
        return stack(box("heading", data.names[row]), drawing(SIDE, SIDE, description, *layers, outline))

    def draw(query: int, rank: int) -> Markup:
        other = int(ranked[query, rank - 1])
        heat = maps[query, other]
        sources = {
            "from the fruit": heat[fruit[query]].sum(),
            "from its surroundings": heat[~fruit[query]].sum(),
        }
        facts = {"fruit": data.labels} | ({} if data.groups is None else {"background": data.groups})
        alike = {name: values[query] == values[other] for name, values in facts.items()}
        remarks = [
            f" · {mark(same)} {'the same' if same else 'another'} {name}" for name, same in alike.items()
        ]
        plain = stack(box("heading", "As they are"), gallery.card(query, 132), gallery.card(other, 132))
        return stack(
            box("score", "Cosine ", tag("b", f"{heat.sum():.2f}"), *remarks),
            box("columns", lit(query, other), lit(other, query), plain),
            box("heading", "Where in the left picture that cosine comes from"),
            bars(sources, 0.7, "{:.2f}"),
            box(
                "note",
                "Yellow parts add most to the cosine, red less, and dark blue least. "
                "The dashed line encloses the fruit's cells.",
            ),
        )

    controls = [
        query_slider(data, "picture", first),
        Slider("rank", "beside its neighbour number", 1, len(data) - 1, 1),
    ]
    return View(f"What makes the match · {data.title}", controls, draw)


def _outline(inside: Array) -> str:
    """An SVG path along every edge between a cell that is inside and one that is not."""
    padded, cell = np.pad(inside, 1), SIDE / CELLS
    level = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1]) * cell
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1]) * cell
    edges = [(y, x, "h") for y, x in level] + [(y, x, "v") for y, x in upright]
    return " ".join(f"M{x:.1f},{y:.1f}{way}{cell:.1f}" for y, x, way in edges)
