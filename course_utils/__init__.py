"""Everything that a student imports. Each part loads on first use, so importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checks import check, working
    from .model import embed

__all__ = ["check", "embed", "working"]

_HOME_OF = {"check": "checks", "working": "checks", "embed": "model"}
MODULES = {
    "centring", "checks", "datasets", "downloads", "experiments", "grouping", "linear", "model",
    "neighbours", "plots", "provided", "teaching", "validation", "voting", "widgets",
}  # fmt: skip


def __getattr__(name: str) -> object:
    if name in _HOME_OF:
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    if name in MODULES:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
