import io
import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.lms import unpacking
from autograder.lms.intake import take_in
from autograder.lms.people import Person, Register, display_names
from autograder.lms.recognising import Releases
from course_utils.base import CourseError, notebooks_folder

FIRST, SECOND = "01_pixels", "02_choosing_k"
LESSONS = sorted(path.stem for path in notebooks_folder().glob("*.ipynb"))
BLACKBOARD = "Week_1_s_one_attempt_2027-01-04-17-00-0{}"


@cache
def master(lesson):
    return (notebooks_folder() / f"{lesson}.ipynb").read_bytes()


def work(answer="a", lesson=FIRST, stripped=False):
    notebook = json.loads(master(lesson))
    notebook["cells"].append({"cell_type": "code", "source": f"answer = {answer!r}", "metadata": {}})
    if stripped:
        notebook = {"cells": [{"source": "".join(cell["source"])} for cell in notebook["cells"]]}
    return json.dumps(notebook).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def make_class(folder, lessons=LESSONS):
    for lesson in lessons:
        (folder / "release" / lesson).mkdir(parents=True)
        (folder / "release" / lesson / f"{lesson}.ipynb").write_bytes(master(lesson))
    return folder


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def submitted(folder):
    return {path.parts[-3]: path.read_bytes() for path in folder.glob(f"submitted/*/{FIRST}/{FIRST}.ipynb")}


def time_of(folder, student):
    path = folder / "submitted" / student / FIRST / "timestamp.txt"
    return path.read_text() if path.exists() else None


@pytest.fixture
def folder(tmp_path):
    return make_class(tmp_path / "class")


@pytest.fixture
def take(folder, tmp_path):
    def take(files, only=None):
        (tmp_path / "download.zip").write_bytes(zipped(files))
        return take_in(tmp_path / "download.zip", folder, only)

    return take


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    return Releases(make_class(tmp_path_factory.mktemp("class")))


@pytest.mark.parametrize(
    ("path", "student", "name", "time"),
    [
        ("onestudent_11_901_01_pixels.ipynb", "canvas-11", "onestudent", None),
        ("onéstudent_LATE_11_901_final (2).ipynb", "canvas-11", "onéstudent", None),
        ("LATE_anon_aB3xZ_901_x.ipynb", "anonymous-aB3xZ", None, None),
        ("Student Öne_71_assignsubmission_file_/x.ipynb", "moodle-71", "Student Öne", None),
        ("all/Student One_71_assignsubmission_file/a/x.ipynb.txt", "moodle-71", "Student One", None),
        ("Student One_71_assignsubmission_file_x.ipynb", "moodle-71", "Student One", None),
        ("Lab 01_pixels_s1_attempt_2027-01-04-17-00-05_x.ipynb", "s1", None, "2027-01-04 17:00:05"),
        ("5-88 - A-B One - Oct 10, 2025 1222 AM/x.ipynb", "brightspace-5", "A-B One", "2025-10-10 00:22:00"),
        ("5-88 - S One - 3 March 2025 122 PM - x.ipynb", "brightspace-5", "S One", "2025-03-03 13:22:00"),
        ("5-88 - S One - 3 févr. 2025 1322/x.ipynb", "brightspace-5", "S One", None),
        ("s1/01_pixels/01_pixels.ipynb", "s1", None, None),
        ("01_pixels/s1/hand-in/01_pixels (1).ipynb", "s1", None, None),
        ("download/s1/x.ipynb", "s1", None, None),
        ("s1\\x.ipynb", "s1", None, None),
        ("s1_01_pixels.ipynb", "s1", None, None),
        ("student_7_01_pixels.ipynb", "student_7", None, None),
    ],
)
def test_each_layout_gives_the_student_the_name_and_the_time(take, folder, path, student, name, time):
    intake = take({path: work()})
    assert submitted(folder) == {student: work()}
    assert [(each.student, each.assignment) for each in intake.placed] == [(student, FIRST)]
    assert display_names(folder).get(student) == name
    assert time_of(folder, student) == time


def test_a_receipt_settles_a_username_with_underscores(take, folder):
    notebook = {BLACKBOARD.format("0_x.ipynb"): work()}
    assert "receipt" in take(notebook).unmatched[0].reason
    intake = take(notebook | {BLACKBOARD.format("0.txt"): "Name: Student One (s_one)\r\nAssignment: Week_1"})
    assert not intake.unmatched
    assert display_names(folder) == {"s_one": "Student One"}


def test_a_student_cannot_hand_in_as_another(take, folder):
    inner = zipped({"Student Two_72_assignsubmission_file/x.ipynb": work()})
    take(
        {
            "onestudent_11_901_all.zip": inner,
            "twostudent_12_902_T_s3_attempt_2027-01-04-17-00-00_x.ipynb": work(),
        }
    )
    take({"threestudent_13_assignsubmission_file/onestudent_11_999_x.ipynb": work("b")})
    assert submitted(folder) == {"canvas-11": work(), "canvas-12": work(), "moodle-13": work("b")}


def test_namesakes_stay_apart_and_a_new_name_keeps_its_id(take, folder):
    take({f"Same Name_{n}_assignsubmission_file/x.ipynb": work(n) for n in (1, 2)})
    take({"New Name_1_assignsubmission_file/x.ipynb": work(1)})
    assert submitted(folder) == {"moodle-1": work(1), "moodle-2": work(2)}
    assert display_names(folder) == {"moodle-1": "New Name", "moodle-2": "Same Name"}


def test_one_brightspace_number_under_two_names_is_not_merged(take):
    intake = take({f"5-88 - Student {n} - Oct 10, 2025 1022 AM/x.ipynb": work(n) for n in "AB"})
    assert (len(intake.placed), len(intake.unmatched)) == (0, 2)


def test_brightspace_resubmissions_go_by_their_dates_or_are_listed(take, folder):
    dates = {1: ["Oct 9, 2025 1122 PM", "Oct 10, 2025 122 AM"], 2: ["9 mai 2025 1122", "10 oct. 2025 1122"]}
    intake = take({f"{n}-88 - S{n} - {date}/x.ipynb": work(date) for n in dates for date in dates[n]})
    assert submitted(folder) == {"brightspace-1": work(dates[1][1])}
    assert ["dates" in each.reason for each in intake.unmatched] == [True, True]


def test_a_folder_of_several_people_is_not_one_student(take, folder):
    intake = take({"A/s1.ipynb": work(1), "A/s2.ipynb": work(2), "s3/x.ipynb": work(3)})
    assert submitted(folder) == {"s3": work(3)}
    assert [each.kept.read_bytes() for each in intake.unmatched] == [work(1), work(2)]


def test_hand_made_names_that_look_alike_stay_apart(take, folder):
    take({f"Week 2/Same Name ({n})/lab_1_2_x.ipynb": work(n) for n in (1, 2)})
    assert sorted(submitted(folder).values()) == [work(1), work(2)]
    assert sorted(display_names(folder).values()) == ["Same Name (1)", "Same Name (2)"]


def test_a_folder_around_everyone_is_not_a_student(take, folder):
    take({"all/s1/x.ipynb": work(1), "all/s2.zip": zipped({"s2/my-notebooks/y.ipynb": work(2)})})
    assert submitted(folder) == {"s1": work(1), "s2": work(2)}


def test_accents_from_macos_give_the_same_student(take, folder, tmp_path):
    take({"Twö/x.ipynb": work(1)})
    name = unicodedata.normalize("NFD", "Twö").encode()
    unflagged = zipped({"?" * len(name) + "/x.ipynb": work(2)}).replace(b"?" * len(name), name)
    (tmp_path / "mac.zip").write_bytes(unflagged)
    take_in(tmp_path / "mac.zip", folder)
    assert list(submitted(folder).values()) == [work(2)]
    assert list(display_names(folder).values()) == ["Twö"]


@given(st.lists(st.text(min_size=1) | st.sampled_from(["s1", "S1", "nul", "a.", "=1+1", "*"]), unique=True))
def test_ids_are_safe_distinct_and_stable(keys):
    register = Register(Path(os.devnull).with_name("no-such-class"))
    ids = [register.enrol(Person(key)) for key in keys]
    assert len({each.casefold() for each in ids}) == len(keys)
    assert all(re.fullmatch(r"[A-Za-z0-9][\w.@-]{0,63}(?<!\.)", each, re.ASCII) for each in ids)
    assert "nul" not in ids
    assert [register.enrol(Person(key)) for key in keys] == ids


@given(st.sampled_from(LESSONS), st.booleans(), st.floats(0.1, 1))
def test_content_beats_the_name_however_it_is_cut(releases, lesson, stripped, share):
    content = work(lesson=lesson, stripped=stripped)
    misnamed = f"{SECOND if lesson == FIRST else FIRST}.ipynb"
    assert releases.identify(content[: int(share * len(content))], [misnamed], None).assignment == lesson


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[" * 100_000, b'{"cells": [1]}'])
def test_a_damaged_notebook_is_placed_by_its_name(take, folder, content):
    take({"s1/01 Pixels (1).ipynb": content})
    assert submitted(folder) == {"s1": content}


def test_an_unreleased_lesson_is_not_taken_for_the_only_one(tmp_path):
    releases = Releases(make_class(tmp_path, [FIRST]))
    assert releases.identify(work(lesson=SECOND), ["x.ipynb"], None).assignment == SECOND
    assert releases.identify(work(lesson=SECOND, stripped=True), ["x.ipynb"], None).assignment is None


def test_only_takes_its_own_assignment_and_what_nothing_else_explains(take, folder):
    files = {
        "a_1_5_x.ipynb": work(),
        "a_1_6_y.ipynb": b"",
        "b_2_7_y.ipynb": b"",
        "c_3_8_x.ipynb": work(1, SECOND),
    }
    intake = take(files, only=FIRST)
    assert submitted(folder) == {"canvas-1": work(), "canvas-2": b""}
    assert [each.reason for each in intake.unmatched] == [f"It is {SECOND}, not {FIRST}."]


@pytest.mark.parametrize("batches", [[[1, 2]], [[2, 1]], [[1], [2]], [[2], [1]], [[1], [2], [1]]])
@pytest.mark.parametrize("name", ["a_1_9{}_x.ipynb", "T_s1_attempt_2027-01-04-17-00-0{}_x.ipynb"])
def test_the_latest_wins_in_any_order_and_the_other_is_kept(take, folder, batches, name):
    for batch in batches:
        take({name.format(n): work(n) for n in batch})
    assert list(submitted(folder).values()) == [work(2)]
    assert work(1) in contents(folder / "intake" / "replaced").values()


def test_without_times_the_newer_download_wins_and_an_old_one_undoes_nothing(take, folder):
    for answer in (1, 2, 1):
        intake = take({"S_1_assignsubmission_file/x.ipynb": work(answer)})
    assert submitted(folder) == {"moodle-1": work(2)}
    assert "taken in before" in intake.notes[0]


def test_a_rerun_keeps_a_repair(take, folder):
    path = take({"a_1_5_x.ipynb": work()[:-9]}).placed[0].path
    path.write_bytes(work())
    take({"a_1_5_x.ipynb": work()[:-9]})
    assert path.read_bytes() == work()


def test_an_untouched_copy_or_a_backup_never_replaces_work(take, folder):
    inner = {f"{FIRST}.ipynb": work(), f"zz/backups/{FIRST}.backup-1.ipynb": work("old")}
    take({"a_1_5_x.zip": zipped(inner), "a_1_6_x.ipynb": master(FIRST)})
    take({"a_1_7_x.ipynb": master(FIRST)})
    assert submitted(folder) == {"canvas-1": work()}


def test_the_same_work_again_keeps_its_first_time(take, folder):
    for second in (1, 2):
        take({f"T_s1_attempt_2027-01-04-17-00-0{second}_x.ipynb": work()})
    assert time_of(folder, "s1") == "2027-01-04 17:00:01"
    take({"s1/x.ipynb": work("by email")})
    assert time_of(folder, "s1") is None


def test_bad_files_are_listed_and_stop_nothing(take, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_FILE", 100_000)
    monkeypatch.setattr(unpacking, "INNER_ZIP_BYTES", 1_000_000)
    deep = work()
    for name in ["x.ipynb"] + ["x.zip"] * unpacking.DEEPEST_ZIP:
        deep = zipped({name: deep})
    bad = {
        "../../out.ipynb": (work(), "leads out"),
        "/out.ipynb": (work(), "leads out"),
        "C:\\out.ipynb": (work(), "leads out"),
        "s2/big.ipynb": (b" " * 100_001, "larger"),
        "s3.zip": (zipped({"x.ipynb": b" " * 2_000_000}), "unpacks to more"),
        "s4.zip": (zipped({"x.ipynb": work()})[:-30], "cannot be read"),
        "s5.zip": (deep, "deep"),
        "s6/01_pixels.pdf": (b"%PDF", "not a notebook"),
        "s7/x.ipynb": (b'{"cells": []}', "which assignment"),
        "01_pixels.ipynb": (work(), "no student"),
    }
    litter = {"__MACOSX/s1/._x.ipynb": b"", "s1/.DS_Store": b"", "s1/.ipynb_checkpoints/x.ipynb": work(0)}
    intake = take({name: content for name, (content, _) in bad.items()} | litter | {"s1/x.ipynb": work()})
    assert submitted(folder) == {"s1": work()}
    assert len(intake.unmatched) == len(bad)
    assert all(any(why in each.reason for each in intake.unmatched) for _, why in bad.values())
    assert {b"%PDF", bad["s4.zip"][0]} <= set(contents(folder / "intake" / "unmatched").values())
    assert not list(tmp_path.parent.glob("out.ipynb")) + list(tmp_path.rglob("out.ipynb"))


def test_a_folder_is_left_as_it_was_and_its_links_are_not_followed(folder, tmp_path):
    source = tmp_path / "source"
    (source / "s1").mkdir(parents=True)
    (source / "s1" / "x.ipynb").write_bytes(work())
    (source / "s2").symlink_to(folder / "release")
    (source / "bulk.zip").write_bytes(zipped({"a_1_500_x.ipynb": work(1)}))
    before = contents(source)
    intake = take_in(source, folder)
    assert submitted(folder) == {"s1": work(), "canvas-1": work(1)}
    assert [each.path for each in intake.unmatched] == ["s2"]
    assert contents(source) == before


def test_what_cannot_be_taken_in_is_refused_whole(take, folder, tmp_path, monkeypatch):
    (tmp_path / "cut.zip").write_bytes(zipped({"s1/x.ipynb": work()})[:-30])
    for source, message in {"cut.zip": "whole zip", "nothing": "no file", "class": "own files"}.items():
        with pytest.raises(CourseError, match=message):
            take_in(tmp_path / source, folder)
    with pytest.raises(CourseError, match="no assignment"):
        take({}, only="07")
    monkeypatch.setattr(unpacking, "LARGEST_DOWNLOAD", 50_000)
    with pytest.raises(CourseError, match="holds more than"):
        take({f"s{n}/x.ipynb": work() for n in range(3)})
    assert not submitted(folder)


def test_a_rerun_touches_nothing_in_submitted(take, folder):
    files = {"T_s1_attempt_2027-01-04-17-00-01_x.ipynb": work(), "s2/x.ipynb": work(2), "notes.txt": b"x"}
    take(files)
    before = contents(folder), {path: path.stat().st_ino for path in folder.glob("submitted/**/*")}
    assert [each.changed for each in take(files).placed] == [False, False]
    assert (contents(folder), {path: path.stat().st_ino for path in folder.glob("submitted/**/*")}) == before


def test_a_stop_at_any_step_loses_nothing_and_a_rerun_finishes(take, folder, tmp_path, monkeypatch):
    name = "T_s1_attempt_2027-01-04-17-00-0{}_x.ipynb"
    times = {work(n): (None, f"2027-01-04 17:00:0{n}") for n in (1, 2)}
    take({name.format(1): work(1)})
    shutil.copytree(folder, tmp_path / "start")
    take({name.format(2): work(2)})
    finished, replace = contents(folder), Path.replace

    for last in count():
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "start", folder)

        def stopping(path, target, steps=count(), last=last):  # noqa: B008
            return replace(path, target) if next(steps) < last else sys.exit()

        try:
            with monkeypatch.context() as patch:
                patch.setattr(Path, "replace", stopping)
                take({name.format(2): work(2)})
            break
        except SystemExit:
            assert time_of(folder, "s1") in times[submitted(folder)["s1"]]
            assert work(1) in contents(folder).values()
        take({name.format(2): work(2)})
        assert contents(folder) == finished
    assert last > 3


def test_importing_is_cheap():
    code = "import sys, autograder.lms.intake, autograder.lms.export; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"nbformat", "nbgrader", "openpyxl"} & set(run.stdout.split())
