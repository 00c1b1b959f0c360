"""Upload, drag and drop and the camera in real JupyterLab, and what is left in the notebook afterwards."""

import json
import shutil

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from support import LESSONS

from benchmarks import browser
from course_utils import handin, teaching

NAME = "07_your_own_photos"


@pytest.fixture
def notebook_file(tmp_path, monkeypatch):
    """The widget's cell, for a user who has told JupyterLab to save the state of widgets."""
    settings = tmp_path / "settings" / "@jupyter-widgets" / "jupyterlab-manager"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text(json.dumps({"saveState": True}))
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path / "settings"))
    monkeypatch.setenv("LOOKALIKE_PHOTOS", str(tmp_path / "photos"))
    notebook = LESSONS[NAME].student_edition(1)
    notebook.cells = [each for each in notebook.cells if each.id in ("setup", "teach-widget")]
    (tmp_path / "mine").mkdir()
    nbformat.write(notebook, tmp_path / "mine" / f"{NAME}.ipynb")
    return tmp_path / "mine" / f"{NAME}.ipynb"


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(files)


def drop(page, target, path):
    """As when a file or a folder is dragged in from the desktop."""
    target.scroll_into_view_if_needed()
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})


@pytest.mark.usefixtures("with_model")
def test_teaching_from_uploads_and_the_camera_leaves_no_photo_behind(
    tab, notebook_file, fruit_folder, tmp_path
):
    large, photos, requests = tmp_path / "IMG_0001.JPG", tmp_path / "photos", []
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (3000, 4000, 3), np.uint8)).save(
        large, quality=100
    )
    assert large.stat().st_size > 20_000_000
    (tmp_path / "notes.jpg").write_text("not a picture")
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("websocket", lambda socket: requests.append(socket.url.replace("ws", "http", 1)))

    with browser.server(notebook_file.parent) as (address, token):
        at_the_start = set(notebook_file.parent.rglob("*"))
        browser.open_notebook(tab, address, token, NAME)
        browser.run_all(tab)
        widget = tab.locator(".lk-teacher")

        def card(label):
            return widget.get_by_role("group", name=label, exact=True)

        widget.get_by_role("button", name="My photos").click()
        expect(tab.get_by_text("If it does not appear here")).to_be_hidden()
        widget.get_by_label("Name of Class 1").fill("")
        tab.keyboard.type("<i>")
        tab.keyboard.press("Enter")
        expect(widget.get_by_role("alert")).to_contain_text("“<i>” cannot name a folder")
        widget.get_by_label("Name of Class 1").fill("static & snow")
        choose(tab, card("Class 1").get_by_text("Add photos"), [large, tmp_path / "notes.jpg"])
        expect(card("static & snow")).to_contain_text("1 photo")
        expect(widget.get_by_role("log")).to_contain_text("Skipped notes.jpg: it is not a picture")
        assert (photos / "static & snow" / large.name).read_bytes() == large.read_bytes()

        card("Class 2").get_by_text("Take photo").click()
        expect(widget.get_by_text("Camera off")).to_be_visible()
        card("Class 2").get_by_text("Take photo").click()
        expect(card("Class 2")).to_contain_text("1 photo")
        widget.get_by_role("slider", name="k", exact=True).fill("1")
        expect(widget.locator(".lk-verdict")).to_contain_text("1 of 1 voted “Class 2”")
        widget.get_by_text("Camera off").click()

        choose(tab, widget.get_by_text("Add a folder of classes"), fruit_folder)
        expect(card("faulty")).to_contain_text("12 photos")
        expect(card("good")).to_contain_text("12 photos")
        drop(tab, widget.locator(".lk-viewer"), fruit_folder / "good/lemon-01-table.webp")
        expect(widget.locator(".lk-label")).to_have_text("good")
        (tmp_path / "more" / "deeper").mkdir(parents=True)
        shutil.copy(fruit_folder / "good/lemon-01-table.webp", tmp_path / "more/deeper/stray.webp")
        drop(tab, card("faulty"), tmp_path / "more")
        expect(widget).to_contain_text("one photo in two classes")
        card("faulty").get_by_title("faulty/stray.webp").click()
        widget.get_by_label("Move to…").select_option("good")
        card("good").get_by_title("good/stray.webp").click()
        widget.get_by_role("button", name="Remove", exact=True).click()
        expect(card("good")).to_contain_text("12 photos")
        widget.get_by_text("Save classifier").click()
        expect(widget).to_contain_text("Saved")
        assert len(teaching.load(photos / "classifier.lookalike").labels) == 26

        browser.menu(tab, "File", "Save Notebook")
        expect(tab.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        browser.menu(tab, "Kernel", "Shut Down Kernel")
        browser.open_notebook(tab, address, token, NAME)
        expect(tab.get_by_text("If it does not appear here")).to_be_visible()
        expect(widget).to_be_hidden()

    saved = nbformat.read(notebook_file, 4)
    assert "widgets" in saved.metadata
    for notebook in (saved, handin.without_outputs(saved)):
        assert not [
            trace for trace in ("base64,", "/9j/", "IMG_0001", "snow") if trace in nbformat.writes(notebook)
        ]
    beside = [path for path in notebook_file.parent.rglob("*") if path.is_file() and path not in at_the_start]
    assert {path.suffix for path in beside} <= {".ipynb"}  # JupyterLab's checkpoints
    assert [url for url in requests if not url.startswith((address, "blob:", "data:"))] == []
