"""A student in real JupyterLab, and an instructor in the formgrader."""

import json
import urllib.error
import urllib.request

import nbformat
import psutil
import pytest
from playwright.sync_api import expect
from support import LESSONS, need, run_module

from benchmarks import browser

NAME = "05_centring"
POSITION = {each.id: number for number, each in enumerate(LESSONS[NAME].student_edition(1).cells)}


@pytest.fixture
def page():
    need(browser.CHROMIUM, "Chromium on PATH, or LOOKALIKE_CHROMIUM")
    with browser.new_page() as opened:
        yield opened


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "mine").mkdir()
    with browser.server(tmp_path / "mine") as running:
        yield running


def test_the_server_is_private_whatever_the_users_jupyter_settings_say(tmp_path, monkeypatch):
    settings = {"ServerApp": {"ip": "0.0.0.0", "token": ""}, "IdentityProvider": {"token": ""}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    (tmp_path / "mine").mkdir()
    with browser.server(tmp_path / "mine") as (address, token):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{address}/api/contents")
        assert NAME in urllib.request.urlopen(f"{address}/api/contents?token={token}").read().decode()
        sockets = [each for child in psutil.Process().children() for each in child.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def type_answer(page, name, source):
    editor = browser.cell_at(page, POSITION[name]).locator(".cm-content")
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(source)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    return browser.cell_at(page, POSITION[f"check-{name}"]).locator(".lookalike-verdict")


def test_a_student_answers_a_challenge_and_moves_both_sliders(page, lab):
    browser.open_notebook(page, *lab, NAME)
    browser.run_all(page)
    expect(browser.cell_at(page, POSITION["check-subtract_mean"])).to_contain_text("not started")

    verdict = type_answer(page, "subtract_mean", "def subtract_mean(v, q): return v - v.mean(0), q")
    expect(verdict).to_contain_text("query left uncentred")
    expect(verdict.get_by_text("Hint 2 of 3")).to_be_hidden()
    verdict.get_by_text("Hint 1 of 3").press("Enter")
    expect(verdict.get_by_text("Hint 2 of 3")).to_be_visible()
    expect(verdict.get_by_text("Hint 3 of 3")).to_be_hidden()
    verdict = type_answer(
        page, "subtract_mean", "def subtract_mean(v, q): return v - v.mean(0), q - v.mean(0)"
    )
    expect(verdict).to_contain_text("subtract_mean: passed")
    expect(browser.cell_at(page, POSITION["progress"]).locator(".lookalike-progress")).to_contain_text(
        "Challenges 1/3"
    )

    output = browser.cell_at(page, POSITION["explore-widget"])
    widget = output.locator(".lk-live")
    score = widget.locator(".lk-score")
    expect(score).to_contain_text("15 of 18")
    expect(output.get_by_text("This is a still picture")).to_be_hidden()
    first_picture, height = widget.locator("img").first.element_handle(), widget.bounding_box()["height"]

    slider = widget.get_by_role("slider", name="centring")
    slider.hover(position={"x": 6, "y": 8})
    page.mouse.down()
    page.mouse.move(slider.bounding_box()["x"] + 200, slider.bounding_box()["y"], steps=30)
    page.mouse.up()
    expect(score).to_contain_text("17 of 18")
    for _ in range(2):
        widget.get_by_role("slider", name="k", exact=True).press("ArrowLeft")
    expect(score).to_contain_text("14 of 18")
    # No flicker: the same elements are still on the page, in a box of the same size.
    assert first_picture.evaluate("node => node.isConnected")
    assert widget.bounding_box()["height"] == height

    widget.get_by_label("mine").check()
    expect(widget.get_by_role("alert")).to_contain_text("Write classify and leave_one_out first")
    widget.get_by_label("the course's").check()
    expect(widget.get_by_role("alert")).to_be_hidden()

    page.set_viewport_size({"width": 1000, "height": 1000})
    page.wait_for_function(
        "stage => stage.scrollWidth <= stage.clientWidth", arg=widget.locator(".lk-stage").element_handle()
    )

    # Reopened with a new kernel, the notebook shows a still picture and no error.
    browser.menu(page, "File", "Save Notebook")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    browser.menu(page, "Kernel", "Shut Down Kernel")
    browser.open_notebook(page, *lab, NAME)
    output = browser.cell_at(page, POSITION["explore-widget"])
    expect(output.get_by_text("This is a still picture")).to_be_visible()
    expect(output.get_by_text("model not found")).to_be_attached()
    expect(output.get_by_text("model not found")).to_be_hidden()


def test_an_endless_loop_the_quiz_and_status_in_the_dark_theme(page, tmp_path, monkeypatch):
    settings = tmp_path / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "themes.jupyterlab-settings").write_text('{"theme": "JupyterLab Dark"}')
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path / "settings"))
    (tmp_path / "mine").mkdir()
    with browser.server(tmp_path / "mine") as running:
        browser.open_notebook(page, *running, NAME)
        browser.run_all(page)
        type_answer(
            page,
            "subtract_mean",
            "def subtract_mean(v, q): return [0 for _ in iter(int, 1) if Path('looping').touch()]",
        )
        while not (tmp_path / "mine" / "looping").exists():
            page.wait_for_timeout(100)
        browser.menu(page, "Kernel", "Interrupt Kernel")
        stopped = browser.cell_at(page, POSITION["check-subtract_mean"]).locator(".jp-OutputArea")
        expect(stopped).to_contain_text("Stopped on the case “three vectors”")
        expect(stopped).not_to_contain_text("course_utils")

        verdict = type_answer(page, "quiz", 'def quiz(): return "b a c c"')
        expect(verdict).to_contain_text("3 of 4 right")
        expect(verdict).to_contain_text("✗ 4 (c). It did harm")
        expect(verdict).to_have_css("color", "rgb(255, 255, 255)")
        browser.menu(page, "File", "Save Notebook")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    assert "Challenges 0/3   Quiz 75%" in run_module("course_utils", "status", tmp_path / "mine").stdout


def test_ticking_two_more_examples_mends_the_leafy_lemon(page, lab):
    widget = run_lesson(page, lab, "06_backgrounds")("leaf-widget").locator(".lk-live")
    score = widget.locator(".lk-score")
    expect(score).to_contain_text("✓ right")
    widget.get_by_role("slider").fill("3")
    expect(score).to_contain_text("✗ wrong")
    for box in widget.get_by_role("group", name="More pictures").get_by_role("checkbox").all():
        box.check()
    expect(score).to_contain_text("With 20 examples, the vote says lemon ✓ right")


SLOW_VIEW = """
import time
from markupsafe import Markup
from course_utils.widgets.view import Slider, View
def draw(x):
    with open("drawn", "a") as file: print(x, file=file)
    time.sleep(0.05)
    return Markup(f"<p>{unit} {x}</p>")
unit = "at"
View("Slow", [Slider("x", "x", 0, 10, 0, 0.1)], draw)
"""
DRAG = """(slider) => {
  for (let step = 1; step <= 90; step++) { slider.value = step / 10; slider.oninput(); }
}"""


def test_a_drag_builds_no_queue_and_the_next_step_needs_no_python(page, lab, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in (SLOW_VIEW, "")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "mine" / "slow.ipynb")
    browser.open_notebook(page, *lab, "slow")
    browser.run_all(page)
    slider, picture = page.get_by_role("slider", name="x"), page.locator(".lk-live .lk-picture")
    slider.evaluate(DRAG)
    expect(picture).to_have_text("at 9")
    while "8.7" not in (drawn := (tmp_path / "mine" / "drawn").read_text().split()):
        page.wait_for_timeout(100)
    assert drawn == ["0", "0.1", "9", "9.1", "8.9", "9.2", "8.8", "9.3", "8.7"]
    at_once = "slider => { slider.stepUp(); slider.oninput(); return slider.closest('.lk').textContent }"
    assert "at 9.1" in slider.evaluate(at_once)

    # Frames that were fetched ahead do not outlive an edit elsewhere in the notebook.
    slider.focus()
    browser.cell_at(page, 1).locator(".cm-content").click()
    page.keyboard.type("unit = 'now at'; unit")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(browser.cell_at(page, 1).locator(".jp-OutputArea")).to_contain_text("now at")
    slider.press("ArrowRight")
    expect(picture).to_have_text("now at 9.2")


def run_lesson(page, lab, name):
    """Gives a function that finds a cell by its id."""
    ids = [each.id for each in LESSONS[name].student_edition(1).cells]
    browser.open_notebook(page, *lab, name)
    browser.run_all(page)
    return lambda cell_id: browser.cell_at(page, ids.index(cell_id))


@pytest.mark.parametrize(
    ("name", "cell_id", "slider", "value", "before", "after"),
    [
        ("08_linear_classifiers", "lines-widget", "avocado w₂", "-1", "27 of 60", "42 of 60"),
        ("09_losses", "explore-widget", "lemon score", "4", "loss 0.50", "loss 0.00"),
    ],
)
def test_a_slider_changes_the_score(page, lab, name, cell_id, slider, value, before, after):
    widget = run_lesson(page, lab, name)(cell_id).locator(".lk-live")
    expect(widget.locator(".lk-score").first).to_contain_text(before)
    height = widget.bounding_box()["height"]
    widget.get_by_role("slider", name=slider).fill(value)
    expect(widget.locator(".lk-score").first).to_contain_text(after)
    assert widget.bounding_box()["height"] == height


def test_a_descent_diverges_in_its_widget_and_training_ends_on_ten_templates(page, lab):
    find = run_lesson(page, lab, "10_gradient_descent")
    widget = find("landscape-widget").locator(".lk-live")
    for slider, value, reading in [
        ("step size", "1", "Settled"),
        ("step size", "4", "Bouncing"),
        ("strength", "0.5", "Diverging"),
    ]:
        widget.get_by_role("slider", name=slider).fill(value)
        expect(widget.locator(".lk-score")).to_contain_text(reading)
    training = find("softmax-training")
    expect(training.locator(".lk-score")).to_contain_text("Step 625 of 625")
    expect(training.get_by_alt_text("The template for")).to_have_count(10)
    assert training.locator(".lk-stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")


def test_the_formgrader_autogrades_and_shows_a_submission(page, tmp_path):
    course = tmp_path / "class"
    run_module("autograder", "init", course)
    handed_in = course / "submitted" / "student1" / NAME
    handed_in.mkdir(parents=True)
    nbformat.write(LESSONS[NAME].solved_edition(1), handed_in / f"{NAME}.ipynb")
    with browser.server(course, "jupyterlab", "--ip=127.0.0.1", "--allow-root") as (address, token):
        page.goto(f"{address}/formgrader?token={token}")
        expect(page.locator("#main-table tr")).to_have_count(len(LESSONS))
        page.goto(f"{address}/formgrader/manage_submissions/{NAME}")
        page.locator("td.autograde a").click()
        expect(page.get_by_text("Successfully autograded")).to_be_visible()
        expect(page.locator("td.score")).to_have_text("6 / 8")
        page.goto(f"{address}/formgrader/gradebook/{NAME}/{NAME}")
        page.goto(address + page.locator("td.name a").first.get_attribute("href"))
        expect(page.locator(".lookalike-verdict")).to_contain_text(["passed"] * 4)
