"""The challenges of 07_your_own_photos."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.provided import Records

from .definition import LABELS, NEAR_TIES, Challenge, Mistake, Rng, case, examples, floats, labels, sizes


def _table_case(title: str, *tags: str, actual: Any, predicted: Any, classes: Sequence[Any]) -> Case:
    return case(title, *tags, actual=np.array(actual), predicted=np.array(predicted), classes=list(classes))


def _confusion_fixed() -> Iterator[Case]:
    actual, predicted = ["faulty", "faulty", "faulty", "good"], ["good", "faulty", "good", "good"]
    yield _table_case("two faults missed", actual=actual, predicted=predicted, classes=["faulty", "good"])
    yield _table_case(
        "classes that are not in alphabetical order",
        actual=actual,
        predicted=predicted,
        classes=["good", "faulty"],
    )
    yield _table_case(
        "a class that never occurs",
        "absent",
        actual=actual,
        predicted=predicted,
        classes=["cut", "faulty", "good"],
    )
    yield _table_case("numbers as labels", actual=[7, 3, 3, 7, 7], predicted=[7, 7, 7, 3, 7], classes=[7, 3])


def _confusion_draw(rng: Rng) -> Iterator[Case]:
    for kinds in sizes(rng, 2, low=3, high=6):
        classes = rng.choice(LABELS, kinds, replace=False)
        actual, predicted = (rng.permutation(np.resize(classes, 23)) for _ in range(2))
        yield _table_case(f"{kinds} classes", actual=actual, predicted=predicted, classes=classes.tolist())
    yield _table_case(
        "classes that never occur",
        "absent",
        actual=rng.choice(classes[1:], 9),
        predicted=rng.choice(classes[2:], 9),
        classes=classes.tolist(),
    )


def _changed(change: Callable[[Array], Any]) -> Callable[..., Any]:
    return lambda *given: change(provided.confusion_matrix(*given))


def _by_counter(actual: Array, predicted: Array, classes: list[Any]) -> list[list[int]]:
    pairs = Counter(zip(actual, predicted, strict=True))
    return [[pairs[row, column] for column in classes] for row in classes]


def _only_those_seen(actual: Array, predicted: Array, classes: list[Any]) -> Array:
    return provided.confusion_matrix(actual, predicted, [each for each in classes if each in actual])


CONFUSION_MATRIX = Challenge(
    "confusion_matrix",
    points=2,
    hints=[
        "Start with a square table of zeros, with a row and a column for each class.",
        "`zip(actual, predicted)` gives the two labels of each picture.",
        "`classes.index(label)` is a label's position. Add 1 at [the actual's position, the predicted's].",
    ],
    notice="The diagonal holds the right answers, so its sum over the whole table's sum is the accuracy.",
    fixed=_confusion_fixed,
    draw=_confusion_draw,
    mistakes=[
        Mistake(
            "rows and columns swapped",
            "Your rows are what was predicted. A row should hold the pictures that really are of one class.",
            _changed(np.transpose),
        ),
        Mistake(
            "classes sorted",
            "The classes came out in sorted order. Keep the order in which `classes` lists them.",
            lambda actual, predicted, classes: provided.confusion_matrix(actual, predicted, sorted(classes)),
        ),
        Mistake(
            "each pair counted once",
            "No entry gets past 1. `= 1` does that, and so does `+= 1` with arrays as the index, which adds "
            "only once where a position repeats.",
            _changed(lambda counts: counts.clip(max=1)),
        ),
        Mistake(
            "only the right answers",
            "Only the diagonal is filled in. The mistakes belong in the table too.",
            _changed(lambda counts: np.diag(counts.diagonal())),
        ),
        Mistake(
            "every picture paired with every other",
            "A loop inside a loop pairs each actual label with every prediction. Use one loop, with `zip`.",
            _changed(lambda counts: np.outer(counts.sum(axis=1), counts.sum(axis=0))),
        ),
        Mistake(
            "one row shared",
            "All the rows are the same. `[[0] * n] * n` repeats one list n times. Use `np.zeros`.",
            _changed(lambda counts: np.tile(counts.sum(axis=0), (len(counts), 1))),
        ),
        Mistake(
            "shares, not counts",
            "Each row was divided by its total. Return how many pictures there are.",
            _changed(lambda counts: counts / counts.sum(axis=1, keepdims=True).clip(min=1)),
        ),
        Mistake(
            "an absent class dropped",
            "It is right until a class has no pictures. That class still gets its row and its column.",
            _only_those_seen,
            only_on="absent",
        ),
    ],
    alternatives=[_by_counter, _changed(lambda counts: counts.astype(float))],
)


def _reject_fixed() -> Iterator[Case]:
    three = examples(["lemon", "fig", "fig"], [[5, 0], [3, 4], [0, 5]])
    for title, vec, k, min_sim in [
        ("one close example is enough", [9, 1], 3, 0.9),
        ("the nearest is outvoted", [9, 1], 3, 0.1),
        ("nothing is close", [4, -3], 3, 0.9),
        ("one voter", [9, 1], 1, 0.5),
        ("a tied vote", [9, 1], 2, 0.5),
        ("a negative threshold", [-3, -4], 1, -0.7),
        ("every example points away", [-3, -4], 1, 0.5),
    ]:
        yield case(title, examples=three, vec=floats(vec), k=k, min_sim=min_sim)
    yield case(
        "exactly at the threshold", "at the threshold", examples=three, vec=floats([2, 0]), k=1, min_sim=1.0
    )


def _reject_draw(rng: Rng) -> Iterator[Case]:
    for number, k in enumerate(sizes(rng, 6, low=1, high=8)):
        pool, vec = examples(labels(rng, 11), rng.normal(0.5, 1, (11, 4))), rng.normal(size=4)
        margin = rng.uniform(0.01, 0.05) * (1 if number % 3 == 0 else -1)
        min_sim = round(provided.nearest(pool, vec, 1)[0]["sim"] + margin, 3)
        yield case(f"random vectors with k = {k}", NEAR_TIES, examples=pool, vec=vec, k=k, min_sim=min_sim)


def _rejecting(
    rejects: Callable[[list[float], float], Any] = lambda sims, min_sim: sims[0] < min_sim,
    answer: Callable[[Records, float], Any] = lambda voters, _: provided.vote(voters),
    refusal: str | None = None,
) -> Callable[..., Any]:
    def classify(pool: Records, vec: Array, k: int, min_sim: float) -> Any:
        voters = provided.nearest(pool, vec, k)
        return refusal if rejects([each["sim"] for each in voters], min_sim) else answer(voters, min_sim)

    return classify


def _centred_again(pool: Records, vec: Array, k: int, min_sim: float) -> Any:
    mean = np.mean([each["vec"] for each in pool], axis=0)
    return provided.classify_or_reject(
        [{**each, "vec": each["vec"] - mean} for each in pool], vec - mean, k, min_sim
    )


CLASSIFY_OR_REJECT = Challenge(
    "classify_or_reject",
    points=2,
    hints=[
        "`nearest(examples, vec, k)` gives the voters, most similar first.",
        "Only the first voter's `sim` is compared with `min_sim`.",
        "If it is below, return `None`. Otherwise all k go to `vote`, however weak some of them are.",
    ],
    notice="The vote says which class is nearest. Only the similarity says whether any is near.",
    prerequisites=["cosine", "nearest", "vote"],
    fixed=_reject_fixed,
    draw=_reject_draw,
    mistakes=[
        Mistake(
            "never rejects",
            "It gives a label however unlike the examples the query is.",
            _rejecting(lambda *_: False),
        ),
        Mistake(
            "comparison reversed",
            "It rejects the queries that are close. A larger similarity is nearer.",
            _rejecting(lambda sims, min_sim: sims[0] > min_sim),
        ),
        Mistake(
            "weakest voter tested",
            "It rejects if any voter is below `min_sim`. Only the most similar one matters.",
            _rejecting(lambda sims, min_sim: sims[-1] < min_sim),
        ),
        Mistake(
            "mean similarity tested",
            "It compares the voters' average with `min_sim`. Compare the best.",
            _rejecting(lambda sims, min_sim: np.mean(sims) < min_sim),
        ),
        Mistake(
            "weak voters dropped",
            "Only the voters that reach `min_sim` voted. Once the best has passed, all k vote.",
            _rejecting(
                answer=lambda voters, min_sim: provided.vote([v for v in voters if v["sim"] >= min_sim])
            ),
        ),
        Mistake(
            "no vote",
            "This is the nearest example's label. All k neighbours should vote.",
            _rejecting(answer=lambda voters, _: voters[0]["label"]),
        ),
        Mistake(
            "words in place of None",
            "Return Python's `None`, without quotes. Any text could be the name of a class.",
            _rejecting(refusal="None"),
        ),
        Mistake(
            "the phrase in place of None",
            "“None of these” is how we say it. Return Python's `None`, since any text could name a class.",
            _rejecting(refusal="none of these"),
        ),
        Mistake("centred again", "It subtracts the mean. Use the vectors as they are given.", _centred_again),
        Mistake(
            "rejected at the threshold",
            "It is right until the best similarity equals `min_sim`. Only one below it is rejected.",
            _rejecting(lambda sims, min_sim: sims[0] <= min_sim),
            only_on="at the threshold",
        ),
    ],
    alternatives=[_rejecting(lambda sims, min_sim: not any(sim >= min_sim for sim in sims))],
)

CHALLENGES = [CONFUSION_MATRIX, CLASSIFY_OR_REJECT]
