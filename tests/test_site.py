"""The pages around the notebooks: the welcome page, the glossary and the site."""

import re

import pytest
from bs4 import BeautifulSoup
from support import LESSONS, ROOT

from autograder import site
from course_utils.base import notebooks_folder

LAST = list(LESSONS)[-1]


def test_the_map_links_every_notebook():
    links = re.findall(r"\]\((\w+)\.ipynb\)", (notebooks_folder() / "welcome.md").read_text("utf-8"))
    assert links[1:] == list(LESSONS)


def test_each_term_of_the_glossary_is_in_the_notebook_that_it_names():
    rows = re.findall(
        r"^\| (.+?) \| .+ \| (\d+) \|$", (notebooks_folder() / "glossary.md").read_text("utf-8"), re.M
    )
    texts = [lesson.path.read_text("utf-8").lower() for lesson in LESSONS.values()]
    assert len(rows) > 50
    assert [term for term, number in rows if term.lower() not in texts[int(number) - 1]] == []


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))],
    ids=lambda page: page.name,
)
def test_the_manuals_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        if heading:
            text = path.read_text("utf-8").replace("'", "")
            assert re.search(rf"(?im)^#+ {heading.replace('-', '[ ,-]+')}$", text), heading


def test_the_site_has_figures_and_formulas_but_no_solution(monkeypatch):
    monkeypatch.setattr(site, "course_notebooks", lambda: [notebooks_folder() / "09_losses.ipynb"])
    pages = {name: BeautifulSoup(content, "html.parser") for name, content in site.pages().items()}
    assert set(pages) == {"index.html", "glossary.html", "09_losses.html"}
    assert pages["index.html"].select(f"a[href='{LAST}.html']")
    page = pages["09_losses.html"]
    assert page.select("img[src^='data:image/png']") and page.select("math") and page.select(".lk-stage svg")
    assert not page.select("script") and "$" not in page.main.get_text()
    stubs = [each.get_text().strip() for each in page.select(".challenge")]
    assert len(stubs) == len(LESSONS["09_losses"].solutions)
    assert all(each.endswith('"""\n    # YOUR CODE HERE\n    raise NotImplementedError()') for each in stubs)
