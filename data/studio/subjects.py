"""The registry of things to photograph."""

from collections.abc import Callable

from numpy.random import Generator

from .factors import Individual
from .parts import Subject

Maker = Callable[[Generator, Individual, float], Subject]

SUBJECTS: dict[str, Maker] = {}


def subject(make: Maker) -> Maker:
    """Register `make(rng, individual, detail)` under its own name."""
    SUBJECTS[make.__name__] = make
    return make
