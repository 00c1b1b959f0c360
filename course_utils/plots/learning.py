"""Figures that show losses, and what training does to them."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..datasets import Dataset
from ..linear.comparison import Entry
from ..linear.rows import Rows
from ..linear.training import Setting
from ..palette import AMBER, BLUE, RED
from .canvas import as_percent, figure

Values = Sequence[float] | Array


def curves(title: str, across: str, xs: Values, panels: Mapping[str, Values]) -> None:
    """A panel for each of several things that depend on one number."""
    with figure(title, max(6, 3.2 * len(panels)), 3, 1, len(panels)) as (row,):
        for axes, (name, values) in zip(row, panels.items(), strict=True):
            axes.plot(xs, values, linewidth=2)
            axes.set(title=name, xlabel=across)
            axes.grid(alpha=0.25)
            axes.set_label(
                f"from {values[0]:.3g} at {xs[0]:.3g} to {values[-1]:.3g} at {xs[-1]:.3g}, "
                f"and lowest at {xs[int(np.argmin(values))]:.3g}"
            )


def slope(w: float, h: float) -> None:
    """The loss w², and the line through its values on either side of w."""
    ws, ends = np.linspace(-0.5, w + 2 * h, 100), np.array([w - h, w + h])
    low, high = ends**2
    with figure(f"The slope of w² at w = {w:g}", 6, 3.2) as ((axes,),):
        axes.plot(ws, ws**2, linewidth=2)
        axes.plot(ends, ends**2, "o-", color=RED)
        axes.plot([w - h, w + h, w + h], [low, low, high], ":", color="black")
        axes.annotate(f"run: {2 * h:g}", (w, low), (0, -14), textcoords="offset points", ha="center")
        axes.annotate(f"rise: {high - low:g}", (w + h, (low + high) / 2), (6, 0), textcoords="offset points")
        axes.set(xlabel="the weight w", ylabel="loss")


def _loss_title(rows: Rows) -> str:
    return f"Loss on {len(rows):,} training pictures · {rows.title}"


def _ends(losses: Values) -> str:
    return f"from {losses[0]:.3g} to {losses[-1]:.3g}"


def race(losses: Mapping[str, Values], rows: Rows) -> None:
    """The loss after each try or step of several methods."""
    with figure(_loss_title(rows), 7, 3.4) as ((axes,),):
        for (name, values), dashes in zip(losses.items(), cycle(["-", "--"]), strict=False):
            axes.plot(values, dashes, linewidth=2, label=name)
        axes.set(xlabel="tries or steps", ylabel="loss", xlim=0, ylim=0)
        axes.set_label("; ".join(f"{name}: {_ends(values)}" for name, values in losses.items()))
        axes.legend(loc="lower right")


def descents(losses: Mapping[str, Values], rows: Rows) -> None:
    """A panel for each run, with a dotted line at the loss that it began with."""
    with figure(_loss_title(rows), 9.4, 3, 1, len(losses), sharex=True) as (row,):
        for axes, (name, values) in zip(row, losses.items(), strict=True):
            axes.plot(values, linewidth=2)
            axes.axhline(values[0], color="black", linestyle=":")
            axes.set(title=name, xlabel="steps", label=_ends(values))
            if max(values) > 1000 * values[0]:
                axes.set(yscale="log", ylabel="log scale")
                axes.yaxis.set_major_formatter("{x:g}")
            else:
                axes.set_ylim(0, 1.15 * max(values))
        row[0].set_ylabel("loss")


def tuning(scores: Mapping[str, Mapping[Setting, float]], valid: Rows) -> None:
    """A grid of validation accuracies for each loss. The best is in bold."""
    every = [score for grid in scores.values() for score in grid.values()]
    with figure(
        f"Accuracy on {len(valid):,} validation pictures · {valid.title}", 8, 2.5, 1, len(scores)
    ) as (row,):
        for axes, (name, grid) in zip(row, scores.items(), strict=True):
            sizes, strengths = (sorted(set(values)) for values in zip(*grid, strict=True))
            table = np.array([[grid[size, strength] for size in sizes] for strength in strengths])
            axes.imshow(table, cmap="Blues", vmin=min(every), vmax=2 * max(every) - min(every), aspect="auto")
            for (down, along), score in np.ndenumerate(table):
                best = (sizes[along], strengths[down]) == max(grid, key=grid.__getitem__)
                axes.text(
                    along, down, f"{score:.1%}", ha="center", va="center", weight="bold" if best else None
                )
            axes.set(title=name, xlabel="step size", ylabel="strength")
            axes.set_xticks(range(len(sizes)), [f"{size:g}" for size in sizes])
            axes.set_yticks(range(len(strengths)), [f"{strength:g}" for strength in strengths])


def comparison(entries: Sequence[Entry], tested: Dataset) -> None:
    """Accuracy, prediction time and memory against the number of examples, and then a table of it all."""
    from IPython.display import display

    title = f"Tested on {len(tested):,} pictures · {tested.title}"
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.features, entry.method), []).append(entry)
    with figure(title, 9.4, 3.7, 1, 3) as ((accuracy, time, memory),):
        for (features, method), group in groups.items():
            look: dict[str, Any] = {
                "color": AMBER if features == "pixels" else BLUE,
                "marker": "s" if features == "pixels" else "o",
                "linestyle": "-" if method == "linear" else "--",
                "markersize": 4,
            }
            sizes = [each.examples for each in group]
            accuracy.errorbar(
                sizes, [each.accuracy for each in group], [each.error for each in group], capsize=3, **look
            )
            time.plot(
                sizes,
                [1000 * each.prediction_seconds for each in group],
                label=f"{method} on {features}",
                **look,
            )
            memory.plot(sizes, [each.kept_bytes / 1e6 for each in group], **look)
        accuracy.set(title="accuracy", ylim=(0, 1.03))
        as_percent(accuracy.yaxis)
        time.set(title="milliseconds to predict", yscale="log")
        memory.set(title="megabytes kept", yscale="log")
        for axes in (accuracy, time, memory):
            axes.set(xscale="log", xlabel="examples")
            axes.xaxis.set_major_formatter("{x:,g}")
            axes.set_label("see the table below")
        for axes in (time, memory):
            axes.yaxis.set_major_formatter("{x:,g}")
            axes.tick_params(which="minor", labelleft=False)
        time.figure.legend(loc="outside lower center", ncols=2)
    predicting = f"to predict {len(tested):,}"
    rows = [
        ["description", "examples", "classifier", "chosen", "accuracy", "to train", predicting, "kept"],
        *map(_cells, entries),
    ]
    head, *body = (
        Markup("<tr>{}</tr>").format(Markup("").join(Markup("<td>{}</td>").format(cell) for cell in row))
        for row in rows
    )
    html = Markup('<table><thead style="font-weight:bold">{}</thead><tbody>{}</tbody></table>').format(
        head, Markup("").join(body)
    )
    display({"text/html": str(html), "text/plain": "\n".join(map(" | ".join, rows))}, raw=True)


def _cells(entry: Entry) -> list[str]:
    return [
        entry.features,
        f"{entry.examples:,}",
        entry.method,
        entry.setting,
        f"{entry.accuracy:.1%} ± {entry.error:.1%}",
        f"{1000 * entry.training_seconds:,.1f} ms",
        f"{1000 * entry.prediction_seconds:,.1f} ms",
        f"{entry.kept_bytes / 1e6:.2f} MB",
    ]
