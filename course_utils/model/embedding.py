"""Photos to vectors."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing

import numpy as np
from PIL import Image

from ..base import Array
from ..photos import Fit, Photo, UnreadablePhoto, fitted
from ..progress import progress_bar
from ..runtime import on_every_core
from . import network, vector_cache

DIMENSIONS = 1280
SAVE_EVERY = 256  # an interrupted run loses at most this many vectors


def embed(photos: Photo | Iterable[Photo], fit: Fit = "crop", *, cache: bool = True) -> Array:
    """Paths, PIL images or uint8 arrays to an (N, 1280) float32 array. One photo gives one row.

    `fit="crop"` shows the model the centre of each photo, and `fit="whole"` all of it.
    With `cache=False` nothing is read from the vector cache or written to it.
    """
    batch = _as_list(photos)
    vectors = np.empty((len(batch), DIMENSIONS), np.float32)
    results = measure_each(batch, fit, vector_of, b"" if cache else None)
    with progress_bar("Embedding", len(batch), unit=" pictures", delay=1) as bar, closing(results):
        for row, result in enumerate(results):
            if isinstance(result, UnreadablePhoto):
                raise result
            vectors[row] = result
            bar.update()
    return vectors


def vector_of(square: Array) -> Array:
    vector: Array = network.run(network.prepare_input(square))[0]
    return vector


def measure_each(
    photos: Sequence[Photo], fit: Fit, measure: Callable[[Array], Array], cache_as: bytes | None
) -> Generator[Array | UnreadablePhoto, None, None]:
    """`measure` of each fitted photo, or why it cannot be read. `cache_as` names the measure in the cache."""

    def key_of(photo: Photo) -> bytes | None:
        try:
            return None if cache_as is None else cache_as + vector_cache.key_of(photo, fit)
        except UnreadablePhoto:
            return None  # `compute` reports it

    def compute(photo: Photo) -> Array | UnreadablePhoto:
        try:
            return measure(fitted(photo, fit))
        except UnreadablePhoto as error:
            return UnreadablePhoto(photo, error.reason)  # without the traceback, which holds the pixels

    for start in range(0, len(photos), SAVE_EVERY):
        batch = photos[start : start + SAVE_EVERY]
        keys = [None] * len(batch) if cache_as is None else list(on_every_core(key_of, batch))
        known = vector_cache.recall(filter(None, keys)) if any(keys) else {}
        new = [photo for photo, key in zip(batch, keys, strict=True) if key not in known]
        if new:
            network.session()  # once, before the threads all ask for it
        computed, fresh = on_every_core(compute, new), {}
        try:
            for key in keys:
                result = known[key] if key and key in known else next(computed)
                if key and key not in known and not isinstance(result, UnreadablePhoto):
                    fresh[key] = result
                yield result
        finally:
            if fresh:
                vector_cache.remember(fresh)


def _as_list(photos: Photo | Iterable[Photo]) -> list[Photo]:
    if isinstance(photos, str | os.PathLike | Image.Image):
        return [photos]
    if isinstance(photos, np.ndarray) and (photos.ndim < 3 or (photos.ndim == 3 and photos.shape[2] <= 4)):
        return [photos]
    return list(photos)


def match_maps(images: Iterable[Photo]) -> Array:
    """`maps[a, b]` is a 7×7 grid: what each part of picture a adds to its cosine with picture b.

    A vector is the mean of its 49 patches, so each grid sums to that cosine exactly.
    """
    patches = np.concatenate(
        [network.run(network.prepare_input(fitted(image, "whole")), "patches") for image in images]
    )
    sums = patches.sum(axis=(2, 3))
    lengths = np.linalg.norm(sums, axis=1)
    maps: Array = np.einsum("adyx,bd->abyx", patches, sums / lengths[:, None]) / lengths[:, None, None, None]
    return maps
