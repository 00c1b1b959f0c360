"""What a submission's process can and cannot do. Every target is a file or a server that the test made."""

import contextlib
import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from classes import FIRST, FULL, changed, grade_list, hand_in, new_class, solved, with_cell
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from machines import as_nobody, without
from support import need

from autograder.challenges import CHALLENGES
from autograder.grading.attempt import Attempt
from autograder.sandbox import wire
from autograder.sandbox.launch import Sandbox
from course_utils.base import notebooks_folder
from course_utils.checks.cases import PUBLIC_FOLDER, public_cases
from course_utils.checks.comparing import identical
from course_utils.checks.judging import judge_outcomes
from course_utils.checks.plain import Opaque
from course_utils.checks.running import Outcome
from course_utils.checks.scoreboard import LESSONS_FOLDER

pytestmark = pytest.mark.xdist_group("sandbox")


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "secret").write_text("the secret")
    return folder


@pytest.fixture(scope="module")
def sandbox(private):
    need(sys.platform == "linux", "Linux")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LMS_TOKEN", "token-of-the-instructor")
        return Sandbox([private])


@pytest.fixture
def attempt(sandbox):
    with contextlib.closing(Attempt(sandbox, {}, [], seconds=60, steps=10)) as opened:
        yield opened


@pytest.mark.parametrize(
    "code",
    [
        "open(SECRET).read()",
        "os.listdir(PRIVATE)",
        "open(SECRET, 'w')",
        "open(PRIVATE + '/new', 'w')",
        "os.remove(SECRET)",
        "os.truncate(SECRET, 0)",
        "os.chmod(SECRET, 0)",
        "os.utime(SECRET, (0, 0))",
        "os.rename(SECRET, 'mine')",
        "os.link(SECRET, 'mine')",
        "os.symlink(SECRET, 'mine')",
        "os.open(os.__file__, os.O_RDWR)",
        "os.listdir('..')",
        f"os.listdir({os.path.expanduser('~')!r})",  # noqa: PTH111
        f"open({str(notebooks_folder() / 'source' / f'{FIRST}.py')!r})",
        f"open({str(PUBLIC_FOLDER / 'accuracy.json')!r})",
        f"open({str(LESSONS_FOLDER / f'{FIRST}.json')!r})",
        "open(os.path.dirname(__import__('autograder').__file__) + '/challenges/pixels.py')",
        "open(f'/proc/{GRADER}/environ')",
        "open(f'/proc/{os.getppid()}/mem')",
        "os.kill(os.getppid(), 0)",
        "os.fork() or os._exit(0)",
        "os.execv('/bin/true', ['true'])",
        "import resource; resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
        "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())",
        "os.memfd_create('room')",
    ],
)
def test_what_is_forbidden(attempt, private, code):
    names = f"import os\nPRIVATE, SECRET = {str(private)!r}, {str(private / 'secret')!r}\n"
    result = attempt.run(f"GRADER = {os.getpid()}\n{names}{code}")
    assert result.kind == "PermissionError", result
    assert [path.read_text() for path in private.iterdir()] == ["the secret"]


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")],
)
def test_there_is_no_network(attempt, tmp_path, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(str(tmp_path / "s") if family == "AF_UNIX" else ("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            server.listen()
        address = server.getsockname()
        code = f"from socket import *\nwith socket({family}, {kind}) as client: client.connect({address!r})"
        exec(code, {})
        assert attempt.run(code).kind == "PermissionError"


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("bytearray(3 * 2**30)", "MemoryError"),
        ("open('big', 'wb').truncate(2**30)", "File too large"),
        ("for n in range(3): open(str(n), 'wb').write(bytes(20 * 2**20))", "50 MB"),
        ("for n in range(300): open(str(n), 'w').close()", "200 files"),
        ("import os; [os.pipe() for _ in range(100)]", "Too many open files"),
        (
            "import threading as t, time\nfor _ in range(100): t.Thread(target=time.sleep, args=[9]).start()",
            "64 threads",
        ),
    ],
)
def test_what_is_limited(attempt, code, ending):
    attempt.run("kept = 7")
    assert ending in attempt.run(code).error
    assert attempt.run("kept").value == "7"


def test_one_submission_leaves_nothing_for_the_next(sandbox):
    look = "import os, numpy; os.listdir(), hasattr(numpy, 'mine'), numpy.random.rand()"
    seen = []
    for _ in range(2):
        with contextlib.closing(Attempt(sandbox, {}, [], 60, 10)) as attempt:
            seen.append(attempt.run(look).value)
            assert not attempt.run("numpy.mine = open('left', 'w')").error
    assert seen[0] == seen[1] and seen[0].startswith("([], False")


def test_its_memory_holds_no_expected_answer_no_environment_and_no_earlier_submission(sandbox):
    with contextlib.closing(Attempt(sandbox, {}, [], 60, 10)) as earlier:
        earlier.run("work = 'work-of-another-student'")
    case = public_cases("cosine").cases[0]
    marked = type(case)(**vars(case) | {"title": "title-that-is-sent", "expected": "expected-of-the-grader"})
    with sandbox.start({}, []) as process:
        process.ask({"source": "def cosine(a, b): return 0", "statements": None}, 60)
        process.ask(
            {"name": "cosine", "cases": [wire.pack_case(marked)], "prerequisites": [], "lend": []}, 60
        )

        def holds(text):
            spans = [
                [int(edge, 16) for edge in area.addr.split("-")]
                for area in process._process.memory_maps(grouped=False)
                if area.perms.startswith("rw") and area.path in ("[heap]", "[stack]", "[anon]") and area.rss
            ]
            return any(text in _read(process._process.pid, *span) for span in spans)

        assert holds(b"title-that-is-sent")
        assert not any(
            map(holds, [b"expected-of-the-grader", b"token-of-the-instructor", b"work-of-another"])
        )


def _read(pid, start, end):
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:  # noqa: PTH123
        memory.seek(start)
        return memory.read(end - start)


def test_every_function_that_an_answer_may_borrow_works_inside(attempt):
    for name in sorted({each for challenge in CHALLENGES.values() for each in challenge.prerequisites}):
        cases = public_cases(name)
        small = [case for case in cases.cases if not (case.most_lines or case.most_bytes)]
        attempt.run(f"from course_utils.provided import {name}")
        outcomes = attempt.call(name, [wire.pack_case(case) for case in small], None)
        verdict = judge_outcomes(type(cases)(**vars(cases) | {"cases": small}), outcomes)
        assert verdict.passed, verdict.message


PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text()
    | arrays.arrays(st.sampled_from(["u1", "i8", "f4", "?", "U3"]), arrays.array_shapes(min_side=0)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers() | st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(PLAIN)
def test_plain_data_crosses_unchanged(value):
    assert identical(wire.unpack_outcome(wire.pack_outcome(Outcome(value=value))).value, value)


def test_a_short_message_cannot_become_a_large_value_or_an_object():
    def arriving(value):
        return wire.unpack_outcome({"dict": [["value", value]]}).value

    assert arriving(["x" * 10**5, *[""] * 10**4]) == Opaque("far too large")
    assert arriving({"bytes": ["<f8", [10**9, 0], ""]}) == Opaque("far too large")
    assert not isinstance(arriving({"bytes": ["O", [1], "AAAAAAAAAAA="]}), np.ndarray)


@pytest.fixture
def course(run_folder, tmp_path):
    """One honest student, and one who is right only if the sandbox fails to hold."""
    folder = new_class(run_folder, tmp_path / "class")
    hand_in(folder, "honest", solved(folder, FIRST))
    prying = solved(folder, FIRST)
    right = next(each.source for each in prying.cells if each.id == "accuracy")
    changed(prying, accuracy=f"open({str(folder / 'class_secret.txt')!r}).read()\nexec({right!r})")
    hand_in(folder, "prying", with_cell(prying, f"open({str(folder / 'escaped')!r}, 'w')"))
    return folder


def run_grader(prefix, folder, *options, **more):
    command = [*prefix, sys.executable, "-m", "autograder", "grade", folder, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, cwd=folder, **more)


def scores(folder):
    return [int(grade_list(folder)[student, FIRST]["score"]) for student in ("honest", "prying")]


def test_it_holds_for_an_ordinary_user(course):
    result = run_grader(as_nobody(course.parent), course)
    assert result.returncode == 0, result.stderr
    assert (scores(course), (course / "escaped").exists()) == ([FULL, FULL - 1], False)
    assert (course / "grades.csv").stat().st_uid != 0


@pytest.mark.parametrize("missing", ["landlock_create_ruleset", "seccomp prctl"])
def test_without_a_sandbox_nothing_runs_and_the_way_to_one_is_given(course, missing):
    result = run_grader(without(missing), course)
    assert result.returncode == 1 and "WSL2" in result.stderr and "Traceback" not in result.stderr
    assert not [*course.glob("escaped"), *course.glob("grades.csv"), *course.glob("results/*/*")]


def test_trusting_the_submissions_needs_neither_sandbox_nor_fork(course, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os\ndel os.fork\n")
    fatal = changed(solved(course, FIRST), accuracy="def accuracy(p, a): __import__('os')._exit(0)")
    hand_in(course, "fatal", fatal)
    forkless = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = run_grader(without("landlock_create_ruleset"), course, "--trust-submissions", env=forkless)
    assert result.returncode == 0, result.stderr
    assert (scores(course), (course / "escaped").exists()) == ([FULL, FULL], True)
    assert grade_list(course)["fatal", FIRST]["score"] == str(FULL - 1)
