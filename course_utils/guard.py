"""Keeps the course's own versions of the challenges out of reach while an answer is checked."""

import inspect
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_allowed: ContextVar[Collection[str] | None] = ContextVar("allowed", default=None)


class BorrowedAnswer(BaseException):
    """Not an Exception, so that an answer's own `except Exception` cannot hide it."""


@contextmanager
def only(names: Collection[str] | None) -> Iterator[None]:
    """Within the block only these guarded functions may be called. None allows them all."""
    token = _allowed.set(names)
    try:
        yield
    finally:
        _allowed.reset(token)


def guarded(function: Callable[P, R]) -> Callable[P, R]:
    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        allowed = _allowed.get()
        if allowed is not None and function.__name__ not in allowed:
            raise BorrowedAnswer(function.__name__)
        with only(None):
            return function(*args, **kwargs)

    vars(call)["__signature__"] = inspect.signature(vars(call).pop("__wrapped__"))  # leave no way round
    return call
