import nbformat
import pytest
from nbformat import v4
from support import LESSONS, cell, execute, run_module, statuses

from course_utils import workspace

NAME = "05_centring"


def test_submit_sees_what_a_fresh_kernel_sees_and_status_what_was_saved(tmp_path):
    workspace.copy_missing(tmp_path)
    notebook = LESSONS[NAME].solved_edition(1)
    notebook.cells = [
        each
        for each in notebook.cells
        if "demo" not in each.metadata.get("tags", []) or each.id == "idea-figure"
    ]
    # Passes in the notebook, because a demonstration defined `toy`, and its edit hides that from the check.
    cell(notebook, "idea-figure").source += "\n# Seen."
    cell(
        notebook, "subtract_mean"
    ).source = "def subtract_mean(v, q): return v - v.mean(0), q - v.mean(0) + 0 * len(toy)"
    nbformat.write(execute(notebook, tmp_path), tmp_path / f"{NAME}.ipynb")
    saved = (tmp_path / f"{NAME}.ipynb").read_bytes()

    status = run_module("course_utils", "status", tmp_path).stdout.splitlines()
    assert [line.split()[0] for line in status[:-1]] == list(LESSONS)
    assert status[4].split() == f"{NAME} Challenges 3/3 Quiz 100% Written question answered".split()
    assert status[0].split() == [
        "01_pixels",
        "Challenges",
        "0/5",
        "Quiz",
        "not",
        "started",
        "Written",
        "question",
        "not",
        "started",
    ]

    report = run_module("course_utils", "submit", tmp_path).stdout
    assert "Not passing in a fresh kernel: subtract_mean" in report
    assert "subtract_mean: undefined name" in report
    assert "Predicted: 5 of 6 points" in report
    (handed_in,) = (tmp_path / "hand-in").iterdir()
    bare = nbformat.read(handed_in, 4)
    assert [each.source for each in bare.cells] == [each.source for each in notebook.cells]
    assert "widgets" not in bare.metadata
    assert not any(each.get("outputs") for each in bare.cells)
    assert (tmp_path / f"{NAME}.ipynb").read_bytes() == saved


@pytest.mark.parametrize(("own", "status"), [("", "failed"), ("toy = [1]\n", "passed")])
def test_a_check_does_not_pass_an_answer_that_needs_a_demonstration(tmp_path, own, status):
    notebook = LESSONS[NAME].solved_edition(1)
    kept = ("setup", "idea-figure", "subtract_mean", "check-subtract_mean")
    notebook.cells = [each for each in notebook.cells if each.id in kept]
    answer = "def subtract_mean(v, q): return v - v.mean(0), q - v.mean(0) + 0 * len(toy)"
    cell(notebook, "subtract_mean").source = own + answer
    assert statuses(execute(notebook, tmp_path)) == {"subtract_mean": status}
    assert ("rely on <code>toy" in str(notebook.cells[-1].outputs)) == (status == "failed")


def test_a_damaged_notebook_and_a_dying_kernel_do_not_stop_the_rest(tmp_path):
    (tmp_path / "01_pixels.ipynb").write_text("{")
    dying = LESSONS["02_choosing_k"].solved_edition(1)
    dying.cells.append(v4.new_code_cell("import os; os._exit(1)"))
    nbformat.write(dying, tmp_path / "02_choosing_k.ipynb")
    nbformat.write(LESSONS[NAME].solved_edition(1), tmp_path / f"{NAME}.ipynb")
    result = run_module("course_utils", "submit", tmp_path, check=False)
    assert result.returncode == 1
    assert "01_pixels.ipynb is damaged" in result.stderr
    assert "02_choosing_k.ipynb stopped Python" in result.stderr
    assert "Predicted: 6 of 6 points" in result.stdout
