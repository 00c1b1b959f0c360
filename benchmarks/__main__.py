"""python -m benchmarks [NAME]..."""

import sys
from contextlib import redirect_stdout
from importlib import import_module

import click

from course_utils.base import CourseError, cores

NAMES = [
    "search", "cifar", "validation", "embedding", "linear", "checks", "sliders", "notebooks", "starting",
    "own_photos", "web_page", "grading", "large_class",
]  # fmt: skip


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    """Run these benchmarks, or all of them. They need the downloads: lookalike data get."""
    for name in names or NAMES:
        click.echo(f"\n## {name}, on {cores()} core(s)")
        try:
            with redirect_stdout(sys.stderr):  # progress bars stay out of the tables
                import_module(f".{name}", __package__).run()
        except CourseError as error:
            raise click.ClickException(str(error)) from error


main()
