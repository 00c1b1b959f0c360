"""What can be downloaded, from where, and the hash of every file that the course uses."""

import json
from dataclasses import dataclass
from functools import cache

from ..base import CourseError, data_folder

NPM = "npm:"  # begins a package's name and version, for the user's own npm to fetch


@dataclass(frozen=True)
class Download:
    name: str
    title: str
    url: str
    megabytes: int
    credit: str
    root: str  # the folder inside the archive that the members' paths start from
    members: dict[str, str]  # path to SHA-256
    optional: bool = False  # fetched only when it is named

    @property
    def file_name(self) -> str:
        if self.url.startswith(NPM):
            return self.url.removeprefix(NPM).replace("@", "-") + ".tgz"
        return self.url.rsplit("/", 1)[1]


@cache
def catalogue() -> dict[str, Download]:
    entries = json.loads((data_folder() / "downloads.json").read_bytes())
    return {name: Download(name=name, **entry) for name, entry in entries.items()}


def for_the_lessons() -> list[str]:
    return [name for name, download in catalogue().items() if not download.optional]


def describe(name: str) -> Download:
    if name not in catalogue():
        raise CourseError(f"There is no download called {name!r}. Choose from: {', '.join(catalogue())}.")
    return catalogue()[name]
