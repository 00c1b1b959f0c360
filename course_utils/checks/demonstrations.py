"""Which of a kernel's names come from demonstration cells. Grading skips those, so it lacks the names."""

import dis
import json
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache

from ..base import DEMO_TAG, notebooks_folder


def only_demonstrated(names: Collection[str], cells_run: Collection[str]) -> list[str]:
    """A cell that the student has edited or copied from counts as their own."""
    demonstrations = {source for source in cells_run if source.strip() in _demonstrations()}
    suspects = _set_by(demonstrations).intersection(names)
    return sorted(suspects - _set_by(set(cells_run) - demonstrations)) if suspects else []


@cache
def _demonstrations() -> set[str]:
    return {
        "".join(cell["source"]).strip()
        for path in notebooks_folder().glob("*.ipynb")
        for cell in json.loads(path.read_bytes())["cells"]
        if DEMO_TAG in cell["metadata"].get("tags", [])
    }


def _set_by(sources: Iterable[str]) -> set[str]:
    names: set[str] = set()
    for source in sources:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            steps = dis.get_instructions(compile(source, "cell", "exec"))
            names.update(step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL"))
    return names
