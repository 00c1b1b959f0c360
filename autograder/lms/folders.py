"""Who handed in each notebook of a folder that a person arranged."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from .people import Person
from .senders import LONGEST_NAME, Sender
from .text import words
from .unpacking import File

GENERIC_WORDS = {
    "archive", "assignment", "assignments", "backups", "copy", "draft", "final", "hand", "homework", "hw",
    "in", "lab", "late", "lookalike", "notebook", "notebooks", "solution", "submission", "submissions",
    "submitted", "untitled", "week",
}  # fmt: skip
_FILE_ENDING = re.compile(
    r"(?:\.backup-\d+| ?\(\d\d?\)|-copy\d+| - copy){0,3}\.(?:ipynb.*|zip)$", re.IGNORECASE
)


def senders_by_folder(
    notebooks: Mapping[File, str], assignments: Sequence[str], source_name: str
) -> dict[File, Sender]:
    """`notebooks` gives each file's assignment. The student is the first name on the file's path."""
    titles = re.compile(
        "|".join(re.escape(name).replace("_", "[ _-]?") for name in assignments), re.IGNORECASE
    )
    names = {file: _names(file.parts, titles) for file in notebooks}
    names = {file: found for file, found in names.items() if found}
    while _has_wrapper(names, notebooks, _names([source_name], titles)):
        names = {file: found[1:] for file, found in names.items()}
    return {
        file: Sender(Person(found[0]), label="/".join(found[1:])) for file, found in names.items() if found
    }


def _names(parts: Sequence[str], titles: re.Pattern[str]) -> list[str]:
    names: list[str] = []
    for part in parts:
        name = titles.sub("", _FILE_ENDING.sub("", part[:LONGEST_NAME]).removeprefix("Copy of "))
        if name != part:
            name = name.strip(" _-.")
        is_copy_number = re.fullmatch(r"\(?\d\)?", name) and titles.match(part)
        if not (_is_generic(name) or is_copy_number or name in names):
            names.append(name)
    return names


def _is_generic(name: str) -> bool:
    """Such as "my-notebooks" or "Week 2". A bare number may be a student's."""
    found = words(name.removeprefix("my-"))
    if len(found) > 1 and len(found[-1]) <= 2 and found[-1].isdecimal():
        found.pop()
    return GENERIC_WORDS.issuperset(found)


def _has_wrapper(names: Mapping[File, list[str]], notebooks: Mapping[File, str], source: list[str]) -> bool:
    """One folder around everything, which is the zip's own name or holds several people's work."""
    outermost = {found[0] for found in names.values() if found}
    if len(outermost) != 1:
        return False
    inner: defaultdict[str, set[str]] = defaultdict(set)
    for file, found in names.items():
        inner[notebooks[file]].update(found[1:2])
    return max(map(len, inner.values())) > (0 if outermost == set(source) else 1)
