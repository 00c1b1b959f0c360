"""Writes a file whole or not at all, and never over another unasked."""

import os
import uuid
from itertools import chain, count
from pathlib import Path

from ..base import CourseError


def write_whole(path: str | os.PathLike[str], content: bytes, replace: bool = False) -> Path:
    path = Path(path).expanduser()
    if not replace:
        refuse_to_replace(path, unless_it_holds=content)
    partial = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise CourseError(f"Could not write {path}: {error.strerror}.") from error
    finally:
        if partial.exists():
            partial.unlink()
    return path


def refuse_to_replace(path: Path, unless_it_holds: bytes) -> None:
    if path.is_file() and (
        path.stat().st_size != len(unless_it_holds) or path.read_bytes() != unless_it_holds
    ):
        raise CourseError(
            f"{path} exists, and was left as it is. Choose another name, or replace it with "
            "--replace (in Python, replace=True)."
        )


def unused(path: Path) -> Path:
    """`path`, or the first of name-2, name-3 and so on that is free."""
    numbered = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))
