"""Drives real JupyterLab in Chromium. The browser tests and the slider benchmark share it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

CHROMIUM = (
    os.environ.get("LOOKALIKE_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
PATIENCE_MS = 90_000


@contextmanager
def server(folder: Path, *command: str) -> Iterator[tuple[str, str]]:
    """Runs `lookalike start` on the folder, or another Jupyter command in it. Gives (address, token)."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = command or ("course_utils", "start", str(folder))
    log = folder.with_name(f"{folder.name}.log")
    with log.open("w") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", *command, "--no-browser", "--port", str(port)],
            cwd=folder, stdin=subprocess.DEVNULL, stdout=file, stderr=subprocess.STDOUT,
        )  # fmt: skip
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (found := re.search(r"(http://127.0.0.1:\d+)/\S*token=(\w+)", log.read_text())):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        while not _answers(found[1]):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield found[1], found[2]
    finally:
        process.terminate()
        process.wait(30)


def _answers(address: str) -> bool:
    try:
        urllib.request.urlopen(f"{address}/api").close()
    except OSError:
        return False
    return True


@contextmanager
def new_page(width: int = 1280, height: int = 1000) -> Iterator[Page]:
    """A page whose camera is Chromium's moving test picture, and is allowed without asking."""
    with sync_playwright() as playwright:
        camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=camera)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield page
        browser.close()


def open_notebook(page: Page, address: str, token: str, name: str) -> None:
    page.goto(f"{address}/lab/tree/{name}.ipynb?token={token}&reset")
    # The notebook's indicator says idle before the kernel starts too, when Run All would be dropped.
    page.locator("#jp-main-statusbar").get_by_text(re.compile(r"Python.* \| Idle")).wait_for()
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()


def menu(page: Page, title: str, item: str) -> None:
    page.locator(".lm-MenuBar-itemLabel", has_text=title).first.click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def run_all(page: Page) -> None:
    menu(page, "Run", "Run All Cells")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=busy]").wait_for()
    page.wait_for_function("""() =>
        document.querySelector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        && ![...document.querySelectorAll(".jp-InputPrompt")].some((e) => e.textContent.includes("*"))""")


def cell_at(page: Page, index: int) -> Locator:
    """JupyterLab draws only the cells near the screen, so scroll until this one is there."""
    found = page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')
    scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    for step in range(200):
        if found.is_visible():
            break
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", step * 500)
        page.wait_for_timeout(60)
    found.scroll_into_view_if_needed()
    return found
