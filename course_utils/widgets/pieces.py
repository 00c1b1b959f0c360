"""The HTML that views are built from. Text is escaped unless it is already Markup."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from markupsafe import Markup, escape
from PIL import Image

from ..base import Array
from ..datasets import Dataset
from ..palette import BLUE, GREY, RED, mark
from ..photos import data_url

LARGEST_BLOCKY_SIDE = 32  # smaller pictures are shown pixel for pixel


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """`class_` gives `class`, and `stroke_width` gives `stroke-width`."""
    pairs = ""
    for key, value in attributes.items():
        text = f"{value:.2f}" if isinstance(value, float) else value
        pairs += f' {key.rstrip("_").replace("_", "-")}="{escape(text)}"'
    closing = "" if name == "img" else f"</{name}>"
    return Markup(f"<{name}{pairs}>{''.join(map(escape, children))}{closing}")


def box(kind: str, *children: object, **attributes: object) -> Markup:
    return tag("div", *children, class_=f"lk-{kind}", **attributes)


def stack(*children: object) -> Markup:
    return tag("div", *children)


def grid(columns: int, cards: Iterable[Markup], style: str = "") -> Markup:
    return box("grid", *cards, style=f"grid-template-columns:repeat({columns},max-content);{style}")


def drawing(width: int, height: int, description: str, *shapes: Markup) -> Markup:
    return tag("svg", *shapes, width=width, height=height, role="img", aria_label=description)


def bars(values: Mapping[str, float], full: float, pattern: str, line: float | None = None) -> Markup:
    """A labelled bar for each value, on a scale from 0 to `full`, with a dotted line at `line`."""
    left, length, pitch = 165, 190, 26
    shapes = []
    for number, (name, value) in enumerate(values.items()):
        top, filled = number * pitch, length * min(float(value) / full, 1)
        shapes += [
            tag("text", name, x=left - 8, y=top + 17, text_anchor="end"),
            tag("rect", x=left, y=top + 4, width=length, height=18, fill=GREY, opacity=0.18),
            tag("rect", x=left, y=top + 4, width=filled, height=18, fill=BLUE),
            tag("text", pattern.format(value), x=left + length + 8, y=top + 17, font_weight="bold"),
        ]
    if line is not None:
        x = left + length * line / full
        shapes.append(
            tag(
                "line",
                x1=x,
                x2=x,
                y1=0,
                y2=pitch * len(values),
                stroke=RED,
                stroke_width=2,
                stroke_dasharray="3 2",
            )
        )
    description = ", ".join(f"{name}: {pattern.format(value)}" for name, value in values.items())
    return drawing(left + length + 60, pitch * len(values), description, *shapes)


def tally(labels: Array, most: int = 4) -> str:
    counts = Counter(labels.tolist()).most_common()
    return ", ".join(f"{count} {label}" for label, count in counts[:most]) + ", …" * (len(counts) > most)


class Gallery:
    """A data set's pictures as cards. Each is encoded once."""

    def __init__(self, data: Dataset, side: int = 128) -> None:
        self.data, self.side = data, side
        self.blocky = data.images.shape[1] <= LARGEST_BLOCKY_SIDE
        self._urls: dict[int, str] = {}

    def url(self, row: int) -> str:
        if row not in self._urls:
            image = Image.fromarray(self.data.images[row])
            image.thumbnail((self.side, self.side))
            self._urls[row] = data_url(np.asarray(image), "png" if self.blocky else "jpeg")
        return self._urls[row]

    def card(
        self, row: int, width: int, *lines: str, right: bool | None = None, caption: str | None = None
    ) -> Markup:
        label = str(self.data.labels[row])
        first = (caption or label) if right is None else f"{mark(right)} {caption or label}"
        look = "" if right is None else " lk-right" if right else " lk-wrong"
        image = tag("img", src=self.url(row), alt=label, decoding="sync", class_="lk-blocky" * self.blocky)
        return box(f"card{look}", image, *map(stack, [first, *lines]), style=f"width:{width}px", title=first)

    def voters(self, rows: Array, width: int, truth: str, notes: Iterable[str] = ()) -> list[Markup]:
        """Cards marked by whether their label is `truth`, each with its note, if any."""
        lines = [[note] for note in notes] or [[]] * len(rows)
        return [
            self.card(row, width, *extra, right=bool(self.data.labels[row] == truth))
            for row, extra in zip(rows.tolist(), lines, strict=True)
        ]


def outcome(predicted: str, truth: str) -> Markup:
    return tag("b", f"{predicted} {mark(predicted == truth)} {'right' if predicted == truth else 'wrong'}")
