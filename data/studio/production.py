"""Rendering a whole set, on every core."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from . import storage, tracing
from .factors import Shot
from .recipes import Recipe

Result = TypeVar("Result")


def _for_each(work: Callable[[Shot], Result], shots: Sequence[Shot], title: str) -> list[Result]:
    # Processes, because building a scene is single-threaded Python. Mitsuba's threads do not survive a fork.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        return list(tqdm(pool.map(work, shots), title, total=len(shots), unit="picture"))


def render_set(recipe: Recipe, folder: Path) -> None:
    """Replace the set in `folder`. Nothing there changes until every picture is rendered."""
    folder.mkdir(parents=True, exist_ok=True)
    entries = recipe.entries()
    shots = [entry.shot for entry in entries]
    pictures = _for_each(partial(tracing.photograph, quality=recipe.quality), shots, "Pictures")
    if recipe.layout == "sheet":
        storage.write_sheet(folder, pictures)
    else:
        masks = _for_each(partial(tracing.subject_mask, quality=recipe.quality), shots, "Masks")
        for entry, picture, mask in zip(entries, pictures, masks, strict=True):
            storage.write_picture(folder, entry.name, picture, mask)
    storage.write_index(folder, [storage.describe(entry) for entry in entries])
    storage.discard_vectors(folder)  # They describe the pictures that were just replaced.
