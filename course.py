#!/usr/bin/env python3
"""Sets up the Lookalike course in .venv beside this file, then runs a command there.

    python course.py                 open JupyterLab on your copy of the notebooks
    python course.py data get        download the real pictures and the model
    python course.py class --help    make and grade a class
    python course.py test            run the tests

Arguments after `class` go to lookalike-class, those after `test` to pytest, and any others to lookalike.
"""

# Standard library only, in syntax that an old Python can read as far as the version check.
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
PIPS_AT_ONCE = 4


def run_or_stop(command: "list[str]", advice: str) -> None:
    if subprocess.run(command, cwd=ROOT, check=False).returncode != 0:
        sys.exit(f"\nSet-up did not finish. {advice}")


def head_start(pip: "list[str]", pins: "list[str]") -> None:
    """pip works on one core, so several share the list. The full run afterwards reports any failure."""
    shares = [pins[first::PIPS_AT_ONCE] for first in range(PIPS_AT_ONCE)]
    quiet = subprocess.DEVNULL
    for process in [subprocess.Popen([*pip, *share], stdin=quiet, stderr=quiet) for share in shares]:
        process.wait()


def install(group: str) -> None:
    """Install requirements/GROUP.txt, unless that very list is installed in this very place."""
    pins = ROOT / "requirements" / f"{group}.txt"
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp, home = VENV / f"installed-{group}", VENV / "made-in"
    # A virtual environment holds absolute paths, so one that was moved has to be made again.
    # One that the user made is added to, never cleared.
    if not (PYTHON.exists() and home.exists() and home.read_bytes() == os.fsencode(ROOT)):
        run_or_stop(
            [sys.executable, "-m", "venv", *(["--clear"] if home.exists() else []), str(VENV)],
            "On Debian or Ubuntu, install the package python3-venv and try again.",
        )
        home.write_bytes(os.fsencode(ROOT))
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the {group} packages in {VENV}. This happens once, and may take a minute.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    pip.append("--no-deps")
    if not stamp.exists():
        head_start(pip, pins.read_text().splitlines())
    advice = "Check the network and the free disk space, then run this again."
    run_or_stop([*pip, "--requirement", str(pins)], advice)
    if group == "course":
        run_or_stop([*pip, "--no-build-isolation", "--editable", "."], advice)
    stamp.write_text(wanted)


def command_for(arguments: "list[str]") -> "list[str]":
    first, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if first == "test":
        return [str(PYTHON), "-m", "pytest", *rest]
    if first == "class":
        return [str(PYTHON), "-m", "autograder", *rest]
    starts = not first or first.startswith("-")
    return [str(PYTHON), "-m", "course_utils", *(["start"] if starts else []), *arguments]


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Lookalike needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] in (["class"], ["test"]) and not (ROOT / "autograder").is_dir():
        sys.exit("This is a student's copy. That command needs the whole course.")
    # Packages are installed uncompiled, so without this cache every start would compile them again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install("course")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", "")])
    os.environ.setdefault("LOOKALIKE_NOTEBOOKS", str(ROOT / "my-notebooks"))
    os.environ["LOOKALIKE_COMMAND"] = "python course.py"
    command = command_for(arguments)
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches the child too, so leave it to the child.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
