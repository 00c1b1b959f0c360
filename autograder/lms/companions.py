"""Files that come with a notebook: modules that it imports, and the rest of a zipped course folder."""

import re
from collections.abc import Iterable

from .unpacking import File

COURSE_FOLDERS = {
    "autograder",
    "benchmarks",
    "course_utils",
    "data",
    "docs",
    "notebooks",
    "requirements",
    "tests",
}
COURSE_PAGES = {"welcome.md", "glossary.md"}


def courses_own(files: list[File]) -> set[File]:
    """What surrounds the work when a student zips the whole course. Notebooks are always looked at."""
    roots = {file.parts[:-1] for file in files if file.parts[-1] == "course.py"}

    def is_ours(parts: tuple[str, ...]) -> bool:
        return parts[-1] in COURSE_PAGES or any(
            parts[:depth] in roots
            and (
                part in COURSE_FOLDERS
                or part.endswith(".egg-info")
                or part in ("course.py", "LICENSE", "README.md", "pyproject.toml")
            )
            for depth, part in enumerate(parts)
        )

    return {file for file in files if is_ours(file.parts) and not file.parts[-1].endswith(".ipynb")}


def imported_by(notebook: bytes, scripts: Iterable[File]) -> dict[str, File]:
    """By the name that the notebook needs, which a system may have prefixed or numbered."""
    modules = sorted(
        {name.decode() for name in re.findall(rb"(?:import|from) (\w{1,60})", notebook)}, key=len
    )
    return {
        f"{module}.py": script
        for script in scripts
        for module in modules
        if re.search(rf"(^|[ _]){module}(-\d+| \(\d+\))?\.py$", script.parts[-1])
    }
