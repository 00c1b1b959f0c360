"""Copies of the project, as zip files."""

import io
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from course_utils.base import CourseError

ROOT = Path(__file__).resolve().parent.parent


def project_files(*patterns: str) -> dict[str, bytes]:
    """By their paths in the repository. Hidden files and caches are left out."""
    if not (ROOT / "course.py").exists():
        raise CourseError(
            "This needs the course's own files. Run `python course.py class …` in a copy of them."
        )
    paths = (
        path.relative_to(ROOT)
        for pattern in patterns
        for path in sorted(ROOT.glob(pattern))
        if path.is_file()
    )
    return {
        path.as_posix(): (ROOT / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def what_students_run() -> dict[str, bytes]:
    files = project_files(
        "course.py", "pyproject.toml", "LICENSE", "requirements/course.txt", "notebooks/__init__.py", "notebooks/*.md",
        "course_utils/**/*", "data/**/*",
    )  # fmt: skip
    return {name: content for name, content in files.items() if not name.startswith("data/studio/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts wherever the zip was made
            entry.external_attr = (stat.S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
