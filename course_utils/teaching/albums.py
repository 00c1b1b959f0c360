"""Examples that can be edited: a sample in memory, or a folder in which every edit is kept at once."""

import os
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..base import CourseError
from ..photos import UnreadablePhoto
from .classifier import MOST_CLASSES, MOST_EXAMPLES
from .examples import Example, Progress, from_bytes
from .files import keep, unused
from .folders import Contents, is_litter, read_folder, readable

REMOVED = ".removed"
LONGEST_NAME = 60  # four bytes a letter still fit any file system's 255
NOT_IN_FILE_NAMES = r'[<>:"/\\|?*]'


def photo_folder() -> Path:
    """Away from the notebooks, since nbgrader hands in a notebook's whole folder."""
    return Path(os.environ.get("LOOKALIKE_PHOTOS") or "~/lookalike-photos").expanduser()


class Album:
    def __init__(self, examples: list[Example], spare: list[Example]) -> None:
        self.examples, self.spare = examples, spare  # the spare ones are for trying
        self.classes = list(dict.fromkeys(each.label for each in examples))
        self.skipped: list[str] = []
        self.removed: list[Example] = []

    def named(self, name: str) -> Example:
        if found := [each for each in self.examples if each.name == name]:
            return found[0]
        raise CourseError(f"{name} is no longer among the examples.")

    def free_name(self) -> str:
        taken = [each.casefold() for each in self.classes]
        names = (f"Class {number}" for number in count(len(taken) + 1))
        return next(name for name in names if name.casefold() not in taken)

    def add_class(self, name: str) -> None:
        if len(self.classes) >= MOST_CLASSES:
            raise CourseError(f"The limit is {MOST_CLASSES:,} classes.")
        self.classes.append(self._checked(name))

    def rename_class(self, old: str, new: str) -> str:
        new = self._checked(new, old)
        self.examples = self._renamed(old, new)
        self.classes[self.classes.index(old)] = new
        self.removed = [replace(each, label=new) if each.label == old else each for each in self.removed]
        return new

    def remove_class(self, label: str) -> None:
        if any(each.label == label for each in self.examples):
            raise CourseError(f"Remove or move the photos of “{label}” first.")
        self.classes.remove(label)

    def adopt(self, example: Example, label: str) -> None:
        if any(each.name == example.name for each in self.examples):
            raise CourseError(f"{example.name} is an example already.")
        self.examples.append(replace(example, label=label))

    def add_file(self, label: str, name: str, content: bytes) -> None:
        raise CourseError("Changes to a sample are not kept. Choose “My photos” to add your own.")

    def relabel(self, example: Example, label: str) -> None:
        self.examples[self.examples.index(example)] = self._placed(example, label)

    def remove(self, example: Example) -> None:
        self.removed.append(self._put_away(example))
        self.examples.remove(example)

    def put_back(self) -> None:
        if self.removed:
            example = self.removed[-1]
            self.examples.append(self._placed(example, example.label))
            self.removed.pop()
            self.classes += [example.label] * (example.label not in self.classes)

    def _checked(self, name: str, own: str | None = None) -> str:
        name = readable(name.strip())
        if not 0 < len(name) <= LONGEST_NAME:
            raise CourseError(f"A class needs a name of 1 to {LONGEST_NAME} characters.")
        if re.search(NOT_IN_FILE_NAMES, name) or name.endswith(".") or is_litter(name):
            raise CourseError(
                f'“{name}” cannot name a folder. Leave out < > : " / \\ | ? * and dots at either end.'
            )
        if name.casefold() in [each.casefold() for each in self.classes if each != own]:
            raise CourseError(f"There is a class called “{name}” already.")
        return name

    def _renamed(self, old: str, new: str) -> list[Example]:
        return [replace(each, label=new) if each.label == old else each for each in self.examples]

    def _placed(self, example: Example, label: str) -> Example:
        return replace(example, label=label)

    def _put_away(self, example: Example) -> Example:
        return example


class FolderAlbum(Album):
    """Relabelling moves a file, and removing moves it to `.removed`. No photo is deleted or replaced."""

    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        contents = read_folder(folder, progress) if folder.exists() else Contents()
        super().__init__(contents.examples, spare=[])
        self.folder, self.homes, self.skipped = folder, contents.homes, contents.skipped
        self.classes = list(self.homes)
        while len(self.classes) < 2:  # stand-ins, which get a folder with their first name or photo
            self.classes.append(self.free_name())

    def add_class(self, name: str) -> None:
        super().add_class(name)
        self._home(self.classes[-1])

    def remove_class(self, label: str) -> None:
        super().remove_class(label)
        if label in self.homes:
            self.homes.pop(label).rename(unused(self._inside(REMOVED) / f"{label} (class)"))

    def add_file(self, label: str, name: str, content: bytes) -> None:
        if len(self.examples) >= MOST_EXAMPLES:
            raise CourseError(f"The limit is {MOST_EXAMPLES:,} photos.")
        example = from_bytes(name, content, cache=True)
        if label not in self.classes:
            self.add_class(label)
            self.classes = [each for each in self.classes if each in self.homes]  # without the stand-ins
            label = self.classes[-1]
        safe = re.sub(NOT_IN_FILE_NAMES, "_", readable(name))[-LONGEST_NAME:].strip(". ") or "photo"
        wanted = self._home(label) / (f"{safe}.photo" if is_litter(safe) else safe)
        if any(each.photo == wanted for each in self.examples) and wanted.read_bytes() == content:
            raise UnreadablePhoto(name, "it is in that class already")
        self.examples.append(self._at(example, keep(unused(wanted), content), label))

    def _renamed(self, old: str, new: str) -> list[Example]:
        before, after = self._home(old), self.folder / new
        if after.exists() and not after.samefile(before):
            raise CourseError(f"{after} exists already.")
        self.homes[new] = before.rename(after)
        if new != old:
            del self.homes[old]
        return [
            self._at(each, after / _file(each).relative_to(before), new)
            if _file(each).is_relative_to(before)
            else each
            for each in self.examples
        ]

    def _placed(self, example: Example, label: str) -> Example:
        return self._moved(example, self._home(label), label)

    def _put_away(self, example: Example) -> Example:
        return self._moved(example, self._inside(REMOVED, example.label), example.label)

    def _moved(self, example: Example, folder: Path, label: str) -> Example:
        return self._at(example, _file(example).rename(unused(folder / _file(example).name)), label)

    def _at(self, example: Example, path: Path, label: str) -> Example:
        return replace(
            example, name=readable(path.relative_to(self.folder).as_posix()), label=label, photo=path
        )

    def _home(self, label: str) -> Path:
        if label not in self.homes:
            self.homes[label] = self._inside(label)
        return self.homes[label]

    def _inside(self, *names: str) -> Path:
        path = private_folder(self.folder).joinpath(*names)
        path.mkdir(parents=True, exist_ok=True)
        return path


def private_folder(folder: Path) -> Path:
    """Made if it is missing, and then closed to the machine's other users."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _file(example: Example) -> Path:
    assert isinstance(example.photo, Path)
    return example.photo
