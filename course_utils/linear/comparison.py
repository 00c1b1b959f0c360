"""Neighbours against a linear classifier, on pixels and on embeddings, as the examples grow."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from ..base import Array
from ..datasets import Dataset
from ..experiments import seconds
from ..progress import progress_bar
from ..validation import predict_for_each_k, standard_error
from .rows import Features, features_of, prepare
from .training import SOFTMAX, Learner

METRICS: dict[Features, str] = {"pixels": "l1", "embeddings": "cosine"}
KS = (1, 3, 5, 10, 20)
STRENGTHS = (0.001, 0.03)
STEP_SIZES: dict[Features, float] = {"pixels": 0.2, "embeddings": 1.0}
FEWEST_STEPS, MOST_STEPS = 200, 1500
MOST_EMBEDDED = 5000  # notebook 4 embedded these; the rest of CIFAR-10 would take several minutes


@dataclass(frozen=True)
class Entry:
    method: str
    features: Features
    examples: int
    setting: str  # what the validation set chose
    accuracy: float
    error: float
    training_seconds: float  # for the chosen setting alone
    prediction_seconds: float  # for all the tested pictures
    kept_bytes: int


def compare(
    train: Dataset, valid: Dataset, test: Dataset, sizes: Sequence[int], learner: Learner = SOFTMAX
) -> list[Entry]:
    """Each method learns from the first `size` of `train`, is tuned on `valid`, and is scored on `test`.

    Embedding the pictures is the same work for both methods, and is in neither's times.
    """
    possible = sorted({min(size, len(train)) for size in sizes})
    jobs = [
        (kind, size) for kind in METRICS for size in possible if kind == "pixels" or size <= MOST_EMBEDDED
    ]
    for each in (train[: max((size for size in possible if size <= MOST_EMBEDDED), default=0)], valid, test):
        features_of(each, "embeddings")  # may take a while the first time, and has a bar of its own
    entries = []
    # A notebook garbles one bar inside another, so the searches' bars are hidden.
    with progress_bar("Comparing", len(jobs), unit=" sets", delay=1) as bar, redirect_stdout(io.StringIO()):
        for features, size in jobs:
            examples = train[:size]
            entries += [
                _neighbours(examples, valid, test, features),
                _linear(examples, valid, test, features, learner),
            ]
            bar.update()
    return entries


def _neighbours(train: Dataset, valid: Dataset, test: Dataset, features: Features) -> Entry:
    examples = features_of(train, features)

    def predict(queries: Dataset, ks: Sequence[int]) -> Array:
        return predict_for_each_k(
            features_of(queries, features), examples, train.labels, ks, METRICS[features]
        )

    ks = [k for k in KS if k <= len(train)]
    k = ks[(predict(valid, ks) == valid.labels).sum(axis=1).argmax()]
    score = float(np.mean(predict(test, [k])[0] == test.labels))
    costs = seconds(examples.copy, 1), seconds(lambda: predict(test, [k]), 2), examples.nbytes
    return Entry(
        "neighbours", features, len(train), f"k = {k}", score, standard_error(score, len(test)), *costs
    )


def _linear(train: Dataset, valid: Dataset, test: Dataset, features: Features, learner: Learner) -> Entry:
    rows, validation, tested = prepare(train, valid, test, features=features)
    steps = min(max(len(rows) // 10, FEWEST_STEPS), MOST_STEPS)
    trained = {}
    for strength in STRENGTHS:
        start = perf_counter()
        trained[strength] = learner.train(rows, STEP_SIZES[features], strength, steps), perf_counter() - start
    best = max(STRENGTHS, key=lambda strength: validation.accuracy(trained[strength][0]))
    W, duration = trained[best]
    score = tested.accuracy(W)
    # A fresh slice each time, so that centring the queries is on the clock.
    costs = duration, seconds(lambda: tested[:].accuracy(W), 2), W.nbytes + rows.mean.nbytes
    return Entry(
        "linear", features, len(train), f"strength {best:g}", score, standard_error(score, len(test)), *costs
    )
