"""A figure's content as text, read back from what was drawn so that the two cannot disagree."""

from collections.abc import Iterator
from typing import Any

import numpy as np

MOST_POINTS = 12


def describe(figure: Any) -> list[str]:
    """A line for each panel that has something to say, and one for the key."""
    lines = ["; ".join(filter(None, _facts(axes))) for axes in figure.axes]
    lines += [
        "Key: " + ", ".join(text.get_text() for text in legend.get_texts()) for legend in figure.legends
    ]
    return [line.replace("\n", " ") for line in lines if line]


def _facts(axes: Any) -> Iterator[str]:
    yield axes.get_title()
    if axes.get_label():  # a panel whose marks say little by themselves describes itself
        yield axes.get_label()
        return
    across, up = axes.get_xlabel(), axes.get_ylabel()
    yield ", ".join(f"{way}: {label}" for way, label in [("across", across), ("up", up)] if label)
    if axes.yaxis_inverted() and axes.axison:
        yield "rows: " + ", ".join(label.get_text() for label in axes.get_yticklabels())
    yield ", ".join(filter(None, (text.get_text() for text in axes.texts)))
    if legend := axes.get_legend():
        yield ", ".join(text.get_text() for text in legend.get_texts())
    for line in axes.lines:
        x, y = line.get_data()
        if line.get_marker() in "os^D" and len(x) <= MOST_POINTS:
            named = {
                tick: label.get_text()
                for tick, label in zip(axes.get_xticks(), axes.get_xticklabels(), strict=True)
            }
            points = ", ".join(
                f"({named.get(a) or _number(a)}, {_number(b)})" for a, b in zip(x, y, strict=True)
            )
            yield (
                points
                if line.get_label().startswith("_") or not line.get_label()
                else f"{line.get_label()} at {points}"
            )


def _number(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float | np.floating) else str(value)
