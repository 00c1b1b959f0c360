"""Which assignment a file is an answer to."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from course_utils.base import CourseError

from .text import mentions

# Runs of text between quotes and escapes. Editors keep them, and they need no valid JSON around them.
_FRAGMENT = re.compile(rb'\\.|([^"\\]{16,})')
_LESSON_TAG = re.compile(rb'"lesson":\s*"([\w-]{1,100})"')
CLEAR_SHARE = 0.25  # of the fragments that only one assignment has


class Worth(IntEnum):
    """A file never replaces one of greater worth, however much later it came."""

    UNTOUCHED = 0
    UNRECOGNISED = 1
    WORK = 2


@dataclass(frozen=True)
class Notebook:
    assignment: str | None
    worth: Worth
    intact: bool
    work: str  # a digest that ignores outputs and metadata


class Releases:
    def __init__(self, folder: Path) -> None:
        cells = {
            path.name: _cell_texts(notebook.read_bytes()) or []
            for path in sorted(folder.glob("release/*"))
            if (notebook := path / f"{path.name}.ipynb").is_file()
        }
        if not cells:
            raise CourseError(f"{folder} has no notebooks in release/. Is it the class folder?")
        self.names = list(cells)
        texts = {name: _joined(cells[name]) for name in cells}
        self._untouched = {digest(text) for text in texts.values()}
        fragments = {name: _fragments(text) for name, text in texts.items()}
        uses = Counter(fragment for found in fragments.values() for fragment in found)
        self._own = {name: {each for each in found if uses[each] == 1} for name, found in fragments.items()}

    def identify(self, content: bytes, parts: Sequence[str], only: str | None) -> Notebook | None:
        """None if the file is not a notebook at all."""
        cells = _cell_texts(content)
        starts_like_one = re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|nbformat|metadata)"', content)
        if cells is None and not starts_like_one and not parts[-1].lower().endswith(".ipynb"):
            return None
        text = content if cells is None else _joined(cells)
        work = digest(text)
        assignment = self._by_content(text, content) or self._by_name(parts)
        worth = (
            Worth.UNTOUCHED if work in self._untouched else Worth.WORK if assignment else Worth.UNRECOGNISED
        )
        return Notebook(assignment or only, worth, cells is not None, work)

    def _by_content(self, text: bytes, content: bytes) -> str | None:
        found = _fragments(text)
        hits = {name: len(own & found) for name, own in self._own.items()}
        best, *others = sorted(hits, key=hits.__getitem__, reverse=True)
        stands_out = all(hits[best] > 2 * hits[other] for other in others)
        if stands_out and hits[best] > CLEAR_SHARE * len(self._own[best]):
            return best
        if tag := _LESSON_TAG.search(content):
            return tag[1].decode()
        # With one assignment released, the lines that every lesson shares would pass for its own.
        return best if stands_out and others and hits[best] >= 3 else None

    def _by_name(self, parts: Sequence[str]) -> str | None:
        for part in reversed(parts):
            if named := [name for name in self.names if mentions(part, name)]:
                return named[0] if len(named) == 1 else None
        return None


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _cell_texts(content: bytes) -> list[str] | None:
    try:
        return ["".join(cell["source"]).strip() for cell in json.loads(content)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _joined(cells: list[str]) -> bytes:
    return json.dumps([cell for cell in cells if cell], ensure_ascii=False).encode(errors="replace")


def _fragments(text: bytes) -> set[bytes]:
    return set(_FRAGMENT.findall(text)) - {b""}
