"""Fills in the HTML templates. Every value is escaped, and the pages allow no script and load nothing."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("autograder"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["points"] = lambda number: f"{round(number, 2):g}"
    return templates


def render(template: str, **values: Any) -> bytes:
    return _templates().get_template(template).render(values).encode(errors="replace")
