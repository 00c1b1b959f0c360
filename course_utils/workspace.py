"""The student's own folder of notebooks."""

import shutil
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .answers import carry_over
from .base import CourseError, notebooks_folder, write_whole

WELCOME = "welcome.md"


def course_notebooks() -> list[Path]:
    return sorted(notebooks_folder().glob("*.ipynb"))


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, AssertionError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is damaged or is not a notebook, so it was left alone: {error}") from error
    return notebook


def read_master(path: Path) -> NotebookNode:
    """The course's newest copy of the notebook with this file name."""
    return read_notebook(notebooks_folder() / path.name)


def edition(notebook: NotebookNode) -> int:
    """0 if an editor removed the number."""
    return int(notebook.metadata.get("lookalike", {}).get("edition", 0))


def copy_missing(folder: Path) -> list[Path]:
    """Returns the notebooks among what it copied."""
    if folder.resolve() == notebooks_folder().resolve():
        raise CourseError(f"{folder} holds the course's master copies. Choose another folder for your own.")
    folder.mkdir(parents=True, exist_ok=True)
    missing = [master for master in course_notebooks() if not (folder / master.name).exists()]
    pages = [page for page in notebooks_folder().glob("*.md") if not (folder / page.name).exists()]
    for master in (*missing, *pages):
        write_whole(folder / master.name, master.read_bytes())
    return [folder / master.name for master in missing]


def is_outdated(path: Path) -> bool:
    return edition(read_notebook(path)) < edition(read_master(path))


def update(path: Path) -> Path:
    """Move the student's work into the newest edition, and return the backup of the old file."""
    answered = read_notebook(path)
    merged = carry_over(answered, read_master(path))
    backups = path.parent / "backups"
    backups.mkdir(exist_ok=True)
    names = (backups / f"{path.stem}.backup-{number}.ipynb" for number in count(1))
    backup = next(name for name in names if not name.exists())
    shutil.copy2(path, backup)
    write_notebook(path, merged)
    return backup


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    write_whole(path, (nbformat.writes(notebook) + "\n").encode())
