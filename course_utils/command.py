"""What the two command-line programs share."""

import sys
from typing import Any

import click

from .base import CourseError


class Program(click.Group):
    """Shows a problem that the user can mend as one line, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        # nbformat's validator spends a second loading this optional grammar, which no notebook needs.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        try:
            return super().invoke(ctx)
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from error
