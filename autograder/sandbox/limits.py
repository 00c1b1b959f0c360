"""How much of the machine one submission may use."""

import ctypes
import os
import signal
from pathlib import Path

import psutil

MEMORY_BYTES = 2 * 2**30
THREADS = 64
OPEN_FILES = 64
FILES = 200
FILE_BYTES = 50 * 2**20  # in one file, and in all of them together
PRINTED_CHARACTERS = 5000  # kept of each cell
REPLY_BYTES = 16 * 2**20

PR_SET_PDEATHSIG = 1


def exceeded(process: psutil.Process, scratch: Path) -> str | None:
    """The limits that the kernel does not hold by itself. The grader looks many times a second."""
    if process.num_threads() > THREADS:
        return f"started more than {THREADS} threads"
    if process.memory_info().rss > MEMORY_BYTES:
        return f"used more than {MEMORY_BYTES // 2**30} GB of memory"
    files = [Path(folder, name) for folder, _, names in os.walk(scratch) for name in names]
    if len(files) > FILES or sum(path.lstat().st_size for path in files) > FILE_BYTES:
        return f"wrote more than {FILES} files or {FILE_BYTES // 2**20} MB"
    return None


def die_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
