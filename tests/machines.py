"""Command prefixes that make this machine look like a less helpful one."""

import os
import shutil
import stat
import sys
from pathlib import Path

from support import ROOT, need

NOBODY = 65534
WITHOUT = """
import errno, os, sys
from autograder.sandbox.syscalls import ALLOW, FAIL_WITH, Filter
rules = Filter(otherwise=ALLOW)
for call in sys.argv[1].split():
    rules.add(FAIL_WITH | errno.ENOSYS, call)
rules.enforce()
os.execvp(sys.argv[2], sys.argv[2:])
"""


def without(calls):
    """A kernel that lacks these system calls."""
    return [sys.executable, "-c", WITHOUT, calls]


def open_to_all(*folders):
    """Lets any user reach Python and `folders`, which may lie in the superuser's private ones."""
    need(os.geteuid() == 0 and shutil.which("bwrap"), "the superuser and bubblewrap")
    wanted = sorted({Path(each).resolve() for each in (sys.base_prefix, sys.prefix, ROOT, *folders)})
    closed, binds = set(), []
    for path in wanted:
        if shut := [each for each in path.parents if not each.stat().st_mode & stat.S_IXOTH]:
            closed.add(shut[-1])
            between = [each for each in reversed(path.parents) if each.is_relative_to(shut[-1])]
            binds += [word for each in between for word in ("--dir", each)] + ["--bind", path, path]
    return ["bwrap", "--dev-bind", "/", "/", *(word for each in closed for word in ("--tmpfs", each)), *binds]


def as_nobody(folder):
    """An ordinary user who owns `folder`, with a home in it."""
    prefix = open_to_all(folder)
    (folder / "home").mkdir(exist_ok=True)
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    user = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    return [*prefix, *user, "env", "-i", f"HOME={folder / 'home'}", f"PATH={os.environ['PATH']}"]
