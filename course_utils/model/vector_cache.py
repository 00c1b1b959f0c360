"""Remembers vectors by the content of their pictures, so that renaming a file costs nothing."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from ..base import Array, CourseError, cache_folder
from ..photos import Fit, Photo, UnreadablePhoto, colour_profile

# Give the file a new name whenever the same picture would get another vector.
FILE_NAME = "vectors-mobilenetv2-1.sqlite"


def key_of(photo: Photo, fit: Fit) -> bytes:
    # Vectors stored before profiles were applied have none in their key, so only those go out of use.
    profile = colour_profile(photo)
    return fit.encode() + _digest(photo) + (hashlib.sha256(profile).digest() if profile else b"")


def _digest(photo: Photo) -> bytes:
    if isinstance(photo, Image.Image):
        turn = photo.getexif().get(ExifTags.Base.Orientation)
        layout = (photo.mode, photo.size, turn, photo.getpalette(None), photo.info.get("transparency"))
        digest = hashlib.sha256(repr(layout).encode() + photo.tobytes())
    elif isinstance(photo, np.ndarray):
        digest = hashlib.sha256(repr((photo.dtype, photo.shape)).encode() + photo.tobytes())
    else:
        try:
            with Path(photo).open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
        except OSError as error:
            raise UnreadablePhoto(photo, str(error.strerror)) from error
    return digest.digest()


def recall(keys: Iterable[bytes]) -> dict[bytes, Array]:
    with _database() as database:
        rows = (database.execute("SELECT * FROM vectors WHERE key = ?", [key]).fetchone() for key in keys)
        return {key: np.frombuffer(vector, "<f4") for key, vector in filter(None, rows)}


def remember(vectors: dict[bytes, Array]) -> None:
    with _database() as database:
        rows = [(key, vector.astype("<f4").tobytes()) for key, vector in vectors.items()]
        database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / FILE_NAME
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield database
    except (sqlite3.Error, OSError) as error:
        raise CourseError(
            f"Could not use the vector cache {path} ({error}). It is safe to delete that file, "
            "or set LOOKALIKE_CACHE to another folder."
        ) from error
