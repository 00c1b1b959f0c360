"""What crosses between the grader and a submission: lines of JSON. What comes back is never trusted."""

import base64
import json
from dataclasses import fields, replace
from typing import Any, get_args

import numpy as np

from course_utils.checks.cases import Case
from course_utils.checks.plain import Opaque, Packer
from course_utils.checks.running import Ending, Outcome

MOST_RESULT_BYTES = 8 * 2**20


class _InPlace(Packer):
    """Arrays are neither compressed nor shared, so a short message cannot unpack into a huge value."""

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"bytes": [value.dtype.str, list(value.shape), base64.b64encode(value.tobytes()).decode()]}
        return super().pack(value)

    def unpack(self, value: Any) -> Any:
        match value:
            case {"bytes": [str(dtype), [_, *_] as shape, content]} if np.dtype(dtype).kind in "biufU":
                return np.frombuffer(base64.b64decode(content), dtype).reshape(shape)
        return super().unpack(value)


def line(message: Any) -> bytes:
    return json.dumps(message).encode() + b"\n"


def pack_case(case: Case) -> Any:
    """The input alone."""
    return _InPlace().pack(vars(replace(case, expected=None, mistaken={})))


def unpack_case(packed: Any) -> Case:
    return Case(**_InPlace().unpack(packed))


def pack_outcome(outcome: Outcome) -> Any:
    return _InPlace().pack(vars(replace(outcome, value=_within_bounds(outcome.value))))


def unpack_outcome(packed: Any) -> Outcome:
    """Anything malformed raises an exception."""
    outcome = Outcome(**_InPlace().unpack(packed))
    texts = [getattr(outcome, each.name) or "" for each in fields(Outcome) if each.name != "value"]
    if outcome.ending not in get_args(Ending) or not all(isinstance(text, str) for text in texts):
        raise ValueError("not an outcome")
    return replace(outcome, value=_within_bounds(outcome.value))


def _within_bounds(value: Any) -> Any:
    count, widest = _extent(value)
    return value if count * widest <= MOST_RESULT_BYTES else Opaque("far too large")


def _extent(value: Any) -> tuple[int, int]:
    """How many items, and the bytes of the widest: NumPy would make every one of them that wide."""
    if isinstance(value, np.ndarray):
        return max((value.size, *value.shape)), value.itemsize
    if isinstance(value, list | dict):
        parts = [_extent(item) for item in (value.values() if isinstance(value, dict) else value)]
        return sum(count for count, _ in parts), max((widest for _, widest in parts), default=8)
    return 1, 4 * len(value) if isinstance(value, str) else 8
