"""Puts a view on the page, and redraws it when a control moves."""

import json
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display
from markupsafe import Markup

from ..base import CourseError
from .pieces import box, tag
from .view import View

HERE = Path(__file__).parent
STYLE = (HERE / "live.css").read_text(encoding="utf-8")


class Live(anywidget.AnyWidget):
    _esm = "".join((HERE / name).read_text(encoding="utf-8") for name in ("frames.js", "live.js"))
    _css = STYLE

    layout_spec = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)  # the first. The page asks for the others in messages.

    def __init__(self, view: View) -> None:
        self._view = view
        controls = [asdict(control) for control in view.controls]
        spec = {"title": view.title, "controls": controls, "still": f"lk-still-{uuid.uuid4().hex}"}
        super().__init__(layout_spec=spec, frame=self.frame_for(view.defaults))
        self.on_msg(self._answer)

    def _answer(self, _: object, request: dict[str, str], _buffers: object) -> None:
        self.send(request | {"frame": self.frame_for(json.loads(request["key"]))})

    def frame_for(self, values: dict[str, Any]) -> dict[str, Any]:
        """The `html` or an `error`, and the `values` that it is for."""
        try:
            return {"values": values, "html": str(self._view.draw(**values))}
        except CourseError as error:
            return {"values": values, "error": str(error)}
        except Exception as error:  # JupyterLab would bury it in the log console
            return {"values": values, "error": ": ".join(filter(None, [type(error).__name__, str(error)]))}


def show(view: View) -> None:
    """The live widget, and a still copy that it hides. The still one is what a reopened notebook shows."""
    live = Live(view)
    note = box("note", "This is a still picture. To get its controls, run the notebook from the top.")
    still = framed(
        view.title, note, box("stage", Markup(live.frame.get("html", ""))), name=live.layout_spec["still"]
    )
    display_with_fallback(live, still, view.title)


def framed(title: str, *content: Markup, name: str = "") -> Markup:
    """A view's look, for HTML that is shown without a widget."""
    return tag("div", tag("style", Markup(STYLE)), box("title", title), *content, class_=f"lk {name}")


def display_with_fallback(widget: Any, fallback: Markup, text: str) -> None:
    # Without its kernel a widget shows "model not found", which a student would take to mean MobileNetV2.
    hide_dead_widget = Markup(
        "<style>.jp-OutputArea-child:not(:has(.lk-live, .jupyter-button))"
        ":has(+ .jp-OutputArea-child .lk-fallback) { display: none; }</style>"
    )
    display(widget)
    display({"text/html": str(box("fallback", hide_dead_widget, fallback)), "text/plain": text}, raw=True)
