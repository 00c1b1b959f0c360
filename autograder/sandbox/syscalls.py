"""The system calls that a submission may make, enforced by seccomp. Every other call fails.

None of them opens a socket, starts a process, signals one, raises a limit or changes a file's owner or mode.
"""

import ctypes
import errno
import fcntl
import os

COMPUTING = """
    brk mmap munmap mremap mprotect madvise membarrier futex sched_yield sched_getaffinity getcpu
    set_robust_list rseq exit exit_group restart_syscall getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer pause
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep getrusage getrlimit
    getpid gettid getppid getuid geteuid getgid getegid uname sysinfo
"""
READING = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 poll ppoll select pselect6
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
"""
WRITING = "ftruncate fsync unlink unlinkat rename renameat renameat2"

ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
MASKED_EQUAL = 7
ALL_BITS = 2**64 - 1
CLONE_THREAD = 0x10000


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


class Filter:
    """Raises OSError without libseccomp."""

    def __init__(self, otherwise: int) -> None:
        self._library = ctypes.CDLL("libseccomp.so.2")
        self._library.seccomp_init.restype = ctypes.c_void_p
        self._rules = ctypes.c_void_p(self._library.seccomp_init(ctypes.c_uint32(otherwise)))

    def add(self, action: int, call: str, *conditions: tuple[int, int, int]) -> None:
        """A condition is (argument number, mask, value)."""
        tests = [_Comparison(argument, MASKED_EQUAL, mask, value) for argument, mask, value in conditions]
        number = self._library.seccomp_syscall_resolve_name(call.encode())
        array = (_Comparison * len(tests))(*tests)
        _check(self._library.seccomp_rule_add_array(self._rules, action, number, len(tests), array))

    def enforce(self) -> None:
        """This also forbids gaining privileges, which Landlock requires."""
        _check(self._library.seccomp_load(self._rules))


def submission_filter(*, with_landlock: bool) -> Filter:
    """Without Landlock to keep writing in one folder, nothing may be written at all."""
    rules = Filter(otherwise=FAIL_WITH | errno.EACCES)
    for call in (COMPUTING + READING).split():
        rules.add(ALLOW, call)
    rules.add(ALLOW, "clone", (0, CLONE_THREAD, CLONE_THREAD))
    rules.add(FAIL_WITH | errno.ENOSYS, "clone3")  # its flags cannot be seen, so the C library uses clone
    rules.add(ALLOW, "prlimit64", (2, ALL_BITS, 0))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        rules.add(ALLOW, "fcntl", (1, ALL_BITS, command))
    # Early versions of Landlock would let a file that is opened for reading be emptied.
    rules.add(ALLOW, "openat", (2, os.O_ACCMODE | os.O_TRUNC | os.O_CREAT, os.O_RDONLY))
    if with_landlock:
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add(ALLOW, "openat", (2, os.O_ACCMODE, mode))
        for call in (*WRITING.split(), "landlock_restrict_self"):
            rules.add(ALLOW, call)
    return rules


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")
