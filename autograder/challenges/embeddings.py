"""The challenges of 04_embeddings."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils import model, provided
from course_utils.base import Array
from course_utils.checks.cases import Case
from course_utils.provided import Records

from .definition import (
    NEAR_TIES,
    Challenge,
    Mistake,
    Rng,
    bytes_,
    case,
    examples,
    floats,
    labels,
    pixels,
    sizes,
)


def _prepare_case(title: str, image: Array, mean: Any, std: Any) -> Case:
    return case(title, dtype="float32", image=image, mean=floats(mean), std=floats(std))


def _prepare_fixed() -> Iterator[Case]:
    two_pixels = bytes_([[[255, 0, 0], [0, 51, 102]]])
    yield _prepare_case("two pixels, mean 0 and deviation 1", two_pixels, [0, 0, 0], [1, 1, 1])
    yield _prepare_case("two pixels, normalised", two_pixels, [0.5, 0.2, 0], [0.5, 0.1, 0.2])
    yield _prepare_case("a dark picture", bytes_([[[1, 0, 1]], [[0, 1, 0]]]), model.MEAN, model.STD)


def _prepare_draw(rng: Rng) -> Iterator[Case]:
    for title, shape in {
        "a picture that is not square": sizes(rng, 2, low=4),
        "a 3×3 picture": [3, 3],
    }.items():
        yield _prepare_case(title, pixels(rng, *shape, 3), rng.uniform(0.3, 0.6, 3), rng.uniform(0.2, 0.4, 3))


def _channels_first(values: Array) -> Array:
    return np.moveaxis(values, -1, 0)[np.newaxis].astype(np.float32)


PREPARE_INPUT = Challenge(
    "prepare_input",
    points=2,
    hints=[
        "Do the arithmetic first, while the shape is still (H, W, 3).",
        "Divide by 255, subtract `mean`, then divide that difference by `std`.",
        "The new order of the old axes is colour, height, width. Then add the first axis, and convert.",
    ],
    notice="Get any of these steps wrong and the network raises no error: it just gives worse vectors.",
    fixed=_prepare_fixed,
    draw=_prepare_draw,
    mistakes=[
        Mistake(
            "pixels left at 0..255",
            "`mean` and `std` describe values from 0 to 1, so scale the pixels first.",
            lambda image, mean, std: _channels_first((image - mean) / std),
        ),
        Mistake(
            "reshape in place of transpose",
            "The shape is right but the colours are scrambled. `reshape` regroups numbers in their old "
            "order; it cannot move an axis.",
            lambda image, mean, std: ((image / 255 - mean) / std).reshape(1, 3, *image.shape[:2]),
        ),
        Mistake(
            "height and width swapped",
            "The picture is mirrored along its diagonal. Only the colour axis should move.",
            lambda image, mean, std: provided.prepare_input(image, mean, std).swapaxes(2, 3),
        ),
        Mistake(
            "red and blue swapped",
            "The channels run blue, green, red. This model reads red first, as the picture has it.",
            lambda image, mean, std: provided.prepare_input(image[..., ::-1], mean, std),
        ),
        Mistake(
            "no batch axis",
            "The model reads a stack of pictures, so even one picture needs a first axis of length 1.",
            lambda image, mean, std: provided.prepare_input(image, mean, std)[0],
        ),
        Mistake(
            "colour axis left last",
            "The model wants the colour axis before height and width.",
            lambda image, mean, std: ((image / 255 - mean) / std)[None],
        ),
        Mistake(
            "divided by 256",
            "The largest value is 255, and it should become exactly 1.",
            lambda image, mean, std: _channels_first((image / 256 - mean) / std),
        ),
        Mistake(
            "not normalised",
            "The pixels are scaled to 0..1, but `mean` and `std` are not used.",
            lambda image, mean, std: _channels_first(image / 255),
        ),
        Mistake(
            "missing brackets",
            "Only the mean was divided by `std`. Subtract first, then divide the difference.",
            lambda image, mean, std: _channels_first(image / 255 - mean / std),
        ),
    ],
    alternatives=[
        lambda image, mean, std: np.array(
            [[(image[..., c] / 255 - mean[c]) / std[c] for c in range(3)]], np.float32
        ),
    ],
)


def _mean_fixed() -> Iterator[Case]:
    yield case("three vectors of two numbers", vectors=floats([[0, 10], [2, 12], [7, -1]]))
    yield case("a single vector", vectors=floats([[1, 2, 4]]))
    yield case("whole numbers", vectors=np.array([[0, 10], [1, 13]]))


def _mean_draw(rng: Rng) -> Iterator[Case]:
    yield case("random vectors", vectors=rng.normal(1, 2, sizes(rng, 2, low=3)).astype(np.float32))


MEAN_VECTOR = Challenge(
    "mean_vector",
    points=1,
    hints=[
        "The result has one number for each of the D columns.",
        "`mean` takes an `axis`: the one that should disappear.",
        "The axis that disappears is the one that counts the vectors.",
    ],
    notice="The mean is a vector like the others, although no picture produced it.",
    fixed=_mean_fixed,
    draw=_mean_draw,
    mistakes=[
        Mistake("one mean of everything", "Each of the D positions needs a mean of its own.", np.mean),
        Mistake(
            "a mean per vector",
            "It averages along each row. Average down each column, across the vectors.",
            lambda vectors: vectors.mean(axis=1),
        ),
        Mistake(
            "sum, not mean",
            "The vectors were added but not divided by N.",
            lambda vectors: vectors.sum(axis=0),
        ),
        Mistake(
            "divided by D",
            "The sum was divided by the length of a vector, not by how many there are.",
            lambda vectors: vectors.sum(axis=0) / vectors.shape[1],
        ),
    ],
    alternatives=[lambda vectors: [sum(column) / len(vectors) for column in vectors.T]],
)


def _cosine_fixed() -> Iterator[Case]:
    pairs = {
        "a small angle": ([3, 4], [8, 6]),
        "the same direction": ([1, 2, 2], [3, 6, 6]),
        "a right angle": ([1, -1], [2, 2]),
        "opposite directions": ([1, 0], [-2, 0]),
        "numbers that add up to zero": ([1, -1], [3, -3]),
        "short vectors": ([0.003, 0.004], [0.008, 0.006]),
    }
    for title, (a, b) in pairs.items():
        yield case(title, tolerance=5e-4 if title == "short vectors" else 1e-5, a=floats(a), b=floats(b))
    for a, b in [([0, 0], [3, 4]), ([3, 4], [0, 0]), ([0, 0], [0, 0])]:
        yield case("a zero vector", "zero", a=floats(a), b=floats(b))


def _cosine_draw(rng: Rng) -> Iterator[Case]:
    for length in sizes(rng, 3, low=3, high=40):
        a, b = rng.normal(0, 3, (2, length)).astype(np.float32)
        yield case("random vectors", a=a, b=b)


def _unit(vector: Array) -> Array:
    return vector / (np.linalg.norm(vector) or 1)


COSINE = Challenge(
    "cosine",
    points=1,
    hints=[
        "Work out the two lengths first.",
        "If their product is 0, you already know what to return.",
        "Otherwise divide the dot product by the product of the lengths. Mind the brackets.",
    ],
    notice="Doubling either vector leaves the cosine just as it was.",
    fixed=_cosine_fixed,
    draw=_cosine_draw,
    mistakes=[
        Mistake(
            "any zero taken for a zero vector",
            "`a.all() == 0` is true as soon as one number is 0. Test the vector's length instead.",
            lambda a, b: provided.cosine(a, b) * (a.all() and b.all()),
        ),
        Mistake(
            "lengths added",
            "It divides by the sum of the two lengths. It should divide by their product.",
            lambda a, b: a @ b / (np.linalg.norm(a) + np.linalg.norm(b) or 1),
        ),
        Mistake(
            "count in place of length",
            "`len` counts a vector's numbers. Its length is its L2 distance from zero.",
            lambda a, b: a @ b / (len(a) * len(b)),
        ),
        Mistake(
            "zero sum taken for a zero vector",
            "Numbers can add up to 0 without all being 0. Test the length instead.",
            lambda a, b: provided.cosine(a, b) if a.sum() and b.sum() else 0,
        ),
        Mistake(
            "lengths ignored", "This is the dot product, which grows with both vectors' lengths.", np.dot
        ),
        Mistake("one length ignored", "It divides by the length of `a` only.", lambda a, b: _unit(a) @ b),
        Mistake(
            "squared lengths",
            "It divides by the squares of the lengths. A length needs a square root.",
            lambda a, b: a @ b / ((a @ a) * (b @ b) or 1),
        ),
        Mistake(
            "missing brackets",
            "It divides by one length and then multiplies by the other. Divide by their product.",
            lambda a, b: (_unit(a) @ b) * np.linalg.norm(b),
        ),
        Mistake(
            "distance, not similarity",
            "This is 1 minus the cosine. Vectors that point the same way should score 1.",
            lambda a, b: 1 - provided.cosine(a, b) if a.any() and b.any() else 0,
        ),
        Mistake("sign lost", "Opposite vectors should score −1.", lambda a, b: abs(provided.cosine(a, b))),
        Mistake(
            "zero vector",
            "It is right until a vector has length 0. Dividing 0 by 0 gives NaN, so handle that case first.",
            lambda a, b: a @ b / (np.linalg.norm(a) * np.linalg.norm(b)),
            only_on="zero",
        ),
    ],
    alternatives=[
        lambda a, b: _unit(a.astype(np.float32)) @ _unit(b.astype(np.float32)),
        lambda a, b: a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-8),
    ],
)


def _nearest_fixed() -> Iterator[Case]:
    fruit = examples(["orange", "lemon", "fig"], [[0, 9], [1, 0], [6, 8]])
    yield case("the best two of three", examples=fruit, vec=floats([4, 3]), k=2)
    yield case("k larger than the list", examples=fruit, vec=floats([4, -3]), k=5)
    yield case(
        "a zero vector", examples=examples(["fig", "kiwi"], [[-1, 0], [0, 0]]), vec=floats([1, 0]), k=2
    )
    twins = examples(["lemon", "orange", "fig"], [[1, 0]] * 3)
    yield case("equal similarities", "ties", examples=twins, vec=floats([1, 0]), k=3)


def _nearest_draw(rng: Rng) -> Iterator[Case]:
    for k in sizes(rng, 2, low=1, high=8):
        pool = examples(labels(rng, 9), rng.normal(size=(9, 5)))
        yield case(
            f"random vectors with k = {k}",
            NEAR_TIES,
            tolerance=1e-4,
            examples=pool,
            vec=rng.normal(size=5),
            k=k,
        )
    # Vectors of four ±1s have length 2, so these cosines are exact however they are computed.
    signs = examples(labels(rng, 40), rng.choice([-1, 1], (40, 4)))
    yield case("many equal similarities", "ties", examples=signs, vec=floats([1, 1, 1, 1]), k=25)


def _scored(pool: Records, vec: Array, score: Callable[..., Any] = provided.cosine) -> list[dict[str, Any]]:
    return [{"label": each["label"], "name": each["name"], "sim": score(each["vec"], vec)} for each in pool]


def _ascending(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(found, key=lambda each: each["sim"])


def _descending(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(found, key=lambda each: -each["sim"])


NEAREST = Challenge(
    "nearest",
    points=2,
    hints=[
        "First build a new list, with one new dict for each example.",
        "Each dict holds the example's label and name, and the cosine of its `vec` with the query's.",
        "Sort by `sim` with `reverse=True`, then slice. A slice past the end is harmless.",
    ],
    notice="The list of examples is all the memory that this classifier has.",
    prerequisites=["cosine"],
    fixed=_nearest_fixed,
    draw=_nearest_draw,
    mistakes=[
        Mistake(
            "least similar first",
            "A sort puts the smallest first. That suited distances, but with similarities larger is nearer.",
            lambda pool, vec, k: _ascending(_scored(pool, vec))[:k],
        ),
        Mistake(
            "not sorted",
            "These are simply the first k examples.",
            lambda pool, vec, k: _scored(pool, vec)[:k],
        ),
        Mistake(
            "cut before sorting",
            "Only the first k examples were considered. Rank them all, then keep k.",
            lambda pool, vec, k: _descending(_scored(pool[:k], vec)),
        ),
        Mistake(
            "k ignored", "Every example came back.", lambda pool, vec, k: _descending(_scored(pool, vec))
        ),
        Mistake(
            "lengths ignored",
            "`sim` is the dot product, which favours long vectors. It should be the cosine.",
            lambda pool, vec, k: _descending(_scored(pool, vec, np.dot))[:k],
        ),
        Mistake(
            "ties reordered",
            "It is right until similarities are equal. Reversing a sorted list reverses its ties too, and "
            "sorting tuples breaks ties by their next item.",
            lambda pool, vec, k: _ascending(_scored(pool, vec))[::-1][:k],
            only_on="ties",
        ),
    ],
    alternatives=[
        lambda pool, vec, k: _descending(
            [{**each, "sim": np.float32(_unit(each["vec"]) @ _unit(vec))} for each in pool]
        )[:k]
    ],
)


def _ballots(title: str, *votes: tuple[str, float]) -> Case:
    return case(
        title,
        neighbours=[
            {"label": label, "name": f"{label}-{i}", "sim": sim} for i, (label, sim) in enumerate(votes)
        ],
    )


def _vote_fixed() -> Iterator[Case]:
    yield _ballots("two against one", ("fig", 0.875), ("lemon", 0.75), ("lemon", 0.625))
    yield _ballots("one neighbour", ("orange", 0.5))
    yield _ballots("two weak against one strong", ("fig", 0.875), ("lemon", 0.25), ("lemon", 0.125))
    yield _ballots("one each", ("orange", 0.75), ("fig", 0.5))
    yield _ballots("two each", ("fig", 0.875), ("lemon", 0.75), ("lemon", 0.625), ("fig", 0.25))
    yield _ballots("negative similarities", ("orange", -0.125), ("fig", -0.5))
    yield _ballots("a strong third", ("kiwi", 1.0), *[("orange", 0.25)] * 2, *[("fig", 0.125)] * 2)
    yield _ballots("a negative majority", ("orange", 0.875), ("lemon", -0.5), ("lemon", -0.75))
    yield _ballots("equal in every way", ("lemon", 0.5), ("fig", 0.5), ("orange", 0.5))
    yield _ballots("a capital letter", ("fig", 0.5), ("Plum", 0.5))
    yield _ballots("labels that start alike", ("lime", 0.5), ("lemons", 0.5), ("lemon", 0.5))


def _vote_draw(rng: Rng) -> Iterator[Case]:
    for count in sizes(rng, 6):
        similarities = sorted((rng.integers(-4, 9, count) / 8).tolist(), reverse=True)
        yield _ballots(f"{count} neighbours", *zip(labels(rng, count).tolist(), similarities, strict=True))


def _vote_by(
    rank: Callable[[list[float]], Any], order: Callable[[list[str]], list[str]] = sorted
) -> Callable[[Records], Any]:
    """The label whose similarities rank highest, and among equals the first in `order`."""

    def vote(neighbours: Records) -> Any:
        names = order([each["label"] for each in neighbours])
        return max(
            names, key=lambda name: rank([each["sim"] for each in neighbours if each["label"] == name])
        )

    return vote


def _count_then_total(similarities: list[float]) -> tuple[int, float]:
    return len(similarities), sum(similarities)


VOTE = Challenge(
    "vote",
    points=2,
    hints=[
        "For each label you need two numbers: its votes, and its total `sim`.",
        "A dict from each label to the list of its similarities gives you both.",
        "Take the `max` over the sorted labels, with a key that is a tuple of the two numbers.",
    ],
    notice="Similarity only breaks ties, so one very close neighbour can still be outvoted.",
    fixed=_vote_fixed,
    draw=_vote_draw,
    mistakes=[
        Mistake(
            "lowest total wins",
            "A tied count goes to the smaller total `sim`. Check the signs in your key.",
            _vote_by(lambda sims: (len(sims), -sum(sims))),
        ),
        Mistake(
            "total overwritten",
            "Each label keeps only its last `sim`. Add them up.",
            _vote_by(lambda sims: (len(sims), sims[-1])),
        ),
        Mistake(
            "fewest votes win",
            "The rarest label is winning.",
            _vote_by(lambda sims: (-len(sims), -sum(sims))),
        ),
        Mistake(
            "similarity above the majority",
            "Total similarity is deciding every vote. It should only break a tie in the count.",
            _vote_by(sum),
        ),
        Mistake(
            "ties ignore similarity",
            "A tied count goes straight to the alphabet. Try total `sim` first.",
            _vote_by(len),
        ),
        Mistake(
            "tie goes to the first seen",
            "A tied count goes to whichever label came first in the list. It should go by total `sim`.",
            lambda neighbours: Counter(each["label"] for each in neighbours).most_common(1)[0][0],
        ),
        Mistake(
            "best similarity, not total",
            "A tied count goes to the single most similar neighbour. Add up each label's `sim`.",
            _vote_by(lambda similarities: (len(similarities), max(similarities))),
        ),
        Mistake(
            "alphabet reversed",
            "The last tie goes to the label that sorts last. `max` prefers late letters as well as "
            "large counts.",
            _vote_by(_count_then_total, lambda names: sorted(names, reverse=True)),
        ),
        Mistake(
            "last tie goes to the first seen",
            "When votes and total `sim` are both level, yours takes the label that it met first. "
            "The rule is the first in sorted order.",
            _vote_by(_count_then_total, lambda names: list(dict.fromkeys(names))),
        ),
        Mistake("no vote", "Only the first neighbour counts.", lambda neighbours: neighbours[0]["label"]),
    ],
    alternatives=[
        _vote_by(_count_then_total),
        lambda neighbours: np.str_(_vote_by(_count_then_total)(neighbours)),
    ],
)

CHALLENGES = [PREPARE_INPUT, MEAN_VECTOR, COSINE, NEAREST, VOTE]
