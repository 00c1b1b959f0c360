"""Time to the same validation accuracy on CIFAR-10: our training loop against scikit-learn's classifiers.

Every contender tries several settings on a ladder of budgets, and is credited with its quickest run that
reaches the target. The peers get their rows ready-made. We centre and scale ours on the clock.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, SGDClassifier

from course_utils import datasets
from course_utils.base import Array
from course_utils.linear import Rows, prepare
from course_utils.linear.rows import Features
from course_utils.linear.threads import one_thread
from course_utils.linear.training import HINGE, SOFTMAX

from .table import best_time, header, milliseconds, row

Fit = Callable[[], Array]  # gives the weights
Ladder = list[tuple[str, Fit]]  # one setting, with larger and larger budgets

PROBLEMS: list[tuple[Features, int, Sequence[float]]] = [
    ("pixels", 49_000, (0.38, 0.40)),
    ("embeddings", 5000, (0.83, 0.86)),
]
STEPS = (12, 18, 25, 35, 50, 70, 100, 140, 200, 280, 400, 560, 800)
ITERATIONS = (2, 3, 4, 6, 8, 11, 16, 23, 32, 45)
PASSES = (0.125, 0.25, 0.5, 1, 2, 4)
STRENGTH = 0.001


@dataclass(frozen=True)
class Run:
    setting: str
    fit: Fit
    seconds: float
    accuracy: float


def _ours(train: Rows) -> Iterator[Ladder]:
    for learner, size in [(HINGE, 0.03), (HINGE, 0.1), (SOFTMAX, 0.3), (SOFTMAX, 1)]:
        yield [
            (
                f"{learner.name}, step {size}, {steps} steps",
                partial(learner.train, train, size, STRENGTH, steps),
            )
            for steps in STEPS
        ]


def _weights(model: Any, train: Rows, share: float = 1) -> Array:
    used = int(len(train) * share)
    weights: Array = model.fit(train.X[:used], train.labels[:used]).coef_
    return weights


def _logistic(train: Rows) -> Iterator[Ladder]:
    for strength in (STRENGTH, 10 * STRENGTH):
        model = partial(LogisticRegression, C=1 / (2 * strength * len(train)), fit_intercept=False)
        yield [
            (f"strength {strength}, {count} iterations", partial(_weights, model(max_iter=count), train))
            for count in ITERATIONS
        ]


def _sgd(train: Rows) -> Iterator[Ladder]:
    for loss, size in product(("hinge", "log_loss"), (0.003, 0.03)):
        model = partial(
            SGDClassifier, loss, alpha=STRENGTH / 10, learning_rate="constant", eta0=size, average=True,
            fit_intercept=False, tol=None, n_jobs=-1, random_state=0,
        )  # fmt: skip
        yield [
            (
                f"averaged {loss}, step {size}, {passes} passes",
                partial(_weights, model(max_iter=int(np.ceil(passes))), train, min(passes, 1)),
            )
            for passes in PASSES
        ]


CONTENDERS = {"Lookalike": _ours, "LogisticRegression": _logistic, "SGDClassifier": _sgd}


def _climb(ladder: Ladder, valid: Rows, target: float) -> Iterator[Run]:
    for setting, fit in ladder:
        start = perf_counter()
        with one_thread():
            weights = fit()
        result = Run(setting, fit, perf_counter() - start, valid.accuracy(weights))
        yield result
        if result.accuracy >= target:
            return


def _fastest(fit: Fit) -> float:
    """On one thread or on all of them, whichever suits it."""
    with one_thread():
        alone = best_time(fit)
    return min(alone, best_time(fit))


def _report(problem: str, runs: dict[str, list[Run]], target: float) -> None:
    ours = None
    for name, tried in runs.items():
        enough = [each for each in tried if each.accuracy >= target]
        if not enough:
            best = max(tried, key=lambda each: each.accuracy)
            row(problem, f"{target:.0%}", name, best.setting, f"{best.accuracy:.1%}", "not reached", "")
            continue
        quickest = min(enough, key=lambda each: each.seconds)
        duration = _fastest(quickest.fit)
        ours = duration if name == "Lookalike" else ours
        ratio = f"{duration / ours:.1f}×" if ours else ""
        row(
            problem,
            f"{target:.0%}",
            name,
            quickest.setting,
            f"{quickest.accuracy:.1%}",
            milliseconds(duration),
            ratio,
        )


def run() -> None:
    cifar = datasets.load("cifar10").train
    header("Problem", "Target", "Contender", "Quickest setting", "Validation", "Time", "Against Lookalike")
    for features, size, targets in PROBLEMS:
        train, valid = prepare(cifar[:size], cifar[-1000:], features=features)
        _ = train.X  # made once, before any peer's clock starts
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            runs = {
                name: [each for ladder in ladders(train) for each in _climb(ladder, valid, max(targets))]
                for name, ladders in CONTENDERS.items()
            }
            for target in targets:
                _report(f"{size:,} {features}", runs, target)
