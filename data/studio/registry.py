"""Functions collected under their own names, so that writing one is all it takes to add one."""

from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


class Registry(dict[str, Function]):
    def __init__(self) -> None:
        super().__init__()
        self.featured: list[str] = []

    def add(self, function: Function) -> Function:
        self[function.__name__] = function
        return function

    def feature(self, function: Function) -> Function:
        """Add it, and give it a place in the `backgrounds` set."""
        self.featured.append(function.__name__)
        return self.add(function)
