"""The few names that every other module shares."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import platformdirs
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


class CourseError(Exception):
    """A problem that the user can mend. The message says how."""


def cache_folder() -> Path:
    """Where downloads and computed vectors are kept."""
    chosen = os.environ.get("LOOKALIKE_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("lookalike", appauthor=False)


def data_folder() -> Path:
    return Path(str(files("lookalike_data")))


def notebooks_folder() -> Path:
    return Path(str(files("lookalike_notebooks")))


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
