"""The exported page in Chromium on one thread, beside the same graph in native ONNX Runtime."""

import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image
from playwright.sync_api import Page, expect

from course_utils import datasets, teaching
from course_utils.runtime import open_session

from .browser import new_page
from .table import best_time, header, milliseconds, row

SIZES = [(224, 224), (640, 480), (4000, 3000)]
PHOTOS = 20


@dataclass(frozen=True)
class Answer:
    label: str
    similarity: float
    seconds: float  # from the decoded picture to the answer on the page


def open_page(page: Page, file: Path) -> None:
    page.goto(file.as_uri())
    expect(page.get_by_text("Choose a photo")).to_be_enabled()


def answer_to(page: Page, photo: Path) -> Answer:
    page.set_input_files("#file", photo)
    page.get_by_role("img", name=photo.name, exact=True).wait_for()
    return Answer(*page.evaluate("""() => [
        document.getElementById("answer").textContent,
        Number(document.querySelector("#voters li").dataset.similarity),
        document.getElementById("view").dataset.milliseconds / 1000,
    ]"""))  # fmt: skip


def run() -> None:
    faults = datasets.load("faults")
    sorter = teaching.audit(faults.train).classifier()
    with tempfile.TemporaryDirectory() as name, new_page() as page:
        folder = Path(name)
        native = open_session(sorter.export(folder / "sorter.onnx").read_bytes())
        open_page(page, sorter.export(folder / "sorter.html"))
        header("Photo", "In the page, median", "Best", "Native, best", "Page against native")
        for size in SIZES:
            times = []
            for number, image in enumerate(faults.test[:PHOTOS].images):
                photo = Image.fromarray(image).resize(size)
                photo.save(folder / f"{number}.jpg")
                times.append(answer_to(page, folder / f"{number}.jpg").seconds)
            own = best_time(partial(native.run, None, {"photo": np.asarray(photo)}))
            cells = map(milliseconds, (median(times), min(times), own))
            row(f"{size[0]} × {size[1]}", *cells, f"{min(times) / own:.1f}× as long")
