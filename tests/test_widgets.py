import re
from dataclasses import replace

import numpy as np
import pytest

from course_utils import datasets, neighbours, widgets
from course_utils.widgets.live import Live
from course_utils.widgets.view import Slider, Ticks

BELT, TINY = datasets.load("belt"), datasets.load("tiny")
PICKED, QUERY = BELT.part("picked"), BELT.part("query")
VIEWS = {
    "nearest_pictures": lambda: widgets.nearest_pictures(TINY.test[:40], TINY.train[:300]),
    "decision_regions": widgets.decision_regions,
    "voters_and_curve": lambda: widgets.voters_and_curve(TINY.test[:40], TINY.train[:300]),
    "pixels_and_embeddings": lambda: widgets.pixels_and_embeddings(TINY.test[:40], TINY.train[:300]),
    "picture_map": lambda: widgets.picture_map(BELT),
    "match_heat_map": lambda: widgets.match_heat_map(datasets.load("backgrounds").where(individual=1)),
    "one_change": lambda: widgets.one_change(datasets.load("sweeps")),
    "change_a_picture": lambda: widgets.change_a_picture(TINY.train[:300]),
    "background_follows_label": lambda: widgets.background_follows_label(datasets.load("faults")),
    "tick_examples": lambda: widgets.tick_examples(QUERY, PICKED, BELT.part("pool")[:2]),
    "centring": lambda: widgets.centring(PICKED, QUERY),
    "move_the_lines": widgets.move_the_lines,
    "two_losses": widgets.two_losses,
    "loss_landscape": widgets.loss_landscape,
}


def text(html):
    return re.sub(r"<[^>]*>", "", str(html))


@pytest.mark.parametrize("name", VIEWS)
def test_every_control_changes_the_view(name):
    view = VIEWS[name]()
    for control in view.controls:
        ends = [control.low, control.high] if isinstance(control, Slider) else control.options
        if isinstance(control, Ticks):
            ends = [control.options, control.options[1:]]
        assert len({view.draw(**view.defaults | {control.name: value}) for value in ends}) == len(ends)


@pytest.mark.parametrize("name", ["decision_regions", "voters_and_curve"])
def test_moving_k_searches_nothing_again(name, monkeypatch):
    view = VIEWS[name]()
    monkeypatch.setattr(neighbours, "_search_in_blocks", lambda *_: pytest.fail("searched again"))
    assert view.draw(**view.defaults | {"k": 9}) != view.draw(**view.defaults)


def test_the_centring_view_agrees_with_the_students_functions(references):
    view = widgets.centring(PICKED, QUERY, references["classify"], references["leave_one_out"])
    assert "15 of 18" in text(view.draw(**view.defaults))
    assert "17 of 18" in text(view.draw(k=3, centre=1))
    for k, centre in [(1, 0), (4, 0.35), (9, 1)]:
        assert view.draw(k=k, centre=centre, whose="mine") == view.draw(k=k, centre=centre)


def test_an_error_stays_in_the_widget_and_clears_again():
    live = Live(widgets.centring(PICKED, QUERY, lambda *_: 1 / 0, lambda *_: 1))
    assert "ZeroDivisionError" in live.frame_for(live.frame["values"] | {"whose": "mine"})["error"]
    assert "error" not in live.frame_for(live.frame["values"])


def test_labels_stay_text():
    hostile = np.char.add(BELT.labels, '"><script>')
    belt = replace(BELT, store=replace(BELT.store, columns=BELT.store.columns | {"label": hostile}))
    for view in (
        widgets.centring(belt.part("picked"), belt.part("query")),
        widgets.nearest_pictures(belt[:3], belt),
    ):
        assert "<script>" not in view.draw(**view.defaults)
        assert "&lt;script&gt;" in view.draw(**view.defaults)


def test_the_lines_can_get_50_right_and_only_differences_of_bias_matter():
    view = widgets.move_the_lines()

    def right(values):
        return int(re.search(r"(\d+) of 60", view.draw(**values))[1])

    good = dict(zip(view.defaults, [-1.7, -1, -0.2, 0.1, 1.6, 0.4, 1.6, -0.6, -0.2], strict=True))
    raised = {name: value + name.endswith("_b") for name, value in good.items()}
    assert right(view.defaults) < 30
    assert right(good) == right(raised) >= 50
    assert right(dict.fromkeys(good, 0)) == 20


def test_the_hinge_rests_and_the_penalty_shrinks_the_best_weights():
    view = widgets.two_losses()

    def read(pattern, **values):
        return [float(each) for each in re.findall(pattern, text(view.draw(**view.defaults | values)))]

    far, near = (read(r"loss ([\d.]+) \+", lemon=4, avocado=score) for score in (-4, 2))
    assert far[0] == near[0] == 0 < far[1] < near[1]
    assert "still falling" in view.draw(**view.defaults)
    weak, strong = (read(r"lowest at (\d\.\d\d) times", strength=strength) for strength in (0.02, 0.3))
    assert weak[0] > strong[0]
    assert weak[1] > strong[1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("loss", ["softmax", "hinge"])
def test_the_landscape_crawls_settles_bounces_and_diverges_only_with_a_penalty(loss):
    view = widgets.loss_landscape()

    def reading(step_size, strength):
        return text(view.draw(step_size, strength, loss)).split()[0]

    assert [reading(size, 0) for size in (0.1, 1, 4)] == ["Still", "Settled", "Bouncing"]
    assert "Diverging" not in {reading(size, 0) for size in np.arange(0.05, 4, 0.05)}
    assert reading(4, 0.5) == "Diverging:"
