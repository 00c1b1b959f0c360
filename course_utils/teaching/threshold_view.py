"""A slider over the threshold for none of these."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from ..datasets import Dataset
from ..palette import BLUE, GREY, RED
from .classifier import Classifier

if TYPE_CHECKING:
    from ..widgets.view import View

LEFT, LENGTH, PITCH, TOP = 170, 500, 52, 22


def threshold(classifier: Classifier, tests: Mapping[str, Dataset]) -> "View":
    """A row of dots for each set of pictures: how similar each is to its nearest example."""
    from ..widgets.pieces import box, drawing, stack, tag
    from ..widgets.view import Slider, View

    nearest = {name: classifier.predict(data.vectors).similarities[:, 0] for name, data in tests.items()}
    bottom = TOP + PITCH * len(tests)

    def across(similarity: float) -> float:
        return LEFT + LENGTH * max(0.0, float(similarity))

    def draw(min_sim: float) -> Markup:
        edge = across(min_sim)
        shapes = [
            tag("rect", x=LEFT, y=TOP, width=edge - LEFT, height=bottom - TOP, fill=GREY, opacity=0.15),
            tag("line", x1=edge, x2=edge, y1=TOP - 16, y2=bottom, stroke=RED, stroke_width=2),
            tag("text", "← none of these", x=edge - 6, y=TOP - 6, text_anchor="end"),
            tag("text", "gets a label →", x=edge + 6, y=TOP - 6),
            tag(
                "text",
                "similarity to the nearest example",
                x=across(0.5),
                y=bottom + 32,
                text_anchor="middle",
            ),
            *(
                tag("text", f"{x:.1f}", x=across(x), y=bottom + 15, text_anchor="middle")
                for x in np.linspace(0, 1, 6)
            ),
        ]
        tallies = {}
        for number, (name, similarities) in enumerate(nearest.items()):
            middle = TOP + PITCH * number + PITCH // 2
            tallies[name] = f"{(similarities < min_sim).sum()} of {len(similarities)} turned away"
            shapes += [
                tag(
                    "line",
                    x1=LEFT,
                    x2=across(1),
                    y1=middle + PITCH // 2,
                    y2=middle + PITCH // 2,
                    stroke=GREY,
                    opacity=0.4,
                ),
                tag("text", name, x=LEFT - 10, y=middle + 4, text_anchor="end", style="font-size:13px"),
                tag(
                    "text",
                    tallies[name],
                    x=across(1) + 12,
                    y=middle + 4,
                    style="font-size:13px;font-weight:600",
                ),
            ]
            for rank, similarity in enumerate(np.sort(similarities)):
                fill, height = "none" if similarity < min_sim else BLUE, middle + 9 * (rank % 4) - 13
                shapes.append(tag("circle", cx=across(similarity), cy=height, r=4, fill=fill, stroke=BLUE))
        description = "; ".join(f"{name}: {tally}" for name, tally in tallies.items())
        titles = " · ".join(dict.fromkeys(data.title for data in tests.values()))
        return stack(
            drawing(850, bottom + 40, description, *shapes), box("note", f"Each dot is a picture. {titles}")
        )

    start = round(max(0, classifier.min_sim or 0), 2)
    return View("Where should it stop guessing?", [Slider("min_sim", "threshold", 0, 1, start, 0.01)], draw)
