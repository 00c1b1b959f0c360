"""Grades ROOT/submission against ROOT/source, and writes ROOT/results/results.json."""

import json
import sys
from pathlib import Path
from typing import Any

from nbformat import from_dict

from course_utils.base import write_whole
from course_utils.checks.verdict import Verdict

from ..grading import one
from ..grading.paper import Paper
from ..grading.submission import files_under, find
from ..sandbox.launch import Sandbox


def results(root: Path) -> dict[str, Any]:
    source = root / "source"
    facts = from_dict(json.loads((source / "paper.json").read_bytes()))
    paper = Paper(source, files=files_under(source / "files"), **facts)
    submission = find("student", root / "submission", paper.name, [])
    record, _ = one.grade(paper, submission, Sandbox([source, Path.home()]))
    if record.problem:
        # Gradescope has no way to give a message without a score.
        output = (
            f"NOT GRADED: {record.problem}.\nThe 0 is not a mark for your work. Upload the notebook again."
        )
        return {"score": 0, "output": output, "output_format": "text", "extra_data": {"status": "not graded"}}
    return {
        "score": sum(verdict.score for verdict in record.verdicts.values()),
        "output": "\n".join([*submission.notes, "Written answers are marked by your instructor."]),
        "output_format": "text",
        "tests": [_test(verdict) for verdict in record.verdicts.values()],
    }


def _test(verdict: Verdict) -> dict[str, Any]:
    return {
        "name": verdict.name,
        "score": verdict.score,
        "max_score": verdict.points,
        "status": "passed" if verdict.passed else "failed",
        "output": "\n".join([verdict.message, *(f"Hint: {hint}" for hint in verdict.hints)]),
        "output_format": "text",
        "visibility": "visible",
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir(exist_ok=True)
    write_whole(folder / "results" / "results.json", json.dumps(results(folder), indent=1).encode())
