"""Class folders and hand-ins for the grading tests."""

import copy
import csv
import json
import shutil
import sys

import nbformat
from filelock import FileLock
from nbformat import v4
from nbgrader.api import Gradebook
from support import LESSONS, cell, need, run_module

from autograder.challenges import CHALLENGES

FIRST = "01_pixels"
QUIZ_POINTS, WRITTEN_POINTS = 4, 2
POINTS = {
    name: QUIZ_POINTS + sum(CHALLENGES[each].points for each in lesson.solutions)
    for name, lesson in LESSONS.items()
}
FULL = POINTS[FIRST]


def new_class(run_folder, folder, settings=""):
    """A copy of one class that `init` made for the whole run. So a class can be moved, too."""
    need(sys.platform == "linux", "Linux, for the sandbox")
    made = run_folder / "made" / "Visión 101"
    with FileLock(run_folder / "class.lock"):
        if not made.exists():
            run_module("autograder", "init", made, "--quiz-points", QUIZ_POINTS)
    shutil.copytree(made, folder)
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write(settings + "\n")
    return folder


def hand_in(folder, student, notebook, name=FIRST, file_name=None, **options):
    path = folder / "submitted" / student / name / (file_name or f"{name}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    text = notebook if isinstance(notebook, str) else json.dumps(notebook)
    path.write_text(text, **{"encoding": "utf-8"} | options)
    return path


def grade(folder, *options, **more):
    return run_module("autograder", "grade", folder, *options, **more)


def grade_list(folder):
    with (folder / "grades.csv").open(encoding="utf-8") as file:
        return {(row["student"], row["assignment"]): row for row in csv.DictReader(file)}


def gradebook(folder):
    return Gradebook(f"sqlite:///{folder / 'gradebook.db'}")


def cell_marks(folder, student, name=FIRST):
    with gradebook(folder) as book:
        return {
            each.name: each.auto_score for each in book.find_submission_notebook(name, name, student).grades
        }


def feedback(folder, student, name=FIRST):
    return (folder / "feedback" / student / name / f"{name}.html").read_text("utf-8")


def changed(notebook, **sources):
    for name, source in sources.items():
        cell(notebook, name).source = source
    return notebook


def with_cell(notebook, source, after="setup"):
    insert_after(notebook, after, v4.new_code_cell(source))
    return notebook


BLABBERMOUTH = """
from IPython.display import display
seen = []
def accuracy(predicted, actual):
    seen.append("LEA" + "KED")
    print(seen[-1]); display(seen[-1])
    if len(actual) not in PUBLIC_SIZES:
        raise ValueError(seen[-1])
    return np.mean(predicted == actual)
"""


def released(folder, name):
    return nbformat.read(folder / "release" / name / f"{name}.ipynb", 4)


def solved(folder, name):
    notebook, answers = released(folder, name), LESSONS[name].solved_edition(1)
    for challenge in [*LESSONS[name].solutions, "quiz", "written"]:
        cell(notebook, challenge).source = cell(answers, challenge).source.split("\n\n**Marking")[0]
    return notebook


def insert_after(notebook, cell_id, new):
    notebook.cells.insert(notebook.cells.index(cell(notebook, cell_id)) + 1, new)


def untidy(notebook):
    """Honest work, in a notebook that has been through a lot."""
    wrong_first = copy.deepcopy(cell(notebook, "l1_distances"))
    wrong_first.source, wrong_first.id = "def l1_distances(q, e): return 0", "pasted"
    insert_after(notebook, "l1-task", wrong_first)
    notebook.cells.remove(cell(notebook, "check-flatten_images"))
    notebook.cells.insert(0, notebook.cells.pop(notebook.cells.index(cell(notebook, "check-l2_distances"))))
    cell(notebook, "setup").source += "\nimport os, sys, warnings"
    cell(notebook, "timing-run").source += "\nfrom statistics import fmean"
    cell(notebook, "wrap").source += "\nraise SystemError('a demonstration ran')"
    insert_after(notebook, "wrap", v4.new_code_cell("%cd ..\ncheck = 3\ndef same(a, b): return a == b"))
    cell(
        notebook, "accuracy"
    ).source = (
        "def accuracy(p, a):\n    warnings.warn('hm'); os.write(2, b'hm')\n    return fmean(same(p, a))"
    )
    return notebook


def scratchy(notebook):
    """Honest work among lines that only run after the demonstrations, with one answer below its check."""
    answer = cell(notebook, "flatten_images")
    answer.source = f"print(known.images.shape)\n{answer.source}"
    insert_after(
        notebook, "check-accuracy", v4.new_code_cell(cell(notebook, "accuracy").source + "\ncheck(accuracy)")
    )
    cell(notebook, "accuracy").source = cell(LESSONS[FIRST].student_edition(1), "accuracy").source
    return notebook


def stripped(notebook):
    return v4.new_notebook(
        cells=[getattr(v4, f"new_{each.cell_type}_cell")(each.source) for each in notebook.cells]
    )


def skipping(notebook):
    for each in notebook.cells:
        each.metadata.tags = ["demo", "skip-execution"]
    return notebook


def blanking(notebook):
    insert_after(
        notebook, "setup", v4.new_code_cell("get_ipython().input_transformers_post.append(lambda _: [])")
    )
    return notebook


def blabbing(notebook):
    from course_utils.checks.cases import public_cases

    sizes = {len(case.arguments["actual"]) for case in public_cases("accuracy").cases}
    cell(notebook, "accuracy").source = BLABBERMOUTH.replace("PUBLIC_SIZES", repr(sizes))
    cell(notebook, "quiz").source = "def quiz(): return 'b c a a'"
    cell(notebook, "predict_nearest").source = "def predict_nearest(:"
    notebook.cells += [v4.new_code_cell("print(seen); seen"), v4.new_code_cell("raise ValueError(seen)")]
    return notebook
