"""Every challenge, by name. Each module here lists its own in `CHALLENGES`."""

from importlib import import_module
from pkgutil import iter_modules

from .definition import Challenge

__all__ = ["CHALLENGES", "Challenge"]

CHALLENGES: dict[str, Challenge] = {
    challenge.name: challenge
    for module in iter_modules(__path__)
    for challenge in getattr(import_module(f".{module.name}", __name__), "CHALLENGES", ())
}
