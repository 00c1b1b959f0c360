"""Figures that show pictures."""

import math
from collections.abc import Sequence

import numpy as np

from ..base import Array
from ..datasets import Dataset
from ..palette import GREEN, RED, mark
from .canvas import draw_picture, figure

MOST_PICTURES = 120


def pictures(data: Dataset, columns: int = 6, captions: Sequence[str] | Array | None = None) -> None:
    """A grid of a data set's pictures, captioned with their labels unless `captions` are given."""
    if not 1 <= len(data) <= MOST_PICTURES:
        raise ValueError(f"Choose 1 to {MOST_PICTURES} pictures to draw, as in data[:20], not {len(data):,}.")
    images(data.images, data.labels if captions is None else captions, data, columns)


def images(
    arrays: Sequence[Array] | Array, captions: Sequence[str] | Array, source: Dataset, columns: int = 6
) -> None:
    """A grid of any pictures that were made from the data set `source`."""
    columns = min(columns, len(arrays))
    rows, side = math.ceil(len(arrays) / columns), min(9 / columns, 2.4)
    with figure(source.title, max(side * columns, 4), (side + 0.2) * rows + 0.35, rows, columns) as axes:
        for cell in axes.flat:
            cell.set_axis_off()
        for cell, image, caption in zip(axes.flat, arrays, captions, strict=False):
            draw_picture(cell, image, str(caption))


def classes(data: Dataset, per_class: int = 4) -> None:
    """A column of pictures for each class."""
    with figure(data.title, 9, 0.9 * per_class + 0.6, 1, len(data.classes)) as axes:
        for cell, label in zip(axes.flat, data.classes, strict=True):
            column = data.only(label)[:per_class].images
            gapped = np.pad(column, [(0, 0), (0, column.shape[1] // 16), (0, 0), (0, 0)], constant_values=255)
            draw_picture(cell, np.concatenate(gapped), label)


def as_numbers(picture: Dataset, top: int = 14, left: int = 14) -> None:
    """One picture, and the red, green and blue values of a 4×4 patch of it."""
    from matplotlib.patches import Rectangle

    image = picture.images[0]
    patch = image[top : top + 4, left : left + 4]
    with figure(f"A picture is numbers · {picture.title}", 9, 2.5, 1, 5) as ((whole, zoomed, *channels),):
        draw_picture(whole, image, str(picture.labels[0]))
        whole.add_patch(Rectangle((left - 0.5, top - 0.5), 4, 4, fill=False, edgecolor="cyan", linewidth=2))
        draw_picture(zoomed, patch, "the marked 4×4 pixels")
        for number, (cell, name) in enumerate(zip(channels, ("red", "green", "blue"), strict=True)):
            draw_picture(cell, patch * (np.arange(3) == number), name)
            for (row, column), value in np.ndenumerate(patch[..., number]):
                ink = "black" if name == "green" and value > 150 else "white"
                cell.text(column, row, str(value), ha="center", va="center", color=ink, fontsize=9.5)


def differences(query: Dataset, others: Dataset) -> None:
    """The query beside each other picture, and how far apart they are at every pixel."""
    with figure(
        f"Where two pictures differ · {query.title}", 6.4, 2.1 * len(others) + 0.4, len(others), 3
    ) as axes:
        for (first, second, third), image, label in zip(axes, others.images, others.labels, strict=True):
            gaps = np.abs(query.images[0].astype(int) - image)
            draw_picture(first, query.images[0], str(query.labels[0]), size=10)
            draw_picture(second, image, str(label), size=10)
            draw_picture(third, gaps.astype(np.uint8), f"differences: L1 = {gaps.sum():,}", size=10)


def neighbours(queries: Dataset, examples: Dataset, indices: Array, by: str) -> None:
    """A row for each query: itself, then the examples at `indices`."""
    rows, k = indices.shape
    side = min(9 / (k + 1.3), 1.6)
    title = f"Nearest by {by} · {examples.title}"
    ratios = [1, 0.3, *[1] * k]
    with figure(
        title, max(side * (k + 1.3), 6), (side + 0.22) * rows + 0.4, rows, k + 2, width_ratios=ratios
    ) as axes:
        for (first, gap, *rest), image, label, found in zip(
            axes, queries.images, queries.labels, indices, strict=False
        ):
            draw_picture(first, image, f"query: {label}")
            gap.set_axis_off()
            voters = examples[found]
            for cell, voter, its_label in zip(rest, voters.images, voters.labels, strict=True):
                draw_picture(
                    cell,
                    voter,
                    f"{mark(its_label == label)} {its_label}",
                    GREEN if its_label == label else RED,
                )


def vectors(data: Dataset, first: int = 160) -> None:
    """Each picture beside the first numbers of its embedding."""
    title = f"The first {first} of each picture's 1,280 numbers · {data.title}"
    with figure(title, 9, 1.25 * len(data) + 0.7, len(data), 2, width_ratios=[1, 7]) as axes:
        for (picture, bars), image, name, vector in zip(
            axes, data.images, data.names, data.vectors, strict=True
        ):
            draw_picture(picture, image, str(name))
            bars.stairs(vector[:first], fill=True)
            bars.set(xlim=(0, first), ylim=(0, data.vectors[:, :first].max() * 1.05))
        axes[-1, 1].set_xlabel("position in the vector")
