"""Views of what a change to a picture does to its pixel distances."""

from functools import cache

import numpy as np
from markupsafe import Markup

from ..alterations import brighten, shift_image
from ..datasets import Dataset
from ..experiments import in_swaps
from ..neighbours import search
from .nearest import SHOWN, query_slider
from .pieces import Gallery, bars, box, outcome, stack, tag
from .view import Choice, Control, Slider, View

CAPTIONS = {
    "position": "moved {:+g} cm",
    "light": "light {:+g} stops",
    "rotation": "turned {:+g}°",
    "zoom": "magnified {:g}×",
    "background": "",
}


def one_change(sweeps: Dataset) -> View:
    """The lemon with one thing changed, measured against swapping it for an orange."""
    moved = in_swaps(sweeps, sweeps.images.reshape(len(sweeps), -1))
    original, orange = np.argmax(sweeps.groups == "original"), np.argmax(sweeps.labels == "orange")
    gaps = np.abs(sweeps.images.astype(np.int16) - sweeps.images[original]).astype(np.uint8)
    pictures, differences = Gallery(sweeps, 224), Gallery(sweeps.with_images(gaps), 224)
    reach = int(np.sum(sweeps.groups == "position")) // 2

    def column(heading: str, row: int, caption: str) -> Markup:
        cards = (
            pictures.card(row, 170, caption=caption),
            differences.card(row, 170, caption="its differences"),
        )
        return stack(box("heading", heading), *cards)

    def draw(change: str, step: int) -> Markup:
        rows = np.flatnonzero(sweeps.groups == change)
        if change == "background":  # the scenes lie on either side of the original
            middle = len(rows) // 2
            row = int(np.insert(rows, middle, original).take(step + middle, mode="clip"))
            caption = str(sweeps.column("background")[row])
        else:
            row = int(rows[step + reach])
            caption = CAPTIONS[change].format(float(sweeps.column("amount")[row]))
        nearer = "the orange ✗" if moved[row] > 1 else "the same lemon ✓"
        lengths = {"the same lemon, changed": moved[row], "the orange": 1}
        left = stack(
            box("heading", "Original"),
            pictures.card(int(original), 170),
            box("heading", "Its L2 distance from…"),
            bars(lengths, float(np.ceil(moved.max())), "{:.2f}", line=1),
            box("note", "Distances are in swaps: the orange is 1 swap away."),
        )
        return stack(
            box("score", "Nearer to the original: ", tag("b", nearer)),
            box(
                "columns",
                left,
                column("The same lemon", row, caption),
                column("An orange", int(orange), "nothing else changed"),
            ),
        )

    controls: list[Control] = [
        Choice("change", "change", list(CAPTIONS), "position"),
        Slider("step", "step", -reach, reach, 0),
    ]
    return View(sweeps.title, controls, draw)


def change_a_picture(examples: Dataset) -> View:
    """Shift or brighten one of the examples, and see whether it can still find itself."""
    gallery, rows = Gallery(examples), examples.images.reshape(len(examples), -1)

    @cache
    def draw(query: int, right: int, brightness: int) -> Markup:
        image = brighten(shift_image(examples.images[query], 0, right), brightness)
        (order,), (distances,) = search(image.reshape(1, -1), rows, len(rows), "l2")
        place, truth = int(np.argmax(order == query)) + 1, examples.labels[query]
        notes = [
            "itself" if row == query else f"{far:,.0f}"
            for row, far in zip(order[:SHOWN], distances, strict=False)
        ]
        changed = Gallery(examples[query].with_images([image]))
        return stack(
            box(
                "score", "Its own original is neighbour number ", tag("b", f"{place:,}"), f" of {len(rows):,}"
            ),
            box(
                "columns",
                stack(box("heading", "Changed"), changed.card(0, 116)),
                stack(
                    box("heading", "Nearest by L2"),
                    box("row", *gallery.voters(order[:SHOWN], 78, truth, notes)),
                    box("line", "The nearest says ", outcome(examples.labels[order[0]], truth)),
                ),
            ),
        )

    controls = [
        Slider("right", "shift", -8, 8, 0),
        Slider("brightness", "brightness", -120, 120, 0, 10),
        query_slider(examples[:100], "picture"),
    ]
    return View(f"Can a picture find itself? · {examples.title}", controls, draw)
