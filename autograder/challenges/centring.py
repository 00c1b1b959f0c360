"""The challenges of 05_centring."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils import datasets, provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.provided import Records

from .definition import NEAR_TIES, Challenge, Mistake, Rng, case, examples, floats, labels, sizes

EARLIER = ["mean_vector", "cosine", "nearest", "vote", "subtract_mean"]


def _subtract_fixed() -> Iterator[Case]:
    yield case("three vectors", vectors=floats([[0, 10], [2, 12], [4, 17]]), query=floats([6, 9]))
    yield case("a single vector", vectors=floats([[1, 2, 3]]), query=floats([1, 0, 7]))
    yield case("whole numbers", vectors=np.array([[0, 10], [1, 13]]), query=np.array([5, 5]))


def _subtract_draw(rng: Rng) -> Iterator[Case]:
    n, d = sizes(rng, 2, low=3)
    yield case("random vectors", vectors=rng.normal(2, 1, (n, d)), query=rng.normal(2, 1, d))


def _both_minus(shift: Callable[[Array, Array], Any]) -> Callable[..., Any]:
    return lambda vectors, query: (vectors - shift(vectors, query), query - shift(vectors, query))


SUBTRACT_MEAN = Challenge(
    "subtract_mean",
    points=1,
    hints=[
        "Work out one mean, and use it twice.",
        "`mean_vector(vectors)` has shape (D,), which broadcasts over the rows.",
        "Return both differences, separated by a comma. Use `-`, not `-=`.",
    ],
    notice="The centred vectors now average to zero, but the query need not lie anywhere near there.",
    prerequisites=["mean_vector"],
    fixed=_subtract_fixed,
    draw=_subtract_draw,
    mistakes=[
        Mistake(
            "query left uncentred",
            "The examples moved and the query did not, so they can no longer be compared.",
            lambda vectors, query: (vectors - vectors.mean(axis=0), query),
        ),
        Mistake(
            "query centred on itself",
            "The query lost the mean of its own numbers. It should lose the same vector as the examples.",
            lambda vectors, query: (vectors - vectors.mean(axis=0), query - query.mean()),
        ),
        Mistake(
            "one mean of everything",
            "A single number was subtracted. Each of the D positions has a mean of its own.",
            _both_minus(lambda vectors, query: vectors.mean()),
        ),
        Mistake(
            "a mean per vector",
            "Each vector lost the mean of its own numbers. Average across the vectors instead.",
            lambda vectors, query: (vectors - vectors.mean(axis=1, keepdims=True), query - query.mean()),
        ),
        Mistake(
            "the mean includes the query",
            "The mean should come from `vectors` alone, so that it is the same for every query.",
            _both_minus(lambda vectors, query: np.vstack([vectors, query]).mean(axis=0)),
        ),
    ],
    alternatives=[
        lambda vectors, query: [(part - sum(vectors) / len(vectors)).tolist() for part in (vectors, query)]
    ],
)


def _crowd(rng: Rng, count: int) -> list[dict[str, Any]]:
    """Vectors that share a direction, as embeddings do, but vary enough in length for centring to matter."""
    vectors = (rng.normal(size=(count, 3)) + 1.5) * rng.uniform(0.4, 2, (count, 1))
    return examples(labels(rng, count), vectors.round(2))


def _classify_fixed() -> Iterator[Case]:
    three = examples(["lemon", "orange", "fig"], [[2, 1], [8, 8], [1, 4]])
    for centre in (0, 1, 0.25, True, False):
        yield case(
            f"three examples with centre = {centre}", examples=three, vec=floats([2, 2]), k=1, centre=centre
        )
    four = examples(["fig", "lemon", "lemon", "fig"], [[5, 1], [4, 2], [3, 3], [0, 5]])
    yield case("two against the nearest", examples=four, vec=floats([6, 1]), k=3, centre=0)
    yield case("k larger than the list", examples=four[:3], vec=floats([6, 1]), k=7, centre=1)
    belt = datasets.load("belt")
    for centre in (0, 1):
        given = {"examples": belt.part("picked").examples, "vec": belt.part("query").vectors[0]}
        yield case(f"the belt's query with centre = {centre}", **given, k=3, centre=centre)


def _classify_draw(rng: Rng) -> Iterator[Case]:
    # One label says little, so draw until each way of going wrong has shown itself three times.
    wanted = dict.fromkeys(range(len(_CLASSIFY_MISTAKES)), 3)
    while any(count > 0 for count in wanted.values()):
        k, centre = int(rng.integers(1, 5)), float(rng.choice([0.25, 0.5, 0.75, 1]))
        *pool, query = _crowd(rng, int(rng.integers(5, 9)))
        given = (pool, query["vec"], k, centre)
        right = provided.classify(*given)
        caught = [
            n for n, mistake in enumerate(_CLASSIFY_MISTAKES) if mistake.implementation(*given) != right
        ]
        if any(wanted[number] > 0 for number in caught):
            wanted |= {number: wanted[number] - 1 for number in caught}
            yield case(
                f"k = {k} and centre = {centre}",
                NEAR_TIES,
                examples=pool,
                vec=query["vec"],
                k=k,
                centre=centre,
            )


def _stack(pool: Records) -> Array:
    return np.array([each["vec"] for each in pool])


def _shifted(pool: Records, shift: Any) -> list[dict[str, Any]]:
    return [{**each, "vec": each["vec"] - shift} for each in pool]


def _vote(pool: Records, vec: Array, k: int, shift: Any = 0) -> Any:
    return provided.vote(provided.nearest(_shifted(pool, shift), vec - shift, k))


def _by_hand(pool: Records, vec: Array, k: int, centre: float) -> Any:
    return _vote(pool, vec, k, centre * _stack(pool).mean(axis=0))


def _in_float32(pool: Records, vec: Array, k: int, centre: float) -> Any:
    return _by_hand(
        [{**each, "vec": np.float32(each["vec"])} for each in pool], vec.astype(np.float32), k, centre
    )


_CLASSIFY_MISTAKES = [
    Mistake(
        "centre ignored",
        "Nothing is subtracted, whatever `centre` is.",
        lambda pool, vec, k, centre: _vote(pool, vec, k),
    ),
    Mistake(
        "always centred",
        "The whole mean is subtracted, whatever `centre` is.",
        lambda pool, vec, k, centre: _by_hand(pool, vec, k, 1),
    ),
    Mistake(
        "centre as a switch",
        "It is right at 0 and at 1 but not between. `centre` is an amount: 0.5 subtracts half the mean.",
        lambda pool, vec, k, centre: _by_hand(pool, vec, k, bool(centre)),
    ),
    Mistake(
        "query left uncentred",
        "The examples moved and `vec` did not. Subtract the same thing from both.",
        lambda pool, vec, k, centre: _vote(_shifted(pool, centre * _stack(pool).mean(axis=0)), vec, k),
    ),
    Mistake(
        "examples left uncentred",
        "`vec` moved and the examples did not. Are the centred vectors the ones that reach `nearest`?",
        lambda pool, vec, k, centre: _vote(pool, vec - centre * _stack(pool).mean(axis=0), k),
    ),
    Mistake(
        "the result scaled, not the mean",
        "`centre` multiplies the mean before it is subtracted: `v - centre * mean`.",
        lambda pool, vec, k, centre: _by_hand(
            [each | {"vec": centre * each["vec"]} for each in pool], centre * vec, k, 1
        ),
    ),
    Mistake(
        "the mean includes the query",
        "The mean should come from the examples alone.",
        lambda pool, vec, k, centre: _vote(
            pool, vec, k, centre * np.vstack([_stack(pool), vec]).mean(axis=0)
        ),
    ),
    Mistake(
        "one mean of everything",
        "A single number was subtracted. The mean is a vector.",
        lambda pool, vec, k, centre: _vote(pool, vec, k, centre * _stack(pool).mean()),
    ),
    Mistake(
        "k ignored",
        "Only the nearest example counts.",
        lambda pool, vec, k, centre: _by_hand(pool, vec, 1, centre),
    ),
]

CLASSIFY = Challenge(
    "classify",
    points=2,
    hints=[
        "First work out the shift: `centre` times the mean of the examples' vectors.",
        '`{**each, "vec": new_vec}` is a copy of a dict with one field replaced.',
        "Give `nearest` the shifted examples and the shifted query, and give its result to `vote`.",
    ],
    notice="The mean comes from the examples, so adding one example moves every centred vector a little.",
    prerequisites=EARLIER,
    fixed=_classify_fixed,
    draw=_classify_draw,
    mistakes=_CLASSIFY_MISTAKES,
    alternatives=[_by_hand, _in_float32],
)


def _leave_fixed() -> Iterator[Case]:
    yield case(
        "two examples, two labels", examples=examples(["fig", "lemon"], [[1, 0], [0, 1]]), k=1, centre=0
    )
    four = examples(["fig", "fig", "lemon", "lemon"], [[5, 0], [5, 1], [4, 2], [0, 5]])
    yield case("three right of four", examples=four, k=1, centre=0)
    yield case("all right", examples=four[:2], k=1, centre=0)
    twins = examples(["fig", "fig", "lemon"], [[1, 0], [1, 0], [0, 1]])
    triplets = examples(["fig", "fig", "lemon"], [[1, 0]] * 3)
    yield case("three equal vectors", "ties", examples=triplets, k=1, centre=0)
    yield case("the same vector twice", examples=twins, k=1, centre=0)
    yield case(
        "names that repeat",
        "names",
        examples=[each | {"name": each["label"]} for each in four],
        k=1,
        centre=0,
    )
    for centre in (0, 1):
        eighteen = datasets.load("belt").part("picked").examples
        yield case(f"the 18 belt pictures with centre = {centre}", examples=eighteen, k=3, centre=centre)


def _leave_draw(rng: Rng) -> Iterator[Case]:
    for k, centre in [(1, 0.5), (3, 0.5), (2, 0.75), (3, 1), (1, 1)]:
        # Keep only sets on which it matters whether the held-out example is part of the mean.
        pool = _crowd(rng, 7)
        while _mean_of_all(pool, k, centre) == provided.leave_one_out(pool, k, centre):
            pool = _crowd(rng, 7)
        yield case(
            f"seven examples, k = {k}, centre = {centre}", NEAR_TIES, examples=pool, k=k, centre=centre
        )


def _leaving(classify: Callable[..., Any]) -> Callable[..., float]:
    def leave_one_out(pool: Records, k: int, centre: float) -> float:
        guesses = [
            classify([*pool[:i], *pool[i + 1 :]], each["vec"], k, centre) for i, each in enumerate(pool)
        ]
        return float(np.mean([guess == each["label"] for guess, each in zip(guesses, pool, strict=True)]))

    return leave_one_out


def _leaving_namesakes(pool: Records, k: int, centre: float) -> float:
    def is_right(held: Any) -> bool:
        others = [each for each in pool if each["name"] != held["name"]]
        return bool(_by_hand(others, held["vec"], k, centre) == held["label"])

    return float(np.mean(list(map(is_right, pool))))


def _mean_of_all(pool: Records, k: int, centre: float) -> float:
    return provided.leave_one_out(_shifted(pool, centre * _stack(pool).mean(axis=0)), k, 0)


LEAVE_ONE_OUT = Challenge(
    "leave_one_out",
    points=2,
    hints=[
        "Loop with `enumerate`, so that you know each example's position.",
        "In each round, call `classify` with the list of all the others and this example's `vec`.",
        "Count the rounds in which the answer equals this example's label, and divide by their number.",
    ],
    notice="Each round has its own mean, which is why no round can leak.",
    prerequisites=[*EARLIER, "classify", "accuracy"],
    fixed=_leave_fixed,
    draw=_leave_draw,
    mistakes=[
        Mistake(
            "divided by N − 1",
            "Every example is tested once, so there are N rounds.",
            lambda pool, k, centre: provided.leave_one_out(pool, k, centre) * len(pool) / (len(pool) - 1),
        ),
        Mistake(
            "always centred",
            "The whole mean is subtracted, whatever `centre` is.",
            lambda pool, k, centre: provided.leave_one_out(pool, k, 1),
        ),
        Mistake(
            "the error rate",
            "This is the share that is wrong.",
            lambda *given: 1 - provided.leave_one_out(*given),
        ),
        Mistake(
            "its own neighbour",
            "The held-out example is still in the list, so it votes for itself.",
            lambda pool, k, centre: np.mean(
                [_by_hand(pool, each["vec"], k, centre) == each["label"] for each in pool]
            ),
        ),
        Mistake(
            "the mean includes the held-out example",
            "Everything was centred once, before the loop. Each round needs the mean of the others only.",
            _mean_of_all,
        ),
        Mistake(
            "left out by name",
            "It is right until two examples share a name. Leave out by position, so that exactly one goes.",
            _leaving_namesakes,
            only_on="names",
        ),
        Mistake(
            "a count",
            "This is how many are right. Return what share of them are.",
            lambda pool, k, centre: len(pool) * provided.leave_one_out(pool, k, centre),
        ),
        Mistake(
            "a percentage",
            "It is 100 times too large. The result runs from 0 to 1.",
            lambda *given: 100 * provided.leave_one_out(*given),
        ),
        Mistake(
            "centre ignored",
            "`centre` is not passed on.",
            lambda pool, k, centre: provided.leave_one_out(pool, k, 0),
        ),
        Mistake(
            "k ignored",
            "`k` is not passed on.",
            lambda pool, k, centre: provided.leave_one_out(pool, 1, centre),
        ),
    ],
    alternatives=[_leaving(_by_hand), _leaving(_in_float32)],
)

CHALLENGES = [SUBTRACT_MEAN, CLASSIFY, LEAVE_ONE_OUT]
