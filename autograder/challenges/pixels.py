"""The challenges of 01_pixels."""

from collections.abc import Callable, Iterator

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case

from .definition import Challenge, Mistake, Rng, bytes_, case, floats, labels, pixels, sizes


def _flatten_fixed() -> Iterator[Case]:
    yield case("two pictures of two pixels", images=np.arange(12, dtype=np.uint8).reshape(2, 1, 2, 3))
    yield case("one picture of 2×2 pixels", images=np.arange(244, 256, dtype=np.uint8).reshape(1, 2, 2, 3))


def _flatten_draw(rng: Rng) -> Iterator[Case]:
    yield case("pictures that are not square", images=pixels(rng, *sizes(rng, 3, low=4), 3))
    yield case("pictures stored as floats", images=rng.random((*sizes(rng, 3, low=4), 3)))


FLATTEN_IMAGES = Challenge(
    "flatten_images",
    points=1,
    hints=[
        "The number of pictures stays as it is. Everything after it merges into one axis.",
        "`len(images)` is the number of pictures.",
        "Give `reshape` two sizes: the number of pictures, and the one that means “whatever is left”.",
    ],
    notice="No number changed, only the way that they are laid out.",
    fixed=_flatten_fixed,
    draw=_flatten_draw,
    mistakes=[
        Mistake(
            "one long row",
            "All the pictures ran together. Keep the first axis, so that each picture has a row of its own.",
            lambda images: images.ravel(),
        ),
        Mistake(
            "a row per pixel",
            "Each row holds one pixel. A row should hold a whole picture.",
            lambda images: images.reshape(-1, 3),
        ),
        Mistake(
            "colours left apart",
            "The colour axis is still there. Height, width and colour all merge into one axis.",
            lambda images: images.reshape(len(images), -1, 3),
        ),
        Mistake(
            "values rescaled",
            "The values were divided by 255. Only the shape should change.",
            lambda images: images.reshape(len(images), -1) / 255,
        ),
        Mistake(
            "numbers reordered",
            "The row holds the reds, then the greens, then the blues. Keep each pixel's three together.",
            lambda images: images.transpose(0, 3, 1, 2).reshape(len(images), -1),
        ),
    ],
    alternatives=[
        lambda images: np.stack([image.ravel() for image in images]),
        lambda images: [image.astype(np.float32).flatten().tolist() for image in images],
    ],
)


def _distance_case(title: str, queries: Array, examples: Array, *tags: str, l2: bool) -> Case:
    # In float32, |q|² + |e|² - 2 q·e errs by about |q|² / 1,000,000, so its root by about |q| / 1,000.
    longest = float(np.linalg.norm(np.concatenate([queries, examples]).astype(float), axis=1).max())
    return case(title, *tags, tolerance=longest * (2e-3 if l2 else 1e-5), queries=queries, examples=examples)


def _distances_fixed(l2: bool) -> Iterator[Case]:
    inputs = {
        "one query and two examples": (floats([[0, 0]]), floats([[3, 4], [-1, 0]])),
        "two queries and three examples": (floats([[1, 2], [5, 0]]), floats([[1, 2], [4, 6], [0.5, 3]])),
        "a single example": (floats([[1, 2], [0, 0]]), floats([[4, 6]])),
        "fractions": (floats([[0.25, 0.5]]), floats([[0.75, 0.125], [0.5, 0.5]])),
    }
    for title, (queries, examples) in inputs.items():
        yield _distance_case(title, queries, examples, l2=l2)
    dark, bright = bytes_([[0, 16]]), bytes_([[1, 16], [0, 0], [255, 200]])
    yield _distance_case("pixels stored as uint8", dark, bright, "uint8", l2=l2)
    yield _distance_case("uint8 queries and float examples", dark, bright + 0.5, "uint8", l2=l2)
    black_and_white = np.repeat(bytes_([[0], [255]]), 3072, axis=1)
    yield _distance_case("black and white at full size", black_and_white[:1], black_and_white, "uint8", l2=l2)


def _distances_draw(rng: Rng, l2: bool) -> Iterator[Case]:
    q, n, d = sizes(rng, 3)
    yield _distance_case("random floats", rng.normal(0, 5, (q, d)), rng.normal(0, 5, (n, d)), l2=l2)
    yield _distance_case("as many queries as examples", rng.random((n, d)), rng.random((n, d)), l2=l2)
    yield _distance_case("random pixels", pixels(rng, q, 48), pixels(rng, n, 48), "uint8", l2=l2)
    for dtype in (np.float32, np.float64):
        rows = rng.random((24, 7)).astype(dtype)
        twins = np.concatenate([rows, np.nextafter(rows[:12], dtype(1))])
        yield _distance_case(f"a {rows.dtype} set against itself", rows, twins, "zero distances", l2=l2)


def _distances_large(l2: bool) -> Iterator[Case]:
    q, n, d = 1600, 110, 112  # so many queries that batches of up to 150 stay within the limit
    rows = pixels(np.random.default_rng(0), 5, d)  # repeated, so that the case compresses well
    large = _distance_case(
        f"{q} queries and {n} examples", np.resize(rows[:2], (q, d)), np.resize(rows, (n, d)), "uint8", l2=l2
    )
    large.most_bytes, large.most_lines = q * n * d * 19 // 10, q * n // 2
    yield large


def _by_query(measure: Callable[[Array], Array], dtype: type | None = float) -> Callable[..., Array]:
    """A distance function that applies `measure` to each query's (N, D) differences."""

    def distances(queries: Array, examples: Array) -> Array:
        return np.array(
            [measure(np.asarray(query, dtype) - np.asarray(examples, dtype)) for query in queries]
        )

    return distances


def _l1(gaps: Array) -> Array:
    return np.asarray(np.abs(gaps).sum(axis=1))


def _l2(gaps: Array) -> Array:
    return np.asarray(np.sqrt((gaps**2).sum(axis=1)))


def _shared_mistakes(measure: Callable[[Array], Array]) -> list[Mistake]:
    return [
        Mistake(
            "transposed result",
            "The numbers are right, but rows and columns are swapped. Each query gets a row.",
            lambda queries, examples: _by_query(measure)(queries, examples).T,
        ),
        Mistake(
            "summed over the wrong axis",
            "The sum ran down the examples. It should run along each example's D numbers.",
            _by_query(lambda gaps: measure(gaps.T)),
        ),
        Mistake(
            "fractions cut off",
            "The inputs were turned into whole numbers, but they may be floats.",
            _by_query(measure, int),
        ),
        Mistake(
            "integer overflow",
            "It is right on floats and wrong on pixels. A uint8 holds only 0 to 255 and wraps round, so "
            "0 − 1 gives 255 and 16 × 16 gives 0. Convert to a wide enough type before any arithmetic.",
            _by_query(measure, None),
            only_on="uint8",
        ),
    ]


def _expanded(queries: Array, examples: Array, dtype: type) -> Array:
    q: Array = queries.astype(dtype)
    e: Array = examples.astype(dtype)
    return np.asarray((q * q).sum(axis=1)[:, None] + (e * e).sum(axis=1) - 2 * q @ e.T)


def _l1_in_chunks(queries: Array, examples: Array) -> Array:
    chunks = [queries[start : start + 128, None].astype(float) for start in range(0, len(queries), 128)]
    return np.concatenate([np.abs(chunk - examples.astype(np.float32)).sum(axis=2) for chunk in chunks])


L1_DISTANCES = Challenge(
    "l1_distances",
    points=2,
    hints=[
        "Start with one query. How would you get its N distances without a loop?",
        (
            "`examples - query` has shape (N, D). Drop the signs with `np.abs`, then add along the "
            "axis of length D."
        ),
        "Convert both inputs with `.astype(float)`, then fill one row of a (Q, N) array for each query.",
    ],
    notice="One Python loop was enough, because NumPy runs the other two.",
    fixed=lambda: _distances_fixed(l2=False),
    draw=lambda rng: _distances_draw(rng, l2=False),
    large=lambda: _distances_large(l2=False),
    mistakes=[
        Mistake(
            "summed over everything",
            "Each query gets one total for all the examples. The sum needs an `axis`.",
            _by_query(lambda gaps: np.full(len(gaps), np.abs(gaps).sum())),
        ),
        Mistake(
            "mean, not sum",
            "Every distance is D times too small. L1 adds the differences up.",
            _by_query(lambda gaps: np.abs(gaps).mean(axis=1)),
        ),
        Mistake(
            "no absolute value",
            "Negative differences cancel positive ones. Each difference should count by its size.",
            _by_query(lambda gaps: gaps.sum(axis=1)),
        ),
        Mistake(
            "absolute value after the sum",
            "By the time the sign is dropped, the differences have already cancelled. Drop each sign first.",
            _by_query(lambda gaps: np.abs(gaps.sum(axis=1))),
        ),
        Mistake("L2, not L1", "These are straight-line distances. L1 squares nothing.", _by_query(_l2)),
        *_shared_mistakes(_l1),
    ],
    alternatives=[_l1_in_chunks, lambda queries, examples: _by_query(_l1)(examples, queries).T.tolist()],
)

L2_DISTANCES = Challenge(
    "l2_distances",
    points=2,
    hints=[
        "Copy your L1 function. Which step treats each gap?",
        "Square the gaps in place of dropping their signs. One more step comes after the sum.",
        "If you multiplied out the square and see NaN, raise the negative values to 0 before the root.",
    ],
    notice="The square root never changes which example is nearest, only how far away it is said to be.",
    fixed=lambda: _distances_fixed(l2=True),
    draw=lambda rng: _distances_draw(rng, l2=True),
    large=lambda: _distances_large(l2=True),
    mistakes=[
        Mistake(
            "doubled, not squared",
            "`* 2` doubles a number. A square is `** 2`.",
            _by_query(lambda gaps: np.sqrt((gaps * 2).sum(axis=1))),
        ),
        Mistake(
            "cross term wrong",
            "Multiply out (q − e)² again. The product of q and e appears twice, with a minus sign.",
            lambda q, e: np.sqrt(_expanded(q, e, float) + q.astype(float) @ e.T),
        ),
        Mistake(
            "no square root",
            "These are the squares of the distances. They rank neighbours correctly, but a step is missing.",
            _by_query(lambda gaps: (gaps**2).sum(axis=1)),
        ),
        Mistake(
            "root before the sum",
            "These are L1 distances: the root of each square is only its size. Add the squares first.",
            _by_query(_l1),
        ),
        Mistake(
            "mean, not sum",
            "The squares were averaged. L2 adds them up.",
            _by_query(lambda gaps: np.sqrt((gaps**2).mean(axis=1))),
        ),
        *_shared_mistakes(_l2),
        Mistake(
            "root of a negative number",
            "It goes wrong only where a distance is nearly 0. Rounding can leave the square a hair below "
            "zero, and the root of that is NaN. Look at what goes into the square root.",
            lambda queries, examples: np.sqrt(_expanded(queries, examples, np.float64)),
            only_on="zero distances",
        ),
    ],
    alternatives=[
        _by_query(lambda gaps: np.linalg.norm(gaps, axis=1)),
        lambda queries, examples: np.sqrt(_expanded(queries, examples, np.float32).clip(min=0)),
        lambda queries, examples: np.sqrt(np.abs(_expanded(queries, examples, np.float64))),
    ],
)


def _nearest_fixed() -> Iterator[Case]:
    animals = np.array(["ship", "cat", "horse"])
    yield case("two queries", distances=floats([[9, 2, 5], [4, 8, 3]]), labels=animals)
    yield case("labels that are numbers", distances=floats([[0.7, 0.5, 0.25]]), labels=np.array([7, 7, 3]))
    yield case("a distance of zero", distances=floats([[5, 0, 1]]), labels=animals)
    yield case("a tie", "ties", distances=floats([[1, 1, 6], [4, 2, 2]]), labels=animals)


def _nearest_draw(rng: Rng) -> Iterator[Case]:
    q, n = sizes(rng, 2, low=5)
    distinct = rng.permutation(q * n).reshape(q, n)
    yield case("random distances", distances=distinct * 5000.0 + 20_000, labels=labels(rng, n, 5))
    yield case(
        "many ties", "ties", distances=floats(rng.integers(0, 3, (q, 200))), labels=labels(rng, 200, 8)
    )


PREDICT_NEAREST = Challenge(
    "predict_nearest",
    points=1,
    hints=[
        "Each row belongs to one query. Where in that row is the smallest distance?",
        "`argmin` with the right `axis` gives Q positions, and already prefers the first of equals.",
        "Index `labels` with those positions.",
    ],
    notice="Nothing here knows about pictures: any table of distances will do.",
    fixed=_nearest_fixed,
    draw=_nearest_draw,
    mistakes=[
        Mistake(
            "positions, not labels",
            "These are the positions of the nearest examples. Use them to look up the labels.",
            lambda distances, labels: distances.argmin(axis=1),
        ),
        Mistake(
            "furthest, not nearest",
            "It picks the largest distance. The most alike example has the smallest.",
            lambda distances, labels: labels[distances.argmax(axis=1)],
        ),
        Mistake(
            "wrong axis",
            "It finds the nearest query for each example. Each row is one query, so search along the row.",
            lambda distances, labels: labels[distances.argmin(axis=0)],
        ),
        Mistake(
            "tie not given to the first",
            "It is right until two examples are equally near. Look for `<=`, or a sort that reorders ties.",
            lambda distances, labels: labels[::-1][distances[:, ::-1].argmin(axis=1)],
            only_on="ties",
        ),
    ],
    alternatives=[lambda distances, labels: [labels[list(row).index(min(row))] for row in distances]],
)


def _accuracy_fixed() -> Iterator[Case]:
    actual = np.array(["cat", "dog", "dog", "ship"])
    yield case("three right of four", predicted=np.array(["cat", "dog", "cat", "ship"]), actual=actual)
    yield case("all right", predicted=actual, actual=actual.copy())
    yield case("right labels in the wrong places", predicted=np.array([0, 1]), actual=np.array([1, 0]))
    yield case("one right of three", predicted=np.array([0, 5, 2]), actual=np.array([0, 1, 1]))


def _accuracy_draw(rng: Rng) -> Iterator[Case]:
    for count in sizes(rng, 2, low=20, high=700):
        guesses = labels(rng, count)
        yield case(f"{count} labels", predicted=guesses, actual=rng.permutation(guesses))


ACCURACY = Challenge(
    "accuracy",
    points=1,
    hints=[
        "How would you count the places where the two arrays agree?",
        "`predicted == actual` is an array of True and False.",
        "The mean of ones and zeros is the share of ones.",
    ],
    notice="Accuracy counts every mistake alike, so it cannot tell you which classes are being confused.",
    fixed=_accuracy_fixed,
    draw=_accuracy_draw,
    mistakes=[
        Mistake(
            "one item skipped",
            "The first prediction is never counted. Positions start at 0.",
            lambda predicted, actual: (predicted == actual)[1:].sum() / len(actual),
        ),
        Mistake(
            "always 1",
            "It counts the comparisons, not the ones that are True.",
            lambda predicted, actual: 1.0,
        ),
        Mistake(
            "a percentage",
            "It is 100 times too large. Accuracy here runs from 0 to 1.",
            lambda predicted, actual: 100 * provided.accuracy(predicted, actual),
        ),
        Mistake(
            "a count",
            "This is how many are right. Accuracy is what share of them are.",
            lambda predicted, actual: (predicted == actual).sum(),
        ),
        Mistake(
            "the error rate",
            "This is the share that is wrong.",
            lambda predicted, actual: (predicted != actual).mean(),
        ),
        Mistake(
            "row compared with column",
            "Comparing shape (N,) with (N, 1) compares every prediction with every answer. Keep both flat.",
            lambda predicted, actual: (predicted == actual[:, None]).mean(),
        ),
    ],
    alternatives=[
        lambda predicted, actual: sum(p == a for p, a in zip(predicted, actual, strict=True)) / len(actual),
        lambda predicted, actual: np.mean(predicted == actual, dtype=np.float32),
    ],
)

CHALLENGES = [FLATTEN_IMAGES, L1_DISTANCES, L2_DISTANCES, PREDICT_NEAREST, ACCURACY]
