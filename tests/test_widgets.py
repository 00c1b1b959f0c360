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
    live.values = live.values | {"whose": "mine"}
    assert "ZeroDivisionError" in live.frame["error"]
    live.values = live.values | {"whose": "the course's"}
    assert "error" not in live.frame


def test_labels_stay_text():
    hostile = np.char.add(BELT.labels, '"><script>')
    belt = replace(BELT, store=replace(BELT.store, columns=BELT.store.columns | {"label": hostile}))
    for view in (
        widgets.centring(belt.part("picked"), belt.part("query")),
        widgets.nearest_pictures(belt[:3], belt),
    ):
        assert "<script>" not in view.draw(**view.defaults)
        assert "&lt;script&gt;" in view.draw(**view.defaults)
