"""The count of passed challenges. Every copy of it on the page changes whenever a check runs."""

import json
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

LESSONS_FOLDER = Path(__file__).with_name("lessons")

_passed: dict[str, bool] = {}


@cache
def lessons() -> dict[str, dict[str, Any]]:
    """{lesson: its `challenges` in order, and its `quiz`}, as the build wrote them."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(LESSONS_FOLDER.glob("*.json"))}


def record(name: str, passed: bool) -> None:
    _passed[name] = passed
    for lesson, contents in lessons().items():
        if name in contents["challenges"]:
            show_progress(lesson)


def show_progress(lesson: str) -> None:
    """Show "Challenges 2/5" for this notebook, and keep it up to date."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if get_ipython() is None:
        return
    done = {name: _passed.get(name, False) for name in lessons()[lesson]["challenges"]}
    count = f"Challenges {sum(done.values())}/{len(done)}"
    marks = " &nbsp; ".join(f"{'✓' if passed else '○'}&nbsp;{escape(name)}" for name, passed in done.items())
    html = f'<div class="lookalike-progress" style="font-size:12px"><b>{count}</b> &nbsp; {marks}</div>'
    display({"text/plain": count, "text/html": html}, raw=True, display_id=f"lookalike-progress-{lesson}")
