"""The steps that a class's nbgrader_config.py adds to stock nbgrader, and why each is needed."""

import ast
from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode, v4
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade

from course_utils.answers import carry_over, is_answer, students_own
from course_utils.base import CourseError
from course_utils.checks.verdict import MIME_TYPE
from course_utils.workspace import read_notebook

from .challenges import CHALLENGES
from .hidden import HIDDEN_FOLDER
from .lessons import DEMO_TAG, SETUP_ID

Resources = dict[str, Any]
Step = tuple[NotebookNode, Resources]


def configure(config: Any, folder: Path) -> None:
    config.CourseDirectory.root = str(folder)
    config.Execute.skip_cells_with_tag = DEMO_TAG
    config.Autograde.exporter_class = AnyEditorsNotebooks
    config.Autograde.sanitize_preprocessors = [
        RebuildAroundAnswers,
        *Autograde.sanitize_preprocessors.default(),
    ]
    steps = list(Autograde.autograde_preprocessors.default())
    steps.insert(steps.index(Execute) + 1, MarkByVerdict)
    config.Autograde.autograde_preprocessors = steps
    config.GenerateFeedback.preprocessors = [
        KeepOnlyVerdicts,
        ClearHiddenTests,
        *GenerateFeedback.preprocessors.default(),
    ]


def challenge_checked_by(cell: NotebookNode) -> str | None:
    """None for any other cell, an instructor's own test cells included."""
    name = str(cell.metadata.nbgrader.get("grade_id", "")).removeprefix("check-") if is_grade(cell) else ""
    return name if name in CHALLENGES and not is_answer(cell) else None


class AnyEditorsNotebooks(NotebookExporter):
    """Stock nbgrader refuses a notebook that a Windows editor has saved with a byte-order mark."""

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        file_stream.reconfigure(encoding="utf-8-sig")
        return super().from_file(file_stream, resources, **options)


class RebuildAroundAnswers(NbGraderPreprocessor):
    """Grades the released notebook with the student's code in it.

    Stock nbgrader trusts the submitted cells: a skipped check earns full marks, a deleted one none,
    and a duplicated cell stops the batch.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Step:
        course, names = CourseDirectory(config=self.config), resources["nbgrader"]
        path = Path(
            course.format_path(course.release_directory, ".", names["assignment"]),
            f"{names['notebook']}.ipynb",
        )
        if not path.exists():
            raise CourseError(f"{path} is missing. Run `nbgrader generate_assignment {names['assignment']}`.")
        released = read_notebook(path)
        for name in filter(None, map(challenge_checked_by, released.cells)):
            if not (cases := Path(course.root, HIDDEN_FOLDER, f"{name}.json")).exists():
                raise CourseError(f"{cases} is missing, so this submission cannot be marked.")
        rebuilt = carry_over(nb, released, _keep_definitions)
        handed_out = {cell.id for cell in released.cells if not is_answer(cell)}
        rebuilt.cells = [
            each
            for cell in rebuilt.cells
            for each in ([cell] if cell.id in handed_out else _definitions_first(cell))
        ]
        return rebuilt, resources


def _keep_definitions(fresh: NotebookNode, edited: NotebookNode) -> list[NotebookNode]:
    """An answer may need an import or a helper that its author typed into one of the course's cells."""
    own = students_own(edited)
    if own.cell_type == "code" and fresh.id != SETUP_ID:
        own.source = _definitions_in(_statements(own))
    if not own.source:
        return [fresh]
    return [own, fresh] if is_grade(fresh) else [fresh, own]


def _definitions_first(cell: NotebookNode) -> list[NotebookNode]:
    """A line that uses a demonstration's variable fails here, and must not take definitions with it."""
    at_risk = _definitions_in(dropwhile(_is_definition, _statements(cell)))
    if not at_risk:
        return [cell]
    source = f"# Definitions from the next cell, in case an earlier line of it fails.\n{at_risk}"
    return [v4.new_code_cell(source, id=f"{cell.id}-first"[-64:]), cell]


def _statements(cell: NotebookNode) -> list[ast.stmt]:
    if cell.cell_type != "code":
        return []
    try:
        return ast.parse(TransformerManager().transform_cell(cell.source)).body
    except (SyntaxError, ValueError, RecursionError):
        return []


def _definitions_in(statements: Iterable[ast.stmt]) -> str:
    return "\n".join(ast.unparse(statement) for statement in statements if _is_definition(statement))


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Constant | ast.Lambda)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


class MarkByVerdict(NbGraderPreprocessor):
    """Lets the verdict alone decide a check cell's mark.

    Stock nbgrader gives full marks to a cell with no output, and none to one with a stray warning.
    """

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Step:
        if name := challenge_checked_by(cell):
            verdicts = [output for output in cell.outputs if _verdict_on(name, output)]
            errors = [output for output in cell.outputs if output.output_type == "error"]
            if verdicts:
                verdict = verdicts[-1]
                passed = verdict.data[MIME_TYPE]["status"] == "passed"
                verdict.data["text/plain"] = str(cell.metadata.nbgrader.points if passed else 0)
                cell.outputs = [verdict]
            else:
                cell.outputs = errors[-1:] or [_error("NoVerdict", "This check gave no verdict.")]
        return cell, resources


class KeepOnlyVerdicts(NbGraderPreprocessor):
    """Feedback shows no other output, since an answer can print or raise what it saw of a hidden case."""

    EXPLANATIONS = (
        ("NameError", "The cell uses a name that is not defined. Did an earlier cell fail?"),
        ("CellTimeoutError", "The cell ran out of time."),
        ("KeyboardInterrupt", "The cell ran out of time."),
        ("SyntaxError", "Python could not read this cell."),
        ("IndentationError", "Python could not read this cell."),
        ("NoVerdict", "This check gave no verdict."),
    )

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Step:
        nb.metadata.pop("widgets", None)
        for cell in nb.cells:
            if cell.cell_type == "code":
                name = challenge_checked_by(cell)
                kinds = [output.ename for output in cell.outputs if output.output_type == "error"]
                cell.outputs = [output for output in cell.outputs if name and _verdict_on(name, output)]
                if kinds:
                    known = dict(self.EXPLANATIONS)
                    kind = kinds[0] if kinds[0] in known else "Error"
                    cell.outputs.append(_error(kind, known.get(kind, "The cell stopped with an error.")))
        return nb, resources


def _verdict_on(name: str, output: NotebookNode) -> bool:
    facts = output.get("data", {}).get(MIME_TYPE, {})
    return bool(
        output.output_type == "execute_result"
        and facts.get("name") == name
        and facts.get("with_hidden_cases")
    )


def _error(kind: str, text: str) -> NotebookNode:
    output: NotebookNode = v4.new_output("error", ename=kind, evalue=text, traceback=[f"{kind}: {text}"])
    return output
