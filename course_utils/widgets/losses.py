"""The view of both losses on one picture."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from ..base import Array
from ..linear.losses import cross_entropy, hinge_loss, l2_penalty, shortfalls, softmax
from ..linear.toys import FRUIT
from ..palette import BLUE, GREY
from .chart import Curve, chart
from .pieces import bars, box, outcome, stack, tag
from .view import Slider, View

TRUTH = "lemon"
FACTORS = np.linspace(0, 4, 81)
START = {"avocado": -1.0, "lemon": 1.0, "orange": 0.5}


def _panel(
    title: str, working: Markup, loss: Callable[[Array], float], scores: Array, strength: float
) -> Markup:
    alone = np.array([loss(factor * scores) for factor in FACTORS])
    now, penalty = loss(scores), l2_penalty(scores, strength)
    total = alone + penalty * FACTORS**2
    best = total.round(9).argmin()
    curves = [Curve("with the penalty", total, BLUE), Curve("loss alone", alone, GREY, dashed=True)]
    if best == len(FACTORS) - 1:
        reading = "still falling at 4 times"
    else:
        reading = (
            f"{'flat from' if np.isclose(total[best], total[-1]) else 'lowest at'} {FACTORS[best]:.2f} times"
        )
    return stack(
        box("heading", title),
        working,
        box(
            "score",
            f"loss {now:.2f} + penalty {penalty:.2f} = ",
            tag("b", f"{round(now, 2) + round(penalty, 2):.2f}"),
        ),
        box("heading", f"Scaling the weights: {reading}"),
        chart(
            FACTORS,
            curves,
            "every weight multiplied by",
            (410, 220),
            y_range=(0, max(2.5, 1.2 * total[0], 1.2 * (now + penalty))),
            dot=(1, now + penalty),
        ),
    )


def two_losses() -> View:
    """A picture of one pixel, whose value is 1, so that each class's score is its one weight."""
    label = np.array([FRUIT.index(TRUTH)])

    def draw(margin: float, strength: float, **by_class: float) -> Markup:
        scores = np.array([[by_class[name] for name in FRUIT]], float)
        short = dict(zip(FRUIT, shortfalls(scores, label, margin)[0], strict=True))
        shares = dict(zip(FRUIT, softmax(scores)[0], strict=True))
        winner = FRUIT[scores.argmax()]
        return stack(
            box("line", f"The picture shows a {TRUTH}. The highest score says ", outcome(winner, TRUTH)),
            box(
                "columns",
                _panel(
                    "Hinge: add up the shortfalls",
                    bars(short, 5, "{:.2f}"),
                    lambda each: hinge_loss(each, label, margin),
                    scores,
                    strength,
                ),
                _panel(
                    f"Cross-entropy: −log of the {TRUTH}'s probability",
                    bars(shares, 1, "{:.1%}"),
                    lambda each: cross_entropy(each, label),
                    scores,
                    strength,
                ),
            ),
        )

    controls = [
        *(Slider(name, f"{name} score", -4, 4, value, 0.1) for name, value in START.items()),
        Slider("margin", "margin", 0, 3, 1, 0.1),
        Slider("strength", "strength", 0, 0.3, 0, 0.01),
    ]
    return View("Two losses · one made-up picture", controls, draw)
