"""The count of passed challenges. Every copy of it on the page changes whenever a check runs."""

import json
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from .verdict import LOOKS, Status, Verdict

LESSONS_FOLDER = Path(__file__).with_name("lessons")

_latest: dict[str, Status] = {}


@cache
def lessons() -> dict[str, dict[str, Any]]:
    """{lesson: its `challenges` in order, and its `quiz`}, as the build wrote them."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(LESSONS_FOLDER.glob("*.json"))}


def record(verdict: Verdict, *, show: bool) -> None:
    """Bring the copies on the page up to date and, if `show`, add one here."""
    _latest[verdict.name] = verdict.status
    for lesson, contents in lessons().items():
        if verdict.name in contents["challenges"]:
            _display(lesson, update=not show)


def show_progress(lesson: str) -> None:
    """Show "Challenges 2/5" for this notebook, and keep it up to date."""
    _display(lesson, update=False)


def _display(lesson: str, update: bool) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if get_ipython() is None:
        return
    statuses = {name: _latest.get(name, "not started") for name in lessons()[lesson]["challenges"]}
    count = f"Challenges {list(statuses.values()).count('passed')}/{len(statuses)}"
    marks = " &nbsp; ".join(f"{LOOKS[status][0]}&nbsp;{escape(name)}" for name, status in statuses.items())
    html = (
        f'<div class="lookalike-progress" style="font-size:12px"><b>{count}</b> &nbsp; {marks} &nbsp; '
        "<i>(as checked since the kernel started)</i></div>"
    )
    display(
        {"text/plain": count, "text/html": html}, raw=True, display_id=f"progress-{lesson}", update=update
    )
