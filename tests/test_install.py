"""The course installs and runs away from its checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from support import LESSONS, ROOT, need, run_module

import course

OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
USE_IT = """
import pathlib, course_utils, autograder, lookalike_data
from course_utils import checks, datasets, widgets, workspace
from course_utils.widgets.live import Live
for module in (course_utils, autograder, lookalike_data):
    assert pathlib.Path(module.__file__).parents[1].name == "site", module.__file__
assert datasets.load("belt").images.any() and datasets.load("tiny").images.any()
assert "html" in Live(widgets.match_heat_map(datasets.load("backgrounds")[:3])).frame
assert checks.judge("accuracy", lambda predicted, actual: (predicted == actual).mean()).passed
workspace.copy_missing(pathlib.Path("mine"))
"""


def wheel(folder):
    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "my-notebooks", "__pycache__")
    run_module(
        "pip", "wheel", *OFFLINE, "--wheel-dir", folder, shutil.copytree(ROOT, folder / "copy", ignore=litter)
    )
    return next(folder.glob("*.whl"))


def git_url(_):
    need(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_runs_the_course(package, tmp_path):
    run_module("pip", "install", *OFFLINE, "--target", tmp_path / "site", package(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    subprocess.run([sys.executable, "-c", USE_IT], check=True, **elsewhere)
    run_module("autograder", "init", "class", **elsewhere)
    assert sorted(path.stem for path in (tmp_path / "mine").iterdir()) == [*LESSONS, "glossary", "welcome"]
    assert sorted(path.name for path in (tmp_path / "class" / "release").iterdir()) == list(LESSONS)


def test_every_dependency_is_pinned_and_no_registry_is_named():
    pins = (ROOT / "requirements" / "course.txt").read_text()
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= set(
        re.findall(r"^([\w-]+)==", pins, re.MULTILINE)
    )
    assert not re.search("torch|mitsuba", pins)
    assert not any("://" in path.read_text() for path in (ROOT / "requirements").iterdir())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", "course_utils start"),
        ("--no-browser", "course_utils start --no-browser"),
        ("data get model", "course_utils data get model"),
        ("class init here", "autograder init here"),
        ("test -x", "pytest -x"),
    ],
)
def test_the_launcher_routes_its_arguments(arguments, expected):
    assert course.command_for(arguments.split())[2:] == expected.split()
