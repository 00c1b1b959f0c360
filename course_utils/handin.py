"""What the saved notebooks say about a student's progress, and the files to hand in."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .answers import carry_over, digest, original_digest
from .base import DEMO_TAG, CourseError
from .checks.blame import EARLIER_IS_WRONG
from .checks.quiz import QUIZ
from .checks.scoreboard import lessons
from .checks.verdict import MIME_TYPE
from .rebuild import CHECK_PREFIX, WRITTEN_ID, for_marking
from .workspace import read_master, read_notebook

SECONDS_PER_CELL = 30  # as under nbgrader


@dataclass(frozen=True)
class Standing:
    challenges: dict[str, str]  # the status of each
    quiz: float | None  # the share that is right
    written: bool
    points: float  # from the checks, of `most_points`
    most_points: float
    mistakes: dict[str, str]  # where the check named one

    def named(self, status: str) -> list[str]:
        return [name for name in self.challenges if self.challenges[name] == status]

    def __str__(self) -> str:
        quiz = "not started" if self.quiz is None else f"{self.quiz:.0%}"
        return (
            f"Challenges {len(self.named('passed'))}/{len(self.challenges)}   Quiz {quiz:11}   "
            f"Written question {'answered' if self.written else 'not started'}"
        )


def standing(path: Path, ran: NotebookNode | None = None) -> Standing:
    """From the outputs of `ran`, or else from those saved in the file."""
    saved, master = read_notebook(path), read_master(path)
    verdicts = _verdicts(ran or saved)
    # A class may have its own points, and its notebooks record them.
    points = {
        facts["grade_id"].removeprefix(CHECK_PREFIX): facts["points"]
        for cell in [*master.cells, *saved.cells]
        if (facts := cell.metadata.get("nbgrader", {})).get("grade_id", "").startswith(CHECK_PREFIX)
        and "points" in facts
    }
    earned = {name: verdicts.get(name, {}).get("earned", 0) for name in points}
    # `lookalike-class grade` charges only once for a wrong function that others call.
    earned |= {name: 1 for name in points if verdicts.get(name, {}).get("mistake") == EARLIER_IS_WRONG}
    status = {name: verdicts.get(name, {}).get("status", "not started") for name in points}
    written = next(cell for cell in carry_over(saved, master).cells if cell.id == WRITTEN_ID)
    return Standing(
        {name: status[name] for name in lessons()[path.stem]["challenges"]},
        None if status[QUIZ] == "not started" else earned[QUIZ],
        bool(written.source.strip()) and digest(written.source) != original_digest(written),
        sum(points[name] * earned[name] for name in points),
        sum(points.values()),
        {name: facts["mistake"] for name, facts in verdicts.items() if facts.get("mistake")},
    )


def _verdicts(notebook: NotebookNode) -> dict[str, dict[str, Any]]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    in_order_run = sorted(outputs, key=lambda output: output.get("execution_count") or 0)
    return {
        facts["name"]: facts for output in in_order_run if (facts := output.get("data", {}).get(MIME_TYPE))
    }


def run_afresh(path: Path) -> NotebookNode:
    """Runs what grading would run, with the visible cases, in a new kernel."""
    from nbclient import NotebookClient
    from nbclient.exceptions import DeadKernelError

    notebook = for_marking(read_notebook(path), read_master(path))
    client = NotebookClient(
        notebook,
        timeout=SECONDS_PER_CELL,
        interrupt_on_timeout=True,
        allow_errors=True,
        skip_cells_with_tag=DEMO_TAG,
        extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
        resources={"metadata": {"path": str(path.parent)}},
    )
    client.log.disabled = True
    try:
        client.execute()
    except DeadKernelError as error:
        raise CourseError(
            f"{path.name} stopped Python, so it cannot be marked. Does a cell call exit()?"
        ) from error
    return notebook


def without_outputs(notebook: NotebookNode) -> NotebookNode:
    bare = copy.deepcopy(notebook)
    bare.metadata.pop("widgets", None)
    for cell in bare.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return bare


def has_work(path: Path) -> bool:
    master = read_master(path)
    merged = carry_over(read_notebook(path), master)
    return [cell.source for cell in merged.cells] != [cell.source for cell in master.cells]
