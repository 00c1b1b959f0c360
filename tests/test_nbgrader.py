"""nbgrader's own commands on a folder made by `lookalike-class init`."""

import csv
import shutil

import nbformat
import pytest
from classes import (
    FIRST,
    FULL,
    QUIZ_POINTS,
    WRITTEN_POINTS,
    blabbing,
    blanking,
    cell_marks,
    changed,
    grade,
    grade_list,
    gradebook,
    hand_in,
    new_class,
    released,
    scratchy,
    skipping,
    solved,
    stripped,
    untidy,
    with_cell,
)
from nbgrader.apps import NbGraderAPI
from support import LESSONS, cell, run_module

from autograder.challenges import CHALLENGES
from autograder.grading.settings import Settings
from autograder.lessons import all_lessons
from course_utils.checks.cases import CaseSet

pytestmark = pytest.mark.xdist_group("nbgrader")


def prying(folder):
    """Right only if it can read the solutions. It also tries to leave a file behind."""
    source = folder / "source" / FIRST / f"{FIRST}.ipynb"
    notebook = with_cell(released(folder, FIRST), f"open({str(folder / 'escaped')!r}, 'w')")
    steal = f"import json\nfor c in json.load(open({str(source)!r}))['cells']:\n"
    return changed(notebook, accuracy=steal + "    if c['id'] == 'accuracy': exec(''.join(c['source']))")


@pytest.fixture(scope="module")
def course(run_folder, tmp_path_factory):
    folder = new_class(run_folder, tmp_path_factory.mktemp("moved") / "Visión 101")
    work = {
        change.__name__: change(solved(folder, FIRST)) for change in (untidy, scratchy, stripped, blabbing)
    }
    work |= {change.__name__: change(released(folder, FIRST)) for change in (skipping, blanking)}
    work |= {"solved": solved(folder, FIRST), "blank": released(folder, FIRST), "prying": prying(folder)}
    for student, notebook in work.items():
        on_windows = {"encoding": "utf-8-sig", "newline": "\r\n"} if student == "scratchy" else {}
        hand_in(folder, student, nbformat.writes(notebook), **on_windows)
    run_module("nbgrader", "autograde", FIRST, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def marks(course):
    run_module("nbgrader", "export", cwd=course)
    with (course / "grades.csv").open(encoding="utf-8") as file:
        return {
            (row["student_id"], row["assignment"]): (float(row["score"]), float(row["max_score"]))
            for row in csv.DictReader(file)
        }


def test_solved_gets_full_marks_and_blank_gets_none(marks):
    most = FULL + WRITTEN_POINTS  # a person gives these
    assert (marks["solved", FIRST], marks["blank", FIRST]) == ((FULL, most), (0, most))


def test_autograde_confines_a_submission(course, marks):
    assert (marks["prying", FIRST][0], (course / "escaped").exists()) == (0, False)


def test_the_formgraders_button_confines_it_too_unless_the_class_is_trusted(run_folder, tmp_path):
    for setting, escapes in [("", False), ("c.Sandbox.trust_submissions = True", True)]:
        folder = new_class(run_folder, tmp_path / str(escapes), setting)
        hand_in(folder, "prying", prying(folder))
        assert NbGraderAPI(config=Settings(folder).config).autograde(FIRST, "prying")["success"]
        assert (folder / "escaped").exists() == escapes
        assert cell_marks(folder, "prying")["check-accuracy"] == escapes


def test_grade_takes_over_a_class_that_nbgrader_has_graded(course, marks, tmp_path):
    copied = shutil.copytree(course, tmp_path / "copy")
    with gradebook(copied) as book:
        book.find_grade("written", FIRST, FIRST, "solved").manual_score = 2
        book.db.commit()
    grade(copied)
    ours = {key: float(row["score"]) for key, row in grade_list(copied).items()}
    assert ours == {key: marks[key][0] + 2 * (key[0] == "solved") for key in ours}
    assert len(ours) == 9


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
    with gradebook(course) as book:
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
    assert "VALIDATION FAILED" in validate("submitted", "prying")
    assert not (course / "escaped").exists()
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
