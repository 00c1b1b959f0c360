"""Reads vectors in the JSON form that VORLUX AI publishes."""

import base64
import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from ..base import CourseError

LARGEST_FILE_BYTES = 200_000_000  # over 100,000 vectors
Example = dict[str, Any]


def read_vectors(path: str | Path) -> dict[str, list[Example]]:
    """{list name: examples} for each top-level list of items, such as `examples` and `fondos`.

    An item has a `label`, `q` (base64 of uint8) and `s`. Its example has `label`, `name`,
    `vec = q / 255 * s`, and any other fields of the item.
    """
    path = Path(path).expanduser()
    try:
        if path.stat().st_size > LARGEST_FILE_BYTES:
            raise CourseError(f"{path} is larger than the limit of {LARGEST_FILE_BYTES // 10**6} MB.")
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise CourseError(f"Could not read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise CourseError(f"{path} is not valid JSON: {error}.") from error

    sections = document.items() if isinstance(document, dict) else []
    lists = {
        name: [_example(item, name, number, path) for number, item in enumerate(items)]
        for name, items in sections
        if isinstance(items, list) and (name in ("examples", "fondos") or any(map(_has_vector, items)))
    }
    lengths = {len(example["vec"]) for examples in lists.values() for example in examples}
    if not lengths:
        raise CourseError(f"{path} has no top-level list of items with `label`, `q` and `s`.")
    if len(lengths) > 1:
        raise CourseError(f"The vectors in {path} differ in length: {sorted(lengths)}.")
    return lists


def _has_vector(item: object) -> bool:
    return isinstance(item, dict) and "q" in item


def _example(item: Any, section: str, number: int, path: Path) -> Example:
    where = f"In {path}, {section}[{number}]"
    for field in ("label", "q", "s"):
        if not isinstance(item, dict) or item.get(field) in (None, ""):
            raise CourseError(f"{where} has no `{field}`.")
    try:
        levels = np.frombuffer(base64.b64decode("".join(item["q"].split()), validate=True), np.uint8)
    except (ValueError, AttributeError) as error:
        raise CourseError(f"{where} has a `q` that is not base64.") from error
    scale = item["s"]
    if type(scale) not in (int, float) or abs(scale) > 1e30 or math.isnan(scale):
        raise CourseError(f"{where} has {scale!r} for `s`, where a number is needed.")
    rest = {field: value for field, value in item.items() if field not in ("q", "s")}
    vec = (levels / 255 * scale).astype(np.float32)
    return {"name": f"{section}-{number}", **rest, "label": str(item["label"]).strip(), "vec": vec}
