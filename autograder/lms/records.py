"""What the class folder remembers of earlier downloads."""

import json
from pathlib import Path
from typing import Any

from course_utils.base import CourseError

INTAKE_FOLDER = "intake"


def read_record(path: Path) -> dict[str, Any]:
    """Empty if there is none yet."""
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError) as error:
        raise CourseError(
            f"{path} is damaged ({error}). Delete it, and take in the downloads again."
        ) from error


def write_record(path: Path, record: dict[str, Any], scratch: Path) -> None:
    write_through(scratch, path, json.dumps(record, indent=1, sort_keys=True).encode())


def write_through(scratch: Path, path: Path, content: bytes) -> None:
    """A kill leaves its half-written file in `scratch`, where nbgrader never looks."""
    draft = scratch / "draft"
    draft.write_bytes(content)
    move(draft, path)


def move(file: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    file.replace(destination)
