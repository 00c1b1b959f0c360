"""A view is some controls and a plain function from their values to HTML. Tests call the function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    low: float
    high: float
    value: float
    step: float = 1


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    options: Sequence[str]
    value: str


@dataclass(frozen=True)
class Ticks:
    """Pictures to tick in and out. The value is a list of the ticked options."""

    name: str
    label: str
    options: Sequence[str]
    pictures: Sequence[str]  # a data URL for each option
    value: Sequence[str]


Control = Slider | Choice | Ticks


@dataclass(frozen=True)
class View:
    title: str
    controls: Sequence[Control]
    draw: Callable[..., Markup]

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.name: control.value for control in self.controls}

    def _ipython_display_(self) -> None:
        from .live import show

        show(self)
