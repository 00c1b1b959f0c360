"""The challenges of 03_where_pixels_fail."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils import provided
from course_utils.base import Array
from course_utils.checks.cases import Case

from .definition import Challenge, Mistake, Rng, bytes_, case, floats, pixels, sizes


def _shift_fixed() -> Iterator[Case]:
    image = bytes_(
        [[[250, 0, 0], [0, 200, 0], [0, 90, 250]], [[250, 220, 0], [200, 0, 200], [240, 240, 240]]]
    )
    moves = {
        "one pixel right": (0, 1, []),
        "one pixel down": (1, 0, []),
        "down and right": (1, 1, []),
        "up and left": (-1, -2, ["negative"]),
        "down and left": (1, -1, ["negative"]),
        "no shift": (0, 0, []),
        "just out of the frame": (2, 1, ["far"]),
        "far out of the frame": (1, 4, ["far"]),
        "far out to the top": (-3, 1, ["negative", "far"]),
    }
    for title, (down, right, tags) in moves.items():
        yield case(
            title, *tags, *["zero"] * (0 in (down, right)), dtype="uint8", image=image, down=down, right=right
        )


def _shift_draw(rng: Rng) -> Iterator[Case]:
    for signs in ([1, 1], [-1, 1], [1, -1]):
        down, right = (sign * size for sign, size in zip(signs, sizes(rng, 2, low=1, high=4), strict=True))
        image = pixels(rng, *sizes(rng, 2, low=5), 3)
        yield case(
            f"down {down} and right {right}",
            *["negative"] * (-1 in signs),
            dtype="uint8",
            image=image,
            down=down,
            right=right,
        )


def _pixel_by_pixel(image: Array, down: int, right: int) -> Array:
    shifted = np.zeros_like(image)
    for row, column in np.ndindex(image.shape[:2]):
        if 0 <= row + down < image.shape[0] and 0 <= column + right < image.shape[1]:
            shifted[row + down, column + right] = image[row, column]
    return shifted


def _roll_and_blank(image: Array, down: int, right: int) -> Array:
    shifted = np.roll(image, (down, right), axis=(0, 1))
    shifted[slice(down) if down > 0 else slice(down, None)] = 0
    shifted[:, slice(right) if right > 0 else slice(right, None)] = 0
    return shifted


SHIFT_IMAGE = Challenge(
    "shift_image",
    points=2,
    hints=[
        "Where does the pixel at `[row, column]` end up?",
        "It goes to `[row + down, column + right]`, if that is still in the frame.",
        "In the frame means from 0 up to, but not including, the height or the width. Test both ends.",
    ],
    notice="Nearly every number has moved, although the picture still shows the same thing.",
    fixed=_shift_fixed,
    draw=_shift_draw,
    mistakes=[
        Mistake(
            "first row and column lost",
            "Position 0 is inside the frame too. Check `<` against `<=`.",
            lambda image, down, right: np.pad(
                provided.shift_image(image, down, right)[1:, 1:], [(1, 0), (1, 0), (0, 0)]
            ),
        ),
        Mistake(
            "wraps round",
            "What leaves on one side comes back on the other, as with `np.roll`. The gap should be black.",
            lambda image, down, right: np.roll(image, (down, right), axis=(0, 1)),
        ),
        Mistake(
            "gap not black",
            "The gap still shows the old picture. Start from zeros, not from a copy.",
            lambda image, down, right: np.where(
                provided.shift_image(np.ones_like(image), down, right),
                provided.shift_image(image, down, right),
                image,
            ),
        ),
        Mistake(
            "down and right swapped",
            "The first axis counts rows, so it is the one that moves the picture down.",
            lambda image, down, right: provided.shift_image(image, right, down),
        ),
        Mistake(
            "moves the opposite way",
            "Moving down or right takes each pixel to a larger row or column number.",
            lambda image, down, right: provided.shift_image(image, -down, -right),
        ),
        Mistake(
            "a shift of zero",
            "It is right until a shift is 0. Since −0 is 0, `[:-0]` is empty and `[-0:]` is everything.",
            _roll_and_blank,
            only_on="zero",
        ),
        Mistake(
            "shifts past the edge",
            "It is right until the shift is as large as the picture. Then all of it should be black.",
            lambda image, down, right: provided.shift_image(image, down, int(np.fmod(right, image.shape[1]))),
            only_on="far",
        ),
        Mistake(
            "negative shifts",
            "It is right until a shift is negative. A negative index counts from the far end.",
            lambda image, down, right: provided.shift_image(image, abs(down), abs(right)),
            only_on="negative",
        ),
    ],
    alternatives=[_pixel_by_pixel],
)


def _brighten_fixed() -> Iterator[Case]:
    image = bytes_([[[20, 100, 200], [10, 128, 240]]])
    amounts = {"a little brighter": 5, "past 255": 60, "a little darker": -5, "below 0": -60, "no change": 0}
    for title, amount in (amounts | {"far past 255": 300, "far below 0": -300}).items():
        yield case(title, *["negative"] * (amount < 0), dtype="uint8", image=image, amount=amount)


def _brighten_draw(rng: Rng) -> Iterator[Case]:
    for amount in (int(rng.integers(20, 250)), -int(rng.integers(20, 250))):
        image = pixels(rng, *sizes(rng, 2, low=4), 3)
        yield case(
            f"amount = {amount}", *["negative"] * (amount < 0), dtype="uint8", image=image, amount=amount
        )


def _wide(change: Callable[[Array, int], Array]) -> Callable[..., Array]:
    return lambda image, amount: change(image.astype(int), amount).astype(np.uint8)


BRIGHTEN = Challenge(
    "brighten",
    points=1,
    hints=[
        "There are three steps: widen, add and limit, then narrow again.",
        "`image.astype(int)` can hold values below 0 and above 255.",
        "After `np.clip`, convert back to `np.uint8`.",
    ],
    notice="Saturation loses information: darkening the result will not bring the picture back.",
    fixed=_brighten_fixed,
    draw=_brighten_draw,
    mistakes=[
        Mistake(
            "ceiling of 256",
            "The largest uint8 is 255. A value of 256 wraps round to black.",
            _wide(lambda values, amount: (values + amount).clip(0, 256)),
        ),
        Mistake(
            "subtracted",
            "A positive amount should make the picture brighter.",
            lambda image, amount: provided.brighten(image, -amount),
        ),
        Mistake(
            "wraps round",
            "Values past 255 come back as dark ones. Limit them before they become uint8 again.",
            _wide(lambda values, amount: values + amount),
        ),
        Mistake(
            "added in uint8",
            "The sum has already wrapped round when it is clipped. Convert to a wider type first.",
            lambda image, amount: np.clip(image + amount, 0, 255),
        ),
        Mistake(
            "no floor",
            "Values stop at 255, but those below 0 wrap round to bright ones.",
            _wide(lambda values, amount: np.minimum(values + amount, 255)),
        ),
        Mistake(
            "no ceiling",
            "Values stop at 0, but those above 255 wrap round to dark ones.",
            _wide(lambda values, amount: np.maximum(values + amount, 0)),
        ),
        Mistake(
            "multiplied",
            "`amount` is added to each value. It is not a factor.",
            _wide(lambda values, amount: (values * amount).clip(0, 255)),
        ),
    ],
    alternatives=[
        lambda image, amount: np.minimum(np.maximum(image + float(amount), 0), 255).astype("uint8")
    ],
)


def _standardise_fixed() -> Iterator[Case]:
    rows = {
        "one row": floats([[1, 5]]),
        "two rows": floats([[2, 4, 9], [10, 30, 20]]),
        "small values": floats([[0.001, 0.003]]),
        "pixels stored as uint8": bytes_([[0, 200, 255], [7, 7, 8]]),
    }
    for title, vectors in rows.items():
        yield case(title, str(vectors.dtype), tolerance=2e-4, vectors=vectors)
    yield case("a row of equal values", "flat", tolerance=2e-4, vectors=floats([[1, 5, 3], [4, 4, 4]]))
    yield case("equal values that do not add up exactly", "flat", vectors=floats([[0.1] * 3, [0.7] * 3]))


def _standardise_draw(rng: Rng) -> Iterator[Case]:
    n, d = sizes(rng, 2, low=3)
    yield case("random rows", tolerance=2e-4, vectors=rng.normal(5, 3, (n, d)))
    yield case("as many rows as columns", "uint8", tolerance=2e-4, vectors=pixels(rng, d, d))


def _scaled(spread: Callable[[Array], Any]) -> Callable[[Array], Array]:
    def standardise(vectors: Array) -> Array:
        return np.array(
            [(row - row.mean()) / spread(row) if np.ptp(row) else 0 * row for row in floats(vectors)]
        )

    return standardise


STANDARDISE = Challenge(
    "standardise",
    points=2,
    hints=[
        "Do the ordinary rows first: subtract each row's mean, then divide by its deviation.",
        "With `keepdims=True`, each row's mean has shape (N, 1), which broadcasts along that row.",
        "A row is blank when its largest value equals its smallest. Make those rows zeros.",
    ],
    notice=(
        "Adding to a picture, or multiplying it by a positive number, now makes no difference to its row."
    ),
    fixed=_standardise_fixed,
    draw=_standardise_draw,
    mistakes=[
        Mistake(
            "missing brackets",
            "Only the mean was divided by the deviation. Subtract first, then divide the difference.",
            lambda vectors: [row - row.mean() / row.std() for row in vectors],
        ),
        Mistake(
            "mean of the whole table",
            "Each row has its own deviation, but they all lose the same mean.",
            lambda vectors: [(row - vectors.mean()) / row.std() for row in vectors],
        ),
        Mistake(
            "mean not subtracted",
            "The rows are scaled, but their means are not 0.",
            lambda vectors: [row / row.std() for row in vectors],
        ),
        Mistake(
            "by column",
            "Each column was standardised, across the pictures. Each row needs its own mean and deviation.",
            lambda vectors: provided.standardise(vectors.T).T,
        ),
        Mistake(
            "one mean of everything",
            "The whole table shares one mean and deviation. Each row needs its own.",
            lambda vectors: provided.standardise(vectors.reshape(1, -1)).reshape(vectors.shape),
        ),
        Mistake(
            "sample deviation",
            "The squares were divided by D − 1. Here they are divided by D, as `np.std` does by default.",
            _scaled(lambda row: row.std(ddof=1)),
        ),
        Mistake("divided by the variance", "The deviation is the square root of that.", _scaled(np.var)),
        Mistake(
            "not scaled",
            "The mean is 0, but the rows were not divided by their deviation.",
            _scaled(lambda _: 1),
        ),
        Mistake(
            "kept as uint8",
            "It is right on floats and wrong on pixels. A uint8 holds no fractions and nothing below 0.",
            lambda vectors: provided.standardise(vectors).astype(vectors.dtype),
            only_on="uint8",
        ),
        Mistake(
            "a row of equal values",
            "It is right until a row's values are all equal. Its deviation is then 0 or, after rounding, "
            "very nearly 0. Ask whether the values are equal, not whether the deviation is 0.",
            lambda vectors: [(row - row.mean()) / (row.std() or 1) for row in vectors],
            only_on="flat",
        ),
    ],
    alternatives=[
        _scaled(np.std),
        lambda vectors: [(row - row.mean()) / (row.std() + 1e-8) for row in vectors],
        lambda vectors: _scaled(np.std)(vectors).astype(np.float32),
    ],
)

CHALLENGES = [SHIFT_IMAGE, BRIGHTEN, STANDARDISE]
