"""Each solved notebook from top to bottom in a new kernel, with nothing downloaded and with everything."""

import os
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from unittest import mock

from autograder.lessons import all_lessons
from course_utils.workspace import read_notebook, write_notebook

from .commands import measure
from .table import header, row

RUN = """
import sys, nbclient, nbformat
nbformat.write(nbclient.execute(nbformat.read(sys.argv[1], 4)), sys.argv[1])
"""


def _run_all(path: Path) -> tuple[str, str]:
    """The time is that of Run All, from the first cell's start to the last one's end."""
    cost = measure([sys.executable, "-c", RUN, str(path)], path.parent, memory=True)
    stamps = [cell.metadata.execution for cell in read_notebook(path).cells if "execution" in cell.metadata]
    start, end = map(
        datetime.fromisoformat, (stamps[0]["iopub.status.busy"], stamps[-1]["iopub.status.idle"])
    )
    return f"{(end - start).total_seconds():.1f} s", cost.memory


def run() -> None:
    header("Notebook", "Built-in data", "Memory", "Real data", "Memory")
    with tempfile.TemporaryDirectory() as scratch:
        for lesson in all_lessons():
            write_notebook(path := Path(scratch, f"{lesson.name}.ipynb"), lesson.solved_edition(0))
            with mock.patch.dict(os.environ, LOOKALIKE_CACHE=f"{scratch}/nothing"):
                built_in = _run_all(path)
            _run_all(path)  # fills the cache of vectors
            row(lesson.name, *built_in, *_run_all(path))
