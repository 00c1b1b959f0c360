"""A warm process that forks one confined child for each submission.

It is started afresh, not forked from the grader, and is handed only pipes. So the memory that a child
inherits has never held an expected answer, a secret or another student's work.
"""

import gc
import json
import os
import socket
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from IPython.core.interactiveshell import InteractiveShell

from . import inside, wire
from .confinement import Confinement

# Answers often use these, and NumPy loads its own on first use.
WARM = ("collections", "statistics", "numpy.linalg", "numpy.ma", "numpy.random", "numpy.strings")


def main(grader: socket.socket, scratch: Path, private: list[Path]) -> None:
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch), IPYTHONDIR=str(scratch.parent))
    try:
        confinement = Confinement(scratch, private)
    except OSError as error:
        grader.send(wire.line({"refused": str(error)}))
        return
    shell = inside.new_shell()
    grader.send(wire.line({"scratch": str(scratch)}))
    while True:
        message, pipes, _, _ = socket.recv_fds(grader, 2**16, 2)
        if not message:
            return
        for module in (*WARM, *json.loads(message)):
            with suppress(ImportError):
                import_module(module)
        gc.freeze()  # so that a child's collector does not copy every page
        child = os.fork()
        if not child:
            grader.close()
            _live(shell, confinement, scratch, pipes)
        for pipe in pipes:
            os.close(pipe)
        grader.send(wire.line(child))
        # Until the grader is done with the child it is not reaped, so its number stays its own.
        grader.recv(1)
        os.kill(child, 9)
        os.waitpid(child, 0)
        grader.send(wire.line(None))


def _live(shell: InteractiveShell, confinement: Confinement, scratch: Path, pipes: list[int]) -> NoReturn:
    try:
        requests, replies = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
        inside.silence_standard_streams()
        os.chdir(scratch)
        try:
            confinement.enter()
        except OSError as error:
            os.write(pipes[1], wire.line({"refused": str(error)}))
        else:
            inside.serve(shell, requests, replies)
    finally:
        os._exit(0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="lookalike-") as folder, suppress(ConnectionError):
        # A name that nobody can guess, in a folder that nobody can list.
        main(socket.socket(fileno=os.dup(0)), Path(tempfile.mkdtemp(dir=folder)), [*map(Path, sys.argv[1:])])
