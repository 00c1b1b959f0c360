"""The student bundle and the Gradescope zip, each installed on its own."""

import ast
import json
import os
import shutil
import site
import subprocess
import zipfile

import pytest
from classes import FIRST, FULL, blabbing, changed, new_class, solved
from machines import open_to_all, without
from support import LESSONS, cell, run_module

pytestmark = pytest.mark.xdist_group("shipping")

CHOSEN = [FIRST, "04_embeddings"]


@pytest.fixture(scope="module")
def course(run_folder, tmp_path_factory):
    return new_class(run_folder, tmp_path_factory.mktemp("shipping") / "class")


def install(project, environment):
    """An environment with this copy of the course. It borrows our libraries, but not our copy."""
    run_module("venv", "--without-pip", environment)
    (packages,) = (
        environment.glob("**/site-packages") if os.name == "nt" else environment.glob("lib/*/site-packages")
    )
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    run_module(
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--target",
        packages,
        project,
    )
    return environment / ("Scripts" if os.name == "nt" else "bin") / "python"


@pytest.fixture(scope="module")
def bundle(course):
    run_module("autograder", "bundle", course, "--assignment", "01", "--assignment", "04")
    return zipfile.ZipFile(course / "lookalike-students.zip")


def test_the_bundle_holds_no_solution_hidden_case_or_secret(course, bundle):
    everything = b"\n".join(bundle.read(name) for name in bundle.namelist()).decode("latin-1")
    assert not [name for name in bundle.namelist() if "autograder" in name or "source" in name.split("/")]
    for secret in ((course / "class_secret.txt").read_text().strip(), "BEGIN SOLUTION", "Marking guide"):
        assert secret not in everything
    public = {
        entry[2]
        for path in bundle.namelist()
        if "/cases/" in path
        for entry in json.loads(bundle.read(path))["arrays"]
    }
    hidden = {
        entry[2]
        for path in course.glob("hidden_cases/*")
        for entry in json.loads(path.read_bytes())["arrays"]
    }
    long = [array for array in hidden if len(array) > 200]
    assert len(long) > 100 and public and not public.intersection(long)
    for name in CHOSEN:
        notebook = json.loads(bundle.read(f"lookalike/notebooks/{name}.ipynb"))
        sources = {each["id"]: "".join(each["source"]) for each in notebook["cells"]}
        for challenge in (*LESSONS[name].solutions, "quiz"):
            _docstring, *body = ast.parse(sources[challenge]).body[-1].body
            assert [ast.unparse(line) for line in body] == ["raise NotImplementedError()"]


def test_the_bundle_installs_and_runs_alone(course, bundle, tmp_path):
    bundle.extractall(tmp_path)
    python = install(tmp_path / "lookalike", tmp_path / "venv")
    (tmp_path / "mine").mkdir()
    use = "import importlib.util, pathlib; from course_utils import datasets, workspace\n"
    use += "assert not importlib.util.find_spec('autograder') and datasets.load('belt').images.any()\n"
    use += "workspace.copy_missing(pathlib.Path('mine'))"
    subprocess.run([python, "-c", use], cwd=tmp_path, check=True)
    assert sorted(path.stem for path in (tmp_path / "mine").iterdir()) == [*CHOSEN, "glossary", "welcome"]
    (tmp_path / "mine" / f"{FIRST}.ipynb").write_text(json.dumps(solved(course, FIRST)))
    path = {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
    said = subprocess.check_output(
        [python, "-m", "course_utils", "submit", "mine"], cwd=tmp_path, text=True, env=os.environ | path
    )
    assert "Challenges 5/5" in said


@pytest.fixture(scope="module")
def container(course, tmp_path_factory):
    """/autograder as Gradescope documents it, after what setup.sh does, without the downloads."""
    root = tmp_path_factory.mktemp("autograder")
    root.chmod(0o755)
    run_module("autograder", "gradescope", course, "01")
    zipfile.ZipFile(course / f"gradescope-{FIRST}.zip").extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    python = install(root / "source" / "lookalike", root / "venv")
    (root / "home").mkdir()
    last_step = (root / "source" / "setup.sh").read_text().split("\n\n")[-1]
    variables = {"root": str(root), "source_folder": str(root / "source"), "HOME": str(root / "home")}
    subprocess.run(["bash", "-ec", last_step], check=True, env=variables)
    assert python.exists()
    return root


def submit(root, notebook, prefix=()):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    (root / "submission" / "my work (2).ipynb").write_text(
        notebook if isinstance(notebook, str) else json.dumps(notebook)
    )
    subprocess.run(
        [*prefix, root / "run_autograder"],
        cwd=root,
        check=True,
        env={"HOME": str(root / "home"), "PATH": os.environ["PATH"]},
    )
    return json.loads((root / "results" / "results.json").read_bytes())


def test_the_gradescope_zip_has_its_scripts_at_the_top_and_no_secret(course, container):
    archive = zipfile.ZipFile(course / f"gradescope-{FIRST}.zip")
    assert all(archive.getinfo(name).external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))
    secret = (course / "class_secret.txt").read_bytes().strip()
    assert not any(secret in archive.read(name) for name in archive.namelist())


def test_gradescope_gives_marks_and_hints_and_quotes_no_hidden_case(course, container):
    results = submit(container, blabbing(solved(course, FIRST)))
    assert results["score"] == sum(test["score"] for test in results["tests"]) == FULL - 3
    assert sum(test["max_score"] for test in results["tests"]) == FULL
    assert "LEAKED" not in json.dumps(results)
    assert "NOT GRADED" in submit(container, "{")["output"]


@pytest.mark.parametrize("has_landlock", [True, False])
def test_gradescope_keeps_the_answers_from_the_submission(course, container, has_landlock):
    prefix = [] if has_landlock else [*open_to_all(container), *without("landlock_create_ruleset")]
    (cases,) = container.glob("venv/lib/*/site-packages/course_utils/checks/cases")
    targets = {
        "flatten_images": (container / "source" / "hidden_cases" / "accuracy.json", "r"),
        "predict_nearest": (cases / "accuracy.json", "r"),
        "accuracy": (container / "results" / "forged", "w"),
    }
    notebook = solved(course, FIRST)
    for name, (path, mode) in targets.items():  # each is right only if it cannot open its target
        right = cell(notebook, name).source
        changed(
            notebook, **{name: f"try: open({str(path)!r}, {mode!r})\nexcept PermissionError: exec({right!r})"}
        )
    assert submit(container, notebook, prefix)["score"] == FULL
