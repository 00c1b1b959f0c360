"""The challenges of 08_linear_classifiers."""

from collections.abc import Iterator

import numpy as np

from course_utils.base import Array
from course_utils.checks.cases import Case

from .definition import Challenge, Mistake, Rng, bytes_, case, floats, sizes, wide_case, wide_rows


def _scores_fixed() -> Iterator[Case]:
    W, b = floats([[1, 0, -1], [2, 1, 0]]), floats([0.5, -3])
    yield case("one picture", W=W, b=b, X=floats([[4, 5, 6]]))
    yield case("as many pictures as classes", W=W, b=b, X=floats([[4, 5, 6], [1, 0, 2]]))
    yield case("square weights", W=floats([[1, 2], [-3, 4]]), b=b, X=floats([[1, 0], [0, 1], [2, 5]]))
    yield case("pixels as bytes", W=W / 4, b=b, X=bytes_([[255, 200, 0], [16, 0, 130], [9, 9, 9], [0, 1, 2]]))


def _scores_draw(rng: Rng) -> Iterator[Case]:
    n, k, d = sizes(rng, 3)
    yield case("random weights", W=rng.normal(size=(k, d)), b=rng.normal(size=k), X=rng.normal(size=(n, d)))


def _scores_large() -> Iterator[Case]:
    yield wide_case(W=wide_rows(3, [0.5, -1, 0.25]), b=floats([1, 2, 3]), X=wide_rows(4, [0, 1, 0.5, 0, 2]))


LINEAR_SCORES = Challenge(
    "linear_scores",
    points=2,
    hints=[
        "The score in row n and column k is the dot product of `X[n]` and `W[k]`, plus `b[k]`.",
        "`A @ B` pairs the rows of A with the columns of B. The classes are rows of `W`, so turn it first.",
        "(N, D) @ (D, K) has shape (N, K). Adding `b`, of shape (K,), adds it to every row.",
    ],
    notice="No training picture appears in it. Whatever they taught has to be in `W` and `b`.",
    fixed=_scores_fixed,
    draw=_scores_draw,
    large=_scores_large,
    mistakes=[
        Mistake(
            "bias left out",
            "These are the dot products alone. Add each class's bias.",
            lambda W, b, X: X @ W.T,
        ),
        Mistake("bias subtracted", "The bias is added to the score.", lambda W, b, X: X @ W.T - b),
        Mistake(
            "bias added for every pixel",
            "The bias went inside the sum, so it was added D times. Add it once, afterwards.",
            lambda W, b, X: X @ W.T + W.shape[1] * b,
        ),
        Mistake(
            "a row for each class",
            "The scores are right, but each row should belong to a picture and each column to a class.",
            lambda W, b, X: W @ X.T + b[:, None],
        ),
        Mistake(
            "products averaged",
            "A dot product adds the products up. It does not divide by their number.",
            lambda W, b, X: X @ W.T / W.shape[1] + b,
        ),
        Mistake(
            "the winning class",
            "This is the prediction. Return all the scores, since the next notebook needs them.",
            lambda W, b, X: (X @ W.T + b).argmax(axis=1),
        ),
    ],
    alternatives=[
        lambda W, b, X: [[np.sum(w * x) + bias for w, bias in zip(W, b, strict=True)] for x in X],
        lambda W, b, X: np.einsum("kd,nd->nk", W, X).astype(np.float32) + b.astype(np.float32),
    ],
)


def _ones_fixed() -> Iterator[Case]:
    yield case("two pictures", X=floats([[5, 6, 7], [0.5, 0, -2]]))
    yield case("one picture", X=floats([[4, 9]]))
    yield case("pixels as bytes", X=bytes_([[255, 0], [3, 200], [7, 7]]))


def _ones_draw(rng: Rng) -> Iterator[Case]:
    yield case("random rows", X=rng.normal(size=sizes(rng, 2)))


APPEND_ONES = Challenge(
    "append_ones",
    points=1,
    hints=[
        "You need one 1 for each row of `X`.",
        "`np.ones(len(X))` makes them. `np.column_stack` takes a list of the things to put side by side.",
    ],
    notice="The new column is like a pixel that is equally bright in every picture.",
    fixed=_ones_fixed,
    draw=_ones_draw,
    mistakes=[
        Mistake(
            "ones come first",
            "The ones go in the last column, where the bias will be.",
            lambda X: np.insert(X, 0, 1, axis=1),
        ),
        Mistake(
            "a row of ones",
            "This adds a picture. Each picture should get one more number instead.",
            lambda X: np.insert(X, len(X), 1, axis=0),
        ),
        Mistake(
            "a column of zeros",
            "A bias times 0 would vanish. The new column holds ones.",
            lambda X: np.pad(X, [(0, 0), (0, 1)]),
        ),
        Mistake(
            "flattened",
            "Without `axis`, `np.append` runs all the rows together.",
            lambda X: np.append(X, np.ones(len(X))),
        ),
        Mistake(
            "1 added to every number",
            "The old numbers stay as they are, and the 1 goes after them.",
            lambda X: X + 1,
        ),
    ],
    alternatives=[
        lambda X: [[*row, 1] for row in X],
        lambda X: np.hstack([X, np.ones((len(X), 1))], dtype=np.float32),
    ],
)


def _fold_fixed() -> Iterator[Case]:
    yield case("two classes", W=floats([[1, 2, 3], [4, 5, 6]]), b=floats([-7, 8]))
    yield case("square weights", W=floats([[1, 0.5], [-2, 4]]), b=floats([9, 3]))
    yield case(
        "whole weights and fractional biases", W=np.array([[1, 2], [3, 4], [5, 6]]), b=floats([0.5, -1.5, 2])
    )


def _fold_draw(rng: Rng) -> Iterator[Case]:
    k, d = sizes(rng, 2)
    yield case("random weights", W=rng.normal(size=(k, d)), b=rng.normal(size=k))


def _inserted_last(W: Array, b: Array | int) -> Array:
    return np.insert(W, W.shape[1], b, axis=1)


FOLD_BIAS = Challenge(
    "fold_bias",
    points=1,
    hints=[
        "It is `append_ones` again, with `b` in place of the ones.",
        "`np.column_stack` accepts `b` as it is. `np.hstack` needs it as a column, `b[:, None]`.",
    ],
    notice="From here on, one array holds everything that the classifier knows.",
    prerequisites=["append_ones"],
    fixed=_fold_fixed,
    draw=_fold_draw,
    mistakes=[
        Mistake(
            "bias comes first",
            "The bias goes in the last column, where it will meet the ones.",
            lambda W, b: np.c_[b, W],
        ),
        Mistake(
            "bias added to the weights",
            "The weights stay as they are. The bias gets a column of its own.",
            lambda W, b: W + b[:, None],
        ),
        Mistake(
            "ones in place of the bias",
            "The ones belong to the pictures. The weights get `b`.",
            lambda W, b: _inserted_last(W, 1),
        ),
        Mistake("flattened", "Without `axis`, `np.append` runs all the rows together.", np.append),
        Mistake(
            "bias cut to whole numbers",
            "The result took the type of `W`, and lost the fractions of `b`. Stacking keeps them.",
            _inserted_last,
        ),
    ],
    alternatives=[
        lambda W, b: [[*row, bias] for row, bias in zip(W, b, strict=True)],
        lambda W, b: np.vstack([W.T, b]).T.astype(np.float32),
    ],
)

CHALLENGES = [LINEAR_SCORES, APPEND_ONES, FOLD_BIAS]
