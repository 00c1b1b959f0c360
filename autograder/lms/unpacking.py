"""Copies a download's files into a scratch folder. Its paths are only ever labels, so none can escape."""

import io
import os
import re
import shutil
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from course_utils.base import CourseError

MB = 1_000_000
LARGEST_DOWNLOAD = 20_000 * MB
MOST_FILES = 200_000
LARGEST_FILE = 100 * MB
DEEPEST_ZIP = 4
# An inner zip may unpack to the larger of these, so that no student's zip can use up the download's limit.
INNER_ZIP_BYTES, INNER_ZIP_RATIO = 200 * MB, 50
LEAST_FILE_COST = 10_000  # or a zip of empty files would be free

LITTER = {
    "__macosx",
    ".ds_store",
    "thumbs.db",
    "desktop.ini",
    ".ipynb_checkpoints",
    "__pycache__",
    ".git",
    ".venv",
}
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path in the download, through any inner zips
    saved: tuple[tuple[int, ...], ...]  # the file dates along that path: a hint, since anyone can set them
    copy: Path | None = None
    problem: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int = 0
    saved: tuple[int, ...] = ()
    open: Callable[[], IO[bytes]] = io.BytesIO
    problem: str = ""


@dataclass
class Unpacked:
    scratch: Path
    files: list[File] = field(default_factory=list)
    litter: int = 0
    _copies: int = 0

    def add_all(self, entries: list[_Entry], inside: File, allowance: int) -> int:
        """Returns how much of the allowance it used."""
        used = _cost(entries)
        for entry in entries:
            parts = tuple(part for part in _tidy(entry.name).split("/") if part not in ("", "."))
            label = File(inside.parts + (parts or ("?",)), (*inside.saved, entry.saved))
            if ".." in parts or re.match(r"/|[A-Za-z]:/", _tidy(entry.name)):
                self._refuse(label, "Its path leads out of the download.")
            elif any(_is_litter(part) for part in parts):
                self.litter += 1
            else:
                used += self._add(entry, label, allowance - used)
        return used

    def _add(self, entry: _Entry, label: File, allowance: int) -> int:
        is_zip = label.parts[-1].lower().endswith(".zip")
        if entry.problem or (entry.size > LARGEST_FILE and not is_zip):
            self._refuse(label, entry.problem or f"It is larger than {LARGEST_FILE // MB} MB.")
            return 0
        self._copies += 1
        copy = self.scratch / str(self._copies)
        try:
            with entry.open() as content, copy.open("wb") as target:
                shutil.copyfileobj(content, target)
        except UNREADABLE as error:
            self._refuse(label, _cannot_read(error))
            return 0
        if is_zip:
            most = max(INNER_ZIP_BYTES, INNER_ZIP_RATIO * entry.size)
            return self._add_zip(copy, label, min(allowance, most))
        self.files.append(replace(label, copy=copy))
        return 0

    def _add_zip(self, copy: Path, label: File, allowance: int) -> int:
        try:
            archive = zipfile.ZipFile(copy)
        except UNREADABLE as error:
            self._refuse(replace(label, copy=copy), _cannot_read(error))
            return 0
        with archive:
            entries = _members(archive)
            if len(label.saved) > DEEPEST_ZIP:
                problem = f"Zips are opened only {DEEPEST_ZIP} deep."
            elif not entries:
                problem = "It is empty."
            elif _cost(entries) > allowance:
                problem = f"It unpacks to more than {allowance // MB} MB."
            else:
                return self.add_all(entries, label, allowance)
        self._refuse(replace(label, copy=copy), problem)
        return 0

    def _refuse(self, label: File, problem: str) -> None:
        self.files.append(replace(label, problem=problem))


def unpack(source: Path, scratch: Path) -> Unpacked:
    if source.is_dir():
        return _within_limits(source, _walk(source), scratch)
    if source.suffix.lower() == ".ipynb":
        return _within_limits(source, [_on_disk(source.resolve(), source.name)], scratch)
    try:
        archive = zipfile.ZipFile(source)
    except UNREADABLE as error:
        raise CourseError(f"{source} is not a folder or a whole zip ({error}). Download it again.") from error
    with archive:
        return _within_limits(source, _members(archive), scratch)


def _within_limits(source: Path, found: Iterable[_Entry], scratch: Path) -> Unpacked:
    entries = list(islice(found, MOST_FILES + 1))
    if len(entries) > MOST_FILES or _cost(entries) > LARGEST_DOWNLOAD:
        raise CourseError(
            f"{source} holds more than {MOST_FILES:,} files or {LARGEST_DOWNLOAD // MB:,} MB. "
            "Take it in a part at a time."
        )
    unpacked = Unpacked(scratch)
    unpacked.add_all(entries, File((), ()), LARGEST_DOWNLOAD)
    return unpacked


def _cannot_read(error: Exception) -> str:
    return f"It cannot be read: {error}"


def _cost(entries: list[_Entry]) -> int:
    return sum(max(entry.size, LEAST_FILE_COST) for entry in entries)


def _walk(source: Path) -> Iterator[_Entry]:
    closed: list[OSError] = []
    for parent, folders, files in os.walk(source, onerror=closed.append):
        unopened = {name for name in folders if _is_litter(name) or Path(parent, name).is_symlink()}
        folders[:] = sorted(set(folders) - unopened)
        for path in (Path(parent, name) for name in sorted([*files, *unopened])):
            yield _on_disk(path, path.relative_to(source).as_posix())
    for error in closed:
        name = Path(error.filename).relative_to(source).as_posix()
        yield _Entry(name, problem=_cannot_read(error))


def _on_disk(path: Path, name: str) -> _Entry:
    try:
        facts = path.lstat()
    except OSError as error:
        return _Entry(name, problem=_cannot_read(error))
    problem = "" if stat.S_ISREG(facts.st_mode) else "It is a link or a special file, and is not followed."
    return _Entry(name, facts.st_size, time.localtime(facts.st_mtime)[:6], lambda: path.open("rb"), problem)


def _members(archive: zipfile.ZipFile) -> list[_Entry]:
    # zipfile stops at a member's stated size only for these two methods.
    bounded = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return [
        _Entry(
            _member_name(member),
            member.file_size,
            member.date_time,
            partial(archive.open, member),
            "" if member.compress_type in bounded else "Its compression is unusual. Unzip it yourself first.",
        )
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
    ]


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without the flag that says so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _tidy(name: str) -> str:
    """One spelling for accents and separators, and nothing that a terminal would obey."""
    composed = unicodedata.normalize("NFC", name).replace("\\", "/")
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: f"%{ord(found[0]):x}", composed)


def _is_litter(name: str) -> bool:
    return name.lower() in LITTER or name.startswith("._")
