import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from autograder.grading.marks import Mark
from autograder.lms import tables
from autograder.lms.export import fill_in
from autograder.lms.people import Person, Register
from course_utils.base import CourseError

FIRST, SECOND = "01_pixels", "02_choosing_k"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,01_pixels (501),Lab 02 choosing k (502),Total (503),Current Score
,,,,,Manual Posting,,,
    Points Possible,,,,,10.00,10.00,100.00,(read only)
"One, Student",1101,9001,s1,A,,6.50,,75.5
"Twö, Student",1102,9002,s2,A,3.50,,,80.5
"Three, Student",1103,9003,s3,B,EX,,,60
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 71,Student One,s1@example.org,Submitted,,100.00,Yes,-,- good
Participant 72,Student Twö,s2@example.org,Submitted,3.50,100.00,Yes,"Monday, 4 January 2027, 6:10 PM",
"""  # noqa: E501
TRANSLATED = """\
Kennung,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Kommentar
Teilnehmer/in71,Student One,Abgegeben,,"20,00",Ja,"4. Januar 2027, 17:00",-,
Teilnehmer/in72,Student Twö,Abgegeben,,"20,00",Ja,-,-,
"""  # noqa: E501
BLACKBOARD = """\
Last Name,First Name,Username,Last Access,Total [Total Pts: up to 10 Score] |500,01_pixels [Total Pts: 10 Score] |501
One,Student,s1,,,Needs Grading
Twö,Student,42,,,
"""  # noqa: E501
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,01_pixels Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#9001,#s1,One,Student,,#
#9002,#s2,Twö,Student,,#
"""


def mark(student, score, assignment=FIRST, **more):
    return Mark(student, assignment, score, 10, "graded" if score is not None else "damaged", **more)


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def lines(export):
    return export.content.decode("utf-8-sig").splitlines()


def noted(export, *phrases):
    return any(all(phrase in note for phrase in phrases) for note in export.notes)


@pytest.fixture(scope="module")
def fill(tmp_path_factory):
    def fill(roster, marks, column=None, names=None):
        folder = tmp_path_factory.mktemp("class")
        register = Register(folder)
        for key, name in (names or {}).items():
            register.enrol(Person(key, name))
        register.save(folder)
        (folder / "roster").write_bytes(roster.encode() if isinstance(roster, str) else roster)
        return fill_in(folder / "roster", marks, folder, column)

    return fill


def test_canvas_gets_each_assignment_in_its_column_and_keeps_other_grades(fill):
    marks = [mark("canvas-1101", 7.25), mark("canvas-1101", None, SECOND), mark("s2", 0, SECOND)]
    export = fill(CANVAS, [*marks, mark("canvas-1103", 1), mark("9001", 2, "03_new")])
    assert export.system == "Canvas"
    assert lines(export) == [
        "Student,ID,SIS User ID,SIS Login ID,Section,01_pixels (501),Lab 02 choosing k (502),03_new",
        "Points Possible,,,,,,,10",
        '"One, Student",1101,9001,s1,A,7.25,6.5,2',
        '"Twö, Student",1102,9002,s2,A,3.5,0,',
    ]
    assert noted(export, "Three", "excused")
    assert noted(export, "canvas-1101", "no score", "damaged")


@pytest.mark.parametrize(
    "change",
    [
        ("Points Possible", "Punkte"),
        ("100.00", "1.0E+02"),
        ("(503)", "\uff08503\uff09"),
        ("1101", '"1,101.0"'),
    ],
)
def test_retyped_cells_of_a_canvas_gradebook_change_nothing(fill, change):
    marks = [mark("canvas-1101", 5)]
    assert fill(CANVAS.replace(*change), marks, "Total").content == fill(CANVAS, marks, "Total").content


@given(st.text(st.characters(categories=["Lo"]), min_size=1, max_size=8))
def test_a_name_in_any_script_is_matched(fill, name):
    export = fill(f"Name,Username\nS {name},s1\n", [mark(f"{name} S", 7)])
    assert lines(export)[1].endswith(",s1,7")


def test_a_total_is_scaled_and_a_missing_part_is_not_counted_as_zero(fill):
    marks = [mark("s1", 5), mark("s1", 10, SECOND), mark("s2", 5), mark("s2", None, SECOND)]
    export = fill(CANVAS, marks, column="total")
    assert lines(export)[2:] == ['"One, Student",1101,9001,s1,A,75']
    assert noted(export, "Twö", "no total", "5 of 20")


def test_both_sides_without_a_match_and_waiting_marks_are_listed(fill):
    marks = [mark("s2", 5, awaits_person=True), mark("canvas-9001", 6)]
    export = fill(CANVAS, marks, names={"canvas-9001": "One Student"})
    assert len(lines(export)) == 3
    assert noted(export, "canvas-9001", "not in the gradebook", "6 of 10")
    assert noted(export, "One, Student", "no mark")
    assert noted(export, "s2", "awaits")
    assert noted(export, "5 replaces 3.5")


def test_a_worksheet_takes_the_assignment_whose_numbers_it_has(fill):
    marks = [mark("moodle-71", 7.5), mark("moodle-5", 9), mark("moodle-81", 1, SECOND)]
    export = fill(MOODLE, marks, names={"moodle-5": "Student Twö", "moodle-81": "Student One"})
    assert lines(export) == [
        "Identifier,Full name,Last modified (grade),Grade",
        "Participant 71,Student One,-,75",
    ]


def test_moodle_assignments_are_added_up_by_name_only_when_asked(fill):
    names = {"moodle-71": "Student One", "moodle-81": "Student One"}
    marks = [mark("moodle-71", 5), mark("moodle-81", 10, SECOND)]
    assert lines(fill(MOODLE, marks, "Grade", names))[1].endswith(",75")
    with pytest.raises(CourseError, match="another Moodle assignment"):
        fill(MOODLE, marks[1:], names=names)


def test_a_translated_worksheet_is_read_by_its_shape(fill):
    header, row = cells(fill(TRANSLATED, [mark("moodle-72", 7.5)]).content.decode("utf-8-sig"))
    written = dict(zip(header, row, strict=True))
    assert (written["Kennung"], written["Bewertung"]) == ("Teilnehmer/in72", "15")
    assert written["Geändert (Bewertung)"] == "-"


def test_blackboard_gets_back_the_zeros_that_a_spreadsheet_dropped(fill):
    export = fill(BLACKBOARD, [mark("s1", 7), mark("0042", 8)], names={"0042": "Student Twö"})
    assert lines(export) == [
        "Last Name,First Name,Username,01_pixels [Total Pts: 10 Score] |501",
        "One,Student,s1,7",
        "Twö,Student,0042,8",
    ]


def test_brightspace_is_matched_by_name_and_imports_no_names(fill):
    marks = [mark("brightspace-5", 7), mark("brightspace-5", 8, SECOND)]
    assert lines(fill(BRIGHTSPACE, marks, names={"brightspace-5": "Student Twö"})) == [
        "OrgDefinedId,Username,01_pixels Points Grade <Numeric MaxPoints:10>,"
        "02_choosing_k Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
        "#9002,#s2,7,8,#",
    ]


@pytest.mark.parametrize(
    ("extra_row", "extra_mark", "problem"),
    [
        ("#9003,#s3,Two,Student,,#\n", mark("s9", None), "several rows"),
        ("", mark("brightspace-6", None), "same name"),
        ("", mark("s2", 3), "several students"),
    ],
)
def test_a_doubtful_match_is_never_guessed(fill, extra_row, extra_mark, problem):
    marks = [mark("s1", 1), mark("brightspace-5", 7), extra_mark]
    names = {each.student: "Student Twö" for each in marks if "-" in each.student}
    export = fill(BRIGHTSPACE + extra_row, marks, names=names)
    assert lines(export)[1:] == ["#9001,#s1,1,#"]
    assert noted(export, "brightspace-5", problem)


def test_a_plain_roster_matches_by_email_and_its_text_stays_text(fill):
    export = fill("Name,Email,Room\n=1+1,s1@example.org,4\n", [mark("S1", 7)], column="@sum")
    assert lines(export) == ["Name,Email,'@sum", "'=1+1,s1@example.org,7"]


@given(
    st.sampled_from([CANVAS, MOODLE, TRANSLATED, BLACKBOARD, BRIGHTSPACE]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "xlsx"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [["Grades, term 1"], []]]),
    st.booleans(),
)
def test_however_it_was_saved_the_result_is_the_same(
    fill, roster, encoding, separator, ending, title, shifted
):
    rows = title + [[""] * shifted + row for row in cells(roster)] + [[""] * 3]
    if encoding == "xlsx":
        workbook, file = Workbook(), io.BytesIO()
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell for cell in row])
        workbook.save(file)
        content = file.getvalue()
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
        content = text.getvalue().encode(encoding)
    marks = [mark("Student One", 7.25), mark("Student Two", 9)]
    assert fill(content, marks).content == fill(roster, marks).content


@given(st.integers(0, 10**8), st.sampled_from([",.", ".,", " ,"]), st.booleans())
def test_numbers_are_read_in_any_country_s_spelling(hundredths, signs, grouped):
    text = format(hundredths / 100, ",.2f" if grouped else ".2f").translate(str.maketrans(",.", signs))
    assert tables.number(text) == hundredths / 100


@pytest.mark.parametrize(
    ("roster", "column", "message"),
    [
        ("", None, "not a gradebook"),
        (b"\xd0\xcf\x11\xe0", None, "old or locked"),
        (b"PK\x03\x04", None, "not an .xlsx"),
        (CANVAS.splitlines()[0], None, "no students"),
        (CANVAS.replace("10.00", '"1,000"'), None, "not a clear number"),
        (CANVAS.replace("Total", FIRST), None, "Several columns"),
        (CANVAS.replace('"One, Student"', "One, Student"), None, "Row 4"),
        (CANVAS.replace("s1", "s9"), None, "No mark could be matched"),
        (BLACKBOARD, "Total", "does not hold points"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "grade type"),
    ],
)
def test_a_roster_that_cannot_be_used_names_the_cause(fill, roster, column, message):
    with pytest.raises(CourseError, match=message):
        fill(roster, [mark("s1", 7)], column)


@pytest.mark.parametrize("limit", ["LARGEST_ROSTER", "MOST_CELLS"])
def test_a_roster_past_a_limit_is_refused(fill, monkeypatch, limit):
    monkeypatch.setattr(tables, limit, 20)
    with pytest.raises(CourseError, match="no roster"):
        fill(CANVAS, [mark("s1", 7)])
