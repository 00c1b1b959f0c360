"""Joins a desk to the page.

Jupyter can save a widget's state in the notebook, so this one has none: photos, names and HTML all travel
as messages, which nothing records.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any

import anywidget

from ..base import CourseError
from ..widgets.live import STYLE, display_with_fallback
from ..widgets.pieces import box
from .desk import LARGEST_UPLOAD_BYTES, Desk
from .panels import panels, vote_panels
from .web_export import ASSETS

ACTIONS = {
    "add_class", "add_file", "add_from_folder", "adopt_query", "choose_source", "put_back", "relabel",
    "remove", "remove_class", "rename_class", "save", "select", "settings", "try_file", "try_spare",
    "turn_page",
}  # fmt: skip
SECONDS_BETWEEN_REPORTS = 0.2


class Teacher(anywidget.AnyWidget):
    _esm = (ASSETS / "teacher.js").read_text(encoding="utf-8")
    _css = STYLE + (ASSETS / "teacher.css").read_text(encoding="utf-8")

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._upload, self._reported = desk, bytearray(), 0.0
        self._shown: dict[str, str] = {}
        desk.progress = self._report
        self.on_msg(lambda _, request, buffers: self.send(self.reply(request, buffers)))

    def reply(self, request: dict[str, Any], buffers: Sequence[bytes] = ()) -> dict[str, Any]:
        """Does what is asked, and gives the panels that changed. With `more`, drawing waits for the rest."""
        reply: dict[str, Any] = {"id": request["id"]}
        with _errors_into(reply):
            self._act(request, buffers)
        if not request.get("more"):
            with _errors_into(reply):
                reply |= self._draw(request["action"])
        return reply

    def _act(self, request: dict[str, Any], buffers: Sequence[bytes]) -> None:
        action, given = request["action"], request.get("given", {})
        if action == "open":
            self._shown = {}
        elif action == "forget_notes":
            self._desk.notes, self._desk.saved = [], None
        elif action == "piece":  # a message must stay under the server's limit of 10 MB
            self._upload[given["start"] :] = buffers[0]
        elif action in ACTIONS:
            if request.get("upload"):
                given, self._upload = given | {"content": bytes(self._upload)}, bytearray()
            getattr(self._desk, action)(**given)

    def _draw(self, action: str) -> dict[str, Any]:
        desk = self._desk
        drawn = vote_panels(desk) if action == "settings" else panels(desk)
        changed = {name: str(html) for name, html in drawn.items() if self._shown.get(name) != html}
        self._shown |= changed
        settings = {"k": desk.k, "centre": desk.centre, "reject": desk.reject}
        return {"panels": changed, "settings": settings, "largest": LARGEST_UPLOAD_BYTES}

    def _report(self, done: int, total: int) -> None:
        if monotonic() - self._reported > SECONDS_BETWEEN_REPORTS:
            self._reported = monotonic()
            self.send({"done": done, "total": total})


@contextmanager
def _errors_into(reply: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # JupyterLab would bury it in the log console
        expected = isinstance(error, CourseError | OSError)
        reply["error"] = str(error) if expected else f"{type(error).__name__}: {error}"


def show(desk: Desk) -> None:
    panels(desk)  # the slow first audit belongs to the cell, where its progress shows
    note = "The teaching widget leaves no photo in the notebook. If it does not appear here, run this cell."
    display_with_fallback(Teacher(desk), box("asleep", note), note)
