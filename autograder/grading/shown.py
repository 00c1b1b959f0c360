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
    """The grade ids of the answer cells that are as they were handed out, or empty."""
    handed_out = {cell.id: cell.source.strip() for cell in released.cells}
    return [
        cell.metadata.nbgrader.grade_id
        for cell in rebuilt.cells
        if is_answer(cell) and cell.source.strip() in ("", handed_out[cell.id])
    ]


def _pictures(cell: NotebookNode) -> dict[str, dict[str, str]]:
    found = [
        {kind: content}
        for bundle in cell.get("attachments", {}).values()
        if isinstance(bundle, dict)
        for kind, content in bundle.items()
        if kind in PICTURES and isinstance(content, str) and re.fullmatch(r"[A-Za-z0-9+/=\n]*", content)
    ]
    return {f"picture-{number}": bundle for number, bundle in enumerate(found)}
