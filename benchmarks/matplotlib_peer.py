"""A view as a notebook usually makes one: `interact`, and a Matplotlib figure with a panel for each part.

Its content is read from our own frames before the clock starts, so the peer does nothing but draw.
"""

import base64
import io
import re
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from bs4 import BeautifulSoup, Tag
from ipywidgets import IntSlider, interact
from matplotlib.patches import Rectangle
from PIL import Image

from course_utils.base import Array
from course_utils.widgets.view import Slider, View

STEPS = 12
PANELS_IN_A_ROW = 9
NUMBER = r"-?\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Chart:
    size: Array
    pictures: list[tuple[Array, Array]]  # with two opposite corners
    bars: list[Array]
    lines: list[Array]
    dots: Array
    texts: list[tuple[Array, str]]


@dataclass(frozen=True)
class Frame:
    cards: list[tuple[Array, str]]
    charts: list[Chart]
    text: str


def same_with_interact(view: View, label: str) -> None:
    slider = next(each for each in view.controls if isinstance(each, Slider) and label in each.label)
    values = [slider.low + slider.step * step for step in range(STEPS + 1)]
    frames = [
        _read(view.draw(**view.defaults | {slider.name: value})) for value in values if value <= slider.high
    ]
    interact(lambda step: _draw(frames[step]), step=IntSlider(max=len(frames) - 1))


def _read(html: str) -> Frame:
    page = BeautifulSoup(html, "html.parser")
    charts = [_chart(svg.extract()) for svg in page.select("svg")]
    cards = [
        (_decoded(card.select("img")[0], "src"), card.extract().get_text(" "))
        for card in page.select(":has(> img)")
    ]
    return Frame(cards, charts, page.get_text(" "))


def _chart(svg: Tag) -> Chart:
    def points(shape: Tag, *names: str) -> Array:
        text = " ".join(str(shape.get(name, "0")) for name in names)
        return np.array(re.findall(NUMBER, text), float).reshape(-1, 2)

    def corners(shape: Tag) -> Array:
        return points(shape, "x", "y", "width", "height").cumsum(axis=0)

    moves = re.findall(
        rf"M ?({NUMBER})[ ,]({NUMBER})", " ".join(str(each["d"]) for each in svg.select("path"))
    )
    centres = [points(each, "cx", "cy")[0] for each in svg.select("circle")]
    return Chart(
        points(svg, "width", "height")[0],
        [(_decoded(each, "href"), corners(each)) for each in svg.select("image")],
        [corners(each) for each in svg.select("rect")],
        [points(each, "points") for each in svg.select("polyline, polygon")]
        + [points(each, "x1", "y1", "x2", "y2") for each in svg.select("line")],
        np.array([*moves, *centres], float).reshape(-1, 2),
        [(points(each, "x", "y")[0], each.get_text()) for each in svg.select("text")],
    )


def _decoded(image: Tag, attribute: str) -> Array:
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(str(image[attribute]).partition(",")[2]))))


def _draw(frame: Frame) -> None:
    rows = -(-len(frame.cards) // PANELS_IN_A_ROW)
    figure = plt.figure(figsize=(8.6, 1.3 * rows + 3.2 * bool(frame.charts)))
    layout = figure.add_gridspec(rows + 3 * bool(frame.charts), PANELS_IN_A_ROW)
    for position, (picture, caption) in enumerate(frame.cards):
        axes: Any = figure.add_subplot(layout[divmod(position, PANELS_IN_A_ROW)])
        axes.imshow(picture)
        axes.set_title(caption, fontsize=8)
        axes.set_axis_off()
    for position, chart in enumerate(frame.charts):
        axes = figure.add_subplot(layout[rows:, :].subgridspec(1, len(frame.charts))[position])
        for picture, ((left, top), (right, bottom)) in chart.pictures:
            axes.imshow(picture, extent=(left, right, bottom, top))
        for (left, top), (right, bottom) in chart.bars:
            axes.add_patch(Rectangle((left, top), right - left, bottom - top, alpha=0.4))
        for line in chart.lines:
            axes.plot(*line.T)
        axes.scatter(*chart.dots.T, s=12)
        for place, text in chart.texts:
            axes.text(*place, text, fontsize=8)
        axes.set(xlim=(0, chart.size[0]), ylim=(chart.size[1], 0))
        axes.set_axis_off()  # its ticks are among the texts
    figure.suptitle(frame.text[:120], fontsize=9)
    plt.show()
