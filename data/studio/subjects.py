"""The registry of things to photograph."""

from collections.abc import Callable

from numpy.random import Generator

from .factors import Individual
from .parts import Subject
from .registry import Registry

Maker = Callable[[Generator, Individual, float], Subject]  # The float is the detail.

SUBJECTS = Registry[Maker]()
subject, featured_subject = SUBJECTS.add, SUBJECTS.feature
