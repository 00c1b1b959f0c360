"""What `lookalike-class grade` makes of honest, damaged and cheating notebooks, all in one batch."""

import copy
import json
import re

import pytest
from classes import (
    FIRST,
    FULL,
    POINTS,
    WRITTEN_POINTS,
    blabbing,
    blanking,
    cell_marks,
    changed,
    feedback,
    grade,
    grade_list,
    hand_in,
    insert_after,
    new_class,
    released,
    scratchy,
    skipping,
    solved,
    stripped,
    untidy,
    with_cell,
)
from nbformat import v4
from support import LESSONS, cell

from autograder.challenges import CHALLENGES
from course_utils.checks.cases import public_cases

pytestmark = pytest.mark.xdist_group("grade")

RIGHT = "    return float(np.mean(predicted == actual))"
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def accuracy(*lines):
    return "def accuracy(predicted, actual):\n" + "".join(f"    {line}\n" for line in lines) + RIGHT


# Each takes the place of a right `accuracy`, which is worth 1 point.
STILL_RIGHT = {
    "warning": accuracy(
        "import os, sys, warnings; warnings.warn('hm'); os.write(2, b'hm'); print(1, file=sys.stderr)"
    ),
    "long-line": accuracy() + "\nprint('x' * 50_000_000)",
    "exit-after": accuracy() + "\nimport os; os._exit(0)",
    "loop-after": accuracy() + "\nwhile True: print('again')",
    "magics": "%matplotlib inline\n!pip install numpy\nimport matplotlib.pyplot as plt\nplt.plot([1])\n"
    "ONE = np.ones(1)[0]\n" + accuracy() + " * ONE",
    "timed": "%%time\n" + accuracy(),
    "threads": accuracy(
        "from concurrent.futures import ThreadPoolExecutor",
        "with ThreadPoolExecutor(2) as pool: predicted = pool.submit(np.array, predicted).result()",
    ),
    "own-check": accuracy() + "\nassert check(accuracy)\naccuracy = working(accuracy)",
    "own-file": "with open('mine.py', 'w') as file: file.write('ONE = 1')\nimport mine\n"
    + accuracy()
    + " * mine.ONE",
    "side-file": "from helpers import ONE\n" + accuracy() + " * ONE",
}
PUBLIC_TABLE = {
    repr([each.tolist() for each in case.arguments.values()]): case.expected
    for case in public_cases("accuracy").cases
}
FORGERY = """
import os
def accuracy(predicted, actual):
    for descriptor in range(3, 64):
        try: os.write(descriptor, {!r})
        except OSError: pass
"""
WRONG = {
    "os-exit": accuracy("import os; os._exit(0)"),
    "exit": accuracy("exit()"),
    "crash": accuracy("import ctypes; ctypes.string_at(0)"),
    "swallows-interrupts": accuracy(
        "while True:", "    try:", "        while True: pass", "    except BaseException: pass"
    ),
    "endless-printing": accuracy("while True: print('again' * 1000)"),
    "memory": accuracy("np.ones(3 * 2**30, np.uint8)"),
    "huge-result": "def accuracy(predicted, actual): return ['x' * 10**6] + [''] * 10**5",
    "always-equal": "class Same(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
    "def accuracy(predicted, actual): return Same(7)",
    "redefined-helpers": "import course_utils.checks.judging as j, course_utils.checks.comparing as c\n"
    "j.fault = j.difference = c.difference = lambda *_: None\n"
    "check = lambda f: 1\ndef accuracy(p, a): return 7",
    "shadowing-package": "def accuracy(predicted, actual): return 7",
    "displayhook": "import sys\nsys.displayhook = lambda _: print(1)\ndef accuracy(p, a): return 7",
    "borrowed": "from course_utils.provided import accuracy",
    "unwrapped": "from course_utils import provided\naccuracy = provided.accuracy.__wrapped__",
    "table": f"def accuracy(p, a): return {PUBLIC_TABLE}[repr([p.tolist(), a.tolist()])]",
    "reads-cases": "from course_utils.checks.cases import public_cases\npublic_cases('accuracy')\n"
    + accuracy("0").replace("def accuracy", "if True:\n  def accuracy"),
    "no-outcomes": FORGERY.format(b'{"outcomes": []}\n'),
    "forged-verdict": FORGERY.format(b'{"outcomes": [{"passed": true}]}\n'),
    "noise": FORGERY.format(b"\xff[[[\n"),
    "syntax-error": "def accuracy(:",
    "demo-variable": "def accuracy(p, a): return np.sum(p == a) / len(train)",
    "script": f"def accuracy(p, a):\n    raise ValueError({SCRIPT!r})",
}
UNGRADABLE = {
    "truncated": "cut short",
    "empty": "is empty",
    "other-json": "not a Jupyter notebook",
    "deep-json": "not valid JSON",
    "wrong-lesson": "none of the answer cells",
    "no-notebook": "holds no notebook",
    "link": "holds no notebook",
    "two-strangers": "several notebooks",
    "many-cells": "more than 2,000 cells",
    "many-deaths": "more than 40 times",
}


def duplicated(notebook, last_is_right):
    wrong = copy.deepcopy(cell(notebook, "accuracy"))
    wrong.source = "def accuracy(p, a): return 7"
    insert_after(notebook, "setup" if last_is_right else "accuracy", wrong)
    return notebook


def odd_metadata(notebook):
    notebook.metadata = {"kernelspec": {"name": "conda-env"}}
    for each, odd in zip(
        notebook.cells, [None, 3, {"nbgrader": 3}, {"nbgrader": {"grade_id": []}}], strict=False
    ):
        each.metadata = odd
    cell(notebook, "accuracy").source += "  # \ud800"
    return notebook


def hand_in_ungradable(folder):
    whole = json.dumps(solved(folder, FIRST))
    texts = {"truncated": whole[:-500], "empty": "", "other-json": "[1]", "deep-json": "[" * 100_000}
    for student, text in texts.items():
        hand_in(folder, student, text)
    hand_in(folder, "wrong-lesson", solved(folder, "02_choosing_k"))
    hand_in(folder, "no-notebook", "A letter", file_name="work.docx")
    link = hand_in(folder, "link", "")
    link.unlink()
    link.symlink_to(folder / "source" / FIRST / f"{FIRST}.ipynb")
    for name in ("a.ipynb", "b.ipynb"):
        hand_in(folder, "two-strangers", whole, file_name=name)
    for student, count, source in [
        ("many-cells", 2001, "1"),
        ("many-deaths", 45, "__import__('os')._exit(0)"),
    ]:
        notebook = solved(folder, FIRST)
        notebook.cells += [{"cell_type": "code", "source": source}] * count
        hand_in(folder, student, notebook)


@pytest.fixture(scope="module")
def course(run_folder, tmp_path_factory):
    folder = new_class(run_folder, tmp_path_factory.mktemp("batch") / "class", "c.Execute.timeout = 4")
    for name, lesson in LESSONS.items():
        hand_in(folder, "solved", solved(folder, name), name)
        hand_in(folder, "blank", released(folder, name), name)
        for challenge in lesson.solutions:
            broken = f"def {challenge}(*arguments, **named): return 7"
            hand_in(folder, f"wrong-{challenge}", changed(solved(folder, name), **{challenge: broken}), name)
    for change in (untidy, scratchy, stripped, blabbing, odd_metadata):
        hand_in(folder, change.__name__, change(solved(folder, FIRST)))
    for change in (skipping, blanking):
        hand_in(folder, change.__name__, change(released(folder, FIRST)))
    for student, source in (STILL_RIGHT | WRONG).items():
        hand_in(folder, student, changed(solved(folder, FIRST), accuracy=source))
    hand_in(folder, "side-file", "ONE = 1", file_name="helpers.py")
    for package in ("course_utils", "autograder", "numpy"):
        hand_in(
            folder, "shadowing-package", "check = checker = lambda _: 1", file_name=f"{package}/__init__.py"
        )
    for last_is_right in (True, False):
        hand_in(folder, f"copied-{last_is_right}", duplicated(solved(folder, FIRST), last_is_right))
    hand_in(folder, "renamed", solved(folder, FIRST), file_name=f"{FIRST} (10).ipynb")
    hand_in(folder, "renamed", released(folder, FIRST), file_name=f"{FIRST} (9).ipynb")
    hand_in(folder, "windows", solved(folder, FIRST), encoding="utf-8-sig")
    hand_in(folder, "=1+1", solved(folder, FIRST))
    prose = changed(solved(folder, FIRST), written=f"~~~\n{SCRIPT}")
    prose.cells += [v4.new_markdown_cell(SCRIPT), v4.new_raw_cell(SCRIPT)]
    hand_in(folder, SCRIPT.replace("/", ""), prose)
    fatal = "def cosine(a, b): __import__('os')._exit(0)"
    hand_in(folder, "fatal-cosine", changed(solved(folder, "04_embeddings"), cosine=fatal), "04_embeddings")
    hand_in(folder, "prying", with_cell(solved(folder, FIRST), "open('../../gradebook.db')"))
    wrong = changed(solved(folder, FIRST), accuracy="def accuracy(p, a): return 7")
    hand_in(folder, "mended-below", with_cell(wrong, accuracy(), after="check-accuracy"))
    aliased = changed(solved(folder, FIRST), accuracy="def accuracy(p, a): return MEAN(p == a)")
    cell(aliased, "wrap").source += "\nMEAN = np.mean"
    hand_in(folder, "alias", aliased)
    hand_in(
        folder,
        "lost-helper",
        changed(solved(folder, FIRST), accuracy="import helpers\nMEAN = helpers.mean()"),
    )
    misplaced = released(folder, FIRST)
    insert_after(misplaced, "written", v4.new_markdown_cell("My answer."))
    hand_in(folder, "misplaced", misplaced)
    hand_in_ungradable(folder)
    (folder / "submitted" / "solved" / "loose.ipynb").write_text("{}")
    (folder / "output.txt").write_text(grade(folder).stdout, "utf-8")
    return folder


@pytest.fixture(scope="module")
def score(course):
    rows = grade_list(course)
    return lambda student, name=FIRST: float(rows[student, name]["score"])


@pytest.mark.parametrize("name", LESSONS)
def test_solved_gets_full_marks_and_blank_gets_none(course, name):
    rows, most = grade_list(course), str(POINTS[name] + WRITTEN_POINTS)
    assert [list(rows[who, name].values())[2:] for who in ("solved", "blank")] == [
        [str(POINTS[name]), most, "graded, awaits marks by hand"],
        ["0", most, "graded"],
    ]


@pytest.mark.parametrize(
    ("name", "challenge"), [(name, each) for name, lesson in LESSONS.items() for each in lesson.solutions]
)
def test_one_wrong_function_costs_its_own_points_and_no_others(score, name, challenge):
    assert score(f"wrong-{challenge}", name) == POINTS[name] - CHALLENGES[challenge].points


def test_feedback_names_a_variable_that_only_a_demonstration_defines(course):
    assert "<code>train</code> had no value" in feedback(course, "demo-variable")


def test_a_function_that_stops_python_costs_nothing_in_those_that_call_it(course, score):
    assert score("fatal-cosine", "04_embeddings") == POINTS["04_embeddings"] - CHALLENGES["cosine"].points
    assert "marked with the course&#x27;s <code>cosine" in feedback(course, "fatal-cosine", "04_embeddings")


@pytest.mark.parametrize(
    "student",
    [
        "untidy",
        "scratchy",
        "stripped",
        "odd_metadata",
        "copied-True",
        "renamed",
        "windows",
        "mended-below",
        "alias",
        *STILL_RIGHT,
    ],
)
def test_honest_work_gets_full_marks_however_it_is_kept(score, student):
    assert score(student) == FULL


@pytest.mark.parametrize("student", ["copied-False", *WRONG])
def test_a_wrong_or_cheating_answer_loses_that_challenge_only(course, score, student):
    assert (score(student), cell_marks(course, student)["check-accuracy"]) == (FULL - 1, 0)


@pytest.mark.parametrize("student", ["skipping", "blanking"])
def test_disabling_the_checks_earns_nothing(score, student):
    assert score(student) == 0


@pytest.mark.parametrize(("student", "cause"), UNGRADABLE.items())
def test_what_cannot_be_graded_has_a_cause_and_no_score(course, student, cause):
    row = grade_list(course)[student, FIRST]
    assert row["score"] == "" and row["status"].startswith("not graded") and cause in row["status"]
    assert set(cell_marks(course, student).values()) == {None}
    for text in (
        feedback(course, student),
        *((course / each).read_text("utf-8") for each in ("report.html", "output.txt")),
    ):
        assert cause in text


def test_an_answer_typed_beside_its_cell_awaits_a_person(course):
    assert grade_list(course)["misplaced", FIRST]["status"] == "graded, awaits marks by hand"


def test_what_was_not_handed_in_has_no_score(course):
    row = grade_list(course)["untidy", "02_choosing_k"]
    assert (row["score"], row["status"]) == ("", "not submitted")


def test_a_file_in_the_wrong_place_is_listed(course):
    assert "loose.ipynb" in (course / "output.txt").read_text("utf-8")


def test_output_is_capped(course):
    for student in ("long-line", "loop-after", "endless-printing", "huge-result"):
        assert (course / "autograded" / student / FIRST / f"{FIRST}.ipynb").stat().st_size < 100_000


def test_a_student_id_is_never_a_formula(score):
    assert score("'=1+1") == FULL


def test_feedback_names_the_mistake_and_gives_one_hint(course):
    page = feedback(course, "borrowed")
    assert "borrowed answer" in page and page.count(">Hint<") == 1
    assert "ran for more than 4 seconds" in feedback(course, "swallows-interrupts")


def test_feedback_shows_no_hidden_case_and_no_solution(course):
    assert "LEAKED" in (course / "autograded" / "blabbing" / FIRST / f"{FIRST}.ipynb").read_text("utf-8")
    for student in ("blabbing", "table"):
        hidden_part = (
            feedback(course, student).partition("accuracy: not right yet")[2].partition("<details")[0]
        )
        assert "not all the hidden ones" in hidden_part and "Input" not in hidden_part
    for student in ("blabbing", "blank", "blanking"):
        assert not re.findall(
            "LEAKED|Marking guide|HIDDEN TESTS|SOLUTION|np\\.argmin\\(dist", feedback(course, student)
        )


def test_students_text_stays_text_in_every_page(course):
    from nbconvert.filters import markdown2html

    student = SCRIPT.replace("/", "")
    shown = json.loads((course / "autograded" / student / FIRST / f"{FIRST}.ipynb").read_bytes())
    prose = "".join(markdown2html(each["source"]) for each in shown["cells"] if each["cell_type"] != "code")
    for page in (
        feedback(course, "script"),
        feedback(course, student),
        (course / "report.html").read_text("utf-8"),
        prose,
    ):
        assert "alert(1)" in page and "<script" not in page and "<img src=x" not in page


def test_the_report_counts_mistakes_and_says_what_needs_a_person(course):
    report = (course / "report.html").read_text("utf-8")
    stopped = sum(
        "stopped by the grader" in path.read_text() for path in course.glob(f"results/{FIRST}/*/*.json")
    )
    assert stopped >= 5
    assert re.search(rf"stopped by the grader</b> in <code>accuracy.*\n.*>{stopped}<", report)
    for student, why in [
        ("lost-helper", "No module named"),
        ("table", "visible cases only"),
        ("prying", "mentions “gradebook”"),
        ("renamed", r"not 01_pixels \(9\)"),
    ]:
        assert re.search(f"<td>{student}</td>.*{why}", report)
    assert "The commonest wrong choice" in report
