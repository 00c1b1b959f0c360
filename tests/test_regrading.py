"""A class over time: reruns, marks by hand, late work, interruptions and the instructor's own changes."""

import csv
import io
import json
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
import zipfile
from datetime import datetime, timedelta

import nbformat
import psutil
import pytest
from classes import (
    FIRST,
    FULL,
    WRITTEN_POINTS,
    cell_marks,
    changed,
    feedback,
    grade_list,
    gradebook,
    hand_in,
    insert_after,
    new_class,
    released,
    solved,
)
from click.testing import CliRunner
from nbformat import v4
from support import LESSONS, cell, run_module

from autograder.cli import main
from autograder.grading import one
from autograder.sample import hand_ins

pytestmark = pytest.mark.xdist_group("regrading")


def command(*arguments):
    """In this process, which spares the imports."""
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def standing(folder, student="a"):
    row = grade_list(folder)[student, FIRST]
    return row["score"], row["status"]


def mark_by_hand(folder, part, score, comment=None):
    with gradebook(folder) as book:
        found = book.find_grade(part, FIRST, FIRST, "a")
        found.manual_score, found.needs_manual_grade = score, False
        if comment:
            book.find_comment(part.removeprefix("check-"), FIRST, FIRST, "a").manual_comment = comment
        book.db.commit()


@pytest.fixture
def course(run_folder, tmp_path):
    folder = new_class(run_folder, tmp_path / "class")
    for student in "ab":
        hand_in(folder, student, solved(folder, FIRST))
    return folder


def test_a_rerun_grades_only_what_changed_and_the_new_result_stands(course):
    assert "2 new or changed, 0 unchanged" in command("grade", course)
    assert "0 new or changed, 2 unchanged" in command("grade", course)
    dead = changed(released(course, FIRST), setup="import os; os._exit(0)")
    dead.cells = [each for each in dead.cells if not each.id.startswith("check-")]
    hand_in(course, "a", dead)
    assert "1 new or changed, 1 unchanged" in command("grade", course)
    assert standing(course) == ("0", "graded")
    hand_in(course, "b", "{")
    command("grade", course)
    assert standing(course, "b")[0] == "" and set(cell_marks(course, "b").values()) == {None}
    assert "2 new or changed" in command("grade", course, "--force")


def test_marks_and_comments_by_hand_survive_and_reach_the_student(course):
    command("grade", course)
    mark_by_hand(course, "written", 1.5, "Say <b>why</b>.")
    mark_by_hand(course, "check-accuracy", 0.5, "Copied?")
    command("grade", course, "--force")
    assert standing(course) == (f"{FULL + 1:g}", "graded")
    assert "Say &lt;b&gt;why&lt;/b&gt;." in feedback(course, "a") and "Copied?" in feedback(course, "a")
    with gradebook(course) as book:
        assert book.find_submission(FIRST, "a").score == FULL + 1

    hand_in(course, "a", changed(solved(course, FIRST), written="Another answer."))
    command("grade", course)
    assert standing(course) == (f"{FULL + 1:g}", "graded, awaits marks by hand")
    assert "has changed since it was marked" in (course / "report.html").read_text("utf-8")
    mark_by_hand(course, "written", 2)
    command("grade", course)
    assert standing(course) == (f"{FULL + 1.5:g}", "graded")


def test_a_damaged_notebook_can_be_marked_wholly_by_hand(course):
    hand_in(course, "a", "{")
    command("grade", course)
    parts = list(cell_marks(course, "a"))
    for part in parts:
        mark_by_hand(course, part, 1)
    command("grade", course)
    assert standing(course) == (str(len(parts)), "graded")


def test_late_penalties_follow_the_plug_in_the_due_date_and_extensions(course):
    (course / "daily.py").write_text(
        "from nbgrader.plugins import BasePlugin\n"
        "class Daily(BasePlugin):\n"
        "    def late_submission_penalty(self, student, score, seconds): return seconds // 86400\n"
    )
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("c.AssignLatePenalties.plugin_class = 'daily.Daily'\n")
    with gradebook(course) as book:
        book.update_or_create_assignment(FIRST, duedate=datetime(2030, 1, 1))
    hand_in(course, "a", "2030-01-04 01:00:00 +0000\r\n", file_name="timestamp.txt")
    hand_in(course, "b", "some time", file_name="timestamp.txt")
    for options in ([], ["--force"]):
        command("grade", course, *options)
        assert standing(course) == (str(FULL - 3), "graded, awaits marks by hand, late penalty 3")
    assert "cannot be read" in (course / "report.html").read_text("utf-8")
    with gradebook(course) as book:
        assert book.find_submission_notebook(FIRST, FIRST, "a").late_submission_penalty == 3
        book.find_submission(FIRST, "a").extension = timedelta(days=4)
        book.db.commit()
    command("grade", course)
    assert standing(course)[0] == str(FULL)


def test_the_instructors_own_points_and_tests_count(course):
    command("grade", course)
    path = course / "source" / FIRST / f"{FIRST}.ipynb"
    source = nbformat.read(path, 4)
    cell(source, "check-accuracy").metadata.nbgrader.points = 11
    cell(source, "check-flatten_images").source += "\nassert flatten_images.__doc__ == 'never'"
    for name, code in [
        ("passes", "assert accuracy(np.ones(1), np.ones(1))"),
        ("half", "5"),
        ("fails", "1 / 0"),
    ]:
        role = cell(source, "check-accuracy").metadata.nbgrader | {"grade_id": name, "points": 10}
        hidden = f"### BEGIN HIDDEN TESTS\n{code}  # secret\n### END HIDDEN TESTS"
        insert_after(source, "check-accuracy", v4.new_code_cell(hidden, metadata={"nbgrader": role}))
    nbformat.write(source, path)
    with gradebook(course) as book:  # nbgrader refuses new cells in an assignment that has marks
        for student in "ab":
            book.remove_submission(FIRST, student)
    run_module("nbgrader", "generate_assignment", FIRST, "--force", cwd=course)
    assert "2 new or changed" in command("grade", course)
    marks = cell_marks(course, "a")
    assert [
        marks[each] for each in ("check-accuracy", "check-flatten_images", "passes", "half", "fails")
    ] == [11, 0, 10, 5, 0]
    assert "secret" not in feedback(course, "a")


def test_it_waits_for_a_locked_gradebook(course):
    command("grade", course)
    hand_in(course, "a", released(course, FIRST))
    holder = sqlite3.connect(course / "gradebook.db", check_same_thread=False)
    holder.execute("BEGIN EXCLUSIVE")
    threading.Timer(6, holder.close).start()  # longer than SQLite waits by default
    command("grade", course)
    assert standing(course)[0] == "0"


def test_a_submission_that_kills_a_worker_stops_no_other(course, monkeypatch):
    usual = one.grade

    def fatal_for_a(paper, submission, launcher):
        if submission.student == "a":
            psutil.Process().kill()
        return usual(paper, submission, launcher)

    with monkeypatch.context() as patch:
        patch.setattr(one, "grade", fatal_for_a)
        command("grade", course)
    assert standing(course) == ("", "not graded: reading it stopped the grader")
    assert standing(course, "b")[0] == str(FULL)
    assert "1 new or changed" in command("grade", course)


def test_killing_the_grader_loses_nothing_and_leaves_no_process(course, tmp_path):
    for number, name, content in hand_ins(course, 24, [FIRST]):
        hand_in(course, f"s{number}", content.decode(), name)
    undisturbed = shutil.copytree(course, tmp_path / "undisturbed")
    command("grade", undisturbed)
    for sign in (f"results/{FIRST}/s1*/*.json", "feedback/*/*/*.html"):
        grader = psutil.Popen(
            [sys.executable, "-m", "autograder", "grade", course], stdout=subprocess.DEVNULL
        )
        while grader.poll() is None and not any(course.glob(sign)):
            time.sleep(0.002)
        family = grader.children(recursive=True)
        grader.kill()
        grader.wait()
        deadline = time.monotonic() + 60
        while any(map(is_alive, family)):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert "0 new or changed" in command("grade", course)
    assert grade_list(course) == grade_list(undisturbed)
    assert feedback(course, "s23") == feedback(undisturbed, "s23")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_honest_marks_equal_stock_nbgraders(run_folder, tmp_path):
    """Stock here is nbgrader's own kernel and steps, with nothing of ours but the skipped demonstrations."""
    ours = new_class(run_folder, tmp_path / "ours")
    names = [FIRST, "03_where_pixels_fail"]  # no answer in these calls another
    for number, name, content in hand_ins(ours, 4, names):
        hand_in(ours, f"s{number}", content.decode(), name)
    stock = shutil.copytree(ours, tmp_path / "stock")
    (stock / "nbgrader_config.py").write_text("c.Execute.skip_cells_with_tag = 'demo'\n")
    command("grade", ours)
    for name in names:
        run_module("nbgrader", "autograde", name, cwd=stock)
    every = [
        [cell_marks(each, f"s{number}", name) for number in range(4) for name in names]
        for each in (ours, stock)
    ]
    assert every[0] == every[1]
    assert {0, 1, 2, None} <= {mark for marks in every[0] for mark in marks.values()}


def test_new_notebooks_join_an_older_class(course):
    *_, last = LESSONS
    handed_out = released(course, last)
    with gradebook(course) as book:
        book.remove_assignment(last)
    for folder in ("source", "release"):
        shutil.rmtree(course / folder / last)
    for name in LESSONS[last].solutions:
        (course / "hidden_cases" / f"{name}.json").unlink()
    assert command("add", course) == f"Added {last}.\n"
    assert released(course, last) == handed_out
    hand_in(course, "a", solved(course, last), last)
    command("grade", course, "--assignment", last[:2])
    row = grade_list(course)["a", last]
    assert float(row["score"]) == float(row["max_score"]) - WRITTEN_POINTS
    assert standing(course)[1].startswith("not graded: it is new")


def test_a_zipped_course_folder_gives_its_work_and_helpers_but_no_zeros(course, tmp_path):
    work = changed(solved(course, FIRST), accuracy="from helpers import accuracy")
    files = {
        "course.py": "",
        "course_utils/base.py": "",
        f"notebooks/{FIRST}.ipynb": json.dumps(released(course, FIRST)),
        f"my-notebooks/{FIRST}.ipynb": json.dumps(work),
        "my-notebooks/02_choosing_k.ipynb": json.dumps(released(course, "02_choosing_k")),
        "my-notebooks/helpers.py": "def accuracy(p, a): return (p == a).mean()",
        "my-notebooks/unused.py": "",
    }
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"Student One_7_assignsubmission_file/lookalike/{name}", text)
    said = command("grade", course, "--from", tmp_path / "download.zip")
    assert "Unmatched: 1." in said and "unused.py" in said
    assert standing(course, "moodle-7")[0] == str(FULL)
    assert {name for _, name in grade_list(course)} == {FIRST}


def test_the_guides_path_from_a_sample_class_to_an_upload(tmp_path):
    folder = tmp_path / "practice"
    command("sample", folder, "--students", 12)
    said = command("grade", folder, "--from", folder / "sample-submissions.zip")
    assert "notes.txt" in said and "Not graded: 1." in said
    command("export", folder, folder / "sample-gradebook.csv")
    upload = list(csv.reader(io.StringIO((folder / "upload-canvas.csv").read_text("utf-8-sig"))))
    scores = {student[7:]: row["score"] for (student, _), row in grade_list(folder).items() if row["score"]}
    assert {row[1]: float(row[-1]) for row in upload[1:] if row[1]} == {
        who: float(score) for who, score in scores.items()
    }
    assert len(scores) == 11
