"""The `lookalike-class` command."""

from pathlib import Path

import click

from course_utils.base import CourseError
from course_utils.command import Program


@click.group(cls=Program)
def main() -> None:
    """Lookalike for instructors."""


@main.command()
@click.argument("folder", metavar="CLASS", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--quiz-points",
    default=1.0,
    show_default=True,
    type=click.FloatRange(0, 100),
    help="What each quiz is worth.",
)
def init(folder: Path, quiz_points: float) -> None:
    """Make a standard nbgrader course in CLASS, with one assignment per notebook."""
    from .classroom import create

    names = create(folder, quiz_points)
    click.echo(f"Made {folder} with the assignments {', '.join(names)}.")
    click.echo(f"Hand out the notebooks in {folder / 'release'}, and keep the rest private.")
    click.echo(f"Put each hand-in in {folder / 'submitted' / 'STUDENT' / 'ASSIGNMENT'}.")
    click.echo(f"Then, in {folder}, run: nbgrader autograde {names[0]}")


@main.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a generated file is out of date.")
def build(check: bool) -> None:
    """For authors: generate the student notebooks and the public cases from their sources."""
    from .build import stale_files

    stale = stale_files()
    if check and stale:
        raise CourseError(
            f"Run `lookalike-class build`. Out of date: {', '.join(path.name for path in stale)}"
        )
    for path, content in stale.items():
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode())
        click.echo(f"{'Removed' if content is None else 'Wrote'} {path}")
