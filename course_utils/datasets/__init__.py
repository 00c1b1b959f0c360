"""The course's pictures: rendered ones that are built in, and real ones that the user downloads."""

import numpy as np

from .. import downloads
from ..base import CourseError
from . import builtin, real
from .dataset import Dataset
from .vector_file import read_vectors

__all__ = ["Dataset", "available", "load", "load_or_stand_in", "read_vectors"]

STAND_INS = {"cifar10": "tiny", "grocery": "belt"}


def load(name: str) -> Dataset:
    """A data set by name.

    Built in: "belt", "tiny", "sweeps", "backgrounds", "faults" and "leaves".
    After `lookalike data get`: "cifar10", "grocery" and "bags".
    """
    if name in builtin.TITLES:
        return builtin.load(name)
    if name == "cifar10":
        store = real.open_cifar10()
    elif name in ("grocery", "bags"):
        store = real.open_photos(name)
    else:
        known = ", ".join([*builtin.TITLES, "cifar10", "grocery", "bags"])
        raise CourseError(f"There is no data set called {name!r}. Choose from: {known}.")
    return Dataset(store, np.arange(len(store.columns["name"])))


def available(name: str, *, vectors: bool = False) -> bool:
    """Whether a real data set is downloaded, and the model too if its `vectors` are needed."""
    return not _missing(name, vectors)


def load_or_stand_in(name: str, *, vectors: bool = False) -> Dataset:
    """The real data set if it is available. Otherwise a rendered one, with a line that says so."""
    missing = _missing(name, vectors)
    if not missing:
        return load(name)
    stand_in = load(STAND_INS[name])
    titles = " and ".join(downloads.describe(needed).title for needed in missing)
    print(f"Using the built-in set, {stand_in.title}, until you download {titles}.")
    return stand_in


def _missing(name: str, vectors: bool) -> list[str]:
    return [needed for needed in ([name, "model"] if vectors else [name]) if not downloads.have(needed)]
