"""The saved classifier: a safetensors file, which holds arrays and text and can run no code.

docs/own-photos.md describes the format. Every later release must open every earlier version.
"""

import json
import os
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..base import Array, CourseError
from ..model.embedding import DIMENSIONS
from .classifier import FIT, Classifier

VERSION = 1
SUFFIX = ".lookalike"
MODEL = "timm/mobilenetv2_100.ra_in1k"
LARGEST_FILE_BYTES = 1_000_000_000  # twice the most examples, with their thumbnails


def to_bytes(classifier: Classifier) -> bytes:
    classes, codes = np.unique(classifier.labels, return_inverse=True)
    facts = {
        "version": VERSION,
        "model": MODEL,
        "fit": FIT,
        "classes": classes.tolist(),
        "k": int(classifier.k),
        "centre": float(classifier.centre),
        "min_sim": None if classifier.min_sim is None else float(classifier.min_sim),
    }
    arrays = {
        "vectors": np.ascontiguousarray(classifier.vectors, np.float32),
        "labels": codes.astype(np.int32),
    }
    if classifier.thumbnails:
        arrays["thumbnails"] = np.frombuffer(b"".join(classifier.thumbnails), np.uint8)
        arrays["thumbnail_ends"] = np.cumsum([len(each) for each in classifier.thumbnails], dtype=np.int64)
    return save(arrays, {"lookalike": json.dumps(facts)})


def load(path: str | os.PathLike[str]) -> Classifier:
    """The classifier that `Classifier.save` or `lookalike teach` wrote."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise CourseError(f"There is no file called {path}.")
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise CourseError(f"{path} is larger than a classifier's limit of {LARGEST_FILE_BYTES // 10**9} GB.")
    try:
        with safe_open(path, "numpy") as file:
            facts = json.loads(file.metadata()["lookalike"])
            if facts["version"] > VERSION:
                raise CourseError(f"It is in format version {facts['version']}, so update Lookalike.")
            return _classifier(facts, file.get_tensors())
    except CourseError as error:
        raise CourseError(f"Could not open {path}. {error}") from error
    except (SafetensorError, OSError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise CourseError(f"{path} is damaged, or is not a saved classifier ({error}).") from error


def _classifier(facts: Any, arrays: dict[str, Array]) -> Classifier:
    if (facts["model"], facts["fit"]) != (MODEL, FIT):
        raise CourseError("Its vectors come from another model, or another way of fitting photos to it.")
    vectors, codes, classes = arrays["vectors"], arrays["labels"], facts["classes"]
    if codes.ndim != 1 or vectors.shape != (len(codes), DIMENSIONS) or vectors.dtype != np.float32:
        raise ValueError("its vectors do not match its labels")
    if not np.isfinite(vectors).all():
        raise ValueError("its vectors are not all numbers")
    if codes.dtype != np.int32 or codes.min() < 0 or not isinstance(classes, list):
        raise ValueError("its labels do not match its classes")
    if not all(isinstance(name, str) and name.encode() for name in classes):
        raise ValueError("a class has no name")
    ends = [0, *arrays["thumbnail_ends"].tolist()] if "thumbnails" in arrays else []
    thumbnails = [arrays["thumbnails"][start:end].tobytes() for start, end in pairwise(ends)]
    if len(thumbnails) not in (0, len(codes)):
        raise ValueError("its thumbnails do not match its labels")
    labels = np.array(classes)[codes]
    return Classifier(vectors, labels, facts["k"], facts["centre"], facts["min_sim"], thumbnails)
