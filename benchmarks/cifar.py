"""Nearest neighbour on all of CIFAR-10: the published accuracies, with the time and memory that they take."""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

from course_utils import datasets
from course_utils.neighbours import search

from .table import header, row

PUBLISHED_RIGHT = {"l1": 3859, "l2": 3539}
MOST_BYTES = 1.5e9


def measure(metric: str) -> tuple[int, float, int]:
    cifar = datasets.load("cifar10")
    train, test = cifar.train, cifar.test
    queries, examples = test.pixels, train.pixels
    start = perf_counter()
    with redirect_stdout(sys.stderr):
        indices, _ = search(queries, examples, 1, metric)
    duration = perf_counter() - start
    # Linux only. Unlike getrusage, this does not inherit the parent's peak.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    return int((train.labels[indices[:, 0]] == test.labels).sum()), duration, peak


def run() -> None:
    header("Metric", "Accuracy", "Published", "Search", "Peak memory of the process")
    for metric, published in PUBLISHED_RIGHT.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
            right, duration, peak = fresh_process.submit(measure, metric).result()
        row(metric, f"{right / 100}%", f"{published / 100}%", f"{duration:.1f} s", f"{peak / 1e9:.2f} GB")
        if right != published or peak > MOST_BYTES:
            raise AssertionError("That misses the published accuracy or the memory limit.")
