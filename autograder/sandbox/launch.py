"""Starts a process for a submission: in the sandbox or, if the instructor trusts the class, outside it."""

import json
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Protocol

from course_utils.base import CourseError, cache_folder

from . import wire
from .process import Process, Stopped, TrustedProcess

# One thread each, because there is a submission on every core.
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
    "MPLBACKEND": "Agg",
    "NBGRADER_EXECUTION": "autograde",
}
# The sandbox inherits no other variable. These say where libraries are, and which routines suit the machine.
INHERITED = ("PYTHONPATH", "LD_LIBRARY_PATH", "TMPDIR", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class NoSandbox(CourseError):
    def __str__(self) -> str:
        return (
            f"No submission was run, because there is no sandbox here: {self.args[0]}.\n"
            "The sandbox needs Linux 5.13 or later with Landlock, and the library libseccomp2. On macOS or "
            "Windows, grade in the course's container or under WSL2: see docs/sandbox.md.\n"
            "To run the submissions with your own rights instead, give --trust-submissions to "
            "`lookalike-class grade`, or set c.Sandbox.trust_submissions = True in nbgrader_config.py."
        )


class Launcher(Protocol):
    def start(self, files: Mapping[str, Path], imports: Sequence[str]) -> AbstractContextManager[Process]:
        """A process in a folder with copies of `files`. It is likely to import `imports`."""


def launcher(class_folder: Path, *, trust: bool) -> Launcher:
    return Trusting() if trust else Sandbox([class_folder, Path.home()])


class Sandbox:
    """For one submission at a time."""

    def __init__(self, private: Sequence[Path]) -> None:
        if sys.platform != "linux":
            raise NoSandbox("this is not Linux")
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | SETTINGS
        environment["PYTHONUSERBASE"] = site.getuserbase()
        environment["MPLCONFIGDIR"] = str(cache_folder() / "grading-fonts")
        self._nursery, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", "-m", f"{__package__}.nursery", *map(str, private)]
            # It ends when this socket closes, however the grader ends.
            process = subprocess.Popen(
                command, stdin=theirs.fileno(), env=environment, start_new_session=True
            )
        weakref.finalize(self, _dismiss, self._nursery, process)
        self._scratch = Path(_unless_refused(self._receive())["scratch"])

    @contextmanager
    def start(self, files: Mapping[str, Path], imports: Sequence[str]) -> Iterator[Process]:
        _furnish(self._scratch, files)
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        socket.send_fds(self._nursery, [wire.line(list(imports))], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        process = Process(self._receive(), os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), self._scratch)
        try:
            yield _once_ready(process)
        finally:
            process.close()
            self._nursery.send(b".")
            self._receive()

    def _receive(self) -> Any:
        if not (message := self._nursery.recv(2**16)):
            raise NoSandbox("its process ended")
        return json.loads(message)


class Trusting:
    """A new Python for each submission, with the instructor's rights. It works on every system."""

    @contextmanager
    def start(self, files: Mapping[str, Path], imports: Sequence[str]) -> Iterator[Process]:
        with tempfile.TemporaryDirectory(prefix="lookalike-", ignore_cleanup_errors=True) as scratch:
            _furnish(Path(scratch), files)
            command = [sys.executable, "-P", "-m", f"{__package__}.inside"]
            pipe = subprocess.PIPE
            child = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=scratch, env=os.environ | SETTINGS)
            assert child.stdin and child.stdout
            process = TrustedProcess(child.pid, child.stdin, child.stdout, Path(scratch))
            try:
                yield _once_ready(process)
            finally:
                process.close()
                child.wait()


def _furnish(scratch: Path, files: Mapping[str, Path]) -> None:
    for left in scratch.iterdir():
        shutil.rmtree(left) if left.is_dir() else left.unlink()
    for name, original in files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, scratch / name)


def _once_ready(process: Process) -> Process:
    """The first message comes before any student's code has run, so it can be believed."""
    try:
        _unless_refused(process.receive())
    except Stopped as stopped:
        raise CourseError("The process that runs submissions did not start.") from stopped
    return process


def _unless_refused(message: dict[str, Any]) -> dict[str, Any]:
    if "refused" in message:
        raise NoSandbox(message["refused"])
    return message


def _dismiss(nursery: socket.socket, process: "subprocess.Popen[bytes]") -> None:
    nursery.close()
    process.wait()
