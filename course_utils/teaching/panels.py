"""Draws a desk as HTML. `data-action` names the desk's method, and `data-given` its arguments."""

import base64
import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil

from markupsafe import Markup

from ..photos import UnreadablePhoto
from ..runtime import on_every_core
from ..widgets.pieces import box, stack, tag
from .auditing import MOST_NAMED, Audit, Finding
from .classifier import NONE_OF_THESE
from .desk import OWN, SAMPLES, Desk
from .examples import THUMBNAIL_SIDE, Example
from .survey import Score

PHOTOS_A_PAGE = 18
MOST_NOTES = 200


def panels(desk: Desk) -> dict[str, Markup]:
    return {
        "sources": _sources(desk),
        "classes": _classes(desk),
        "query": _query(desk),
        **vote_panels(desk),
        "notes": _notes([*desk.notes, *desk.album.skipped]),
        "saved": box("saved", f"Saved {desk.saved}") if desk.saved else Markup(),
    }


def vote_panels(desk: Desk) -> dict[str, Markup]:
    """All that a slider can change."""
    return {
        "answer": _answer(desk),
        "audit": _audit(desk.audit) if desk.audit else box("note", "It starts when two classes have photos."),
    }


@lru_cache(1000)
def _address(example: Example, side: int = THUMBNAIL_SIDE) -> str:
    try:
        return "data:image/jpeg;base64," + base64.b64encode(example.thumbnail(side)).decode()
    except UnreadablePhoto:  # moved or deleted since it was read
        return "data:,"


def _picture(example: Example) -> Markup:
    return tag("img", src=_address(example), alt=example.name, decoding="sync", draggable="false")


def _does(action: str, **given: object) -> dict[str, str]:
    return {"data_action": action, "data_given": json.dumps(given)}


def _button(text: str, action: str, **given: object) -> Markup:
    return tag("button", text, **_does(action, **given))


def _menu(prompt: str, options: Iterable[str], action: str, **given: object) -> Markup:
    items = [tag("option", prompt, value=""), *(tag("option", each, value=each) for each in options)]
    return tag("select", *items, aria_label=prompt, **_does(action, **given))


def _sources(desk: Desk) -> Markup:
    tabs = [
        tag(
            "button",
            each,
            aria_pressed=json.dumps(each == desk.source),
            **_does("choose_source", source=each),
        )
        for each in (OWN, *SAMPLES)
    ]
    kept = f"Kept in {desk.folder}" if desk.source == OWN else "A sample: changes to it are not kept."
    return box("bar", *tabs, tag("span", kept, class_="lk-faint"))


def _classes(desk: Desk) -> Markup:
    album = desk.album
    members: dict[str, list[Example]] = {label: [] for label in album.classes}
    for example in reversed(album.examples):  # the newest first, where it can be seen
        members[example.label].append(example)
    buttons = [_button("Add a class", "add_class")]
    if desk.source == OWN:
        buttons.append(_button("Add a folder of classes", "pick_folder"))
    if album.removed:
        buttons.append(_button("Undo removal", "put_back"))
    cards = (_class(desk, label, examples) for label, examples in members.items())
    return stack(*cards, box("bar", *buttons))


def _class(desk: Desk, label: str, examples: Sequence[Example]) -> Markup:
    pages = max(1, ceil(len(examples) / PHOTOS_A_PAGE))
    page = desk.pages.get(label, 0) % pages
    shown = examples[page * PHOTOS_A_PAGE :][:PHOTOS_A_PAGE]
    list(on_every_core(_address, shown))
    heading = [
        tag("input", value=label, aria_label=f"Name of {label}", **_does("rename_class", label=label)),
        tag("span", f"{len(examples):,} photo{'s' * (len(examples) != 1)}", class_="lk-faint lk-count"),
    ]
    if desk.source == OWN:
        heading += [
            _button("Add photos", "pick_photos", label=label),
            _button("Take photo", "snap", label=label),
        ]
    below = [_button(f"Page {page + 1} of {pages} →", "turn_page", label=label)] * (pages > 1)
    if not examples:
        below += [tag("span", "Drop photos or folders here.", class_="lk-faint")] * (desk.source == OWN)
        below.append(_button("Remove class", "remove_class", label=label))
    chosen = [_selection(desk, each) for each in examples if each.name == desk.selected]
    content = [box("bar", *heading), _thumbnails(shown, desk.selected), *chosen, box("bar", *below)]
    return box("class", *content, role="group", aria_label=label, data_label=label)


def _thumbnails(examples: Iterable[Example], selected: str | None = None) -> Markup:
    def thumbnail(example: Example) -> Markup:
        pressed = json.dumps(example.name == selected)
        does = _does("select", name=example.name)
        return tag("button", _picture(example), title=example.name, aria_pressed=pressed, **does)

    return box("thumbnails", *map(thumbnail, examples))


def _selection(desk: Desk, example: Example) -> Markup:
    others = [each for each in desk.album.classes if each != example.label]
    actions = [
        _menu("Move to…", others, "relabel", name=example.name),
        _button("Remove", "remove", name=example.name),
    ]
    return box("selection", _picture(example), stack(stack(example.name), box("bar", *actions)))


def _query(desk: Desk) -> Markup:
    if not desk.query:
        return box("empty", "Drop a photo here")
    source = _address(desk.query, 2 * THUMBNAIL_SIDE)
    return tag(
        "img", src=source, alt=desk.query.name, title=desk.query.name, decoding="sync", draggable="false"
    )


def _answer(desk: Desk) -> Markup:
    stepping = [_button("← Previous", "try_spare", step=-1), _button("Next fruit →", "try_spare", step=1)]
    buttons = stepping if desk.album.spare else []
    found, audit = desk.prediction, desk.audit
    if not (found and audit and desk.query):
        waiting = "Choose a photo, or use the camera." if audit else "Add photos of two classes first."
        return stack(box("verdict", box("note", waiting)), box("bar", *buttons))
    similarities, needed = found.similarities[0].tolist(), audit.min_sim if desk.reject else None
    reasons = [
        f"{found.support[0]} of {len(similarities)} voted “{found.predicted[0]}”",
        f"Best similarity: {similarities[0]:.2f}",
        "" if needed is None else f"Threshold: {needed:.2f}",
        f"In truth: {desk.query.label}" * bool(desk.query.label),
    ]
    voters = [
        box("card", _picture(voter), stack(voter.label), stack(f"{similarity:.2f}"), title=voter.name)
        for voter, similarity in zip(
            (desk.album.examples[row] for row in found.voters[0]), similarities, strict=True
        )
    ]
    verdict = box("verdict", box("label", found.labels[0] or NONE_OF_THESE), *map(stack, reasons))
    adopt = _menu("Add it to…", desk.album.classes, "adopt_query")
    return stack(verdict, box("voters", *voters), box("bar", *buttons, adopt))


def _interval(name: str, score: Score) -> Markup:
    low, high = score.interval
    marks = [
        box("reach", style=f"left:{low:.1%};width:{high - low:.1%}"),
        box("dot", style=f"left:{score.share:.1%}"),
    ]
    return box("interval", stack(name), box("scale", *marks, aria_hidden="true"), stack(str(score)))


def _finding(audit: Audit, finding: Finding, kind: str, heading: str) -> Markup:
    pictures = _thumbnails(audit.survey.examples[row] for row in finding.rows[:MOST_NAMED])
    return box(kind, stack(tag("b", heading), " ", finding.text), pictures)


def _audit(audit: Audit) -> Markup:
    centre = audit.centre or 1
    return stack(
        _interval("raw", audit.score_at(0)),
        _interval(f"centring {centre:.2f}", audit.score_at(centre)),
        box("note", f"Each photo is classified by the others. {audit.basis}"),
        *(_finding(audit, finding, "warning", "⚠") for finding in audit.findings),
        _finding(audit, audit.next_photo, "next", "Photograph next:"),
    )


def _notes(notes: Sequence[str]) -> Markup:
    more = [f"And {len(notes) - MOST_NOTES:,} more."] * (len(notes) > MOST_NOTES)
    return Markup().join(map(stack, [*notes[:MOST_NOTES], *more]))
