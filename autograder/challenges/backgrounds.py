"""The challenges of 06_backgrounds."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.experiments import directions

from .definition import NEAR_TIES, Challenge, Mistake, Rng, case, floats, labels, sizes

EARLIER = [
    "l2_distances", "predict_nearest", "accuracy", "predict_knn", "mean_vector", "cosine", "nearest", "vote",
    "subtract_mean", "classify",
]  # fmt: skip
Similarity = Callable[[Array], Array]


def _cosines(vectors: Array) -> Array:
    return np.asarray(directions(vectors) @ directions(vectors).T)


def _dots(vectors: Array) -> Array:
    return np.asarray(vectors @ vectors.T)


def _closeness(vectors: Array) -> Array:
    return np.asarray(-np.linalg.norm(vectors[:, None] - vectors, axis=2))


def _scattered(rng: Rng, count: int) -> Array:
    return np.asarray((rng.normal(size=(count, 3)) * rng.uniform(0.3, 3, (count, 1))).round(2) + 0.001)


def _hits(similarities: Array, barred: Array | np.bool_, tags: Array, fill: float = -np.inf) -> Array:
    return np.asarray(tags[np.where(barred, fill, similarities).argmax(axis=1)] == tags)


def _agreement_fixed() -> Iterator[Case]:
    four = floats([[5, 0], [5, 1], [4, 2], [0, 5]])
    yield case("three of four agree", vectors=four, tags=np.array(["crate", "crate", "hand", "hand"]))
    yield case("two rows, two tags", vectors=floats([[1, 0], [0, 1]]), tags=np.array([7, 3]))
    yield case(
        "every other row points away", vectors=floats([[1, 0], [-1, 1], [-2, 1]]), tags=np.array([1, 2, 2])
    )
    yield case("one tag for all", vectors=four, tags=np.array(["hand"] * 4))
    yield case("exact opposites", "opposites", vectors=floats([[1, 0], [-1, 0]]), tags=np.array([1, 2]))
    twins = floats([[1, 0], [1, 0], [1, 4], [0, 5]])
    yield case(
        "the same vector twice", "ties", vectors=twins, tags=np.array(["crate", "hand", "hand", "hand"])
    )
    yield case(
        "a tie", "ties", vectors=floats([[1, 0], [0, 1], [0, -1]]), tags=np.array(["hand", "hand", "crate"])
    )


def _agreement_draw(rng: Rng) -> Iterator[Case]:
    for count in sizes(rng, 4, low=9, high=30):
        yield case(
            f"{count} random vectors", NEAR_TIES, vectors=_scattered(rng, count), tags=labels(rng, count, 2)
        )


def _agreement(similarity: Similarity = _cosines, fill: float = -np.inf) -> Callable[..., Any]:
    return lambda vectors, tags: _hits(similarity(vectors), np.eye(len(tags), dtype=bool), tags, fill).mean()


def _wrong_similarities(measure: Callable[..., Any], right: Callable[..., float]) -> list[Mistake]:
    return [
        Mistake(
            "lengths ignored",
            "Rows are ranked by dot product, which favours long vectors. Divide each row by its own length: "
            "without an `axis`, `np.linalg.norm` gives one number for the whole array.",
            measure(_dots),
        ),
        Mistake(
            "L2, not cosine",
            "Rows are ranked by distance. Here they are ranked by angle.",
            measure(_closeness),
        ),
        Mistake(
            "least similar",
            "The smallest cosine is chosen. Larger is nearer.",
            measure(lambda rows: -_cosines(rows)),
        ),
        Mistake(
            "smallest in place of largest",
            "It picks the smallest entry, which is one that you ruled out. The nearest has the largest.",
            measure(lambda rows: -_cosines(rows), fill=np.inf),
        ),
        Mistake(
            "−1 does not rule a row out",
            "It is right until two vectors point exactly apart, when a real cosine is −1 too.",
            measure(fill=-1),
            only_on="opposites",
        ),
        Mistake(
            "zero does not rule a row out",
            "Setting a cosine to 0 leaves it ahead of every negative one. Use a value that can never win.",
            measure(fill=0),
        ),
        Mistake(
            "a count",
            "This is how many. Return what share of the rows.",
            lambda *given: len(given[0]) * right(*given),
        ),
        Mistake(
            "a percentage",
            "It is 100 times too large. The result runs from 0 to 1.",
            lambda *given: 100 * right(*given),
        ),
    ]


def _labels_out_of_step(vectors: Array, labels: Array, groups: Array) -> Any:
    found = [row[groups != group].argmax() for row, group in zip(_cosines(vectors), groups, strict=True)]
    return np.mean(labels[found] == labels)


NEIGHBOUR_AGREEMENT = Challenge(
    "neighbour_agreement",
    points=2,
    hints=[
        "For each row you need the position of its nearest other row.",
        "Divide each row by its length, and one matrix product gives every cosine.",
        (
            "`np.fill_diagonal` rules out the rows themselves. Then take `argmax` along each row, and"
            " compare tags."
        ),
    ],
    notice="The same function measures what you want and what you fear: only the tags differ.",
    prerequisites=EARLIER,
    fixed=_agreement_fixed,
    draw=_agreement_draw,
    mistakes=[
        Mistake(
            "tags out of step",
            "The position was found with the row removed, but looked up among all the tags.",
            lambda vectors, tags: _labels_out_of_step(vectors, tags, np.arange(len(tags))),
        ),
        Mistake(
            "its own neighbour",
            "Each row finds itself, with a cosine of 1. Rule it out first.",
            lambda vectors, tags: _hits(_cosines(vectors), np.False_, tags).mean(),
        ),
        *_wrong_similarities(_agreement, provided.neighbour_agreement),
        Mistake(
            "ties reordered",
            "It is right until cosines are equal. The second in sorted order can then be the row itself, "
            "or a later row. Rule the row out by its position, and take the first of the best.",
            lambda vectors, tags: np.mean(tags[np.argsort(-_cosines(vectors), kind="stable")[:, 1]] == tags),
            only_on="ties",
        ),
    ],
    alternatives=[_agreement(), _agreement(lambda rows: _cosines(rows.astype(np.float32)), fill=-2)],
)


def _group_case(title: str, *tags: str, vectors: Any, labels: Any, groups: Any) -> Case:
    return case(title, *tags, vectors=floats(vectors), labels=np.array(labels), groups=np.array(groups))


def _group_out_fixed() -> Iterator[Case]:
    fruit, places = ["fig", "lemon", "fig", "lemon"], ["crate", "crate", "hand", "hand"]
    by_place = [[9, 1, 0], [9, 0, 1], [0, 2, 1], [0, 1, 2]]
    yield _group_case("two fruits in two places", vectors=by_place, labels=fruit, groups=places)
    yield _group_case(
        "groups of unequal size",
        vectors=[[5, 0], [0, 5], [4, 1], [5, 2]],
        labels=[1, 2, 1, 2],
        groups=[0, 1, 1, 1],
    )
    yield _group_case(
        "the other group points away", vectors=[[1, 0], [-1, 1]], labels=fruit[:2], groups=places[1:3]
    )
    yield _group_case(
        "a tie", "ties", vectors=[[1, 0], [0, 1], [0, -1]], labels=["fig", "fig", "lemon"], groups=places[1:]
    )
    yield _group_case("exact opposites", "opposites", vectors=[[1, 0], [-1, 0]], labels=[1, 2], groups=[1, 2])
    yield _group_case(
        "the same vector twice", "ties", vectors=[[0, 1], [1, 0], [1, 0]], labels=[3, 1, 2], groups=[1, 2, 3]
    )


def _group_out_draw(rng: Rng) -> Iterator[Case]:
    for count in sizes(rng, 4, low=9, high=30):
        groups = rng.permutation(np.resize(["plate", "crate", "plate", "hand", "plate"], count))
        yield _group_case(
            f"{count} random vectors",
            NEAR_TIES,
            vectors=_scattered(rng, count),
            labels=labels(rng, count, 2),
            groups=groups,
        )


def _group_out(similarity: Similarity = _cosines, fill: float = -np.inf) -> Callable[..., Any]:
    return lambda vectors, labels, groups: _hits(
        similarity(vectors), groups[:, None] == groups, labels, fill
    ).mean()


def _mean_of_groups(vectors: Array, labels: Array, groups: Array) -> Any:
    hits = _hits(_cosines(vectors), groups[:, None] == groups, labels)
    return np.mean([hits[groups == group].mean() for group in np.unique(groups)])


LEAVE_ONE_GROUP_OUT = Challenge(
    "leave_one_group_out",
    points=2,
    hints=[
        "Start from your table of cosines in `neighbour_agreement`.",
        "In place of the diagonal, rule out every pair that shares a group.",
        "A True-and-False table can be used as an index to assign to all those entries at once.",
    ],
    notice="Leaving out a whole group asks how the classifier will do somewhere that it has never been.",
    prerequisites=[*EARLIER, "neighbour_agreement"],
    fixed=_group_out_fixed,
    draw=_group_out_draw,
    mistakes=[
        Mistake(
            "labels ruled out, not groups",
            "Rows with the same label are ruled out, so nothing can be right. Rule out by group.",
            lambda vectors, labels, groups: _group_out()(vectors, labels, labels),
        ),
        Mistake(
            "only the row is left out",
            "Other rows of the same group can still be chosen. Rule out the whole group.",
            lambda vectors, labels, groups: provided.neighbour_agreement(vectors, labels),
        ),
        Mistake(
            "its own neighbour",
            "Each row finds itself. The rows to rule out are those of the same group, itself included.",
            lambda vectors, labels, groups: _hits(_cosines(vectors), np.False_, labels).mean(),
        ),
        Mistake(
            "groups averaged",
            "This is the mean of each group's accuracy, so a small group counts as much as a large one. "
            "Every row should count once.",
            _mean_of_groups,
        ),
        Mistake(
            "labels out of step",
            "The position was found among the other groups' rows, but looked up among all the labels.",
            _labels_out_of_step,
        ),
        *_wrong_similarities(_group_out, provided.leave_one_group_out),
        Mistake(
            "tie not given to the first",
            "It is right until two cosines are equal. The earlier row should win.",
            lambda *given: provided.leave_one_group_out(*(each[::-1] for each in given)),
            only_on="ties",
        ),
    ],
    alternatives=[_group_out(), _group_out(lambda rows: _cosines(rows.astype(np.float32)), fill=-2)],
)


def _centre_fixed() -> Iterator[Case]:
    places = np.array(["hand", "crate", "hand", "crate"])
    yield case("two groups, interleaved", vectors=floats([[0, 10], [5, 5], [2, 12], [9, 1]]), groups=places)
    yield case("a group of one", vectors=floats([[1, 2], [3, 8], [7, 7]]), groups=np.array([9, 9, 4]))
    yield case("whole numbers", "integers", vectors=np.array([[0, 10], [1, 13]]), groups=np.array([1, 1]))


def _centre_draw(rng: Rng) -> Iterator[Case]:
    n, d = sizes(rng, 2, low=6, high=14)
    yield case("random vectors", vectors=rng.normal(2, 1, (n, d)).astype(np.float32), groups=labels(rng, n))


def _row_by_row(mean: Callable[[Array], Any]) -> Callable[..., Any]:
    return lambda vectors, groups: [
        row - mean(vectors[groups == group]) for row, group in zip(vectors, groups, strict=True)
    ]


CENTRE_PER_GROUP = Challenge(
    "centre_per_group",
    points=1,
    hints=[
        "Make a float copy of `vectors` to hold the result.",
        "Loop over `np.unique(groups)`, with a mask for each group.",
        "Subtract the mean of the masked rows, taken down the columns, from those same rows.",
    ],
    notice="No label was used, so this works on pictures that nobody has labelled yet.",
    prerequisites=EARLIER,
    fixed=_centre_fixed,
    draw=_centre_draw,
    mistakes=[
        Mistake(
            "one mean for all",
            "Every row lost the same mean. Each should lose the mean of its own group.",
            lambda vectors, groups: vectors - vectors.mean(axis=0),
        ),
        Mistake(
            "one number per group",
            "Each group lost a single number. Its mean is a vector, with a value for each position.",
            _row_by_row(np.mean),
        ),
        Mistake(
            "rows reordered",
            "The rows came back group by group, so they no longer line up with their labels.",
            lambda vectors, groups: provided.centre_per_group(vectors, groups)[
                np.argsort(groups, kind="stable")
            ],
        ),
        Mistake(
            "fractions cut off",
            "It is right until the vectors are whole numbers. An integer array cannot hold fractions.",
            lambda vectors, groups: provided.centre_per_group(vectors, groups).astype(vectors.dtype),
            only_on="integers",
        ),
    ],
    alternatives=[_row_by_row(lambda rows: rows.sum(axis=0) / len(rows))],
)

CHALLENGES = [NEIGHBOUR_AGREEMENT, LEAVE_ONE_GROUP_OUT, CENTRE_PER_GROUP]
