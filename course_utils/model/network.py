"""Runs MobileNetV2 on one fitted picture."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import downloads
from ..base import Array
from ..guard import guarded
from ..runtime import open_session

MEAN = (0.485, 0.456, 0.406)
STD = (0.229, 0.224, 0.225)


def path() -> Path:
    """The ONNX file."""
    return downloads.folder("model") / downloads.MODEL_FILE


def session() -> Any:
    return _session_for(path())


@cache
def _session_for(file: Path) -> Any:
    return open_session(file.read_bytes())


@guarded
def prepare_input(image: Array, mean: ArrayLike = MEAN, std: ArrayLike = STD) -> Array:
    """(H, W, 3) uint8 to (1, 3, H, W) float32, scaled to 0..1 and normalised per channel."""
    planes = np.asarray(image).transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= 255 * np.asarray(mean, np.float32)[:, None, None]
    planes /= 255 * np.asarray(std, np.float32)[:, None, None]
    return planes[None]


def run(prepared: Array, output: str = "vector") -> Array:
    """The model's `vector` (N, 1280) or `patches` (N, 1280, 7, 7) for prepared pictures."""
    result: Array = session().run([output], {"input": prepared})[0]
    return result
