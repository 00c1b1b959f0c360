"""Choosing a lemon with a leaf that a larger k gets wrong, and two more that mend it."""

from itertools import combinations

import numpy as np

from course_utils.centring import classify_all

from .arrays import Floats
from .picking import Labels, NoPickError


def called_lemon(queries: Floats, examples: Floats, labels: Labels, k: int) -> list[bool]:
    return [label == "lemon" for label in classify_all(queries, examples, labels, k, centre=1).predicted]


def outvoted(lemons: Floats, examples: Floats, labels: Labels) -> list[int]:
    """Those that are right at k=1 and wrong at k=3."""
    alone, by_three = (called_lemon(lemons, examples, labels, k) for k in (1, 3))
    return [number for number in range(len(lemons)) if alone[number] and not by_three[number]]


def pick_leaves(lemons: Floats, examples: Floats, labels: Labels) -> list[str]:
    """Each lemon's part: the first outvoted one is the query, and the first pair to mend it is extra."""
    numbers = range(len(lemons))
    for query in outvoted(lemons, examples, labels):
        for pair in combinations([number for number in numbers if number != query], 2):
            more = np.vstack([examples, lemons[list(pair)]]), np.append(labels, ["lemon"] * 2)
            if all(called_lemon(lemons[[query]], *more, k=3)):
                parts = {query: "query"} | dict.fromkeys(pair, "extra")
                return [parts.get(number, "pool") for number in numbers]
    raise NoPickError(
        f"None of the {len(lemons)} lemons is right at k=1, wrong at k=3 and mended by two others. "
        "Raise _LEAFY_LEMONS in controlled.py and render leaves again."
    )
