"""A large folder of photos, read twice, and the teaching widget's sliders in JupyterLab."""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import nbformat
import numpy as np
from nbformat import v4
from PIL import Image

from course_utils import downloads

from . import browser
from .commands import Cost, measure
from .table import header, row

COUNTS = (1000, 10_000)
# From the input event until Python's panels are painted.
TIME_STEPS = """async (slider) => {
  const times = [];
  slider.value = slider.min;
  while (slider.valueAsNumber < Number(slider.max)) {
    const start = performance.now();
    await new Promise((done) => {
      new MutationObserver(() => requestAnimationFrame(() => setTimeout(done)))
        .observe(slider.closest(".lk-teacher"), { attributeFilter: ["data-settings"] });
      slider.stepUp();
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 40));
  }
  return times;
}"""


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        header("Photos", "`lookalike teach`", "Again", "Speed-up", "Peak memory")
        for count in COUNTS:
            cache = scratch / f"cache-{count}"
            cache.mkdir()
            (cache / "model").symlink_to(downloads.folder("model"))
            photos = _folder_of(count, scratch / str(count))
            first, again = (_teach(photos, cache) for _ in range(2))
            times = (f"{first.seconds:.1f} s", f"{again.seconds:.1f} s")
            row(f"{count:,}", *times, f"{first.seconds / again.seconds:.1f}×", first.memory)
        _sliders(scratch / "notebooks", {"The sample": scratch / "none", "1,000 photos": scratch / "1000"})


def _folder_of(count: int, folder: Path) -> Path:
    """Different crops of the Grocery Store's photos, in its ten classes."""
    originals, rng = sorted(downloads.folder("grocery").rglob("*.jpg")), np.random.default_rng(0)
    for number in range(count):
        original = originals[number % len(originals)]
        (folder / original.parent.name).mkdir(parents=True, exist_ok=True)
        left, top = rng.integers(0, 100, 2).tolist()
        with Image.open(original) as image:
            image.crop((left, top, left + 240, top + 240)).save(
                folder / original.parent.name / f"{number}.jpg"
            )
    return folder


def _teach(photos: Path, cache: Path) -> Cost:
    with patch.dict(os.environ, LOOKALIKE_CACHE=str(cache)):
        return measure(
            [sys.executable, "-m", "course_utils", "teach", str(photos), "--replace"], cache, memory=True
        )


def _sliders(folder: Path, sources: dict[str, Path]) -> None:
    folder.mkdir()
    template = "import os, course_utils\nos.environ['LOOKALIKE_PHOTOS'] = {!r}\ncourse_utils.teaching.teach()"
    notebook = v4.new_notebook(
        cells=[v4.new_code_cell(template.format(str(each))) for each in sources.values()]
    )
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "teach.ipynb")
    with browser.server(folder) as (address, token), browser.new_page() as page:
        browser.open_notebook(page, address, token, "teach")
        browser.run_all(page)
        header("Examples", "Slider", "Median", "95% within")
        for position, title in enumerate(sources):
            widget = browser.cell_at(page, position)
            widget.locator(".lk-class").first.wait_for()
            for name in ("k", "centring"):
                times = widget.get_by_role("slider", name=name, exact=True).evaluate(TIME_STEPS)
                row(title, name, *(f"{each:.0f} ms" for each in np.percentile(times, [50, 95])))
