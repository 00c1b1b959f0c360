"""What a check says, and how a notebook shows it."""

import os
import sys
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

MIME_TYPE = "application/vnd.lookalike.verdict+json"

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
    points: int
    sentences: list[str]
    evidence: dict[str, str] = field(default_factory=dict)  # a heading, and values as Python prints them
    mistake: str | None = None
    with_hidden_cases: bool = False

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def score(self) -> int:
        return self.points if self.passed else 0

    @property
    def headline(self) -> str:
        return f"{self.name}: {LOOKS[self.status][1]}" + (f" ({self.mistake})" if self.mistake else "")

    @property
    def message(self) -> str:
        return "\n".join([self.headline, *self.sentences, *(f"{k}:\n{v}" for k, v in self.evidence.items())])

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        # nbgrader reads this as the mark, and gives full marks for anything that is not a number.
        return str(self.score)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if not self.passed and os.environ.get("NBGRADER_VALIDATING"):
            # Without this, `nbgrader validate` describes a mark of 0 as partial credit.
            print(f"{self.headline}. 0 of {self.points} points.", file=sys.stderr, flush=True)
        facts = {key: getattr(self, key) for key in ("name", "status", "mistake", "with_hidden_cases")}
        return {"text/plain": repr(self), "text/html": self._html(), MIME_TYPE: facts}

    def _html(self) -> str:
        symbol, _, colour = LOOKS[self.status]
        sentences = "".join(
            f'<div style="margin-top:4px">{_with_code(text)}</div>' for text in self.sentences
        )
        evidence = "".join(
            f'<div style="margin:8px 28px 0 0;display:inline-block;vertical-align:top"><b>{escape(title)}</b>'
            f'<pre style="margin:2px 0 0;padding:0;border:0;background:none">{escape(text)}</pre></div>'
            for title, text in self.evidence.items()
        )
        return (
            f'<div class="lookalike-verdict" role="status" style="border-left:5px solid {colour};'
            f'background-color:{colour}1a;padding:8px 14px;margin:2px 0">'
            f"<b>{symbol} {escape(self.headline)}</b>{sentences}{evidence}</div>"
        )


def _with_code(text: str) -> str:
    pieces = escape(text).split("`")
    return "".join(f"<code>{piece}</code>" if number % 2 else piece for number, piece in enumerate(pieces))
