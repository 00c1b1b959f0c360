"""The few names that every other module shares."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

import platformdirs
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

DEMO_TAG = "demo"
COMMAND = os.environ.get("LOOKALIKE_COMMAND", "lookalike")  # the launcher gives its own name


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


def write_whole(path: Path, content: bytes) -> None:
    """Whenever the process is killed, the file holds either its old content or all of the new."""
    partial = path.with_name(f".{path.name}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
