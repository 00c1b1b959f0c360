"""The still figure of notebook 7."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..plots.canvas import figure


def confusion(counts: ArrayLike, classes: Sequence[str], title: str) -> None:
    """A confusion matrix as a shaded table. Rows that no picture belongs to are left out."""
    counts = np.asarray(counts)
    rows = np.flatnonzero(counts.any(axis=1)).tolist()
    names, counts = [classes[row] for row in rows], counts[rows]
    width, height = max(6, 1.2 * len(classes) + 2), 0.7 * len(rows) + 1.3
    with figure(title, width, height) as ((axes,),):
        axes.imshow(counts, cmap="Blues", vmin=0, aspect="auto")
        for (row, column), count in np.ndenumerate(counts):
            ink = "white" if count > counts.max() / 2 else "black"
            text = f"{count:.0f} ✓" if rows[row] == column else f"{count:.0f}"
            axes.text(column, row, text, ha="center", va="center", color=ink, size=13)
        axes.set_xticks(range(len(classes)), classes)
        axes.set_yticks(range(len(rows)), names)
        axes.set(xlabel="what it said", ylabel="what it was")
        axes.xaxis.set_label_position("top")
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(True)
        lines = (
            f"{name}, called "
            + ", ".join(f"{said}: {count}" for said, count in zip(classes, row, strict=True))
            for name, row in zip(names, counts, strict=True)
        )
        axes.set_label("; ".join(lines))
