"""Makes a student's prose safe to open in the formgrader, which would run any HTML in it."""

import re

from nbformat import NotebookNode, from_dict

from course_utils.answers import is_answer

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")


def students_prose_as_text(rebuilt: NotebookNode, released: NotebookNode) -> None:
    ours = {cell.source for cell in released.cells}
    for cell in rebuilt.cells:
        if cell.cell_type != "code" and cell.source not in ours:
            fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~+", cell.source))])
            pictures = _pictures(cell)
            links = "".join(f"\n\n![](attachment:{name})" for name in pictures)
            cell.update(cell_type="markdown", source=f"{fence}\n{cell.source}\n{fence}{links}")
            cell.attachments = from_dict(pictures)


def unanswered(rebuilt: NotebookNode, released: NotebookNode) -> list[str]:
    """The grade ids of the answer cells that are as they were handed out, or empty.

    An answer for a person to mark may have been typed near its cell, so anything written there counts.
    """
    handed_out = {cell.id: cell.source.strip() for cell in released.cells}
    ours = [position for position, cell in enumerate(rebuilt.cells) if cell.id in handed_out]
    blank = []
    for number, position in enumerate(ours):
        cell = rebuilt.cells[position]
        if is_answer(cell) and cell.source.strip() in ("", handed_out[cell.id]):
            after_question = rebuilt.cells[ours[number - 1] if number else 0 :]
            if not cell.metadata.nbgrader.grade or all(each.id in handed_out for each in after_question):
                blank.append(cell.metadata.nbgrader.grade_id)
    return blank


def _pictures(cell: NotebookNode) -> dict[str, dict[str, str]]:
    found = [
        {kind: content}
        for bundle in cell.get("attachments", {}).values()
        if isinstance(bundle, dict)
        for kind, content in bundle.items()
        if kind in PICTURES and isinstance(content, str) and re.fullmatch(r"[A-Za-z0-9+/=\n]*", content)
    ]
    return {f"picture-{number}": bundle for number, bundle in enumerate(found)}
