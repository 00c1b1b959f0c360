"""The `lookalike-class` command."""

import math
import os
from collections.abc import Sequence
from pathlib import Path

import click

from course_utils.base import CourseError, write_whole
from course_utils.command import Program

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)
FILE = click.Path(dir_okay=False, resolve_path=True, path_type=Path)
MOST_LINES = 20  # of one kind on the terminal. The report has them all.

the_class = click.argument("folder", metavar="CLASS", type=FOLDER)
assignments = click.option(
    "--assignment", "names", multiple=True, metavar="NAME", help="Only this one. 01 will do for 01_pixels."
)


@click.group(cls=Program)
def main() -> None:
    """Lookalike for instructors."""


@main.command()
@the_class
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

    if math.isnan(quiz_points):
        raise CourseError("--quiz-points must be a number from 0 to 100.")
    names = create(folder, quiz_points)
    click.echo(f"Made {folder} with the assignments {', '.join(names)}.")
    click.echo("Keep it private. `bundle` makes the download for students, and `grade` marks their work.")


@main.command()
@the_class
def add(folder: Path) -> None:
    """Add the notebooks that the course has gained since CLASS was made."""
    from .classroom import add_new_lessons

    names = add_new_lessons(folder)
    click.echo(f"Added {', '.join(names)}." if names else "The class has every notebook already.")


@main.command()
@the_class
@click.option("--students", default=30, show_default=True, type=click.IntRange(1, 5000))
@assignments
def sample(folder: Path, students: int, names: Sequence[str]) -> None:
    """Make a class to practise on, with generated hand-ins and a gradebook as Canvas would give them."""
    from .sample import create_sample

    download, roster = (os.path.relpath(path) for path in create_sample(folder, students, names or ["01"]))
    shown = os.path.relpath(folder)
    click.echo(f"Made the class {shown}, with the download {download} and the gradebook {roster}. Next:")
    click.echo(f"  grade {shown} --from {download}\n  export {shown} {roster}")


@main.command()
@the_class
@click.option("--from", "source", type=EXISTING, help="A folder of hand-ins, or an LMS's bulk download.")
@assignments
@click.option("--force", is_flag=True, help="Grade unchanged submissions again too.")
@click.option(
    "--trust-submissions", "trust", is_flag=True, help="No sandbox: students' code runs with your rights."
)
def grade(folder: Path, source: Path | None, names: Sequence[str], force: bool, trust: bool) -> None:
    """Grade what is new, and write grades.csv, report.html and each student's feedback."""
    from .grading import batch
    from .grading.course import NOT_GRADED, Course

    with batch.working_in(folder):
        notices = _take_in(source, folder, names) if source else {}
        course = Course(folder)
        for path in course.strays():
            notices.setdefault(path, f"Unmatched: {path.relative_to(folder)}. File it by hand, or delete it.")
        summary = batch.grade(course, names, list(notices.values()), trust=trust, force=force)
    failures = [mark for mark in summary.marks if mark.status.startswith(NOT_GRADED)]
    _list([*notices.values(), *(f"{mark.student}, {mark.assignment}: {mark.status}" for mark in failures)])
    click.echo(
        f"Notebooks: {summary.graded_now} new or changed, {summary.unchanged} unchanged. "
        f"Not graded: {len(failures)}. To mark by hand: {sum(mark.awaits_person for mark in summary.marks)}."
    )
    click.echo(f"Wrote {batch.GRADES_FILE}, {batch.REPORT_FILE} and feedback/ in {folder}")


def _take_in(source: Path, folder: Path, names: Sequence[str]) -> dict[object, str]:
    """Returns what to tell the instructor, by the file that it is about if there is one."""
    from .grading.course import chosen_assignments, released_assignments
    from .lms.intake import take_in

    chosen = chosen_assignments(names, released_assignments(folder))
    intake = take_in(source, folder, chosen[0] if len(names) == 1 else None)
    click.echo(
        f"Took in {len(intake.placed)} notebooks from {source.name}. Unmatched: {len(intake.unmatched)}."
    )
    notices: dict[object, str] = {}
    for each in intake.unmatched:
        kept = f" Kept as {each.kept.relative_to(folder)}" if each.kept else ""
        notices[each.kept or each.path] = f"Unmatched: {each.path}. {each.reason}{kept}"
    return notices | dict(enumerate(intake.notes))


def _list(lines: Sequence[str]) -> None:
    for line in lines[:MOST_LINES]:
        # A file's name may hold the terminal's control codes.
        click.echo("  " + "".join(each if each.isprintable() else "?" for each in line))
    if len(lines) > MOST_LINES:
        click.echo(f"  and {len(lines) - MOST_LINES} more, which report.html lists.")


@main.command()
@the_class
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(0, 65535))
def formgrader(folder: Path, no_browser: bool, port: int | None) -> None:
    """Open nbgrader's formgrader, to mark written answers and to comment."""
    from course_utils.lab import FORMGRADER, serve

    from .grading.settings import require_class

    require_class(folder)
    os.chdir(folder)  # nbgrader finds its configuration there
    serve(folder, FORMGRADER, port, not no_browser)


@main.command()
@the_class
@click.argument("roster", type=EXISTING)
@assignments
@click.option("--column", metavar="NAME", help="Put the sum of the assignments in this column.")
@click.option("--output", type=FILE, help="[default: CLASS/upload-SYSTEM.csv]")
def export(folder: Path, roster: Path, names: Sequence[str], column: str | None, output: Path | None) -> None:
    """Fill the marks into ROSTER, the gradebook that you downloaded, as a file to upload."""
    from .grading.batch import working_in
    from .grading.course import Course
    from .lms.export import fill_in
    from .lms.gradebooks import ROSTER

    with working_in(folder):
        course = Course(folder)
        settled = {name: course.settle(name) for name in course.choose(names)}
    marks = [mark for name, scripts in settled.items() if scripts for mark in course.marks(name, scripts)]
    if not marks:
        raise CourseError("Nothing has been graded yet. Run `lookalike-class grade` first.")
    filled = fill_in(roster, marks, folder, column)
    is_lms = filled.system != ROSTER
    output = output or folder / (
        f"upload-{filled.system.lower()}.csv" if is_lms else "roster-with-grades.csv"
    )
    if output == roster:
        raise CourseError(f"That would replace {roster}. Choose another --output.")
    write_whole(output, filled.content)
    for note in filled.notes:
        _list([note])
    click.echo(f"Wrote {output}" + f"\nImport it into {filled.system}." * is_lms)


@main.command()
@the_class
@assignments
@click.option("--output", type=FILE, help="[default: CLASS/lookalike-students.zip]")
def bundle(folder: Path, names: Sequence[str], output: Path | None) -> None:
    """Make the zip to give to students: the course with this class's notebooks, and no solutions."""
    from .bundle import student_bundle

    output = output or folder / "lookalike-students.zip"
    write_whole(output, student_bundle(folder, names))
    click.echo(f"Wrote {output}. Students unzip it and run: python course.py")


@main.command()
@the_class
@click.argument("assignment")
@click.option("--output", type=FILE, help="[default: CLASS/gradescope-ASSIGNMENT.zip]")
def gradescope(folder: Path, assignment: str, output: Path | None) -> None:
    """Make the autograder zip for one assignment on Gradescope."""
    from .gradescope.packing import autograder_zip

    name, content = autograder_zip(folder, assignment)
    output = output or folder / f"gradescope-{name}.zip"
    write_whole(output, content)
    click.echo(f"Wrote {output}. It holds this class's hidden cases, so give it to Gradescope only.")


@main.command()
@click.argument("folder", type=FOLDER)
def site(folder: Path) -> None:
    """Write the course to FOLDER as web pages to read, with figures and without solutions."""
    from .site import pages

    if strangers := [path for path in folder.glob("*.html") if b"<small>Lookalike." not in path.read_bytes()]:
        raise CourseError(f"{strangers[0]} is not one of the course's pages. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in pages().items():
        write_whole(folder / name, content)
    click.echo(f"Open {folder / 'index.html'}")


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
