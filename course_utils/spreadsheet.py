"""Keeping users' text from running as a formula when a spreadsheet opens a CSV file."""

FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(value: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would otherwise compute it."""
    return f"'{value}" if value.lstrip().startswith(FORMULA_STARTS) else value
