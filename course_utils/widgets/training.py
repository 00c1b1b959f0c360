"""Shows training as it happens. It needs no widget: one output is replaced after every round."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np
from markupsafe import Markup

from ..base import Array, CourseError
from ..linear.rows import PIXELS, Rows, as_pictures
from ..linear.training import Learner, ran_away
from ..palette import AMBER, BLUE
from ..photos import data_url
from .chart import Curve, chart
from .pieces import box, stack, tag

MOST_MEASURED = 1000  # of the training pictures, after each round
WRAP = "flex-wrap:wrap"  # unlike a widget, this has no script to shrink it in a narrow window


@dataclass(frozen=True)
class Reading:
    step: int
    losses: list[float]  # on the training and the validation pictures, without the penalty
    accuracies: list[float]


def watch_training(
    learner: Learner, train: Rows, valid: Rows, step_size: float, strength: float, steps: int
) -> Array:
    """Trains as `learner.train` does, with live curves and templates, and returns the weights."""
    from IPython.display import DisplayHandle

    from .live import framed

    setting = f"step size {step_size:g}, strength {strength:g}"
    title = f"{learner.name.capitalize()} on {len(train):,} pictures, {setting} · {train.title}"
    measured, readings = [train[:MOST_MEASURED], valid], []
    output, start = DisplayHandle(), perf_counter()

    def show(step: int, W: Array) -> None:
        losses = [learner.loss(rows.scores(W), rows.labels) for rows in measured]
        readings.append(Reading(step, losses, [rows.accuracy(W) for rows in measured]))
        on_train, on_valid = readings[-1].accuracies
        summary = (
            f"Step {step:,} of {steps:,}, after {perf_counter() - start:.1f} s: "
            f"{on_train:.1%} right in training, {on_valid:.1%} in validation"
        )
        content = stack(box("score", summary), _curves(readings, steps), _templates(W, train.classes))
        bundle = {"text/html": str(framed(title, box("stage", content))), "text/plain": summary}
        output.display(bundle, raw=True, update=step > 0)

    W = train.zero_weights()
    show(0, W)
    for step, W in learner.rounds(train, step_size, strength, steps):
        if ran_away(W):
            raise CourseError(f"The weights ran away by step {step:,}. Try a smaller step size or strength.")
        show(step, W)
    return W


def _curves(readings: Sequence[Reading], steps: int) -> Markup:
    def panel(heading: str, values: Sequence[list[float]], pattern: str) -> Markup:
        on_train, on_valid = np.transpose(values)
        curves = [Curve("training", on_train, AMBER, dashed=True), Curve("validation", on_valid, BLUE)]
        taken = [each.step for each in readings]
        return stack(
            box("heading", heading), chart(taken, curves, "steps", (380, 220), last_x=steps, pattern=pattern)
        )

    return box(
        "columns",
        panel("Loss, without the penalty", [each.losses for each in readings], "{:.3g}"),
        panel("Accuracy", [each.accuracies for each in readings], "{:.0%}"),
        style=WRAP,
    )


def _templates(W: Array, classes: Sequence[str]) -> Markup:
    if W.shape[1] != PIXELS + 1:
        return Markup()
    cards = [
        box(
            "card",
            tag("img", src=data_url(picture), alt=f"The template for {name}", decoding="sync"),
            stack(name),
            style="width:72px",
        )
        for name, picture in zip(classes, as_pictures(W), strict=True)
    ]
    return stack(box("heading", "The templates"), box("row", *cards, style=WRAP))
