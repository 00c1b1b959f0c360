"""Finds photos on disk. A folder of examples holds one folder for each class."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..base import CourseError
from ..photos import UnreadablePhoto
from .classifier import MOST_EXAMPLES
from .examples import Example, Progress, measured

LITTER_NAMES = {"__macosx", "@eadir", "$recycle.bin", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
LITTER_ENDINGS = (".aae", ".xmp", ":zone.identifier")
OUR_ENDINGS = (".lookalike", ".onnx", ".html")


@dataclass
class Contents:
    homes: dict[str, Path] = field(default_factory=dict)  # each class's folder, even if it is empty
    examples: list[Example] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a sentence on each file that was left out


def is_litter(name: str) -> bool:
    """What operating systems and photo programs leave beside photos."""
    return name.startswith(".") or name.lower() in LITTER_NAMES or name.lower().endswith(LITTER_ENDINGS)


def readable(name: str | os.PathLike[str]) -> str:
    """A name as text that is spelt alike on every system, and that cannot steer a terminal."""
    composed = unicodedata.normalize("NFC", os.fspath(name))
    return "".join("\ufffd" if unicodedata.category(each) in ("Cc", "Cs") else each for each in composed)


def skip_note(name: str | os.PathLike[str], reason: str) -> str:
    return f"Skipped {readable(name)}: {reason}."


def files_under(folder: Path, skipped: list[str]) -> Iterator[Path]:
    def note(error: OSError) -> None:
        skipped.append(skip_note(error.filename, str(error.strerror)))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not is_litter(name))
        for link in (Path(parent, name) for name in folders if Path(parent, name).is_symlink()):
            skipped.append(skip_note(link, "it is a link to another folder"))
        for path in (Path(parent, name) for name in sorted(names) if not is_litter(name)):
            if path.is_file():
                yield path
            else:
                skipped.append(skip_note(path, "it is a broken link, or not an ordinary file"))


def read_folder(folder: str | os.PathLike[str], progress: Progress | None = None) -> Contents:
    folder, contents = Path(folder).expanduser(), Contents()
    if not folder.is_dir():
        raise CourseError(f"There is no folder called {folder}.")
    labels: dict[Path, str] = {}
    for entry in sorted(path for path in folder.iterdir() if not is_litter(path.name)):
        if entry.is_dir():
            label = readable(entry.name)
            contents.homes.setdefault(label, entry)
            for path in files_under(entry, contents.skipped):
                labels[path] = label
                if len(labels) > MOST_EXAMPLES:
                    raise CourseError(f"{folder} holds more than the limit of {MOST_EXAMPLES:,} photos.")
        elif not entry.name.endswith(OUR_ENDINGS):
            contents.skipped.append(skip_note(entry.name, "it is not in a class's folder"))
    for (path, label), numbers in zip(labels.items(), measured(list(labels), progress), strict=True):
        name = readable(path.relative_to(folder).as_posix())
        if isinstance(numbers, UnreadablePhoto):
            contents.skipped.append(skip_note(name, numbers.reason))
        else:
            contents.examples.append(Example(name, label, path, numbers))
    return contents
