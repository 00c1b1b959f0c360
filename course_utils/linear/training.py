"""Mini-batch training. The gradient and the descent are arguments, so that they can be the student's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..base import Array
from ..progress import progress_bar
from .gradients import gradient_descent, hinge_gradient, softmax_gradient
from .losses import cross_entropy, hinge_loss
from .rows import Rows
from .threads import one_thread

Descent = Callable[[Callable[[Array], Array], Array, float, int], Array]
Setting = tuple[float, float]  # step size, strength

BATCH_SIZE = 200
ROUNDS = 20
RUNAWAY = 1e9  # no useful weight is this large, and its square still fits a float32


def ran_away(W: Array) -> bool:
    return not np.abs(W).max() < RUNAWAY


def path(
    descend: Descent, gradient: Callable[[Array], Array], W: Array, step_size: float, steps: int
) -> list[Array]:
    """W at the start and after every step. It ends early if the weights run away, before they overflow."""
    visited = [W]
    with one_thread():
        while len(visited) <= steps and not ran_away(visited[-1]):
            visited.append(descend(gradient, visited[-1], step_size, 1))
    return visited


@dataclass(frozen=True)
class Learner:
    name: str
    loss: Callable[[Array, Array], float]
    gradient: Callable[[Array, Array, Array, float], Array]
    descend: Descent = gradient_descent

    def rounds(
        self, rows: Rows, step_size: float, strength: float, steps: int
    ) -> Iterator[tuple[int, Array]]:
        """(steps taken, W) after each round, from W = 0. The step size shrinks evenly from round to round.

        If the weights run away, that round is the last.
        """
        if steps < 1 or step_size <= 0 or strength < 0:
            raise ValueError("steps and step_size must be above 0, and strength must not be negative.")
        rng = np.random.default_rng(0)

        def on_a_batch(W: Array) -> Array:
            batch = rows[rng.integers(len(rows), size=BATCH_SIZE)] if len(rows) > BATCH_SIZE else rows
            return self.gradient(W, batch.X, batch.labels, float(strength))

        W, taken = rows.zero_weights(), 0
        for numbers in np.array_split(np.arange(steps), min(ROUNDS, steps)):
            with one_thread(), np.errstate(all="ignore"):
                shrunk = float(step_size) * (1 - taken / steps)
                W = np.asarray(self.descend(on_a_batch, W, shrunk, len(numbers)), np.float32)
            taken += len(numbers)
            yield taken, W
            if ran_away(W):
                return

    def train(self, rows: Rows, step_size: float, strength: float, steps: int) -> Array:
        return deque(self.rounds(rows, step_size, strength, steps), maxlen=1)[0][1]


HINGE = Learner("hinge", hinge_loss, hinge_gradient)
SOFTMAX = Learner("softmax", cross_entropy, softmax_gradient)


def tune(
    learners: Sequence[Learner],
    train: Rows,
    valid: Rows,
    step_sizes: Sequence[float],
    strengths: Sequence[float],
    steps: int,
) -> dict[str, dict[Setting, float]]:
    """{learner's name: {(step size, strength): validation accuracy}}. A run that diverges scores 0."""
    scores: dict[str, dict[Setting, float]] = {learner.name: {} for learner in learners}
    runs = list(product(learners, step_sizes, strengths))
    with progress_bar("Tuning", len(runs), unit=" runs", delay=1) as bar:
        for learner, step_size, strength in runs:
            W = learner.train(train, step_size, strength, steps)
            scores[learner.name][step_size, strength] = 0 if ran_away(W) else valid.accuracy(W)
            bar.update()
    return scores
