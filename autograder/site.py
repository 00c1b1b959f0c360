"""The course as web pages to read: the student notebooks, run on the built-in pictures."""

import re
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import environ
from pathlib import Path

import mistune
from latex2mathml.converter import convert
from markupsafe import Markup
from nbclient import NotebookClient
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_utils.answers import is_answer
from course_utils.base import cores, notebooks_folder
from course_utils.checks.quiz import QUIZ
from course_utils.progress import progress_bar
from course_utils.rebuild import CHECK_PREFIX, WRITTEN_ID
from course_utils.workspace import WELCOME, course_notebooks, read_notebook

from .pages import render

FOR_ANSWERING = ("progress", QUIZ, WRITTEN_ID)


def pages() -> dict[str, bytes]:
    """By file name. Each page is complete in itself, and loads nothing."""
    notebooks = course_notebooks()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cores()) as pool:
        ran = pool.map(partial(_run, scratch=scratch), notebooks)
        bodies = {}
        with progress_bar("Running notebooks", len(notebooks)) as bar:
            for path, notebook in zip(notebooks, ran, strict=True):
                bodies[path.name] = Markup().join(_blocks(notebook))
                bar.update()
    bodies |= {path.name: _prose(path.read_text("utf-8")) for path in notebooks_folder().glob("*.md")}
    links = [(path.name[:2].lstrip("0"), _page_of(path.name)) for path in notebooks]
    colours = Markup(HtmlFormatter().get_style_defs(".highlight"))
    return {
        _page_of(name): render("site.html", body=body, links=links, here=_page_of(name), colours=colours)
        for name, body in bodies.items()
    }


def _page_of(name: str) -> str:
    return "index.html" if name == WELCOME else f"{Path(name).stem}.html"


def _run(path: Path, scratch: str) -> NotebookNode:
    notebook = read_notebook(path)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.id not in FOR_ANSWERING and not cell.id.startswith(CHECK_PREFIX)
    ]
    client = NotebookClient(
        notebook, extra_arguments=["--log-level=ERROR"], resources={"metadata": {"path": scratch}}
    )
    # With nothing downloaded, no photo that belongs to someone else reaches the site.
    return client.execute(env=environ | {"LOOKALIKE_CACHE": f"{scratch}/nothing"})


def _blocks(notebook: NotebookNode) -> Iterator[Markup]:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield _prose(cell.source)
        else:
            kind = "highlight challenge" if is_answer(cell) else "highlight"
            yield Markup(highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass=kind)))
            yield from (Markup('<div class="output">{}</div>').format(_output(each)) for each in cell.outputs)


def _output(output: NotebookNode) -> Markup:
    data = output.get("data", {})
    if "image/png" in data:
        facts = output.metadata["image/png"]
        image = Markup('<img src="data:image/png;base64,{}" width="{}" alt="{}">')
        return image.format(data["image/png"].strip(), facts["width"], facts.get("alt", ""))
    if "text/html" in data:
        return Markup(data["text/html"])
    if "application/vnd.jupyter.widget-view+json" in data:
        return Markup()  # its still picture follows
    text = re.sub(
        r"(?m)^(\r.*|Using the course's \w+ until.*)\n?", "", data.get("text/plain") or output.get("text", "")
    )
    return Markup("<pre>{}</pre>").format(text) if text.strip() else Markup()


class _Renderer(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, _page_of(url) if re.fullmatch(r"\w+\.(ipynb|md)", url) else url, title)

    def inline_math(self, text: str) -> str:
        return convert(text)

    def block_math(self, text: str) -> str:
        return convert(text, display="block")


def _prose(source: str) -> Markup:
    # Mistune knows displayed formulas only with their dollars on lines of their own.
    source = re.sub(r"(?ms)^\$\$\s*(.+?)\s*\$\$$", r"$$\n\1\n$$", source)
    return Markup(
        mistune.create_markdown(renderer=_Renderer(escape=False), plugins=["table", "math"])(source)
    )
