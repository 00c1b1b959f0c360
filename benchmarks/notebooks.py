"""Each solved notebook from top to bottom in a new kernel, with nothing downloaded and with everything."""

import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

from autograder.lessons import all_lessons
from course_utils.workspace import write_notebook

from .commands import measure
from .table import header, row

RUN = """
import sys, nbclient, nbformat
nbclient.execute(nbformat.read(sys.argv[1], 4))
"""


def run() -> None:
    header("Notebook", "Built-in data", "Memory", "Real data", "Memory")
    with tempfile.TemporaryDirectory() as scratch:
        for lesson in all_lessons():
            write_notebook(path := Path(scratch, f"{lesson.name}.ipynb"), lesson.solved_edition(0))
            command = [sys.executable, "-c", RUN, str(path)]
            with mock.patch.dict(os.environ, LOOKALIKE_CACHE=f"{scratch}/nothing"):
                built_in = measure(command, path.parent, memory=True)
            # The first run may fill the cache of vectors.
            _, real = (measure(command, path.parent, memory=True) for _ in range(2))
            row(
                lesson.name,
                f"{built_in.seconds:.1f} s",
                built_in.memory,
                f"{real.seconds:.1f} s",
                real.memory,
            )
