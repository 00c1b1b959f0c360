"""The steps that a class's nbgrader_config.py adds to stock nbgrader, and why each is needed."""

from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode, v4
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade

from course_utils.answers import is_answer
from course_utils.base import CourseError
from course_utils.checks.quiz import QUIZ
from course_utils.checks.verdict import MIME_TYPE
from course_utils.rebuild import CHECK_PREFIX, DEMO_TAG, for_marking
from course_utils.workspace import read_notebook

from .challenges import CHALLENGES
from .hidden import HIDDEN_FOLDER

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
    name = (
        str(cell.metadata.nbgrader.get("grade_id", "")).removeprefix(CHECK_PREFIX) if is_grade(cell) else ""
    )
    return name if name in (*CHALLENGES, QUIZ) and not is_answer(cell) else None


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
        for name in CHALLENGES.keys() & map(challenge_checked_by, released.cells):
            if not (cases := Path(course.root, HIDDEN_FOLDER, f"{name}.json")).exists():
                raise CourseError(f"{cases} is missing, so this submission cannot be marked.")
        return for_marking(nb, released), resources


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
                verdict.data["text/plain"] = str(
                    cell.metadata.nbgrader.points * verdict.data[MIME_TYPE]["earned"]
                )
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
        and (name == QUIZ or facts.get("with_hidden_cases"))
    )


def _error(kind: str, text: str) -> NotebookNode:
    output: NotebookNode = v4.new_output("error", ename=kind, evalue=text, traceback=[f"{kind}: {text}"])
    return output
