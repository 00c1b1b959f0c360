"""Times a whole command, and weighs it with every process that it starts."""

import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import psutil

WEIGH_EVERY_SECONDS = 0.5


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int

    @property
    def memory(self) -> str:
        return f"{self.peak_bytes / 1e9:.2f} GB"


def measure(command: Sequence[str], folder: Path | None = None, *, memory: bool = False) -> Cost:
    with tempfile.TemporaryFile() as output:
        start, peak = perf_counter(), 0
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        while process.returncode is None:
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
                # Proportional sizes, so that pages which forked processes share count once.
                peak = max(peak, sum(each.memory_full_info().pss for each in family if memory))
            with suppress(subprocess.TimeoutExpired):
                process.wait(WEIGH_EVERY_SECONDS if memory else None)
        if process.returncode:
            output.seek(0)
            raise RuntimeError(output.read()[-2000:].decode(errors="replace"))
        return Cost(perf_counter() - start, peak)
