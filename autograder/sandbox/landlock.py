"""Linux's Landlock: a process gives up every file but those on a list. It needs no privilege."""

import ctypes
import os
import struct
from pathlib import Path

# From linux/landlock.h. The call numbers are the same on x86-64 and Arm.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_BENEATH = 1
WRITE_FILE, READ_FILE, READ_FOLDER, REMOVE_FILE, MAKE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 5, 1 << 8
EVERY_RIGHT = (1 << 13) - 1  # of Landlock's first version; `syscalls` covers what later ones add

READ = READ_FILE | READ_FOLDER
READ_AND_WRITE = READ | WRITE_FILE | REMOVE_FILE | MAKE_FILE


class Ruleset:
    """Raises OSError where the kernel has no Landlock."""

    def __init__(self) -> None:
        self._descriptor = _call(CREATE_RULESET, struct.pack("Q", EVERY_RIGHT), 8, 0)

    def allow(self, path: Path, rights: int) -> None:
        if not path.is_dir():
            rights &= READ_FILE | WRITE_FILE
        target = os.open(path, os.O_PATH)
        try:
            _call(ADD_RULE, self._descriptor, PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
        finally:
            os.close(target)

    def enforce(self) -> None:
        _call(RESTRICT_SELF, self._descriptor, 0)
        os.close(self._descriptor)  # it is shared with the processes that follow


def _call(*arguments: int | bytes) -> int:
    result: int = ctypes.CDLL(None, use_errno=True).syscall(
        *(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    )
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
