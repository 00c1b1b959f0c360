"""From a slider's input event to the next painted frame, in JupyterLab in Chromium."""

import tempfile
from pathlib import Path

import nbformat
import numpy as np
from nbformat import v4

from . import browser
from .table import header, row

SETUP = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from benchmarks.matplotlib_peer import same_with_interact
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
# Single steps are those of an arrow key or a slow drag. Jumps land beyond any frame fetched ahead.
TIME_MOVES = """async (slider, jump) => {
  const picture = slider.closest(".lk").querySelector(".lk-picture"), times = [];
  const [low, high] = [Number(slider.min), Number(slider.max)];
  slider.value = low;
  slider.dispatchEvent(new Event("input"));
  await new Promise((done) => setTimeout(done, 500));
  while (times.length < 30 && (jump || slider.valueAsNumber < high)) {
    const drawn = new Promise((done) => new MutationObserver((_, watcher) => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(done));
    }).observe(picture, { attributeFilter: ["data-values"] }));
    const start = performance.now();
    if (jump) slider.value = times.length % 2 ? low : high;
    else slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    await drawn;
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 40));
  }
  return times;
}"""
# From the last of 100 moves, 4 ms apart, until the picture is that of the last.
TIME_DRAG = """async (slider) => {
  const picture = slider.closest(".lk").querySelector(".lk-picture");
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const move = (value) => { slider.value = value; slider.dispatchEvent(new Event("input")); };
  move(slider.max);
  await pause(500);
  const wanted = picture.dataset.values, [low, high] = [Number(slider.min), Number(slider.max)];
  for (let step = 0; step < 100; step++) {
    move(low + (high - low) * 0.8 * ((step % 25) / 25));
    await pause(4);
  }
  const start = performance.now();
  move(slider.max);
  while (picture.dataset.values !== wanted) await pause(1);
  return performance.now() - start;
}"""
TIME_PEER = """async (handle) => {
  const widget = handle.closest(".widget-interact"), times = [];
  const shown = () => widget.querySelector(".jp-RenderedImage img");
  while (Number(handle.ariaValueNow) < Number(handle.ariaValueMax)) {
    const before = shown(), start = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    while (!shown()?.complete || shown() === before) await new Promise((done) => setTimeout(done, 1));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 40));
  }
  return times;
}"""


def run() -> None:
    sources = [SETUP]
    for view, name in VIEWS.items():
        sources += [view, f"same_with_interact({view}, {name!r})"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "notebooks")
        folder.mkdir()
        notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / "sliders.ipynb")
        with browser.server(folder) as (address, token), browser.new_page() as page:
            browser.open_notebook(page, address, token, "sliders")
            browser.run_all(page)
            header(
                "View",
                "Slider",
                "A step",
                "95% within",
                "A jump",
                "After a fast drag",
                "`interact`",
                "Against it",
            )
            for position, (source, name) in enumerate(VIEWS.items()):
                slider = browser.cell_at(page, 2 * position + 1).get_by_role("slider", name=name).first
                slider.scroll_into_view_if_needed()
                median, most = np.percentile(slider.evaluate(TIME_MOVES, False), [50, 95])
                jump = np.median(slider.evaluate(TIME_MOVES, True))
                drag = slider.evaluate(TIME_DRAG)
                peer = np.median(
                    browser.cell_at(page, 2 * position + 2).get_by_role("slider").evaluate(TIME_PEER)
                )
                times = (f"{each:.0f} ms" for each in (median, most, jump, drag, peer))
                row(f"`{source.split('.')[1].split('(')[0]}`", name, *times, f"{peer / median:.1f}×")
