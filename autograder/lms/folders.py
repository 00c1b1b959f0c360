"""Who handed in each notebook of a folder that a person arranged."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from .people import Person
from .senders import Sender
from .text import phrase
from .unpacking import File

NOBODY = {
    "", "archive", "backups", "copy", "hand in", "lookalike", "my notebooks", "notebook", "notebooks",
    "submission", "submissions", "submitted", "untitled",
}  # fmt: skip
_DECORATION = re.compile(r"^copy of |\.backup-\d+| ?\(\d+\)|-copy\d+| - copy|\.ipynb.*|\.zip$", re.IGNORECASE)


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
        name = titles.sub("", _DECORATION.sub("", part))
        if name != part:
            name = name.strip(" _-.")
        is_copy_number = re.fullmatch(r"\d", name) and titles.match(part)
        if (phrase(name) not in NOBODY and not is_copy_number) and name not in names:
            names.append(name)
    return names


def _has_wrapper(names: Mapping[File, list[str]], notebooks: Mapping[File, str], source: list[str]) -> bool:
    """One folder around everything, which is the zip's own name or holds several people's work."""
    outermost = {found[0] for found in names.values() if found}
    if len(outermost) != 1:
        return False
    inner: defaultdict[str, set[str]] = defaultdict(set)
    for file, found in names.items():
        inner[notebooks[file]].update(found[1:2])
    return max(map(len, inner.values())) > (0 if outermost == set(source) else 1)
