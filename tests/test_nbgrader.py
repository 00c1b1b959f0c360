"""Stock nbgrader commands on a folder made by `lookalike-class init`."""

import copy
import csv
import shutil

import nbformat
import pytest
from nbformat import v4
from nbgrader.api import Gradebook
from support import LESSONS, cell, run_module

from autograder.challenges import CHALLENGES
from autograder.lessons import all_lessons
from course_utils.checks.cases import CaseSet

pytestmark = pytest.mark.xdist_group("nbgrader")

FIRST = "01_pixels"
QUIZ_POINTS, WRITTEN_POINTS = 4, 2
POINTS = {
    name: QUIZ_POINTS + sum(CHALLENGES[each].points for each in lesson.solutions)
    for name, lesson in LESSONS.items()
}
FULL = POINTS[FIRST]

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


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    made = tmp_path_factory.mktemp("made") / "Visión 101"
    run_module("autograder", "init", made, "--quiz-points", QUIZ_POINTS)
    folder = made.rename(tmp_path_factory.mktemp("moved") / "Visión 101")
    work = {
        (student, name): make(folder, name)
        for name in LESSONS
        for student, make in [("solved", solved), ("blank", released)]
    }
    work |= {
        (change.__name__, FIRST): change(solved(folder, FIRST))
        for change in (untidy, scratchy, stripped, blabbing)
    }
    work |= {(change.__name__, FIRST): change(released(folder, FIRST)) for change in (skipping, blanking)}
    for (student, name), notebook in work.items():
        (folder / "submitted" / student / name).mkdir(parents=True)
        on_windows = (
            {"encoding": "utf-8-sig", "newline": "\r\n"} if student == "scratchy" else {"encoding": "utf-8"}
        )
        (folder / "submitted" / student / name / f"{name}.ipynb").write_text(
            nbformat.writes(notebook), **on_windows
        )
    for name in LESSONS:
        run_module("nbgrader", "autograde", name, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def marks(course):
    run_module("nbgrader", "export", cwd=course)
    with (course / "grades.csv").open(encoding="utf-8") as file:
        return {
            (row["student_id"], row["assignment"]): (float(row["score"]), float(row["max_score"]))
            for row in csv.DictReader(file)
        }


@pytest.mark.parametrize("name", LESSONS)
def test_solved_gets_full_marks_and_blank_gets_none(marks, name):
    most = POINTS[name] + WRITTEN_POINTS  # a person gives these
    assert (marks["solved", name], marks["blank", name]) == ((POINTS[name], most), (0, most))


@pytest.mark.parametrize(
    ("student", "score"),
    [
        ("untidy", FULL),
        ("scratchy", FULL),
        ("stripped", FULL),
        ("skipping", 0),
        ("blanking", 0),
        ("blabbing", FULL - 3),
    ],
)
def test_stock_nbgraders_scoring_traps(marks, student, score):
    assert marks[student, FIRST][0] == score


def test_a_written_answer_waits_for_a_person_even_without_its_metadata(course):
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        waiting = [
            book.find_grade("written", FIRST, FIRST, who).needs_manual_grade
            for who in ("solved", "stripped", "blank")
        ]
    assert waiting == [True, True, False]


def test_demonstrations_are_skipped(course):
    graded = nbformat.read(course / "autograded" / "untidy" / FIRST / f"{FIRST}.ipynb", 4)
    assert [cell(graded, name).outputs for name in ("load", "wrap", "explore-widget")] == [[], [], []]


def test_feedback_shows_no_hidden_case_and_no_solution(course):
    run_module("nbgrader", "generate_feedback", FIRST, cwd=course)
    pages = {
        student: (course / "feedback" / student / FIRST / f"{FIRST}.html").read_text("utf-8")
        for student in ("blabbing", "blank", "blanking")
    }
    assert "LEAKED" in (course / "autograded" / "blabbing" / FIRST / f"{FIRST}.ipynb").read_text("utf-8")
    assert "not all the hidden ones" in pages["blabbing"]
    for page in pages.values():
        assert not [
            word
            for word in ("LEAKED", "Marking guide", "HIDDEN TESTS", "checker", "SOLUTION")
            if word in page
        ]


def test_validate_tells_solved_from_blank(course):
    def validate(*path):
        return run_module(
            "nbgrader", "validate", course.joinpath(*path, FIRST, f"{FIRST}.ipynb"), cwd=course
        ).stdout

    assert "Success!" in validate("submitted", "solved")
    assert "Success!" in validate("source")
    blank = validate("release")
    assert "VALIDATION FAILED ON 7 CELL(S)" in blank
    assert blank.count("not started. 0 of") == 6


def test_the_release_holds_only_the_student_notebooks(course):
    assert sorted(path.name for path in (course / "release").rglob("*.*")) == [
        f"{name}.ipynb" for name in LESSONS
    ]
    for lesson in all_lessons(QUIZ_POINTS):
        name = lesson.name
        handed_out = [(each.id, each.source) for each in released(course, name).cells]
        assert handed_out == [(each.id, each.source) for each in lesson.student_edition(1).cells]
    assert all(CaseSet.read(course / "hidden_cases" / f"{name}.json").cases for name in CHALLENGES)


def test_lost_hidden_cases_stop_the_grading(course, tmp_path):
    copied = shutil.copytree(course, tmp_path / "copy")
    (copied / "hidden_cases" / "accuracy.json").unlink()
    result = run_module(
        "nbgrader", "autograde", FIRST, "--student", "solved", "--force", cwd=copied, check=False
    )
    assert (result.returncode, "accuracy.json is missing" in result.stderr) == (1, True)


def test_init_never_overwrites(course):
    secret = (course / "class_secret.txt").read_text()
    result = run_module("autograder", "init", course, check=False)
    assert (result.returncode, "is not empty" in result.stderr) == (1, True)
    assert (course / "class_secret.txt").read_text() == secret
