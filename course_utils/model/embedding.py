"""Photos to vectors."""

import os
from collections.abc import Iterable

import numpy as np
from PIL import Image

from ..base import Array
from ..photos import Fit, Photo, fitted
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
    keys = (
        [vector_cache.key_of(photo, fit) for photo in batch]
        if cache
        else [b"%d" % number for number in range(len(batch))]
    )
    known = vector_cache.recall(keys) if cache else {}
    new = [(key, photo) for key, photo in dict(zip(keys, batch, strict=True)).items() if key not in known]
    if new:
        network.session()  # once, before the threads all ask for it

    def compute(job: tuple[bytes, Photo]) -> tuple[bytes, Array]:
        key, photo = job
        return key, network.run(network.prepare_input(fitted(photo, fit)))[0]

    with progress_bar("Embedding", len(new), unit=" pictures", delay=1) as bar:
        for start in range(0, len(new), SAVE_EVERY):
            fresh = {}
            for key, vector in on_every_core(compute, new[start : start + SAVE_EVERY]):
                fresh[key] = vector
                bar.update()
            if cache:
                vector_cache.remember(fresh)
            known |= fresh
    return np.array([known[key] for key in keys], np.float32).reshape(len(keys), DIMENSIONS)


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
