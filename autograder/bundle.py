"""The zip for students: the course as it runs on their machines, with one class's notebooks."""

import json
from collections.abc import Sequence
from pathlib import Path

from .grading.course import chosen_assignments, released_assignments
from .shipping import project_files, what_students_run, zipped

README = """\
# Lookalike

With Python 3.11 or later, in this folder:

```
python course.py           # set up (once), then open JupyterLab on your own copy of the notebooks
python course.py submit    # check your work, and make the files to hand in
```

Your work is saved in `my-notebooks`. Unzip any later download over this folder: your work stays.
[The student's page](docs/students.md) has the rest.
"""
CHECKS = "course_utils/checks"


def student_bundle(folder: Path, names: Sequence[str]) -> bytes:
    everything = what_students_run()
    files = {
        name: data
        for name, data in everything.items()
        if not name.startswith((f"{CHECKS}/cases/", f"{CHECKS}/lessons/"))
    }
    for assignment in chosen_assignments(names, released_assignments(folder)):
        for path in sorted((folder / "release" / assignment).glob("*.ipynb")):
            files[f"notebooks/{path.name}"] = path.read_bytes()
            if (outline := f"{CHECKS}/lessons/{path.stem}.json") in everything:
                cases = [
                    f"{CHECKS}/cases/{name}.json" for name in json.loads(everything[outline])["challenges"]
                ]
                files |= {name: everything[name] for name in (outline, *cases)}
    settings = files["pyproject.toml"].partition(b"[tool.pytest")[0].splitlines(keepends=True)
    files["pyproject.toml"] = b"".join(line for line in settings if b"autograder" not in line)
    files |= project_files("docs/students.md", "docs/own-photos.md", "docs/data.md")
    return zipped(
        {f"lookalike/{name}": data for name, data in (files | {"README.md": README.encode()}).items()}
    )
