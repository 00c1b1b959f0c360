"""From a fresh clone to the first passed check in the browser, and later starts."""

import os
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from unittest import mock

from autograder.lessons import all_lessons
from autograder.shipping import ROOT
from course_utils.workspace import write_notebook

from . import browser
from .commands import measure
from .table import header, row


def run() -> None:
    header("What", "Time")
    first = all_lessons()[0]
    notebook = first.solved_edition(0)
    del notebook.cells[1 + [cell.id.startswith("check-") for cell in notebook.cells].index(True) :]
    with tempfile.TemporaryDirectory() as scratch, browser.new_page() as page:
        clone, folder = Path(scratch, "clone"), Path(scratch, "mine")
        folder.mkdir()
        write_notebook(folder / "first.ipynb", notebook)
        launch = ("course", "start", str(folder))
        fresh = {"PYTHONPATH": str(clone), "LOOKALIKE_CACHE": f"{scratch}/nothing", "PIP_NO_CACHE_DIR": "1"}
        with mock.patch.dict(os.environ, fresh):
            start = perf_counter()
            measure(["git", "clone", "--quiet", "--no-local", str(ROOT), str(clone)])
            with browser.server(folder, *launch) as (address, token):
                row("Clone, install with no cache, and start", f"{perf_counter() - start:.0f} s")
                browser.open_notebook(page, address, token, "first")
                browser.run_all(page)
                browser.cell_at(page, len(notebook.cells) - 1).get_by_text(": passed").wait_for()
                row("The same, and on to the first passed check", f"{perf_counter() - start:.0f} s")
            start = perf_counter()
            with browser.server(folder, *launch):
                row("A later start, until the server answers", f"{perf_counter() - start:.1f} s")
    seconds = min(measure([sys.executable, "-c", "import course_utils"]).seconds for _ in range(5))
    row("`import course_utils`, with Python's own start", f"{seconds:.2f} s")
