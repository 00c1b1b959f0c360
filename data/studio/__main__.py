"""The command line: `python -m data.studio --help`."""

from dataclasses import replace
from pathlib import Path

import click

from course_utils.base import CourseError

from . import derived, picking, storage
from .contact import write_contact_sheets
from .difficulty import KS, METHODS, accuracies
from .findings import FINDINGS
from .leaf_picking import pick_leaves
from .recipes import RECIPES

_DATA = Path(__file__).resolve().parent.parent
_DRAFT_SAMPLES = 16
_FOLDER = click.Path(file_okay=False, path_type=Path)

set_argument = click.argument("name", type=click.Choice(list(RECIPES)))
sets_argument = click.argument("name", type=click.Choice([*RECIPES, "all"]))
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
    if not (folder / storage.VECTORS).exists():
        raise click.ClickException(f"There are no vectors in {folder}. Run `vectors {name}` first.")
    return folder


def _each(name: str, folder: Path | None) -> dict[str, Path]:
    """The named set and its folder. For "all", the folder holds one for each set."""
    if name == "all":
        return {each: (folder or _DATA) / each for each in RECIPES}
    return {name: folder or _DATA / name}


def _pick_belt(folder: Path, seed: int) -> list[str]:
    rows = storage.read_index(folder)
    chosen = picking.pick(rows, storage.read_vectors(folder), seed)
    click.echo(f"Draw {chosen.draws:,} shows the effect.")
    return [chosen.part_of(number) for number in range(len(rows))]


def _pick_leaves(folder: Path) -> list[str]:
    belt = _embedded("belt", folder.parent / "belt")
    return pick_leaves(storage.read_vectors(folder), *picking.picked_examples(belt))


class _Studio(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        """Report a missing model or pick in a line, not a traceback."""
        try:
            return super().invoke(ctx)
        except (CourseError, picking.NoPickError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Studio)
def studio() -> None:
    """Make the built-in pictures: render, then vectors, then (for belt and leaves) pick."""


@studio.command()
@sets_argument
@click.option("--output", type=_FOLDER, help="Where to put the set.  [default: its folder in data/]")
@click.option(
    "--draft", is_flag=True, help=f"Trace only {_DRAFT_SAMPLES} rays a pixel: quicker and grainier."
)
def render(name: str, output: Path | None, draft: bool) -> None:
    """Render a set, or all, from seeds."""
    try:
        from .production import render_set  # The other commands work without Mitsuba.
    except ModuleNotFoundError as error:
        raise click.ClickException(f"Rendering needs {error.name}: pip install {error.name}") from error

    for each, folder in _each(name, output).items():
        recipe = RECIPES[each]
        if draft:
            recipe = replace(recipe, quality=replace(recipe.quality, samples=_DRAFT_SAMPLES))
        render_set(recipe, folder)
        click.echo(f"Rendered {each}. It has no vectors until you run `vectors {each}`.")


@studio.command()
@sets_argument
@folder_option
def vectors(name: str, folder: Path | None) -> None:
    """Embed the stored pictures of a set, or of all. Store the vectors, crops and match maps."""
    for each, place in _each(name, folder).items():
        derived.store_vectors(_rendered(each, place), RECIPES[each])
        derived.store_matches(place, RECIPES[each].matched_parts)


@studio.command()
@click.argument("name", type=click.Choice(["belt", "leaves"]))
@folder_option
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Of the belt's draws.")
def pick(name: str, folder: Path | None, seed: int) -> None:
    """Mark the belt's 18 examples and its query, or the leaves' query and two extras, in the index."""
    folder = _embedded(name, folder)
    storage.write_parts(folder, _pick_belt(folder, seed) if name == "belt" else _pick_leaves(folder))
    for row in storage.read_index(folder):
        if row["part"] != "pool":
            click.echo(f"{row['part']:8}{row['name']}")
    derived.store_matches(folder, RECIPES[name].matched_parts)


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
    """Print what nearest neighbours make of a set."""
    folder = _embedded(name, folder)
    if name == "leaves":
        _embedded("belt", folder.parent / "belt")
    if name in FINDINGS:
        for title, values in FINDINGS[name](folder).items():
            click.echo(f"{title:34}" + "".join(f"{value:7g}" for value in values))
        return
    table = accuracies(
        storage.read_index(folder), storage.read_pictures(folder), storage.read_vectors(folder)
    )
    click.echo(" k" + "".join(f"{method:>9}" for method in METHODS))
    for k, shares in zip(KS, table, strict=True):
        click.echo(f"{k:2}" + "".join(f"{share:9.1%}" for share in shares))


if __name__ == "__main__":
    studio()
