"""Moves a student's work into a fresh copy of the notebook: for a new edition, and before grading."""

import copy
import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, pairwise

from nbformat import NotebookNode, v4

# Given the fresh cell and the student's edit of it, the cells that should stand in its place.
MergeEdit = Callable[[NotebookNode, NotebookNode], list[NotebookNode]]


def digest(source: str) -> str:
    """Each cell records this of its original text, so that any later edition can spot an edit."""
    return hashlib.sha256(_tidy(source).encode()).hexdigest()[:12]


def original_digest(cell: NotebookNode) -> str | None:
    recorded: str | None = cell.metadata.get("lookalike", {}).get("digest")
    return recorded


def is_answer(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("solution"))


def students_own(cell: NotebookNode) -> NotebookNode:
    """The cell's content without its outputs, tags or nbgrader metadata."""
    own: NotebookNode = getattr(v4, f"new_{cell.cell_type}_cell")(cell.source)
    if "attachments" in cell and cell.cell_type != "code":
        own.attachments = cell.attachments
    return own


def keep_edit(fresh: NotebookNode, edited: NotebookNode) -> list[NotebookNode]:
    """The student's edit stays where it is, unless the course changed that cell too. Then both are kept."""
    if original_digest(edited) == original_digest(fresh) and edited.cell_type == fresh.cell_type:
        return [NotebookNode(fresh | students_own(edited) | {"id": fresh.id, "metadata": fresh.metadata})]
    return [fresh, students_own(edited)]


def carry_over(
    answered: NotebookNode, fresh: NotebookNode, merge_edit: MergeEdit = keep_edit
) -> NotebookNode:
    """`fresh`, with the answers, edits and added cells of `answered`. Nothing written is lost."""
    result = copy.deepcopy(fresh)
    slots = {cell.id: cell for cell in result.cells}
    homes = _homes(answered.cells, slots)
    written = [
        _is_written(cell, slots.get(home or "")) for cell, home in zip(answered.cells, homes, strict=True)
    ]
    # Of several cells with one home, the last that the student wrote in takes it.
    holder = {homes[position]: position for position in sorted(range(len(homes)), key=written.__getitem__)}

    edits: dict[str, NotebookNode] = {}
    added: defaultdict[str | None, list[NotebookNode]] = defaultdict(list)
    previous = None
    for position, (cell, home) in enumerate(zip(answered.cells, homes, strict=True)):
        if home and holder[home] == position:
            previous = home
            if written[position]:
                edits[home] = cell
        elif written[position] and cell.source.strip():
            added[previous].append(students_own(cell))

    result.cells = added[None]
    for home, cell in slots.items():
        if home in edits and is_answer(cell):
            cell.source = edits.pop(home).source
        result.cells += [*(merge_edit(cell, edits[home]) if home in edits else [cell]), *added[home]]
    numbers = count(1)
    for cell in result.cells:
        if cell.id not in slots:
            cell.id = f"yours-{next(numbers)}"
    return result


def _is_written(cell: NotebookNode, fresh: NotebookNode | None) -> bool:
    untouched = {original_digest(cell), digest(fresh.source) if fresh else None}
    return digest(cell.source) not in untouched


def _homes(cells: Sequence[NotebookNode], slots: dict[str, NotebookNode]) -> list[str | None]:
    """Which fresh cell each one is: by id, by its text, or as the definition of an unwritten answer."""
    by_id = [(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.get("id")) for cell in cells]
    homes = [next((name for name in names if name in slots), None) for names in by_id]
    unclaimed = [cell for name, cell in slots.items() if name not in homes]
    by_text = {_tidy(cell.source): cell.id for cell in unclaimed}
    answered = {
        home for cell, home in zip(cells, homes, strict=True) if home and _is_written(cell, slots[home])
    }
    open_answers = {name for name, cell in slots.items() if is_answer(cell) and name not in answered}
    # A written answer has nothing to know it by, except that it follows its question.
    written_after: dict[str | None, str] = {
        question.id: cell.id
        for question, cell in pairwise(slots.values())
        if cell.id in open_answers and cell.cell_type == "markdown"
    }
    for position, cell in enumerate(cells):
        if homes[position] is None:
            defined = re.findall(r"^def (\w+)", cell.source, re.MULTILINE) if cell.cell_type == "code" else []
            answer = next((name for name in defined if name in open_answers), None)
            homes[position] = answer or by_text.get(_tidy(cell.source))
        if homes[position] is None and position and cell.cell_type == "markdown":
            homes[position] = written_after.get(homes[position - 1])
    return homes


def _tidy(source: str) -> str:
    return "\n".join(line.rstrip() for line in source.strip().splitlines())
