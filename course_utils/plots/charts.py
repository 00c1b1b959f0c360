"""Figures that show measurements."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base import Array
from ..datasets import Dataset
from ..experiments import Draws, in_swaps, pair_cosines
from ..palette import AMBER, BLUE, GREEN, GREY, RED
from ..validation import standard_error
from .canvas import as_percent, figure


def accuracies(scores: Mapping[str, float], tested_on: Dataset) -> None:
    """A bar for each accuracy, with a whisker of one standard error."""
    errors = [standard_error(score, len(tested_on)) for score in scores.values()]
    with figure(
        f"Accuracy on {len(tested_on):,} pictures · {tested_on.title}", 7.5, 0.45 * len(scores) + 1.3
    ) as ((axes,),):
        bars = axes.barh(list(scores), list(scores.values()), 0.6, xerr=errors, capsize=3)
        axes.bar_label(bars, [f"{score:.1%}" for score in scores.values()], padding=4)
        axes.set_label(
            ", ".join(
                f"{name}: {scores[name]:.1%} ± {error:.1%}"
                for name, error in zip(scores, errors, strict=True)
            )
        )
        _accuracy_axis(axes, tested_on, "dotted line: guessing · whiskers: one standard error")


def paired(scores: Mapping[str, Sequence[float]], names: tuple[str, str], tested_on: Dataset) -> None:
    """Two accuracies for each row, such as before and after a swap."""
    title = f"Accuracy on {len(tested_on):,} pictures each · {tested_on.title}"
    with figure(title, 8.5, 0.62 * len(scores) + 1.5) as ((axes,),):
        for side, (name, values) in enumerate(zip(names, zip(*scores.values(), strict=True), strict=True)):
            places = np.arange(len(scores)) + 0.38 * (side - 0.5)
            bars = axes.barh(places, values, 0.36, label=name, hatch="//" * side, edgecolor="white")
            axes.bar_label(bars, [f"{value:.0%}" for value in values], padding=4)
        axes.set_yticks(range(len(scores)), list(scores))
        axes.set_label(
            "; ".join(f"{name}: {first:.0%}, then {second:.0%}" for name, (first, second) in scores.items())
        )
        _accuracy_axis(axes, tested_on, "dotted line: guessing")
        axes.figure.legend(loc="outside lower center", ncols=2)


def _accuracy_axis(axes: Any, tested_on: Dataset, label: str) -> None:
    axes.axvline(1 / len(tested_on.classes), color="black", linestyle=":")
    axes.set(xlim=(0, 1.12), xticks=np.linspace(0, 1, 6), xlabel=label)
    axes.invert_yaxis()
    as_percent(axes.xaxis)


def sweeps(data: Dataset, versions: Mapping[str, Array]) -> None:
    """How far each change moves the lemon, for each way of turning the pictures into rows."""
    units = {
        "position": "cm",
        "light": "stops",
        "rotation": "degrees",
        "zoom": "magnification",
        "background": "",
    }
    title = f"How far does each change move the picture? · {data.title}"
    with figure(title, 9.4, 3.7, 1, len(units), sharey=True) as (row,):
        for (name, rows), shape in zip(versions.items(), "os^D", strict=False):
            moved = in_swaps(data, rows)
            # Later marks are hollow, so that they hide none of the first.
            marks = {"markersize": 4} if shape == "o" else {"markersize": 7, "fillstyle": "none"}
            for axes, (change, unit) in zip(row, units.items(), strict=True):
                steps = data.where(group=change)
                across = steps.column("amount").astype(float) if unit else steps.column("background")
                look = shape + "-" * bool(unit)
                axes.plot(across, moved[data.groups == change], look, label=name, **marks)
                axes.set(title=change, xlabel=unit)
        for axes in row:
            axes.axhline(1, color="black", linestyle=":", label="swapping the lemon for an orange")
        row[-1].tick_params(axis="x", rotation=60)
        row[0].set(ylim=0, ylabel="distance, in swaps")
        row[0].figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


def costs(sizes: Sequence[int], seconds: Sequence[float], megabytes: Sequence[float], data: Dataset) -> None:
    with figure(f"What more examples cost · {data.title}", 8, 3.1, 1, 2) as ((time, memory),):
        time.plot(sizes, np.multiply(seconds, 1000), "o-")
        time.set(title="time to answer the queries", ylabel="milliseconds")
        memory.plot(sizes, megabytes, "s-")
        memory.set(title="memory for the examples", ylabel="megabytes")
        for axes in (time, memory):
            axes.set(xlim=0, ylim=0, xlabel="examples")


def fold_scores(scores: Mapping[int, Sequence[float]], data: Dataset) -> None:
    """Every fold's accuracy for each k, and their mean."""
    folds, places = np.array(list(scores.values())), np.arange(len(scores))
    with figure(f"Cross-validation on {len(data):,} pictures · {data.title}", 7.5, 3.6) as ((axes,),):
        axes.plot(
            np.repeat(places, folds.shape[1]),
            folds.ravel(),
            "o",
            color=GREY,
            alpha=0.5,
            markersize=4,
            label="one fold",
        )
        errors = [standard_error(mean, len(data)) for mean in folds.mean(axis=1)]
        axes.errorbar(
            places, folds.mean(axis=1), errors, fmt="s-", capsize=4, label="mean ± one standard error"
        )
        summaries = [
            f"k = {k}: {row.mean():.1%} ± {error:.1%}, with folds from {row.min():.1%} to {row.max():.1%}"
            for k, row, error in zip(scores, folds, errors, strict=True)
        ]
        axes.set_label("; ".join(summaries))
        axes.set(xticks=places, xticklabels=list(scores), xlabel="k", ylabel="accuracy")
        axes.figure.legend(loc="outside lower center", ncols=2)
        as_percent(axes.yaxis)


def flattery(claimed: Array, fresh: Array, data: Dataset) -> None:
    low, high = min(claimed.min(), fresh.min()), max(claimed.max(), fresh.max())
    bins = np.arange(round(low * 100) - 0.5, round(high * 100) + 1) / 100
    with figure(f"The winning setting's accuracy · {data.title}", 7.5, 3.4) as ((axes,),):
        axes.hist(
            fresh, bins, color=BLUE, alpha=0.6, label=f"on fresh pictures: {fresh.mean():.1%} on average"
        )
        label = f"on the pictures that chose it: {claimed.mean():.1%}"
        axes.hist(claimed, bins, histtype="step", hatch="//", color=RED, label=label)
        axes.set(xlabel="accuracy", ylabel="repeats")
        axes.figure.legend(loc="outside lower center", ncols=2)
        as_percent(axes.xaxis)


def cosines(versions: Mapping[str, ArrayLike], data: Dataset) -> None:
    """For each version of the set's vectors, the cosines within a class and between classes."""
    title = f"The cosine of every pair of {len(data):,} pictures · {data.title}"
    bins = np.linspace(-1, 1, 81)
    with figure(title, 8, 2.1 * len(versions) + 0.8, len(versions), sharex=True) as axes:
        for (panel,), (name, vectors) in zip(axes, versions.items(), strict=True):
            same, different = pair_cosines(np.asarray(vectors), data.labels)
            panel.hist(
                different,
                bins,
                density=True,
                color=AMBER,
                alpha=0.7,
                label=f"different labels: mean {different.mean():.2f}",
            )
            panel.hist(
                same,
                bins,
                density=True,
                histtype="step",
                hatch="//",
                color=BLUE,
                label=f"same label: mean {same.mean():.2f}",
            )
            panel.set(title=name, xlim=(-1, 1), yticks=[], ylabel="share of pairs")
            panel.legend(loc="upper left", fontsize=9.5)
        axes[-1, 0].set_xlabel("cosine")


def draws(*experiments: Draws) -> None:
    """What centring gained or lost in each random draw."""
    gains = [100 * (each.centred - each.raw) for each in experiments]
    reach = max(abs(gain).max() for gain in gains) + 1
    with figure(
        "What centring changed in each draw", 8, 1.9 * len(experiments) + 0.9, len(experiments), sharex=True
    ) as axes:
        for (panel,), each, gain in zip(axes, experiments, gains, strict=True):
            # One bar for each possible score, since accuracies on one test set move in fixed steps.
            values, counts = np.unique(gain.round(6), return_counts=True)
            width = 0.85 * np.diff(values).min(initial=1)
            panel.bar(values, counts, width, color=np.select([values > 0, values < 0], [GREEN, RED], GREY))
            panel.axvline(0, color="black", linewidth=0.8)
            title = f"{each.title}: raw {each.raw.mean():.1%}, centred {each.centred.mean():.1%}"
            panel.set(title=title, xlim=(-reach, reach), ylabel="draws")
            panel.locator_params(axis="y", integer=True)
            panel.text(0.02, 0.85, f"worse in {np.mean(gain < 0):.0%}", transform=panel.transAxes)
            panel.text(
                0.98, 0.85, f"better in {np.mean(gain > 0):.0%}", transform=panel.transAxes, ha="right"
            )
        axes[-1, 0].set_xlabel("accuracy centred minus accuracy raw, in percentage points")
