"""Every notebook runs from top to bottom, and prints what its prose says that it will (see claims/)."""

import base64
import json
from importlib import import_module
from itertools import pairwise

import numpy as np
import pytest
from support import LESSONS, cell, execute, outputs, printed, statuses

from course_utils import datasets


def run_and_read(name, notebook, folder, status):
    execute(notebook, folder)
    assert statuses(notebook) == dict.fromkeys([*LESSONS[name].solutions, "quiz"], status)
    assert [output.text for output in outputs(notebook) if output.get("name") == "stderr"] == []
    count = len(LESSONS[name].solutions)
    assert (
        cell(notebook, "progress").outputs[0].data["text/plain"]
        == f"Challenges {count * (status == 'passed')}/{count}"
    )
    shown = [output.get("data", {}) for output in outputs(notebook)]
    assert all("as text" in after["text/html"] for figure, after in pairwise(shown) if "image/png" in figure)
    states = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"].values()
    frames = [each["state"]["frame"] for each in states if "frame" in each["state"]]
    assert frames
    assert [frame["error"] for frame in frames if "error" in frame] == []
    import_module(f"claims.{name}").hold(notebook)
    return "".join(output.get("text", "") for output in outputs(notebook))


@pytest.mark.parametrize("name", LESSONS)
def test_unsolved_with_nothing_downloaded(name, tmp_path, empty_cache):
    text = run_and_read(name, LESSONS[name].student_edition(1), tmp_path, "not started")
    assert "Using your" not in text
    assert not empty_cache.exists()


@pytest.mark.parametrize("name", LESSONS)
def test_solved_with_nothing_downloaded(name, tmp_path, empty_cache):
    assert "Using the course's" not in run_and_read(name, LESSONS[name].solved_edition(1), tmp_path, "passed")


@pytest.mark.usefixtures("with_real_data", "with_model")
@pytest.mark.parametrize("name", LESSONS)
def test_solved_on_real_data(name, tmp_path):
    assert "Using the built-in" not in run_and_read(name, LESSONS[name].solved_edition(1), tmp_path, "passed")


def test_notebook_05_checks_a_published_vector_file(tmp_path):
    def item(example):
        scale = float(example["vec"].max())
        levels = np.round(example["vec"] / scale * 255).astype(np.uint8)
        return {"label": example["label"], "q": base64.b64encode(levels).decode(), "s": scale}

    items = list(map(item, datasets.load("belt").part("picked").examples))
    (tmp_path / "fruta-vectores.json").write_text(json.dumps({"examples": items, "fondos": items[3:]}))
    notebook = LESSONS["05_centring"].student_edition(1)
    notebook.cells = [each for each in notebook.cells if each.id in ("setup", "leave_one_out", "published")]
    report = printed(execute(notebook, tmp_path), "published")
    assert "k = 3: 15 of 18 right raw, 17 centred" in report
    assert "of 15 right raw" in report
