"""Finds the cause of a failure when it lies elsewhere in the notebook. This needs the student's kernel."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from .running import Answer, notebook_of
from .slips import code_within


def globals_used(function: Answer) -> dict[str, Any]:
    """The notebook's names that the function reads, itself or through the notebook's other functions."""
    notebook = notebook_of(function)
    used: dict[str, Any] = {}
    waiting = [inspect.unwrap(function)]
    while waiting:
        for name in _names_read(getattr(waiting.pop(), "__code__", None)):
            if name in notebook and name not in used:
                used[name] = notebook[name]
                if inspect.isfunction(notebook[name]) and notebook_of(notebook[name]) is notebook:
                    waiting.append(inspect.unwrap(notebook[name]))
    return used


def leftover_data(function: Answer) -> list[str]:
    """Arrays and data sets that the function takes from the notebook, not from its arguments."""
    used = globals_used(function).items()
    return [name for name, value in used if isinstance(value, np.ndarray) or hasattr(type(value), "labels")]


def _names_read(code: CodeType | None) -> Iterator[str]:
    for each in code_within(code) if code else []:
        yield from (step.argval for step in dis.get_instructions(each) if step.opname == "LOAD_GLOBAL")
