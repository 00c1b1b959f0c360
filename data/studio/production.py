"""Rendering a whole set, on every core."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from . import storage, tracing
from .arrays import Mask, Pixels
from .factors import Quality, Shot
from .recipes import Recipe

Result = TypeVar("Result")


def _for_each(work: Callable[[Shot], Result], shots: Sequence[Shot], title: str) -> list[Result]:
    # Processes, because building a scene is single-threaded Python. Mitsuba's threads do not survive a fork.
    distinct = list(dict.fromkeys(shots))  # Every sweep passes through the same unchanged shot.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        progress = tqdm(pool.map(work, distinct), title, total=len(distinct), unit="picture")
        results = dict(zip(distinct, progress, strict=True))
    return [results[shot] for shot in shots]


def _picture_and_mask(shot: Shot, quality: Quality) -> tuple[Pixels, Mask]:
    return tracing.photograph(shot, quality), tracing.subject_mask(shot, quality)


def render_set(recipe: Recipe, folder: Path) -> None:
    """Replace the set in `folder`. Nothing there changes until every picture is rendered."""
    folder.mkdir(parents=True, exist_ok=True)
    entries = recipe.entries()
    shots = [entry.shot for entry in entries]
    if recipe.layout == "sheet":
        pictures = _for_each(partial(tracing.photograph, quality=recipe.quality), shots, folder.name)
        storage.discard_set(folder)
        storage.write_sheet(folder, pictures)
    else:
        pairs = _for_each(partial(_picture_and_mask, quality=recipe.quality), shots, folder.name)
        storage.discard_set(folder)
        for entry, (picture, mask) in zip(entries, pairs, strict=True):
            storage.write_picture(folder, entry.name, picture, mask)
    storage.write_index(folder, [storage.describe(entry) for entry in entries])
