"""Views of how the choice of examples decides what is learnt."""

from functools import cache

import numpy as np
from markupsafe import Markup

from ..base import CourseError
from ..centring import classify_all
from ..datasets import Dataset
from ..grouping import arranged, mixed, nearest_labels
from .pieces import Gallery, bars, box, grid, outcome, stack, tag, tally
from .view import Control, Slider, Ticks, View

USUAL = {"good": "table", "faulty": "floor"}
SWAPPED = {"good": "floor", "faulty": "table"}
TESTS_SHOWN = 12


def background_follows_label(faults: Dataset) -> View:
    """Moves the examples, a good and a faulty one at a time, to the other background."""
    each = len(arranged(faults.train, **USUAL)) // len(USUAL)
    tests = {
        "the usual places": arranged(faults.test, **USUAL),
        "places swapped": arranged(faults.test, **SWAPPED),
    }
    gallery = Gallery(faults, 72)
    position = {row: number for number, row in enumerate(faults.rows.tolist())}

    @cache
    def draw(moved: int) -> Markup:
        taught = mixed(faults.train, moved, **USUAL)
        guesses = {
            name: nearest_labels(test.vectors, taught.vectors, taught.labels) for name, test in tests.items()
        }
        scores = {name: float(np.mean(guesses[name] == test.labels)) for name, test in tests.items()}
        hard = tests["places swapped"]
        sample = np.linspace(0, len(hard) - 1, TESTS_SHOWN).round().astype(int)
        marked = [
            gallery.card(position[row], 64, right=bool(guess == label), caption=str(guess))
            for row, guess, label in zip(
                hard.rows[sample], guesses["places swapped"][sample], hard.labels[sample], strict=True
            )
        ]
        return stack(
            box(
                "score",
                "The background gives away the label of ",
                tag("b", f"{1 - moved / each:.0%}"),
                " of the examples",
            ),
            box("heading", "The examples"),
            grid(each, [gallery.card(position[row], 64) for row in taught.rows]),
            box("heading", f"Accuracy on {len(hard)} new fruit (dotted line: guessing)"),
            bars(scores, 1, "{:.0%}", line=0.5),
            box("heading", "Some of the swapped ones, and what they are called"),
            box("row", *marked),
        )

    slider = Slider("moved", "examples of each class moved to the other place", 0, each // 2, 0)
    return View(f"When the background follows the label · {faults.title}", [slider], draw)


def tick_examples(query: Dataset, taught: Dataset, spare: Dataset) -> View:
    """The centred vote on one query, with examples that can be ticked in and out."""
    sets = [taught, spare]
    galleries = [Gallery(data, 96) for data in sets]
    sources = [(gallery, row) for gallery in galleries for row in range(len(gallery.data))]
    names, labels, vectors = (
        np.concatenate([getattr(data, column) for data in sets]) for column in ("names", "labels", "vectors")
    )
    asked, truth = Gallery(query, 224), query.labels[0]

    def draw(k: int, examples: list[str], extras: list[str]) -> Markup:
        ticked = np.flatnonzero(np.isin(names, [*examples, *extras]))
        if len(ticked) < 2:
            raise CourseError("Tick at least two examples.")
        vote = classify_all(query.vectors[:1], vectors[ticked], labels[ticked], k, centre=1)
        voters = ticked[vote.voters[0]]
        cards = [
            sources[voter][0].card(
                sources[voter][1], 88, f"{similarity:.2f}", right=bool(labels[voter] == truth)
            )
            for voter, similarity in zip(voters, vote.similarities[0], strict=True)
        ]
        return stack(
            box(
                "score",
                f"With {len(ticked)} examples, the vote says ",
                outcome(vote.predicted[0], truth),
                f" ({tally(labels[voters])})",
            ),
            box(
                "columns",
                stack(box("heading", "Query"), asked.card(0, 140)),
                stack(box("heading", "Its voters, centred"), box("row", *cards)),
            ),
        )

    def ticks(name: str, label: str, gallery: Gallery, ticked: bool) -> Ticks:
        options = gallery.data.names.tolist()
        return Ticks(name, label, options, list(map(gallery.url, range(len(options)))), options * ticked)

    controls: list[Control] = [
        Slider("k", "k", 1, 7, 1),
        ticks("examples", "The examples", galleries[0], True),
        ticks("extras", "More pictures that you could add", galleries[1], False),
    ]
    return View(f"Tick examples in and out · {query.title}", controls, draw)
