"""The grader's handle on one running submission."""

import json
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

from . import limits, wire

LOOK_EVERY_SECONDS = 0.025


class Stopped(Exception):
    """The process is gone. The message completes the sentence “The code …”."""

    statement = 0  # how many of the cell's statements had finished


class Process:
    def __init__(self, pid: int, requests: IO[bytes], replies: IO[bytes], scratch: Path) -> None:
        self._process, self._requests, self._replies = psutil.Process(pid), requests, replies
        self._scratch = scratch
        self._deadline = (float("inf"), 0.0)
        self._cause: str | None = None
        self._done = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def receive(self) -> dict[str, Any]:
        line = self._replies.readline(limits.REPLY_BYTES)
        if not line:
            raise Stopped(self._cause or "stopped Python")
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                return message
        raise Stopped(self._cause or "gave a result that is far too large or cannot be read")

    def ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        self._deadline, statement = (time.monotonic() + seconds, seconds), 0
        try:
            with suppress(OSError):  # then there is no reply either
                self._requests.write(wire.line(request))
                self._requests.flush()
            while "statement" in (reply := self.receive()):
                statement += 1
            # Also here, so that the blame never falls on a later cell.
            if cause := self._excess():
                raise Stopped(cause)
        except Stopped as stopped:
            stopped.statement = max(0, statement - 1)
            raise
        self._deadline = (float("inf"), 0)
        return reply

    def close(self) -> None:
        self._done.set()
        self._watcher.join()
        self._kill()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        while not self._done.wait(LOOK_EVERY_SECONDS):
            deadline, seconds = self._deadline
            late = time.monotonic() > deadline
            self._cause = f"ran for more than {seconds:g} seconds" if late else self._excess()
            if self._cause:
                self._kill()
                return

    def _excess(self) -> str | None:
        with suppress(psutil.Error, FileNotFoundError):
            return limits.exceeded(self._process, self._scratch)
        return None

    def _kill(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()


class TrustedProcess(Process):
    """Outside the sandbox, code can start other processes."""

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for child in self._process.children(recursive=True):
                child.kill()
        super()._kill()
