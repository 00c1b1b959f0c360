"""One look for every figure. Matplotlib loads only when something is drawn."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from ..base import Array
from ..palette import SERIES
from .describing import describe

DOTS_PER_INCH = 180  # shown at half size, so it is sharp on any screen


@contextmanager
def figure(
    title: str, width: float, height: float, rows: int = 1, columns: int = 1, **grid: Any
) -> Iterator[Any]:
    """Gives a (rows, columns) array of axes, and shows the figure when the block ends."""
    import matplotlib
    from cycler import cycler
    from IPython.display import Image, display
    from matplotlib.figure import Figure

    style: Any = {
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=SERIES),
        "axes.titlesize": 10.5,
        "font.size": 10.5,
        "legend.frameon": False,
        "text.parse_math": False,  # labels may be the user's own text
    }
    with matplotlib.rc_context(style):
        drawing = Figure((width, height), dpi=DOTS_PER_INCH, layout="constrained", facecolor="white")
        drawing.suptitle(title, fontsize=11.5, fontweight="bold")
        yield drawing.subplots(rows, columns, squeeze=False, **grid)
        png = io.BytesIO()
        drawing.savefig(png, format="png", pil_kwargs={"compress_level": 3})
        lines = [title, *describe(drawing)]
    display(Image(png.getvalue(), retina=True, alt=title))
    html = '<details style="font-size:11px"><summary>This figure as text</summary>{}</details>'
    display(
        {"text/html": html.format("<br>".join(map(escape, lines))), "text/plain": "\n".join(lines)}, raw=True
    )


def draw_picture(axes: Any, image: Array, caption: str = "", colour: str = "black", size: float = 9) -> None:
    axes.imshow(image, interpolation="nearest" if len(image) < 100 else "antialiased")
    # Given `y`, Matplotlib does not lay out the hidden ticks to find room for the title.
    axes.set_title(caption, fontsize=size, color=colour, pad=3, y=1)
    axes.set_axis_off()


def as_percent(axis: Any) -> None:
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1))
