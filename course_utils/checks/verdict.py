"""What a check says, and how a notebook shows it."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from ..base import Array

MIME_TYPE = "application/vnd.lookalike.verdict+json"
COMPARED = ("Expected", "Yours")
BESIDE = "display:inline-block;vertical-align:top"

Status = Literal["passed", "not started", "failed"]
LOOKS: dict[Status, tuple[str, str, str]] = {
    "passed": ("✓", "passed", "#2e9e55"),
    "not started": ("○", "not started", "#8a8f98"),
    "failed": ("✗", "not right yet", "#d9622b"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    name: str
    status: Status
    points: float
    sentences: list[str]
    evidence: dict[str, str] = field(default_factory=dict)  # a heading, and values as Python prints them
    mistake: str | None = None
    pictures: dict[str, Array] = field(default_factory=dict)  # under the headings of `evidence`
    hints: Sequence[str] = ()
    share: float = 0  # of the points, earned without passing. Only a quiz has any.

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def earned(self) -> float:
        return 1 if self.passed else self.share

    @property
    def score(self) -> float:
        return self.points * self.earned

    @property
    def headline(self) -> str:
        return f"{self.name}: {LOOKS[self.status][1]}" + (f" ({self.mistake})" if self.mistake else "")

    @property
    def with_score(self) -> str:
        return f"{self.headline}. {self!r} of {self.points:g} points."

    @property
    def message(self) -> str:
        return "\n".join([self.headline, *self.sentences, *(f"{k}:\n{v}" for k, v in self.evidence.items())])

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        # nbgrader reads this as the mark, and gives full marks for anything that is not a number.
        return f"{self.score:.10g}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if not self.passed and os.environ.get("NBGRADER_VALIDATING"):
            # Without this, `nbgrader validate` describes a mark of 0 as partial credit.
            print(self.with_score, file=sys.stderr, flush=True)
        return self.as_output()

    def as_output(self) -> dict[str, Any]:
        facts = {key: getattr(self, key) for key in ("name", "status", "mistake", "earned")}
        return {"text/plain": repr(self), "text/html": self.html(), MIME_TYPE: facts}

    def html(self) -> str:
        symbol, _, colour = LOOKS[self.status]
        sentences = "".join(
            f'<div style="margin-top:4px">{_with_code(text)}</div>' for text in self.sentences
        )
        evidence = "".join(
            f'<div style="margin:8px 28px 0 0;{BESIDE * (title in COMPARED)}"><b>{escape(title)}</b>'
            f"{_picture(self.pictures[title], title) if title in self.pictures else ''}"
            f'<pre style="margin:2px 0 0;padding:0;border:0;background:none">{escape(text)}</pre></div>'
            for title, text in self.evidence.items()
        )
        return (
            f'<div class="lookalike-verdict" role="status" style="border-left:5px solid {colour};'
            f'background-color:{colour}1a;padding:8px 14px;margin:2px 0">'
            f"<b>{symbol} {escape(self.headline)}</b>{sentences}{evidence}{_one_by_one(self.hints)}</div>"
        )


def _one_by_one(hints: Sequence[str]) -> str:
    """Each hint is folded inside the one before it."""
    html = ""
    for number, hint in reversed(list(enumerate(hints, start=1))):
        title = f"Hint {number} of {len(hints)}" if len(hints) > 1 else "Hint"
        summary = f'<summary style="cursor:pointer">{title}</summary>'
        html = f'<details style="margin-top:6px">{summary}<div>{_with_code(hint)}</div>{html}</details>'
    return html


def _picture(image: Array, title: str) -> str:
    from ..photos import data_url

    zoom = max(1, 96 // max(image.shape[:2]))
    url = data_url(image.repeat(zoom, axis=0).repeat(zoom, axis=1))
    return f'<div><img src="{url}" alt="{title}, whose numbers follow" style="border:1px solid gray"></div>'


def _with_code(text: str) -> str:
    pieces = escape(text).split("`")
    return "".join(f"<code>{piece}</code>" if number % 2 else piece for number, piece in enumerate(pieces))
