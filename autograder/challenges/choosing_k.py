"""The challenges of 02_choosing_k."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case

from .definition import Challenge, Mistake, Rng, case, floats, labels, sizes


def _knn_fixed() -> Iterator[Case]:
    animals = np.array(["dog", "cat", "dog", "ship", "ship"])
    yield case("two against the nearest", distances=floats([[2, 1, 3, 9, 8]]), labels=animals, k=3)
    yield case("k = 1", distances=floats([[2, 1, 3, 9, 8], [5, 4, 3, 0, 1]]), labels=animals, k=1)
    yield case("everyone votes", distances=floats([[0.5, 0.75, 0.25]]), labels=np.array([7, 7, 3]), k=3)
    yield case("a tied vote", distances=floats([[1, 2, 3], [2, 1, 3]]), labels=np.array([1, 0, 1]), k=2)
    yield case("a tied vote on words", distances=floats([[3, 4, 5, 1, 2]]), labels=animals[::-1].copy(), k=2)
    yield case("equal distances", "ties", distances=floats([[4, 4, 4, 4, 4]]), labels=animals, k=1)


def _knn_draw(rng: Rng) -> Iterator[Case]:
    for k in sizes(rng, 3):
        q, n = sizes(rng, 2, low=10, high=20)
        distinct = rng.permutation(q * n).reshape(q, n) / 4
        yield case(f"random distances with k = {k}", distances=distinct, labels=labels(rng, n, 4), k=k)
    yield case("numbers as labels", distances=distinct, labels=rng.choice([2, 9, 10, 31], n), k=4)
    ties = floats(rng.integers(0, 3, (12, 120)))
    yield case("many equal distances", "ties", distances=ties, labels=labels(rng, 120, 6), k=5)


def _knn(
    pick: Callable[[list[Any]], Any], choose: Callable[[Array, int], Array] = lambda order, k: order[:k]
) -> Any:
    def predict(distances: Array, labels: Array, k: int) -> list[Any]:
        return [pick(labels[choose(np.argsort(row, kind="stable"), k)].tolist()) for row in distances]

    return predict


def _majority(votes: list[Any]) -> Any:
    return max(sorted(votes), key=votes.count)


PREDICT_KNN = Challenge(
    "predict_knn",
    points=2,
    hints=[
        "Loop over the rows. For each, find the voters, then count them.",
        "A stable `argsort`, cut to its first k, gives the voters' positions. Look up their labels.",
        (
            "`np.unique` sorts the labels and `argmax` takes the first of equals, which together "
            "settle a tied vote."
        ),
    ],
    notice="With k = 1 this is exactly the classifier of notebook 1.",
    fixed=_knn_fixed,
    draw=_knn_draw,
    mistakes=[
        Mistake(
            "nearest skipped",
            "The nearest example gets no vote. The queries are not among the examples, so skip nothing.",
            _knn(_majority, lambda order, k: order[1 : k + 1]),
        ),
        Mistake(
            "one voter too few",
            "Only k − 1 examples are voting.",
            _knn(_majority, lambda order, k: order[: k - 1]),
        ),
        Mistake(
            "winner looked up in the wrong list",
            "The winner's position was found among the distinct labels, but looked up among all of them.",
            lambda d, labels, k: labels[
                _knn(lambda votes: sorted(set(votes)).index(_majority(votes)))(d, labels, k)
            ],
        ),
        Mistake(
            "tied vote goes to the first seen",
            "When labels tie, yours takes the one that it met first, as `Counter.most_common` does. "
            "The rule here is the smallest label.",
            _knn(lambda votes: Counter(votes).most_common(1)[0][0]),
        ),
        Mistake(
            "tied vote goes to the largest",
            "When labels tie, yours takes the one that sorts last. The rule here is the smallest label.",
            _knn(lambda votes: max(votes, key=lambda label: (votes.count(label), label))),
        ),
        Mistake("no vote", "Only the nearest example counts, whatever k is.", _knn(lambda votes: votes[0])),
        Mistake(
            "the count, not the label",
            "This is how many votes the winner got. Return who won.",
            _knn(lambda votes: votes.count(_majority(votes))),
        ),
        Mistake(
            "position among the labels",
            "This is where the winner stands in the list of distinct labels. Look it up in that list.",
            _knn(lambda votes: sorted(set(votes)).index(_majority(votes))),
        ),
        Mistake(
            "voting on positions",
            "The voters' positions were counted, and each of those occurs once. Count their labels.",
            lambda distances, labels, k: _knn(_majority)(distances, np.arange(len(labels)), k),
        ),
        Mistake(
            "furthest, not nearest",
            "The k largest distances are voting. A sort puts the smallest first.",
            _knn(_majority, lambda order, k: order[-k:]),
        ),
        Mistake(
            "one voter too many",
            "k + 1 examples are voting.",
            _knn(_majority, lambda order, k: order[: k + 1]),
        ),
        Mistake(
            "equal distances reordered",
            "It is right until distances are equal, when the earlier must come first. NumPy's default "
            "sort and `argpartition` may shuffle equal values, and sorting pairs breaks ties by the label.",
            lambda distances, labels, k: _knn(_majority)(distances[:, ::-1], labels[::-1], k),
            only_on="ties",
        ),
    ],
    alternatives=[_knn(_majority), lambda *given: np.array(_knn(_majority)(*given), dtype=object)],
)


def _folds_fixed() -> Iterator[Case]:
    for n, n_folds in [(4, 2), (6, 3), (3, 3), (7, 3), (8, 3), (9, 5)]:
        yield case(f"{n} rows in {n_folds} folds", *["uneven"] * (n % n_folds > 0), n=n, n_folds=n_folds)


def _folds_draw(rng: Rng) -> Iterator[Case]:
    for n_folds in sizes(rng, 2, low=3):
        n = n_folds * int(rng.integers(2, 9)) + int(rng.integers(1, n_folds))
        yield case(f"{n} rows in {n_folds} folds", "uneven", n=n, n_folds=n_folds)


def _with_rest(n: int, folds: list[range]) -> list[tuple[list[int], range]]:
    return [([row for row in range(n) if row not in fold], fold) for fold in folds]


def _cut_at(n: int, edges: list[int]) -> list[tuple[list[int], range]]:
    return _with_rest(n, [range(start, stop) for start, stop in pairwise(edges)])


SPLIT_FOLDS = Challenge(
    "split_folds",
    points=2,
    hints=[
        "Make the validation folds first, from `np.arange(n)`.",
        "`np.array_split` gives the extra rows to the earliest pieces.",
        "For each fold, the training indices are all the indices with that fold deleted.",
    ],
    notice="Each index is validated once, and is a training index in every other round.",
    fixed=_folds_fixed,
    draw=_folds_draw,
    mistakes=[
        Mistake(
            "every fold starts at 0",
            "The start never moves on. Each fold should begin where the last one ended.",
            lambda n, n_folds: _with_rest(
                n, [range(len(held)) for _, held in provided.split_folds(n, n_folds)]
            ),
        ),
        Mistake(
            "remainder dropped",
            "The rows left over after dividing are never validated. The first folds each take one of them.",
            lambda n, n_folds: _cut_at(n, [i * (n // n_folds) for i in range(n_folds + 1)]),
        ),
        Mistake(
            "remainder in the last fold",
            "The last fold takes every row left over. The first folds should each take one.",
            lambda n, n_folds: _cut_at(n, [*(i * (n // n_folds) for i in range(n_folds)), n]),
        ),
        Mistake(
            "training and validation swapped",
            "Each pair is back to front. The training indices come first.",
            lambda n, n_folds: [pair[::-1] for pair in provided.split_folds(n, n_folds)],
        ),
        Mistake(
            "rows dealt like cards",
            "Each fold takes scattered rows. A fold should be one unbroken run.",
            lambda n, n_folds: _with_rest(n, [range(i, n, n_folds) for i in range(n_folds)]),
        ),
        Mistake(
            "validation rows in training",
            "The training indices include the fold itself, so each picture would find itself.",
            lambda n, n_folds: [(range(n), held) for _, held in provided.split_folds(n, n_folds)],
        ),
        Mistake(
            "only the validation folds",
            "Each round needs a pair: the training indices, and then the validation indices.",
            lambda n, n_folds: [held for _, held in provided.split_folds(n, n_folds)],
        ),
        Mistake(
            "the fold's number deleted",
            "Only one index is taken out of training. Delete all the fold's indices, not its number.",
            lambda n, n_folds: [
                (np.delete(np.arange(n), number), held)
                for number, (_, held) in enumerate(provided.split_folds(n, n_folds))
            ],
        ),
        Mistake(
            "uneven folds",
            "It is right only when n divides evenly. Sizes should differ by at most one, larger folds first.",
            lambda n, n_folds: _cut_at(n, [i * n // n_folds for i in range(n_folds + 1)]),
            only_on="uneven",
        ),
    ],
    alternatives=[
        lambda n, n_folds: _cut_at(n, [i * (n // n_folds) + min(i, n % n_folds) for i in range(n_folds + 1)])
    ],
)


def _on_a_line(title: str, places: Array, names: Array, k: int, n_folds: int) -> Case:
    return case(title, distances=floats(abs(places[:, None] - places)), labels=names, k=k, n_folds=n_folds)


def _cross_fixed() -> Iterator[Case]:
    yield _on_a_line(
        "four points, two folds", floats([0, 9, 1, 4]), np.array(["cat", "dog", "cat", "dog"]), 1, 2
    )
    yield _on_a_line("folds of unequal size", floats([0, 9, 1, 3, 7]), np.array([0, 1, 0, 1, 1]), 1, 2)


def _cross_draw(rng: Rng) -> Iterator[Case]:
    for k, n_folds in [(1, 3), (3, 4), (4, 5), (5, 2)]:
        n = n_folds * int(rng.integers(5, 8)) + 1
        yield _on_a_line(
            f"{n} points, k = {k}, {n_folds} folds", rng.permutation(99)[:n], labels(rng, n), k, n_folds
        )


def _each_fold(score: Callable[[Array, Array, int, Array, Array], Any]) -> Callable[..., list[Any]]:
    def cross_validate(distances: Array, labels: Array, k: int, n_folds: int) -> list[Any]:
        return [score(distances, labels, k, *fold) for fold in provided.split_folds(len(labels), n_folds)]

    return cross_validate


def _fold_accuracy(distances: Array, labels: Array, k: int, kept: Array, held: Array) -> float:
    return provided.accuracy(provided.predict_knn(distances[held][:, kept], labels[kept], k), labels[held])


def _divided_by_usual_size(distances: Array, labels: Array, k: int, n_folds: int) -> Array:
    counts = [len(held) for _, held in provided.split_folds(len(labels), n_folds)]
    return floats(provided.cross_validate(distances, labels, k, n_folds)) * counts / (len(labels) // n_folds)


CROSS_VALIDATE = Challenge(
    "cross_validate",
    points=2,
    hints=[
        "Loop over the pairs from `split_folds(len(labels), n_folds)`.",
        "Each round needs a table with the validation rows and the training columns.",
        (
            "The voters' labels are those of the training indices. The right answers are those of the"
            " validation indices."
        ),
    ],
    notice="No distance was computed again: every round cut its part out of one table.",
    prerequisites=["predict_nearest", "accuracy", "predict_knn", "split_folds"],
    fixed=_cross_fixed,
    draw=_cross_draw,
    mistakes=[
        Mistake(
            "its own neighbour",
            "The validation pictures are among the examples, so each finds itself at distance 0. "
            "Keep only the training columns.",
            _each_fold(lambda d, y, k, kept, held: _fold_accuracy(d, y, k, np.arange(len(y)), held)),
        ),
        Mistake(
            "labels out of step",
            "The columns were cut down to the training examples but the labels were not, so they "
            "no longer line up.",
            _each_fold(
                lambda d, y, k, kept, held: (provided.predict_knn(d[held][:, kept], y, k) == y[held]).mean()
            ),
        ),
        Mistake(
            "training and validation swapped",
            "The small part is teaching and the large part is being scored. Check the order in each pair.",
            _each_fold(lambda d, y, k, kept, held: _fold_accuracy(d, y, k, held, kept)),
        ),
        Mistake(
            "k ignored",
            "The scores are those of k = 1, whatever k is.",
            lambda distances, labels, k, n_folds: provided.cross_validate(distances, labels, 1, n_folds),
        ),
        Mistake(
            "folds averaged",
            "This is the mean over the folds. Return each fold's accuracy, so that their spread can be seen.",
            lambda *given: np.mean(provided.cross_validate(*given)),
        ),
        Mistake(
            "divided by another size",
            "Folds can differ in size, so each count must be divided by the size of its own fold.",
            _divided_by_usual_size,
        ),
    ],
    alternatives=[
        _each_fold(_fold_accuracy),
        lambda *given: np.array(_each_fold(_fold_accuracy)(*given), np.float32),
    ],
)


def _choose_fixed() -> Iterator[Case]:
    yield case("a clear winner", scores={1: [0.25, 0.5], 5: [0.75, 0.5], 9: [0.5, 0.25]})
    yield case("one lucky fold", scores={3: [1.0, 0.125, 0.125], 7: [0.5, 0.5, 0.5]})
    yield case("one unlucky fold", scores={3: [0.625, 0.625, 0.625], 7: [0.5, 0.5, 1.0], 8: [0.25, 1.0, 1.0]})
    yield case("one very bad fold", scores={3: [0.75, 0.75, 0.0], 7: [0.625, 0.625, 0.625]})
    yield case("a narrow win", scores={2: [0.5, 0.5], 4: [0.5, 0.5 + 1 / 256]})
    yield case("a tie", "ties", scores={3: [0.25, 0.75], 8: [0.5, 0.5]})
    yield case("a tie, largest k first", "ties", scores={10: [0.5, 0.5], 2: [0.75, 0.25], 1: [0.25, 0.25]})
    yield case("nothing right", "ties", scores={4: [0.0, 0.0], 2: [0.0, 0.0]})


def _choose_draw(rng: Rng) -> Iterator[Case]:
    # Sixty-fourths add up exactly, in any order and any precision.
    for _ in range(3):
        ks = sizes(rng, 6, low=1, high=100)
        scores = {k: (rng.integers(0, 64, 4) / 64).tolist() for k in ks}
        yield case(
            "random scores", *["ties"] * (len(set(map(sum, scores.values()))) < len(ks)), scores=scores
        )
    best = (rng.integers(40, 64, 4) / 64).tolist()
    yield case("a three-way tie", "ties", scores={k: best if i % 2 else [0.5] * 4 for i, k in enumerate(ks)})


def _best_by(summary: Callable[[Any], Any]) -> Callable[..., int]:
    return lambda scores: max(sorted(scores), key=lambda k: summary(scores[k]))


CHOOSE_K = Challenge(
    "choose_k",
    points=1,
    hints=[
        "You want a key of the dict, chosen by something worked out from its value.",
        "`max` takes a `key=` function, which can give the mean of that k's scores.",
        "`max` keeps the first of equals, so hand it the keys in ascending order.",
    ],
    notice="The winner's score is the best of several, so expect it to flatter a little.",
    fixed=_choose_fixed,
    draw=_choose_draw,
    mistakes=[
        Mistake(
            "the score, not k",
            "This is the best mean accuracy. Return the k that earned it.",
            lambda scores: max(map(np.mean, scores.values())),
        ),
        Mistake(
            "position, not k",
            "This is where the winner stands among the keys. Return the key itself.",
            lambda scores: np.argmax([np.mean(folds) for folds in scores.values()]),
        ),
        Mistake(
            "position among the sorted keys",
            "This is where the winner stands among the keys. Return the key itself.",
            lambda scores: sorted(scores).index(provided.choose_k(scores)),
        ),
        Mistake("best single fold", "One lucky fold is deciding. Compare the means.", _best_by(max)),
        Mistake(
            "lists compared", "Python compares lists by their first items. Compare the means.", _best_by(list)
        ),
        Mistake("median, not mean", "The middle fold is deciding. Compare the means.", _best_by(np.median)),
        Mistake("worst, not best", "This k has the lowest mean.", _best_by(lambda folds: -sum(folds))),
        Mistake(
            "tie not given to the smallest k",
            "It is right until two means are equal. `max` keeps the first that it meets, and a loop with "
            "`>=` the last. The keys come in any order.",
            lambda scores: max(scores, key=lambda k: sum(scores[k])),
            only_on="ties",
        ),
    ],
    alternatives=[_best_by(sum), lambda scores: np.int64(_best_by(np.mean)(scores))],
)

CHALLENGES = [PREDICT_KNN, SPLIT_FOLDS, CROSS_VALIDATE, CHOOSE_K]
