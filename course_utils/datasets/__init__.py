"""The course's pictures: rendered ones that are built in, and real ones that the user downloads."""

import numpy as np

from .. import downloads
from ..base import CourseError
from . import builtin, real
from .dataset import Dataset
from .vector_file import read_vectors

__all__ = ["Dataset", "load", "load_or_stand_in", "read_vectors"]

STAND_INS = {"cifar10": "tiny", "grocery": "belt"}


def load(name: str) -> Dataset:
    """Built in: "belt", "tiny". After `lookalike data get`: "cifar10", "grocery", "bags"."""
    if name in builtin.TITLES:
        store = builtin.open_store(name)
    elif name == "cifar10":
        store = real.open_cifar10()
    elif name in ("grocery", "bags"):
        store = real.open_photos(name)
    else:
        known = ", ".join([*builtin.TITLES, "cifar10", "grocery", "bags"])
        raise CourseError(f"There is no data set called {name!r}. Choose from: {known}.")
    return Dataset(store, np.arange(len(store.columns["name"])))


def load_or_stand_in(name: str, *, vectors: bool = False) -> Dataset:
    """A real data set if it is downloaded (with the model, if `vectors` are needed), else a rendered one."""
    missing = [needed for needed in [name, *["model"] * vectors] if not downloads.have(needed)]
    if not missing:
        return load(name)
    stand_in = load(STAND_INS[name])
    print(
        f"Using the built-in set, {stand_in.title}. For {downloads.describe(name).title}, "
        f"run: lookalike data get {' '.join(missing)}"
    )
    return stand_in
