"""The challenges of 10_gradient_descent."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.checks.running import Answer
from course_utils.linear.losses import shortfalls

from .definition import (
    NEAR_TIES,
    Challenge,
    Mistake,
    Rng,
    case,
    floats,
    sizes,
    wide_case,
    wide_rows,
    with_default,
)
from .losses import WHOLE_COLUMNS

Function = Callable[[Array], Any]

SQUARES, CUBES = "lambda W: np.sum(W**2)", "lambda W: np.sum(W**3)"
SQUARED_SUM, WAVES = "lambda W: np.sum(W) ** 2", "lambda W: np.prod(np.sin(W) + 1)"
DOUBLE, ITSELF, CURVED = "lambda W: 2 * W", "lambda W: W", "lambda W: np.tanh(W) + np.mean(W)"
EARLIER = ["linear_scores", "hinge_loss", "l2_penalty", "softmax", "cross_entropy"]


def _numerical_fixed() -> Iterator[Case]:
    yield case("two weights", f=SQUARES, W=floats([3, -1]), h=1e-5, tolerance=1e-4)
    yield case("a table of weights", f=CUBES, W=floats([[1, 2, 0], [-1, 0.5, 3]]), tolerance=1e-3)
    yield case("a large nudge", f=CUBES, W=floats([[1, 2]]), h=0.5)
    yield case("weights that act together", f=SQUARED_SUM, W=floats([[1, 2], [0, 4]]), h=0.25)
    yield case("whole numbers", "whole", f=CUBES, W=np.array([[1, 2]]), h=0.25)


def _numerical_draw(rng: Rng) -> Iterator[Case]:
    for f, h in [(WAVES, 0.25), (CUBES, 1e-5)]:
        W = rng.uniform(-0.5, 1, sizes(rng, 2, high=5))
        yield case(f"random weights with h = {h:g}", f=f, W=W, h=h, tolerance=1e-4)


def _between(
    ahead: float, behind: float, divisor: Callable[[float], float], places: Callable[[int], Array] = np.eye
) -> Answer:
    """Differences of f between W + ahead·h and W + behind·h."""

    def gradient(f: Function, W: Array, h: float) -> Array:
        nudges = h * places(W.size).reshape(-1, *W.shape)
        rises = [f(W + ahead * nudge) - f(W + behind * nudge) for nudge in nudges]
        return np.reshape(rises, W.shape) / divisor(h)

    return gradient


def _on_one_copy(put_back: bool, dtype: type | None = float) -> Answer:
    def gradient(f: Function, W: Array, h: float) -> Array:
        trial: Array = np.array(W, dtype)
        slopes = np.zeros(W.shape)
        for place, weight in np.ndenumerate(W):
            trial[place] = weight + h
            above = f(trial)
            trial[place] = weight - h
            slopes[place] = (above - f(trial)) / (2 * h)
            if put_back:
                trial[place] = weight
        return slopes

    return gradient


NUMERICAL_GRADIENT = Challenge(
    "numerical_gradient",
    points=2,
    hints=[
        "Start with `np.zeros(W.shape)`, and fill in one slope in each round of the loop.",
        "In each round make a fresh `nudge = np.zeros(W.shape)`, and set `nudge[place] = h`.",
        "The slope at that place is `f(W + nudge) - f(W - nudge)`, divided by `(2 * h)`, brackets included.",
    ],
    notice="It knows nothing about `f`, so it works for any loss. The price is two calls for every weight.",
    fixed=_numerical_fixed,
    draw=_numerical_draw,
    mistakes=[
        Mistake(
            "one-sided difference",
            "This nudges upwards only. Nudge both ways, which is far more accurate.",
            _between(1, 0, lambda h: h),
        ),
        Mistake(
            "divided by h",
            "The slopes are twice too large. From W − h to W + h is a run of 2h.",
            _between(1, -1, lambda h: h),
        ),
        Mistake(
            "brackets missing",
            "`/ 2 * h` divides by 2 and then multiplies by h. Write `/ (2 * h)`.",
            _between(1, -1, lambda h: 2 / h),
        ),
        Mistake(
            "not divided",
            "This is the rise. A slope is the rise over the run, 2h.",
            _between(1, -1, lambda h: 1),
        ),
        Mistake(
            "wrong sign",
            "It is the value above minus the value below. The gradient points uphill.",
            _between(-1, 1, lambda h: 2 * h),
        ),
        Mistake(
            "second nudge only goes back",
            "Adding h and then subtracting h returns to W. The second value belongs at W − h.",
            _between(1, 0, lambda h: 2 * h),
        ),
        Mistake(
            "h ignored",
            "The nudge is always the default. Use `h`.",
            lambda f, W, h: provided.numerical_gradient(f, W),
        ),
        Mistake(
            "all weights nudged at once",
            "`W + h` moves every weight. Each slope needs one weight to move while the rest stay still.",
            lambda f, W, h: (f(W + h) - f(W - h)) / (2 * h),
        ),
        Mistake(
            "f given a single weight",
            "`f` needs the whole array, with one weight nudged, since weights can act together.",
            lambda f, W, h: np.vectorize(lambda w: (f(w + h) - f(w - h)) / (2 * h))(W),
        ),
        Mistake(
            "nudges pile up",
            "The nudge still holds h at the earlier places. Start each round from a fresh array of zeros.",
            _between(1, -1, lambda h: 2 * h, np.tri),
        ),
        Mistake(
            "the two nudges cancel",
            "Every slope is 0. Did `f` see the same array twice? `above = W` makes no copy of `W`.",
            _between(0, 0, lambda h: 2 * h),
        ),
        Mistake(
            "nudge not undone",
            "Each weight is left nudged, so the later slopes are measured in the wrong place.",
            _on_one_copy(put_back=False),
        ),
        Mistake(
            "nudge lost in whole numbers",
            "A copy of an array of whole numbers, or `np.zeros_like` of one, cannot hold a fraction. "
            "Copy with `W.astype(float)`, and make new arrays with `np.zeros(W.shape)`.",
            _on_one_copy(put_back=True, dtype=None),
            only_on="whole",
        ),
    ],
    alternatives=[_on_one_copy(put_back=True), _between(1, -1, lambda h: 2 * h)],
)


def _descent_fixed() -> Iterator[Case]:
    for title, steps in [("one step", 1), ("three steps", 3), ("no steps", 0)]:
        yield case(title, gradient=DOUBLE, W=floats([1]), step_size=0.1, steps=steps)
    yield case(
        "a table of weights", gradient=ITSELF, W=floats([[4, -8, 0], [2, 1, 6]]), step_size=0.5, steps=2
    )
    yield case("a step that overshoots", gradient=DOUBLE, W=floats([1, -2]), step_size=1.5, steps=4)


def _descent_draw(rng: Rng) -> Iterator[Case]:
    W, steps = rng.normal(0, 2, sizes(rng, 2, high=6)), int(rng.integers(4, 12))
    yield case(
        "random weights", gradient=CURVED, W=W, step_size=round(rng.uniform(0.05, 0.3), 2), steps=steps
    )


def _altered_descent(alter: Callable[[Function, float, int], tuple[Function, float, int]]) -> Answer:
    def descend(gradient: Function, W: Array, step_size: float, steps: int) -> Array:
        gradient, step_size, steps = alter(gradient, step_size, steps)
        return provided.gradient_descent(gradient, W, step_size, steps)

    return descend


def _descent_in_place(gradient: Function, W: Array, step_size: float, steps: int) -> Array:
    W = W.astype(np.float32)
    while steps:
        W -= gradient(W) * step_size
        steps -= 1
    return W


GRADIENT_DESCENT = Challenge(
    "gradient_descent",
    points=1,
    hints=[
        "`gradient` is a function. `gradient(W)` gives the slopes at `W`.",
        "Call it inside the loop, since the slopes change as `W` moves.",
        "Write `W = W - …`, which makes a new array. `W -= …` would change the caller's.",
    ],
    notice="With refinements, these few lines trained the network of notebook 4 too.",
    fixed=_descent_fixed,
    draw=_descent_draw,
    mistakes=[
        Mistake(
            "stepping uphill",
            "The gradient points to where the loss rises. Subtract it.",
            _altered_descent(lambda gradient, size, steps: (gradient, -size, steps)),
        ),
        Mistake(
            "gradient found only once",
            "Every step uses the slopes at the start. Call `gradient(W)` again after each step.",
            lambda gradient, W, size, steps: W - steps * size * gradient(W),
        ),
        Mistake(
            "only one step",
            "Is `return` inside the loop, or does each round start again from the first `W`?",
            _altered_descent(lambda gradient, size, steps: (gradient, size, min(steps, 1))),
        ),
        Mistake(
            "one step too few",
            "`range(steps)` runs exactly `steps` times.",
            _altered_descent(lambda gradient, size, steps: (gradient, size, steps - 1)),
        ),
        Mistake(
            "one step too many",
            "With `steps` at 0, `W` should come back as it was.",
            _altered_descent(lambda gradient, size, steps: (gradient, size, steps + 1)),
        ),
        Mistake(
            "step_size ignored",
            "The whole gradient is subtracted. Multiply it by `step_size` first.",
            _altered_descent(lambda gradient, size, steps: (gradient, 1, steps)),
        ),
        Mistake(
            "W never moves",
            "The result of each step is thrown away. Assign it to `W`.",
            lambda gradient, W, size, steps: W,
        ),
    ],
    alternatives=[_descent_in_place, lambda *given: provided.gradient_descent(*given).tolist()],
)


def _batch(title: str, W: Any, X: Any, labels: Any, strength: float, *tags: str) -> Case:
    return case(
        title, *tags, tolerance=1e-4, W=floats(W), X=floats(X), labels=np.array(labels), strength=strength
    )


def _gradient_fixed() -> Iterator[Case]:
    W = [[1, 0.5], [0.5, 0.5], [-1, 0]]
    yield _batch("one picture", W, [[1, 2]], [0], 0.0)
    yield _batch("one picture, wrong against both rivals", W, [[1, 2]], [2], 0.0)
    yield _batch("the penalty alone", np.ones((3, 2)), [[0, 0]], [1], 1.0)
    yield _batch("a label that repeats", W, [[1, 2], [-3, 1], [0.25, 4], [3, -1]], [0, 1, 0, 0], 0.25)
    yield _batch("everything square", [[1, -1], [0.25, 2]], [[1, 0.5], [3, -0.25]], [0, 1], 0.5)


def _hinge_fixed() -> Iterator[Case]:
    yield from _gradient_fixed()
    yield _batch("exactly on the kink", [[2, 0], [1, 0], [0, 1]], [[1, 3]], [0], 0.0, "kink")


def _softmax_fixed() -> Iterator[Case]:
    yield from _gradient_fixed()
    yield _batch("huge scores", [[1000, 0], [0, 1], [-1, 0]], [[1, 2], [-2, 1]], [1, 2], 0.0)


def _gradient_draw(rng: Rng) -> Iterator[Case]:
    for strength in (0.0, round(rng.uniform(0.1, 0.9), 2)):
        n, k, d = sizes(rng, 3, low=3, high=8)
        given = rng.normal(0, 0.7, (k, d)), rng.normal(size=(n, d)), rng.integers(k, size=n)
        yield _batch(f"random pictures with a strength of {strength}", *given, strength, NEAR_TIES)


def _gradient_large() -> Iterator[Case]:
    W, X = wide_rows(3, [2**-9, -(2**-9), 2**-11]), wide_rows(4, [1, -1, 0.5, 0, 2, -1.5])
    yield wide_case(W=W, X=X, labels=np.array([0, 2, 1, 2]), strength=0.5)


def _from_score_slopes(slopes: Callable[[Array, Array], Array]) -> Answer:
    """The gradient that follows from these slopes of the scores. `right` is 1 at each row's label."""

    def gradient(W: Array, X: Array, labels: Array, strength: float) -> Any:
        right = np.eye(len(W))[labels]
        outers = [np.outer(row, x) for row, x in zip(slopes(X @ W.T, right), X, strict=True)]
        return np.mean(outers, axis=0) + 2 * strength * W

    return gradient


def _shared_mistakes(right: Answer) -> list[Mistake]:
    """Those made after the slopes of the scores are known, which are the same for both losses."""

    def mixed(weights: Callable[[int, int], tuple[float, float]]) -> Answer:
        def gradient(W: Array, X: Array, labels: Array, strength: float) -> Any:
            of_loss, of_penalty = weights(len(X), len(W))
            return of_loss * right(W, X, labels, 0) + of_penalty * strength * W

        return gradient

    rows: list[tuple[str, str, Callable[[int, int], tuple[float, float]]]] = [
        ("penalty missing", "The penalty has a slope too: add 2 × strength × W.", lambda n, k: (1, 0)),
        (
            "factor 2 missing",
            "The slope of w² is 2w, so the penalty adds 2 × strength × W.",
            lambda n, k: (1, 1),
        ),
        (
            "penalty subtracted",
            "The penalty is added to the loss, so its slope is added too.",
            lambda n, k: (1, -2),
        ),
        ("summed over pictures", "The loss is a mean, so divide its gradient by N.", lambda n, k: (n, 2)),
        ("divided by the classes", "Divide by the number of pictures, `len(X)`.", lambda n, k: (n / k, 2)),
        (
            "penalty averaged",
            "The penalty is paid once. Add its slope after dividing by N.",
            lambda n, k: (1, 2 / n),
        ),
        (
            "signs swapped",
            "This points downhill. The right class gets the negative slope: raising it lowers the loss.",
            lambda n, k: (-1, 2),
        ),
    ]
    return [
        *(Mistake(name, explanation, mixed(weights)) for name, explanation, weights in rows),
        Mistake(
            "the penalty in place of its slope",
            "The penalty itself, one number, was added to every slope. Add 2 × strength × W.",
            lambda W, X, labels, strength: right(W, X, labels, 0) + provided.l2_penalty(W, strength),
        ),
        Mistake(
            "transposed result",
            "The gradient has the shape of `W`, with a row for each class.",
            lambda *given: right(*given).T,
        ),
    ]


def _short(scores: Array, right: Array, delta: float = 1) -> Array:
    return (shortfalls(scores, right.argmax(axis=1), delta) > 0).astype(float)


def _balanced(pushes: Array, right: Array) -> Array:
    slopes: Array = pushes - right * pushes.sum(axis=1, keepdims=True)
    return slopes


def _hinge_by_loops(W: Array, X: Array, labels: Array, strength: float) -> Any:
    total = np.zeros(W.shape, np.float32)
    for x, label in zip(X, labels, strict=True):
        for k, weights in enumerate(W):
            if k != label and weights @ x - W[label] @ x + 1 > 0:
                total[k] += x
                total[label] -= x
    return total / len(X) + 2 * strength * W


HINGE_GRADIENT = Challenge(
    "hinge_gradient",
    points=3,
    hints=[
        "Build an (N, K) table of score slopes: 1 where a wrong class has a shortfall above 0, else 0.",
        "In each row, the right class gets minus the number of those ones. Set its place to 0 first.",
        "`slopes.T @ X` has the shape of `W`. Divide it by N, and only then add `2 * strength * W`.",
    ],
    notice="Pictures that are right by the full margin add nothing. Only the difficult ones teach.",
    prerequisites=EARLIER,
    fixed=_hinge_fixed,
    draw=_gradient_draw,
    large=_gradient_large,
    mistakes=[
        *_shared_mistakes(provided.hinge_gradient),
        Mistake(
            "right class left alone",
            "Each shortfall also depends on the right class's score, with a slope of −1.",
            _from_score_slopes(_short),
        ),
        Mistake(
            "right class counted once",
            "The right class gets −1 for each rival that has a shortfall, not −1 in all.",
            _from_score_slopes(
                lambda s, right: _short(s, right) - right * _short(s, right).max(axis=1)[:, None]
            ),
        ),
        Mistake(
            "the right class is counted",
            "The right class was counted as one of its own rivals. Set its place to 0 before counting.",
            _from_score_slopes(lambda s, right: _balanced(_short(s, right), right) - right),
        ),
        Mistake(
            "slopes held as True and False",
            "A comparison gives booleans, which turn −2 into True. Convert the table with `.astype(float)`.",
            _from_score_slopes(lambda s, right: _balanced(_short(s, right), right).astype(bool)),
        ),
        Mistake(
            "shortfalls as slopes",
            "A shortfall's slope is 1 however large it is. Use whether it is above 0, not its size.",
            _from_score_slopes(lambda s, right: _balanced(shortfalls(s, right.argmax(axis=1)), right)),
        ),
        Mistake(
            "margin left out",
            "Only rivals that are ahead count. So should those that are less than 1 behind.",
            _from_score_slopes(lambda s, right: _balanced(_short(s, right, 0), right)),
        ),
        Mistake(
            "every rival counts",
            "A rival that is 1 or more behind has a slope of 0. After `np.maximum`, `>= 0` is always true.",
            _from_score_slopes(lambda s, right: _balanced(1 - right, right)),
        ),
        Mistake(
            "a slope on the kink",
            "It is right until a shortfall is exactly 0. We take the slope there as 0, so use `>`, not `>=`.",
            _from_score_slopes(lambda s, right: _balanced(_short(s, right, 1 + 1e-9), right)),
            only_on="kink",
        ),
    ],
    alternatives=[_hinge_by_loops, _from_score_slopes(lambda s, right: _balanced(_short(s, right), right))],
)

SOFTMAX_GRADIENT = Challenge(
    "softmax_gradient",
    points=2,
    hints=[
        "The table of score slopes starts as `softmax` of the scores.",
        "Subtract 1 at one place in each row: `slopes[np.arange(len(X)), labels] -= 1`.",
        "From there on it is the same as `hinge_gradient`.",
    ],
    notice="Every picture teaches a little, in proportion to the probability that went to wrong classes.",
    prerequisites=EARLIER,
    fixed=_softmax_fixed,
    draw=_gradient_draw,
    large=_gradient_large,
    mistakes=[
        *_shared_mistakes(provided.softmax_gradient),
        Mistake(
            "1 not subtracted",
            "The right class's slope is its probability minus 1.",
            _from_score_slopes(lambda s, right: provided.softmax(s)),
        ),
        Mistake(
            "1 subtracted everywhere",
            "Only the right class of each row loses 1.",
            _from_score_slopes(lambda s, right: provided.softmax(s) - 1),
        ),
        Mistake(
            "1 subtracted from whole columns",
            WHOLE_COLUMNS,
            _from_score_slopes(lambda s, right: provided.softmax(s) - right.max(axis=0)),
        ),
        Mistake(
            "wrong classes left alone",
            "Each wrong class has a slope too: its own probability.",
            _from_score_slopes(lambda s, right: (provided.softmax(s) - 1) * right),
        ),
        Mistake(
            "scores in place of probabilities",
            "Put the scores through `softmax` before subtracting 1.",
            _from_score_slopes(lambda s, right: s - right),
        ),
        Mistake(
            "no shift",
            "`np.exp` overflows on huge scores. Call `softmax`, which shifts them first.",
            _from_score_slopes(lambda s, right: np.exp(s) / np.exp(s).sum(axis=1, keepdims=True) - right),
        ),
    ],
    alternatives=[
        _from_score_slopes(lambda s, right: provided.softmax(s) - right),
        lambda W, X, labels, strength: provided.softmax_gradient(
            W.astype(np.float32), X.astype(np.float32), labels, strength
        ),
    ],
)

CHALLENGES = [with_default(NUMERICAL_GRADIENT, 2, 1e-5), GRADIENT_DESCENT, HINGE_GRADIENT, SOFTMAX_GRADIENT]
