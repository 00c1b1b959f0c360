"""The challenges of 09_losses."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.linear.losses import shortfalls

from .definition import Challenge, Mistake, Rng, case, floats, sizes, wide_case, wide_rows, with_default

WHOLE_COLUMNS = "`[:, labels]` takes whole columns. Take one place from each row: `[np.arange(N), labels]`."
SUMMED = "This is the total over the pictures. Divide by their number, to get the mean."


def _scored(rng: Rng, spread: float = 2) -> dict[str, Any]:
    n, k = sizes(rng, 2, low=3, high=8)
    return {"scores": rng.normal(0, spread, (n, k)).round(2), "labels": rng.integers(k, size=n)}


def _of_the_right_class(table: Array, labels: Array) -> Array:
    return np.take_along_axis(table, labels[:, None], axis=1)


def _leads(scores: Array, labels: Array) -> Array:
    """(N, K - 1): how far the right class is ahead of each wrong one."""
    wrong = np.arange(scores.shape[1]) != labels[:, None]
    leads: Array = (_of_the_right_class(scores, labels) - scores)[wrong].reshape(len(scores), -1)
    return leads


def _hinge_fixed() -> Iterator[Case]:
    one = floats([[3, 2.5, -1]])
    for title, label in [("right, but only just", 0), ("wrong against both rivals", 2)]:
        yield case(title, scores=one, labels=np.array([label]))
    yield case("right by more than the margin", scores=floats([[0, 5, 1]]), labels=np.array([1]), delta=1.0)
    yield case("all scores zero", scores=np.zeros((2, 3)), labels=np.array([0, 2]), delta=1.0)
    square = floats([[1, 4, 2], [0, -1, 3], [2, 2.5, 7]])
    yield case("as many pictures as classes", scores=square, labels=np.array([2, 0, 0]), delta=1.0)
    yield case("a margin of 3", scores=square[:2], labels=np.array([1, 2]), delta=3.0)
    yield case("whole scores", scores=np.array([[2, 2, 0], [1, 4, 5]]), labels=np.array([0, 1]), delta=0.5)


def _hinge_draw(rng: Rng) -> Iterator[Case]:
    for delta in (1.0, round(rng.uniform(1.5, 3), 1)):
        yield case(f"random scores with a margin of {delta}", **_scored(rng), delta=delta)


def _hinge_by_loops(scores: Array, labels: Array, delta: float) -> float:
    terms = [
        max(0, score - row[label] + delta)
        for row, label in zip(scores, labels, strict=True)
        for k, score in enumerate(row)
        if k != label
    ]
    return float(sum(terms) / len(labels))


HINGE_LOSS = Challenge(
    "hinge_loss",
    points=2,
    hints=[
        "Start with one picture: go through its wrong classes, and add up max(0, wrong − right + delta).",
        "For all pictures at once, `right[:, None]` is a column that you can subtract from `scores`. "
        "`np.maximum(0, …)` works number by number, where `np.max` does not.",
        "The right class, compared with itself, adds exactly `delta` to every row. Set those places to 0.",
    ],
    notice="A picture that is right by the full margin adds nothing, however much further ahead it gets.",
    fixed=_hinge_fixed,
    draw=_hinge_draw,
    mistakes=[
        Mistake(
            "the right class is counted",
            "It is too high by exactly the margin. The right class is not its own rival, so leave it out.",
            lambda scores, labels, delta: provided.hinge_loss(scores, labels, delta) + delta,
        ),
        Mistake("summed over pictures", SUMMED, lambda *given: shortfalls(*given).sum()),
        Mistake(
            "averaged over classes",
            "It is K times too small. Add up along each row, and average only over the rows.",
            lambda *given: shortfalls(*given).mean(),
        ),
        Mistake(
            "averaged over wrong classes",
            "It is K − 1 times too small. A picture's shortfalls are added up.",
            lambda scores, labels, delta: np.maximum(0, delta - _leads(scores, labels)).mean(),
        ),
        Mistake(
            "only the worst rival",
            "Only the largest shortfall of each picture counts. Every wrong class adds its own.",
            lambda *given: shortfalls(*given).max(axis=1).mean(),
        ),
        Mistake(
            "no floor at zero",
            "A comfortable lead counts as a negative loss, and cancels real shortfalls. Use max(0, …).",
            lambda scores, labels, delta: (delta - _leads(scores, labels)).sum(axis=1).mean(),
        ),
        Mistake(
            "floor after the sum",
            "Take max(0, …) of each shortfall before adding, or one easy rival hides a dangerous one.",
            lambda scores, labels, delta: (delta - _leads(scores, labels)).sum(axis=1).clip(0).mean(),
        ),
        Mistake(
            "subtraction reversed",
            "This punishes the right class for leading. It is wrong − right + delta.",
            lambda scores, labels, delta: provided.hinge_loss(-scores, labels, delta),
        ),
        Mistake(
            "margin left out",
            "Any lead at all is accepted. It has to be at least `delta`.",
            lambda scores, labels, delta: provided.hinge_loss(scores, labels, 0),
        ),
        Mistake(
            "delta ignored",
            "The margin is always 1. Use `delta`.",
            lambda scores, labels, delta: provided.hinge_loss(scores, labels),
        ),
        Mistake(
            "1 subtracted for the right class",
            "The right class adds `delta` to its row, which is not always 1.",
            lambda scores, labels, delta: provided.hinge_loss(scores, labels, delta) + delta - 1,
        ),
        Mistake(
            "compared with the winner",
            "Each score is compared with the highest. Compare it with the score of the class in `labels`.",
            lambda scores, labels, delta: provided.hinge_loss(scores, scores.argmax(axis=1), delta),
        ),
        Mistake(
            "right class found by its score",
            "A wrong class that ties with the right one is skipped too. Skip by position, not by value.",
            lambda scores, labels, delta: (
                np.sum(shortfalls(scores, labels, delta)[scores != _of_the_right_class(scores, labels)])
                / len(labels)
            ),
        ),
        Mistake(
            "whole columns set to 0",
            WHOLE_COLUMNS,
            lambda scores, labels, delta: (
                np.delete(shortfalls(scores, labels, delta), labels, axis=1).sum() / len(labels)
            ),
        ),
        Mistake(
            "a loss for each picture",
            "These are the right losses. Return their mean.",
            lambda *given: shortfalls(*given).sum(axis=1),
        ),
    ],
    alternatives=[
        _hinge_by_loops,
        lambda scores, labels, delta: np.float32(
            (scores - _of_the_right_class(scores, labels) + delta).clip(0).sum(axis=1).mean() - delta
        ),
    ],
)


def _penalty_fixed() -> Iterator[Case]:
    yield case("four weights", W=floats([[1, -2], [0, 3]]), strength=0.1)
    yield case("a strength of 1", W=floats([[3, -4, 0.5]]), strength=1.0)
    yield case("a strength of 0", W=floats([[1, 2, 3], [4, 5, 6]]), strength=0.0)


def _penalty_draw(rng: Rng) -> Iterator[Case]:
    yield case("random weights", W=rng.normal(size=sizes(rng, 2)), strength=round(rng.uniform(0.1, 0.9), 2))


L2_PENALTY = Challenge(
    "l2_penalty",
    points=1,
    hints=[
        "Square, add up, multiply: in that order.",
        "`W**2` squares every weight, and `.sum()` adds them all.",
    ],
    notice="It never looks at a picture. It is an opinion about weights, held before any evidence.",
    fixed=_penalty_fixed,
    draw=_penalty_draw,
    large=lambda: [wide_case(W=wide_rows(3, [0.5, -0.25, 0]), strength=0.5)],
    mistakes=[
        Mistake(
            "square root taken",
            "This uses the L2 length. The penalty is the sum of squares, with no root.",
            lambda W, strength: strength * np.linalg.norm(W),
        ),
        Mistake(
            "the sum is squared",
            "Square each weight first, or positive and negative weights cancel.",
            lambda W, strength: strength * W.sum() ** 2,
        ),
        Mistake(
            "mean of squares",
            "The squares are added, not averaged.",
            lambda W, strength: strength * np.mean(W**2),
        ),
        Mistake(
            "absolute values",
            "That is the L1 penalty. This one squares the weights.",
            lambda W, strength: strength * abs(W).sum(),
        ),
        Mistake(
            "halved",
            "Some books put a half in front. This course does not.",
            lambda W, strength: provided.l2_penalty(W, strength / 2),
        ),
        Mistake(
            "strength squared",
            "Only the weights are squared. Multiply by `strength` afterwards.",
            lambda W, strength: provided.l2_penalty(W, strength**2),
        ),
        Mistake(
            "last column left out",
            "In this course the penalty covers all of `W`, the biases too.",
            lambda W, strength: provided.l2_penalty(W[:, :-1], strength),
        ),
    ],
    alternatives=[
        lambda W, strength: strength * sum(row @ row for row in W),
        lambda W, strength: np.linalg.norm(np.float32(W)) ** 2 * strength,
    ],
)

OVERFLOW = "`np.exp` of a large score is infinity. Subtract each row's highest score from that row first."
ONE_SHIFT = (
    "One maximum was subtracted from the whole table, so a row far below it becomes all zeros. "
    "Each row needs its own: `axis=1, keepdims=True`."
)
FAR_APART = floats([[1000, 999, 998], [-1000, -1001, -1003]])


def _softmax_fixed() -> Iterator[Case]:
    yield case("one picture", scores=floats([[2, 1, 0]]))
    yield case("all scores zero", scores=np.zeros((2, 3)))
    yield case("as many pictures as classes", scores=floats([[1, -1], [0.5, 3]]))
    yield case("whole scores", scores=np.array([[3, 1, 0], [-2, 0, 2]]))
    yield case("a huge score", scores=floats([[1000, 0]]))
    yield case("a score far ahead of the rest", scores=floats([[0, 3000, -5]]))
    yield case("rows far apart", scores=FAR_APART)


def _softmax_draw(rng: Rng) -> Iterator[Case]:
    scores = _scored(rng)["scores"]
    yield case("random scores", scores=scores)
    yield case("random scores in the thousands", scores=_moved_far(rng, scores))


def _moved_far(rng: Rng, scores: Array) -> Array:
    """In quarters, which float32 holds exactly even at this size."""
    moved: Array = (scores * 4).round() / 4 + rng.choice([-3000, 1500, 4000], (len(scores), 1))
    return moved


def _shares(amounts: Array, axis: int | None = 1) -> Array:
    shares: Array = amounts / amounts.sum(axis=axis, keepdims=True)
    return shares


def _behind(scores: Array, axis: int | None = 1) -> Array:
    behind: Array = scores - scores.max(axis=axis, keepdims=True)
    return behind


def _softmax_by_loops(scores: Array) -> list[list[float]]:
    amounts = [[math.exp(score - max(row)) for score in row] for row in scores]
    return [[amount / sum(row) for amount in row] for row in amounts]


SOFTMAX = Challenge(
    "softmax",
    points=2,
    hints=[
        "Three steps, each along a row: subtract the highest, take `np.exp`, divide by the sum.",
        "`scores.max(axis=1, keepdims=True)` has shape (N, 1), so each row loses its own maximum.",
        "The sum needs `axis=1, keepdims=True` too.",
    ],
    notice="After the shift, each row's largest amount is exactly 1, so its sum is never 0 or infinity.",
    fixed=_softmax_fixed,
    draw=_softmax_draw,
    mistakes=[
        Mistake("no shift", OVERFLOW, lambda scores: _shares(np.exp(scores))),
        Mistake("one shift for all rows", ONE_SHIFT, lambda scores: _shares(np.exp(_behind(scores, None)))),
        Mistake(
            "summed over the whole batch",
            "The whole table adds up to 1. Each row should: sum with `axis=1, keepdims=True`.",
            lambda scores: _shares(np.exp(_behind(scores)), None),
        ),
        Mistake(
            "whole batch, with one shift",
            "The whole table adds up to 1. Both the maximum and the sum need `axis=1, keepdims=True`.",
            lambda scores: _shares(np.exp(_behind(scores, None)), None),
        ),
        Mistake(
            "down the columns",
            "Each column adds up to 1. A picture is a row, so work along `axis=1`.",
            lambda scores: provided.softmax(scores.T).T,
        ),
        Mistake(
            "not divided",
            "Each row still has to be divided by its sum.",
            lambda scores: np.exp(_behind(scores)),
        ),
        Mistake(
            "no exponential", "Scores can be negative, so `np.exp` has to come before the shares.", _shares
        ),
        Mistake(
            "subtraction reversed",
            "The lowest score gets the most. Subtract the maximum from the scores, not the other way round.",
            lambda scores: _shares(np.exp(-_behind(scores))),
        ),
        Mistake(
            "scores clipped",
            "Clipping stops the overflow, but makes different scores equal. Shifting a row changes nothing.",
            lambda scores: _shares(np.exp(scores.clip(-500, 500))),
        ),
    ],
    alternatives=[
        _softmax_by_loops,
        lambda scores: provided.softmax(scores.astype(np.float32)),
        lambda scores: np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None]),
    ],
)


def _entropy_fixed() -> Iterator[Case]:
    yield case("one picture", scores=floats([[2, 1, 0]]), labels=np.array([1]))
    yield case("all scores zero", scores=np.zeros((2, 3)), labels=np.array([0, 2]))
    yield case("as many pictures as classes", scores=floats([[1, -1], [0.5, 3]]), labels=np.array([1, 1]))
    yield case("whole scores", scores=np.array([[3, 1, 0], [-2, 0, 2]]), labels=np.array([2, 0]))
    yield case("sure, and right", scores=floats([[1000, 0]]), labels=np.array([0]))
    yield case("sure, and wrong", "vanishing", scores=floats([[0, -1000]]), labels=np.array([1]))
    yield case("rows far apart", scores=FAR_APART, labels=np.array([1, 0]))


def _entropy_draw(rng: Rng) -> Iterator[Case]:
    given = _scored(rng, spread=1)
    yield case("random scores", tolerance=1e-4, **given)
    far = _moved_far(rng, given["scores"])
    yield case("random scores in the thousands", tolerance=1e-3, scores=far, labels=given["labels"])
    yield case("random scores far apart", "vanishing", **_scored(rng, spread=2000))


def _surprise(probabilities: Array, labels: Array) -> Any:
    return -np.log(_of_the_right_class(probabilities, labels)).mean()


def _entropies(scores: Array, labels: Array) -> Array:
    losses: Array = np.logaddexp.reduce(scores, axis=1) - _of_the_right_class(scores, labels)[:, 0]
    return losses


def _entropy_in_float32(scores: Array, labels: Array) -> float:
    return provided.cross_entropy(scores.astype(np.float32), labels)


def _unshifted_entropy(scores: Array, labels: Array) -> Any:
    return np.mean(np.log(np.exp(scores).sum(axis=1, keepdims=True)) - _of_the_right_class(scores, labels))


def _entropy_with_one_shift(scores: Array, labels: Array) -> Any:
    return _unshifted_entropy(_behind(scores, None), labels)


def _in_base(base: int) -> Mistake:
    explanation = "Use the natural logarithm, `np.log`, which undoes `np.exp`."
    return Mistake(
        f"log to base {base}",
        explanation,
        lambda scores, labels: _entropies(scores, labels).mean() / np.log(base),
    )


CROSS_ENTROPY = Challenge(
    "cross_entropy",
    points=2,
    hints=[
        "Shift each row by its maximum, as in `softmax`, but never form the probabilities.",
        "A row's loss is the log of the sum of `np.exp(shifted)`, minus its right class's shifted score.",
        "`shifted[np.arange(len(labels)), labels]` picks those scores. Finish with the mean over the rows.",
    ],
    notice="For a sure but wrong answer, the loss is about the size of the gap, as the hinge is.",
    prerequisites=["softmax"],
    fixed=_entropy_fixed,
    draw=_entropy_draw,
    mistakes=[
        Mistake(
            "log of a vanished probability",
            "The probability was rounded to 0, and its log is infinite. Use the form with no division in it.",
            lambda scores, labels: _surprise(provided.softmax(scores), labels),
        ),
        Mistake(
            "wrong once a probability vanishes",
            "It is right until a probability is rounded to 0. That has no log, and adding a tiny number or "
            "clipping puts a ceiling on the loss. Use the form with no division in it.",
            lambda scores, labels: _surprise(provided.softmax(scores) + 1e-12, labels),
            only_on="vanishing",
        ),
        Mistake("no shift", OVERFLOW, lambda scores, labels: _surprise(_shares(np.exp(scores)), labels)),
        Mistake("no shift before the sum", OVERFLOW, _unshifted_entropy),
        Mistake("one shift for all rows", ONE_SHIFT, _entropy_with_one_shift),
        Mistake(
            "right score not shifted",
            "The sum uses shifted scores, so the right class's score must be the shifted one too.",
            lambda scores, labels: np.mean(_entropies(scores, labels) - scores.max(axis=1)),
        ),
        Mistake("summed over pictures", SUMMED, lambda *given: _entropies(*given).sum()),
        Mistake(
            "wrong sign",
            "The log of a probability is negative, and the loss is minus that.",
            lambda *given: -_entropies(*given).mean(),
        ),
        _in_base(2),
        _in_base(10),
        Mistake(
            "the winner's probability",
            "This takes the highest score. The loss is about the class in `labels`, even when it is losing.",
            lambda scores, labels: provided.cross_entropy(scores, scores.argmax(axis=1)),
        ),
        Mistake(
            "every label for every picture",
            WHOLE_COLUMNS,
            lambda scores, labels: np.mean(np.logaddexp.reduce(scores, axis=1)[:, None] - scores[:, labels]),
        ),
        Mistake("a loss for each picture", "These are the right losses. Return their mean.", _entropies),
    ],
    alternatives=[
        lambda *given: _entropies(*given).mean(),
        _entropy_in_float32,
    ],
)

CHALLENGES = [with_default(HINGE_LOSS, 2, 1.0), L2_PENALTY, SOFTMAX, CROSS_ENTROPY]
