"""The command line: `python -m data.studio --help`."""

from dataclasses import replace
from pathlib import Path

import click

from . import storage
from .contact import write_contact_sheets
from .recipes import RECIPES

_DATA = Path(__file__).resolve().parent.parent
_FOLDER = click.Path(file_okay=False, path_type=Path)

set_argument = click.argument("name", type=click.Choice(list(RECIPES)))
folder_option = click.option(
    "--folder", type=_FOLDER, help="Where the set is.  [default: its folder in data/]"
)


def _rendered(name: str, folder: Path | None) -> Path:
    folder = folder or _DATA / name
    if not (folder / "index.csv").exists():
        raise click.ClickException(f"There is no set in {folder}. Run `render {name}` first.")
    return folder


def _embedded(name: str, folder: Path | None) -> Path:
    folder = _rendered(name, folder)
    if not (folder / "vectors.npz").exists():
        raise click.ClickException(f"There are no vectors in {folder}. Run `vectors {name}` first.")
    return folder


@click.group()
def studio() -> None:
    """Make the built-in pictures: render, then vectors, then (for the belt) pick."""


@studio.command()
@set_argument
@click.option("--output", type=_FOLDER, help="Where to put the set.  [default: its folder in data/]")
@click.option("--draft", is_flag=True, help="Trace a quarter of the rays: quicker and grainier.")
def render(name: str, output: Path | None, draft: bool) -> None:
    """Render a set from its seeds."""
    try:
        from .production import render_set  # The other commands work without Mitsuba.
    except ModuleNotFoundError as error:
        raise click.ClickException(f"Rendering needs {error.name}: pip install {error.name}") from error

    recipe = RECIPES[name]
    if draft:
        recipe = replace(recipe, quality=replace(recipe.quality, samples=recipe.quality.samples // 4))
    render_set(recipe, output or _DATA / name)
    click.echo(f"Rendered {name}. It has no vectors until you run `vectors {name}`.")


@studio.command()
@set_argument
@folder_option
def vectors(name: str, folder: Path | None) -> None:
    """Embed a set's stored pictures, and store the vectors."""
    from course_utils import embed

    folder = _rendered(name, folder)
    storage.write_vectors(folder, embed(storage.read_pictures(folder), fit=storage.FIT))


@studio.command()
@folder_option
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Of the draws.")
def pick(folder: Path | None, seed: int) -> None:
    """Mark the belt's 18 examples and its query in the index."""
    from . import picking

    folder = _embedded("belt", folder)
    rows = storage.read_index(folder)
    try:
        chosen = picking.pick(rows, storage.read_vectors(folder), seed)
    except picking.NoPickError as error:
        raise click.ClickException(str(error)) from error
    storage.write_index(folder, [row | {"part": chosen.part_of(number)} for number, row in enumerate(rows)])
    click.echo(f"Draw {chosen.draws:,}: {' '.join(rows[number]['name'] for number in chosen.examples)}")
    click.echo(f"Query: {rows[chosen.query]['name']}")


@studio.command()
@set_argument
@folder_option
@click.option("--output", type=_FOLDER, required=True, help="Where to put the sheets.")
def sheets(name: str, folder: Path | None, output: Path) -> None:
    """Write contact sheets of a set."""
    for path in write_contact_sheets(_rendered(name, folder), output, name):
        click.echo(path)


@studio.command()
@set_argument
@folder_option
def measure(name: str, folder: Path | None) -> None:
    """Print the accuracy of nearest neighbours on a set."""
    from .difficulty import KS, METHODS, accuracies

    folder = _embedded(name, folder)
    table = accuracies(
        storage.read_index(folder), storage.read_pictures(folder), storage.read_vectors(folder)
    )
    click.echo(" k" + "".join(f"{method:>9}" for method in METHODS))
    for k, shares in zip(KS, table, strict=True):
        click.echo(f"{k:2}" + "".join(f"{share:9.1%}" for share in shares))


if __name__ == "__main__":
    studio()
