"""Plain data: what an answer's result is reduced to before it is judged, and its JSON form.

Plain data runs none of the student's code when compared or shown, so an object that claims to
equal everything gains nothing.
"""

import base64
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base import Array

DEEPEST_NESTING = 8
MOST_ITEMS = 1_000_000


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def plain(value: Any, depth: int = 0) -> Any:
    """Numbers, text, None and arrays, in lists and dicts. Anything else becomes Opaque."""
    if depth > DEEPEST_NESTING:
        return Opaque("nested too deeply")
    if isinstance(value, np.ndarray | np.generic):
        array = np.array(value)
        if array.dtype.kind not in "biufU":
            return plain(array.tolist(), depth + 1)
        return array if array.ndim else array.item()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, list | tuple | range) and len(value) <= MOST_ITEMS:
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, dict) and all(type(key) in (int, str, np.str_, np.int64) for key in value):
        return {plain(key): plain(item, depth + 1) for key, item in value.items()}
    return Opaque(type(value).__name__)


class Packer:
    """Plain data to JSON and back. Each distinct array is stored once, in `arrays`."""

    def __init__(self, arrays: list[Any] | None = None) -> None:
        self.arrays = arrays or []
        self._unpacked = [_unpack_array(*entry) for entry in self.arrays]

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            entry = [
                value.dtype.str,
                list(value.shape),
                base64.b64encode(zlib.compress(value.tobytes())).decode(),
            ]
            if entry not in self.arrays:
                self.arrays.append(entry)
            return {"array": self.arrays.index(entry)}
        if isinstance(value, dict):
            return {"dict": [[key, self.pack(item)] for key, item in value.items()]}
        if isinstance(value, list):
            return [self.pack(item) for item in value]
        if isinstance(value, Opaque):
            return {"opaque": value.kind}
        if isinstance(value, float) and not np.isfinite(value):
            return {"float": str(value)}
        return value

    def unpack(self, value: Any) -> Any:
        match value:
            case {"array": number}:
                return self._unpacked[number]
            case {"dict": pairs}:
                return {key: self.unpack(item) for key, item in pairs}
            case {"opaque": kind}:
                return Opaque(kind)
            case {"float": text}:
                return float(text)
            case list():
                return [self.unpack(item) for item in value]
        return value


def _unpack_array(dtype: str, shape: list[int], content: str) -> Array:
    return np.frombuffer(zlib.decompress(base64.b64decode(content)), dtype).reshape(shape)
