"""Reads what a figure says of itself."""

from support import cell


def figure_text(notebook, cell_id):
    shown = [output.get("data", {}) for output in cell(notebook, cell_id).outputs]
    return next(each["text/plain"] for each in shown if "as text" in each.get("text/html", ""))
