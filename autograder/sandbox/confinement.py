"""What a submission may read, write and use, and how a process takes those rules on."""

import os
import resource
import site
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import course_utils
from course_utils.base import data_folder, notebooks_folder
from course_utils.checks.cases import PUBLIC_FOLDER
from course_utils.checks.scoreboard import LESSONS_FOLDER

from . import landlock, limits
from .syscalls import submission_filter

SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /etc/ld.so.cache /dev/urandom
    /proc/cpuinfo /sys/devices/system/cpu
"""
SPARE_USERS = range(61184, 65520)  # systemd sets these aside for users that own nothing


def answer_folders() -> list[Path]:
    """The parts of the installed course that hold solutions or expected results."""
    return [Path(__file__).parents[1], notebooks_folder() / "source", PUBLIC_FOLDER, LESSONS_FOLDER]


def lock_answers_away() -> None:
    """For building a container image, in which file permissions may have to do Landlock's work."""
    for folder in filter(Path.exists, answer_folders()):
        folder.chmod(0o700)


class Confinement:
    """Made once, and entered by each forked process. Raises OSError where it cannot be had.

    With Landlock, only Python, its libraries and `scratch` are in reach. Without it, the superuser can
    still become a user who owns nothing, provided that permissions close every private folder.
    """

    def __init__(self, scratch: Path, private: Sequence[Path]) -> None:
        self._private = [path.resolve() for path in (*private, *answer_folders())]
        self._user = SPARE_USERS[os.getpid() % len(SPARE_USERS)]
        self._files: landlock.Ruleset | None = None
        try:
            self._files = landlock.Ruleset()
        except OSError:
            if os.geteuid() != 0:
                raise
            scratch.parent.chmod(0o711)
            os.chown(scratch, self._user, self._user)
        else:
            for root in {path.resolve() for path in _library_folders()}:
                self._allow_reading(self._files, root)
            self._files.allow(scratch, landlock.READ_AND_WRITE)
            self._files.allow(Path(os.devnull), landlock.READ_AND_WRITE)
        self._calls = submission_filter(with_landlock=bool(self._files))

    def _allow_reading(self, files: landlock.Ruleset, path: Path) -> None:
        """Landlock has no exceptions to a rule, so a folder with a private part is allowed piece by piece."""
        if path in self._private or not path.exists():
            return
        if any(secret.is_relative_to(path) for secret in self._private):
            files.allow(path, landlock.READ_FOLDER)
            for part in path.iterdir():
                if not part.is_symlink():
                    self._allow_reading(files, part)
        else:
            files.allow(path, landlock.READ)

    def enter(self) -> None:
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for limit, most in (
            (resource.RLIMIT_AS, in_use + limits.MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, limits.FILE_BYTES),
            (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # the machine's own limit is lower still
                resource.setrlimit(limit, (most, most))
        if not self._files:
            self._become_nobody()
        limits.die_with_parent()
        self._calls.enforce()
        if self._files:
            self._files.enforce()
        with suppress(PermissionError):
            Path(__file__).read_bytes()
            raise OSError("the rules were accepted, but the grader's own files can still be read")

    def _become_nobody(self) -> None:
        os.setgroups([])
        os.setgid(self._user)
        os.setuid(self._user)
        for folder in self._private:
            if os.access(folder, os.R_OK) or os.access(folder, os.X_OK):
                raise OSError(f"there is no Landlock, and other users may read {folder}")
        for module in (os, course_utils):
            if not os.access(str(module.__file__), os.R_OK):
                raise OSError(f"there is no Landlock, and other users may not read {module.__file__}")


def _library_folders() -> list[Path]:
    packages = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", f"{sys.prefix}/lib"]
    named = [*packages, *site.getsitepackages(), *python, *SYSTEM.split(), *course_utils.__path__]
    return [*map(Path, named), data_folder()]
