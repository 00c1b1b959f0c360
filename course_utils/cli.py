"""The `lookalike` command."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

import click

from . import downloads
from .base import COMMAND, CourseError, cache_folder
from .command import Program

folder_argument = click.argument(
    "folder",
    metavar="[DIR]",
    default="my-notebooks",
    envvar="LOOKALIKE_NOTEBOOKS",
    type=click.Path(file_okay=False, path_type=Path),
)
a_file = click.Path(dir_okay=False, path_type=Path)
photos_option = click.option(
    "--with-photos", is_flag=True, help="Include a small copy of each example photo."
)
replace_option = click.option("--replace", is_flag=True, help="Write over the file if it exists.")


@click.group(cls=Program)
def main() -> None:
    """Lookalike: a course on recognising pictures by their nearest neighbours."""


@main.command()
@folder_argument
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to try first (8888 by default).")
def start(folder: Path, no_browser: bool, port: int | None) -> None:
    """Copy missing notebooks to DIR (my-notebooks by default) and open JupyterLab there."""
    from . import lab, workspace

    copied = workspace.copy_missing(folder)
    first_start = len(copied) == len(workspace.course_notebooks())
    click.echo(f"Your notebooks are in {folder.resolve()}")
    on_terminal = sys.stdin is not None and sys.stdin.isatty()
    for path in _outdated(folder):
        if not on_terminal:
            click.echo(f"{path.name} has a newer edition. `{COMMAND} update` moves your answers into it.")
        elif click.confirm(f"{path.name} has a newer edition. Move your answers into it?", default=True):
            _update(path)
    if first_start and on_terminal:
        _offer_downloads()
    lab.serve(folder, f"lab/tree/{workspace.WELCOME}" if first_start else "lab", port, browser=not no_browser)


@main.command()
@folder_argument
def update(folder: Path) -> None:
    """Move your answers into the newest edition of each notebook, keeping a backup."""
    outdated = list(_outdated(folder))
    for path in outdated:
        _update(path)
    if not outdated:
        click.echo("There is nothing to update.")


@main.command("status")
@folder_argument
def course_status(folder: Path) -> None:
    """Show your progress, from the checks in your saved notebooks."""
    from .handin import standing

    for path in _notebooks_in(folder):
        try:
            click.echo(f"{path.stem:22} {standing(path)}")
        except CourseError as error:
            click.echo(error)
    click.echo(f"These are the checks as last run and saved. `{COMMAND} submit` runs them afresh.")


@main.command()
@folder_argument
def submit(folder: Path) -> None:
    """Check your saved notebooks afresh, and write small copies to DIR/hand-in."""
    worked = [_submit(path) for path in _notebooks_in(folder)]
    click.echo("Hidden cases can only lower these marks. The written questions earn more, from a person.")
    if not all(worked):
        sys.exit(1)


def _submit(path: Path) -> bool:
    from . import handin, workspace

    try:
        if not handin.has_work(path):
            click.echo(f"{path.stem:22} Not started, so there is nothing to hand in.")
            return True
        copy = path.parent / "hand-in" / path.name
        copy.parent.mkdir(exist_ok=True)
        workspace.write_notebook(copy, handin.without_outputs(workspace.read_notebook(path)))
        result = handin.standing(path, handin.run_afresh(path))
    except CourseError as error:
        click.echo(f"Error: {error}", err=True)
        return False
    click.echo(f"{path.stem:22} {result}")
    for state, heading in {"failed": "Not passing in a fresh kernel", "not started": "Not started"}.items():
        if names := result.named(state):
            click.echo(f"  {heading}: {', '.join(names)}")
    for name, mistake in result.mistakes.items():
        click.echo(f"  {name}: {mistake}")
    click.echo(
        f"  Predicted: {result.points:g} of {result.most_points:g} points for the challenges and the quiz."
    )
    click.echo(f"  Hand in {copy}")
    return True


def _notebooks_in(folder: Path) -> list[Path]:
    from .workspace import course_notebooks

    paths = [path for master in course_notebooks() if (path := folder / master.name).exists()]
    if not paths:
        raise CourseError(
            f"There is no course notebook in {folder}. Start the course, or name the folder that holds yours."
        )
    return paths


def _outdated(folder: Path) -> Iterator[Path]:
    from . import workspace

    for path in _notebooks_in(folder):
        try:
            if workspace.is_outdated(path):
                yield path
        except CourseError as error:
            click.echo(error, err=True)


def _update(path: Path) -> None:
    from . import workspace

    click.echo(f"Updated {path.name}. The old file is kept as {workspace.update(path)}")


def _offer_downloads() -> None:
    missing = [downloads.describe(name) for name in downloads.for_the_lessons() if not downloads.have(name)]
    question = (
        "The course works offline on rendered pictures, and is better with real ones.\n"
        f"Download {', '.join(download.title for download in missing)} "
        f"(about {sum(download.megabytes for download in missing)} MB) now?"
    )
    if missing and click.confirm(question, default=True):
        _get_each(download.name for download in missing)


def _get_each(names: Iterable[str], source: str | None = None) -> bool:
    """One failure does not stop the rest. Returns whether all of them worked."""
    all_worked = True
    for name in names:
        try:
            click.echo(f"{name} is ready in {downloads.get(name, source)}")
        except CourseError as error:
            click.echo(f"Error: {error}", err=True)
            all_worked = False
    return all_worked


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--output", type=a_file, help="The file to write (FOLDER's name with .lookalike, here).")
@click.option(
    "-k", "--k", default=3, show_default=True, type=click.IntRange(1), help="How many neighbours vote."
)
@click.option(
    "--centre", default=1.0, show_default=True, type=click.FloatRange(0, 1), help="How much centring."
)
@click.option(
    "--reject/--no-reject", default=True, help="Whether it may say none of these. It may by default."
)
@photos_option
@replace_option
def teach(
    folder: Path, output: Path | None, k: int, centre: float, reject: bool, with_photos: bool, replace: bool
) -> None:
    """Audit the photos in FOLDER, which has a folder for each class, and save a classifier."""
    from . import teaching
    from .teaching.classifier_file import SUFFIX

    audit = teaching.audit(folder, k, centre)
    click.echo(audit)
    classifier = audit.classifier(reject=reject, with_photos=with_photos)
    click.echo(f"Saved {classifier.save(output or folder.resolve().name + SUFFIX, replace=replace)}")


@main.command()
@click.argument("file", type=a_file)
@click.argument("photos", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV in place of a table.")
def classify(file: Path, photos: tuple[Path, ...], as_csv: bool) -> None:
    """Label PHOTOS, or folders of them, with the classifier in FILE. Exits with 1 if any was skipped."""
    from .teaching import batch, load

    with redirect_stdout(sys.stderr):  # progress must not end up in the results
        lines, skipped = batch.classify_files(load(file), photos)
    for note in skipped:
        click.echo(note, err=True)
    click.echo(batch.as_csv(lines) if as_csv else batch.as_table(lines), nl=False)
    if skipped:
        sys.exit(1)


@main.command()
@click.argument("file", type=a_file)
@click.argument("output", type=a_file)
@photos_option
@replace_option
def export(file: Path, output: Path, with_photos: bool, replace: bool) -> None:
    """Write the classifier in FILE as an ONNX graph (OUTPUT ends in .onnx) or a web page (.html)."""
    from .teaching import load

    click.echo(f"Saved {load(file).export(output, with_photos=with_photos, replace=replace)}")


@main.group()
def data() -> None:
    """The real data sets and the model."""


@data.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--from", "source", metavar="FOLDER|URL", help="Where the files are, under their published names."
)
def get(names: tuple[str, ...], source: str | None) -> None:
    """Download cifar10, grocery, bags or model. With no NAME, all four.

    A fifth, web, is only for exporting web pages.
    """
    if not _get_each(names or downloads.for_the_lessons(), source):
        sys.exit(1)


@data.command()
def status() -> None:
    """Show what is downloaded, and where."""
    click.echo(f"Downloads are kept in {cache_folder()}")
    for name, download in downloads.catalogue().items():
        state = "ready" if downloads.have(name) else f"missing ({download.megabytes} MB)"
        click.echo(f"{name:8} {state:17} {download.title}: {download.credit}")
