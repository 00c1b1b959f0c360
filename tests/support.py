"""Helpers that several test files share."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import pytest

from autograder.lessons import all_lessons
from course_utils.checks.verdict import MIME_TYPE

ROOT = Path(__file__).resolve().parent.parent
SHARED_DATA = ROOT.parent / "shared" / "data"
IN_CI = bool(os.environ.get("CI"))
LESSONS = {lesson.name: lesson for lesson in all_lessons()}


def need(present, what):
    if not present:
        (pytest.fail if IN_CI else pytest.skip)(f"needs {what}")


def run_module(module, *arguments, check=True, **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert not check or result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result


def execute(notebook, folder):
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": str(folder)}}).execute()
    return notebook


def cell(notebook, cell_id):
    return next(each for each in notebook.cells if each.id == cell_id)


def outputs(notebook):
    return [output for each in notebook.cells for output in each.get("outputs", [])]


def printed(notebook, cell_id):
    return "".join(output.get("text", "") for output in cell(notebook, cell_id).outputs)


def statuses(notebook):
    verdicts = [output.get("data", {}).get(MIME_TYPE) for output in outputs(notebook)]
    return {verdict["name"]: verdict["status"] for verdict in verdicts if verdict}


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text.replace(",", ""))]
