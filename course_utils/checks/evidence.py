"""Shows a failing case: its input, and the expected result beside the actual one."""

from typing import Any

import numpy as np

from ..base import Array
from .cases import Case, names_a_function
from .running import Outcome

LONGEST_SHOWN = 700


def size_of(value: Any) -> int:
    """How many values there are to read."""
    if isinstance(value, dict):
        return size_of(list(value.values()))
    return sum(map(size_of, value)) if isinstance(value, list) else int(np.size(value))


def in_words(case: Case, outcome: Outcome | None) -> dict[str, str]:
    """Without an outcome, nothing that the answer produced is shown."""
    evidence = {
        "Input": "\n".join(_shown(value, f"{parameter} = ") for parameter, value in case.arguments.items()),
        "Expected": _shown(case.expected),
    }
    if outcome and outcome.ending == "returned":
        evidence["Yours"] = _shown(outcome.value)
    elif outcome and outcome.ending == "raised":
        place = f"In {outcome.function}, {outcome.line}\n" if outcome.line else ""
        evidence["Error"] = place + outcome.error
    if outcome and outcome.printed:
        evidence["Printed"] = outcome.printed.rstrip()
    return evidence


def in_pictures(case: Case, outcome: Outcome | None) -> dict[str, Array]:
    """Those of the same three that are pictures."""
    if "image" not in case.arguments:
        return {}
    values = {"Input": case.arguments["image"], "Expected": case.expected, "Yours": outcome and outcome.value}
    return {
        title: np.nan_to_num(value).clip(0, 255).astype(np.uint8)
        for title, value in values.items()
        if isinstance(value, np.ndarray)
        and value.dtype.kind in "iuf"
        and value.shape[2:] == (3,)
        and 0 < value.size < 3000
    }


def _shown(value: Any, prefix: str = "") -> str:
    if names_a_function(value):
        return f"{prefix}{value}"
    with np.printoptions(precision=4, suppress=True, threshold=60, edgeitems=2, linewidth=70):
        if isinstance(value, list) and any(isinstance(item, dict | list | np.ndarray) for item in value):
            text = "[" + ",\n".join(repr(item) for item in value).replace("\n", "\n ") + "]"
        else:
            text = f"{value:.6g}" if isinstance(value, float) else repr(value)
    if len(text) > LONGEST_SHOWN:
        text = text[:LONGEST_SHOWN] + " …"
    return prefix + text.replace("\n", "\n" + " " * len(prefix))
