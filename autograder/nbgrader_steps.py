"""The steps that a class's nbgrader_config.py adds to nbgrader's own commands, and why each is needed."""

from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode, v4
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import (
    CheckCellMetadata,
    ClearHiddenTests,
    ClearOutput,
    Execute,
    NbGraderPreprocessor,
)
from nbgrader.validator import Validator

from course_utils.base import DEMO_TAG, CourseError
from course_utils.checks.verdict import MIME_TYPE
from course_utils.rebuild import for_marking
from course_utils.workspace import read_notebook

from .grading.marking import Marked, mark
from .grading.paper import grade_id, is_test
from .grading.settings import seconds_per_cell, trusts_submissions
from .grading.shown import students_prose_as_text
from .grading.submission import files_beside, files_under, without_notebooks
from .sandbox.launch import launcher
from .sandbox.process import Stopped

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
    config.Autograde.autograde_preprocessors = [
        RunInSandbox if step is Execute else step for step in Autograde.autograde_preprocessors.default()
    ]
    config.GenerateFeedback.preprocessors = [
        KeepOnlyVerdicts,
        ClearHiddenTests,
        *GenerateFeedback.preprocessors.default(),
    ]
    Validator.preprocessors = [CheckCellMetadata, ClearOutput, ValidateHandInsInSandbox]  # not a setting


def _folder_of(step: NbGraderPreprocessor, resources: Resources, kind: str) -> Path:
    course, names = CourseDirectory(config=step.config), resources["nbgrader"]
    student = names["student"] if kind == "submitted" else "."
    return Path(course.format_path(getattr(course, f"{kind}_directory"), student, names["assignment"]))


def _mark(step: NbGraderPreprocessor, notebook: NotebookNode, files: dict[str, Path]) -> Marked:
    folder = Path(step.config.CourseDirectory.root)
    starter = launcher(folder, trust=trusts_submissions(step.config))
    return mark(notebook, folder, starter, files, seconds_per_cell(step.config))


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
        names = resources["nbgrader"]
        path = _folder_of(self, resources, "release") / f"{names['notebook']}.ipynb"
        if not path.exists():
            raise CourseError(f"{path} is missing. Run `nbgrader generate_assignment {names['assignment']}`.")
        released = read_notebook(path)
        rebuilt = for_marking(nb, released)
        students_prose_as_text(rebuilt, released)
        return rebuilt, resources


class RunInSandbox(NbGraderPreprocessor):
    """Takes the place of a kernel, which would run the submission with the instructor's rights."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Step:
        own = files_beside(files_under(_folder_of(self, resources, "submitted"))) or {}
        _mark(self, nb, own | without_notebooks(files_under(_folder_of(self, resources, "release"))))
        return nb, resources


class ValidateHandInsInSandbox(NbGraderPreprocessor):
    """`nbgrader validate` works in the notebook's folder. The instructor's own notebooks get a kernel."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Step:
        here, root = Path.cwd(), Path(self.config.CourseDirectory.root)
        if not any(here.is_relative_to(root / name) for name in ("submitted", "autograded", "intake")):
            executed: Step = Execute(parent=self.parent).preprocess(nb, resources)
            return executed
        verdicts = _mark(self, nb, files_beside(files_under(here)) or {}).verdicts
        for cell in filter(is_test, nb.cells):
            if not (verdict := verdicts[grade_id(cell)]).passed:
                cell.outputs.append(v4.new_output("stream", name="stderr", text=verdict.with_score))
        return nb, resources


class KeepOnlyVerdicts(NbGraderPreprocessor):
    """Feedback shows no other output, since an answer can print or raise what it saw of a hidden case."""

    EXPLANATIONS = (
        ("NameError", "The cell uses a name that is not defined. Did an earlier cell fail?"),
        (Stopped.__name__, "The cell ran out of time or memory, or stopped Python."),
        ("SyntaxError", "Python could not read this cell."),
        ("IndentationError", "Python could not read this cell."),
    )

    def preprocess(self, nb: NotebookNode, resources: Resources) -> Step:
        nb.metadata.pop("widgets", None)
        for cell in nb.cells:
            if cell.cell_type == "code":
                kinds = [output.ename for output in cell.outputs if output.output_type == "error"]
                cell.outputs = [
                    each for each in cell.outputs if is_test(cell) and MIME_TYPE in each.get("data", {})
                ]
                if kinds:
                    known = dict(self.EXPLANATIONS)
                    kind = kinds[0] if kinds[0] in known else "Error"
                    text = known.get(kind, "The cell stopped with an error.")
                    cell.outputs.append(
                        v4.new_output("error", ename=kind, evalue=text, traceback=[f"{kind}: {text}"])
                    )
        return nb, resources
