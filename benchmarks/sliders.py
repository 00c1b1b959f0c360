"""From a slider's input event to the next painted frame, in JupyterLab in Chromium."""

import tempfile
from pathlib import Path

import nbformat
import numpy as np
from nbformat import v4

from . import browser
from .table import header, row

SETUP = """
from course_utils import datasets, widgets
belt, tiny = datasets.load("belt"), datasets.load("tiny")
"""
VIEWS = {
    "widgets.nearest_pictures(tiny.test, tiny.train)": "query",
    "widgets.decision_regions()": "k",
    "widgets.voters_and_curve(tiny.test, tiny.train)": "k",
    "widgets.picture_map(belt)": "picture",
    'widgets.match_heat_map(belt.part("picked"))': "picture",
    "widgets.change_a_picture(tiny.train)": "brightness",
    'widgets.one_change(datasets.load("sweeps"))': "step",
    'widgets.background_follows_label(datasets.load("faults"))': "examples of each class moved",
    "widgets.pixels_and_embeddings(tiny.test, tiny.train)": "query",
    'widgets.centring(belt.part("picked"), belt.part("query"))': "centring",
    "widgets.move_the_lines()": "lemon b",
    "widgets.two_losses()": "lemon score",
    "widgets.loss_landscape()": "strength",
}
# Each step goes to a value not seen before, so that no drawn frame is reused.
TIME_STEPS = """async (slider) => {
  const picture = slider.closest(".lk").querySelector(".lk-picture"), times = [];
  slider.value = slider.min;
  while (times.length < 30 && slider.valueAsNumber < Number(slider.max)) {
    const drawn = new Promise((done) => new MutationObserver((_, watcher) => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(done));
    }).observe(picture, { attributeFilter: ["data-values"] }));
    const start = performance.now();
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    await drawn;
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 40));
  }
  return times;
}"""


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "notebooks")
        folder.mkdir()
        notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in [SETUP, *VIEWS]])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / "sliders.ipynb")
        with browser.server(folder) as (address, token), browser.new_page() as page:
            browser.open_notebook(page, address, token, "sliders")
            browser.run_all(page)
            header("View", "Slider", "Median", "95% within")
            for position, (source, name) in enumerate(VIEWS.items(), start=1):
                slider = browser.cell_at(page, position).get_by_role("slider", name=name).first
                slider.scroll_into_view_if_needed()
                median, most = np.percentile(slider.evaluate(TIME_STEPS), [50, 95])
                row(f"`{source.split('.')[1].split('(')[0]}`", name, f"{median:.0f} ms", f"{most:.0f} ms")
