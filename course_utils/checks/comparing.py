"""Compares plain data. Lists and arrays are interchangeable, but shapes never broadcast."""

from typing import Any

import numpy as np

from ..base import Array
from .plain import Opaque

RELATIVE_TOLERANCE = 1e-5


def identical(a: Any, b: Any) -> bool:
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray):
        return bool(a.dtype == b.dtype and a.shape == b.shape and a.tobytes() == b.tobytes())
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(identical(a[key], b[key]) for key in a)
    if isinstance(a, list):
        return len(a) == len(b) and all(map(identical, a, b))
    return bool(a == b)


def difference(expected: Any, actual: Any, tolerance: float, where: str = "the result") -> str | None:
    """A sentence on the first way in which `actual` is wrong, or None if it is right."""
    if expected is None or isinstance(expected, Opaque):
        return None if identical(expected, actual) else f"{where} should be {expected}."
    if isinstance(expected, dict):
        if not isinstance(actual, dict):
            return f"{where} should be a dict, but is {_kind(actual)}."
        if missing := [key for key in expected if key not in actual]:
            return f"{where} has no key {missing[0]!r}."
        parts = [(expected[key], actual[key], key) for key in expected]
    elif isinstance(expected, list):
        if not isinstance(actual, list | np.ndarray):
            return f"{where} should be a sequence of {len(expected)}, but is {_kind(actual)}."
        if len(actual) != len(expected):
            return f"{where} should have {len(expected)} items, but has {len(actual)}."
        parts = list(zip(expected, actual, range(len(expected)), strict=True))
    else:
        return _array_difference(np.asarray(expected), actual, tolerance, where)
    inner = where.removeprefix("the ")
    problems = (difference(want, got, tolerance, f"{inner}[{key!r}]") for want, got, key in parts)
    return next(filter(None, problems), None)


def _array_difference(expected: Array, actual: Any, tolerance: float, where: str) -> str | None:
    is_text = expected.dtype.kind == "U"
    try:
        found = np.asarray(actual)
    except ValueError:
        return f"{where} has rows of different lengths."
    if found.dtype.kind not in ("U" if is_text else "biuf"):
        wanted = "text" if is_text else "numbers" if expected.ndim else "a number"
        return f"{where} should be {wanted}, but is {_kind(actual)}."
    if found.shape != expected.shape:
        wanted = f"have shape {expected.shape}" if expected.ndim else "be a single value"
        given = f"has shape {found.shape}" if found.ndim else "is a single value"
        return f"{where} should {wanted}, but {given}."
    if expected.dtype.kind == "f":
        right = np.isclose(found, expected, RELATIVE_TOLERANCE, tolerance, equal_nan=True)
    else:
        right = found == expected
    if right.all():
        return None
    first = np.unravel_index(np.argmin(right), expected.shape)
    if first:
        where = f"{where.removeprefix('the ')}[{', '.join(map(str, first))}]"
    want, got = (repr(str(array[first])) if is_text else f"{array[first]:.6g}" for array in (expected, found))
    return f"{where} should be {want}, but is {got}."


def _kind(value: Any) -> str:
    if isinstance(value, Opaque):
        return f"of type {value.kind}"
    if isinstance(value, np.ndarray):
        return f"an array of {'text' if value.dtype.kind == 'U' else value.dtype}"
    return "None" if value is None else f"of type {type(value).__name__}"
