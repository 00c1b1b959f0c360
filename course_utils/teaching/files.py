"""Writes a file whole or not at all, and never over another unasked."""

import os
from itertools import chain, count
from pathlib import Path

from ..base import CourseError, write_whole


def keep(path: str | os.PathLike[str], content: bytes, replace: bool = False) -> Path:
    path = Path(path).expanduser()
    if (
        not replace
        and path.is_file()
        and (path.stat().st_size != len(content) or path.read_bytes() != content)
    ):
        raise CourseError(
            f"{path} exists, and was left as it is. Choose another name, or replace it with "
            "--replace (in Python, replace=True)."
        )
    try:
        write_whole(path, content)
    except OSError as error:
        raise CourseError(f"Could not write {path}: {error.strerror}.") from error
    return path


def unused(path: Path) -> Path:
    """`path`, or the first of name-2, name-3 and so on that is free."""
    numbered = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))
