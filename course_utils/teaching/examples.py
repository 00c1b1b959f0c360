"""Labelled photos, measured once and then kept as numbers."""

import io
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from ..base import Array
from ..datasets import Dataset
from ..model.embedding import DIMENSIONS, measure_each, vector_of
from ..photos import UnreadablePhoto, fitted, shrunk
from ..progress import progress_bar
from . import clues
from .classifier import FIT

THUMBNAIL_SIDE = 128
CACHE_NAME = b"example-1:"  # change it whenever `_measure` would give other numbers

Progress = Callable[[int, int], None]  # given how many are done, and of how many


@dataclass(frozen=True, eq=False, repr=False)
class Example:
    name: str
    label: str
    photo: Path | Array
    numbers: Array  # the vector, the edge and the outline, end to end

    @property
    def vector(self) -> Array:
        return self.numbers[:DIMENSIONS]

    @property
    def edge(self) -> Array:
        return self.numbers[DIMENSIONS : DIMENSIONS + clues.EDGE_NUMBERS]

    @property
    def outline(self) -> Array:
        return self.numbers[DIMENSIONS + clues.EDGE_NUMBERS :]

    def thumbnail(self, side: int = THUMBNAIL_SIDE) -> bytes:
        """A JPEG with none of the photo's metadata, such as where it was taken."""
        encoded = io.BytesIO()
        Image.fromarray(shrunk(self.photo, side)).save(encoded, "jpeg", quality=85)
        return encoded.getvalue()


def from_dataset(data: Dataset) -> list[Example]:
    squares = [fitted(image, FIT) for image in data.images]
    vectors = data.vectors if data.fit == FIT else map(vector_of, squares)
    return [
        Example(name, label, square, _with_clues(vector, square))
        for name, label, square, vector in zip(
            data.names.tolist(), data.labels.tolist(), squares, vectors, strict=True
        )
    ]


def from_bytes(name: str, content: bytes, cache: bool) -> Example:
    """An uploaded file, with no label yet. Without `cache`, it leaves nothing on disk."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo")
        path.write_bytes(content)
        (numbers,) = measure_each([path], FIT, _measure, CACHE_NAME if cache else None)
        if isinstance(numbers, UnreadablePhoto):
            raise UnreadablePhoto(name, numbers.reason)
        return Example(name, "", shrunk(path, 2 * THUMBNAIL_SIDE), numbers)


def measured(paths: Sequence[Path], progress: Progress | None = None) -> Iterator[Array | UnreadablePhoto]:
    """The `numbers` of each file, or why it has none. Without `progress`, a long wait prints a bar."""
    with progress_bar("Reading", len(paths), unit=" photos", delay=1, disable=bool(progress)) as bar:
        for done, result in enumerate(measure_each(paths, FIT, _measure, CACHE_NAME), start=1):
            bar.update()
            if progress:
                progress(done, len(paths))
            yield result


def _measure(square: Array) -> Array:
    return _with_clues(vector_of(square), square)


def _with_clues(vector: Array, square: Array) -> Array:
    return np.concatenate([vector, clues.edge(square), clues.outline(square)])
