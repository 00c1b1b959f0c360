"""Views of one query and its nearest examples."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets import Dataset
from ..neighbours import search
from .pieces import Gallery, box, outcome, stack
from .view import Choice, Control, Slider, View

SHOWN = 8


def query_slider(queries: Dataset, label: str = "query", first: int = 0) -> Slider:
    return Slider("query", label, 0, len(queries) - 1, first)


class _Rows:
    """For each way of searching, a row of neighbours under a heading with its overall score."""

    def __init__(
        self,
        queries: Dataset,
        examples: Dataset,
        found: Mapping[str, tuple[Array, Array]],
        formats: Mapping[str, str],
    ) -> None:
        self.queries, self.examples = Gallery(queries, 224), Gallery(examples)
        self.found, self.formats = found, formats

    def draw(self, query: int, *ways: str) -> Markup:
        asked = stack(box("heading", "Query"), self.queries.card(query, 116))
        return box("columns", asked, stack(*(self._row(query, way) for way in ways)))

    def _row(self, query: int, way: str) -> Markup:
        indices, values = self.found[way]
        labels, truths = self.examples.data.labels, self.queries.data.labels
        right = np.sum(labels[indices[:, 0]] == truths)
        notes = map(self.formats[way].format, values[query])
        return stack(
            box(
                "heading",
                f"Nearest by {way}: right on {right} of {len(truths)} queries ({right / len(truths):.1%})",
            ),
            box("row", *self.examples.voters(indices[query], 78, truths[query], notes)),
            box("line", "The nearest says ", outcome(labels[indices[query, 0]], truths[query])),
        )


def nearest_pictures(queries: Dataset, examples: Dataset) -> View:
    """A query, its neighbours, and the choice of L1 or L2."""
    k = min(SHOWN, len(examples))
    found = {name: search(queries.pixels, examples.pixels, k, name.lower()) for name in ("L1", "L2")}
    rows = _Rows(queries, examples, found, dict.fromkeys(found, "{:,.0f}"))
    controls: list[Control] = [query_slider(queries), Choice("metric", "distance", list(found), "L1")]
    return View(
        f"Nearest neighbours · {examples.title}", controls, lambda query, metric: rows.draw(query, metric)
    )


def pixels_and_embeddings(queries: Dataset, examples: Dataset) -> View:
    """The same query's neighbours by pixels and by embeddings."""
    k = min(SHOWN, len(examples))
    indices, distances = search(queries.vectors, examples.vectors, k, "cosine")
    found = {
        "pixels (L2 distance)": search(queries.pixels, examples.pixels, k, "l2"),
        "embeddings (cosine)": (indices, 1 - distances),
    }
    rows = _Rows(queries, examples, found, dict(zip(found, ["{:,.0f}", "{:.2f}"], strict=True)))
    return View(
        f"Pixels beside embeddings · {examples.title}",
        [query_slider(queries)],
        lambda query: rows.draw(query, *found),
    )
