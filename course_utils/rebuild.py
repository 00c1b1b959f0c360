"""The notebook that is marked: the course's own cells, with the student's code among them."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile

from nbformat import NotebookNode, v4

from .answers import carry_over, is_answer, students_own

SETUP_ID = "setup"
WRITTEN_ID = "written"
CHECK_PREFIX = "check-"
IPYTHON_LINE = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+|\w+ *= *[%!].*)$", re.MULTILINE)


def for_marking(answered: NotebookNode, handed_out: NotebookNode) -> NotebookNode:
    rebuilt = carry_over(answered, handed_out, _keep_definitions)
    ours = {cell.id for cell in handed_out.cells if not is_answer(cell)}
    rebuilt.cells = [
        each for cell in rebuilt.cells for each in ([cell] if cell.id in ours else _definitions_first(cell))
    ]
    return rebuilt


def _keep_definitions(fresh: NotebookNode, edited: NotebookNode) -> list[NotebookNode]:
    """An answer may need an import or a helper that its author typed into one of the course's cells."""
    own = students_own(edited)
    if own.cell_type == "code" and fresh.id != SETUP_ID:
        own.source = _definitions_in(statements(own))
    if not own.source:
        return [fresh]
    return [own, fresh] if fresh.id.startswith(CHECK_PREFIX) else [fresh, own]


def _definitions_first(cell: NotebookNode) -> list[NotebookNode]:
    """A line that uses a demonstration's variable fails here, and must not take definitions with it."""
    at_risk = _definitions_in(dropwhile(_is_definition, statements(cell)))
    if not at_risk:
        return [cell]
    source = f"# Definitions from the next cell, in case an earlier line of it fails.\n{at_risk}"
    return [v4.new_code_cell(source, id=f"{cell.id}-first"[-64:]), cell]


def statements(cell: NotebookNode) -> list[ast.stmt]:
    """Nothing, if the cell is not Python. IPython's own reader is too slow to give a stranger's text to."""
    if cell.cell_type == "code" and not cell.source.lstrip().startswith("%%"):
        for source in (cell.source, IPYTHON_LINE.sub(r"\1pass", textwrap.dedent(cell.source))):
            with (
                suppress(SyntaxError, ValueError, RecursionError, MemoryError),
                warnings.catch_warnings(action="ignore"),
            ):
                return ast.parse(source).body
    return []


def _definitions_in(some: Iterable[ast.stmt]) -> str:
    return "\n".join(ast.unparse(statement) for statement in some if _is_definition(statement))


def _is_constant(value: ast.expr) -> bool:
    """Such as `-1`, `(32, 32)` or `np.float64`: it calls nothing, and needs no other cell."""
    return not any(
        isinstance(node, ast.Call) or (isinstance(node, ast.Name) and node.id not in ("np", "float", "int"))
        for node in ast.walk(value)
    )


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Lambda) or _is_constant(statement.value)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
