"""MobileNetV2 without its classifier, on ONNX Runtime."""

from ..downloads import have
from .embedding import embed, match_maps
from .network import MEAN, STD, path, run

__all__ = ["MEAN", "STD", "available", "embed", "match_maps", "path", "run"]


def available() -> bool:
    return have("model")
