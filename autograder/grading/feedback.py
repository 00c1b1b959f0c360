"""One student's feedback on one notebook."""

from course_utils.rebuild import CHECK_PREFIX, WRITTEN_ID

from ..pages import render
from .course import Script
from .paper import Paper, grade_id


def title_of(part: str) -> str:
    return "written question" if part == WRITTEN_ID else part.removeprefix(CHECK_PREFIX)


def order_in(paper: Paper) -> dict[str, int]:
    return {grade_id(cell): position for position, cell in enumerate(paper.released.cells)}


def page(script: Script, name: str) -> bytes:
    order = order_in(script.paper)
    parts = sorted(script.entry.parts if script.entry else [], key=lambda part: order.get(part.name, 0))
    return render("feedback.html", script=script, name=name, parts=parts, title_of=title_of)
