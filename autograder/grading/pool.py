"""Grades submissions on every core. Each worker has a sandbox of its own."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path

from course_utils.base import CourseError, cores

from ..sandbox.launch import Launcher, launcher
from . import one
from .paper import Paper
from .submission import Submission

Job = tuple[int, Submission]  # with the number of its paper

_papers: Sequence[Paper] = ()  # in a worker


def grade_all(
    papers: Sequence[Paper], jobs: Sequence[Job], done: Callable[[], object], *, trust: bool
) -> None:
    waiting = list(jobs)
    while waiting := _run(papers, waiting, done, trust):
        # A worker died, and the cause is among the first that were left. Try them one by one.
        number, submission = suspect = waiting.pop(0)
        if _run(papers, [suspect], done, trust):
            _give_up(papers[number], submission, "reading it stopped the grader")
            done()


def _run(papers: Sequence[Paper], jobs: list[Job], done: Callable[[], object], trust: bool) -> list[Job]:
    """Returns the jobs that were lost with a worker."""
    if not jobs:
        return []
    context = multiprocessing.get_context("fork" if sys.platform == "linux" and not trust else "spawn")
    pool = ProcessPoolExecutor(min(cores(), len(jobs)), context, _begin, (papers,))
    left = dict(enumerate(jobs))
    try:
        futures = {pool.submit(_grade, *job, trust): position for position, job in left.items()}
        for future in as_completed(futures):
            if not isinstance(future.exception(), BrokenProcessPool):
                future.result()
                del left[futures[future]]
                done()
    except BrokenProcessPool:
        pass
    finally:
        pool.shutdown(cancel_futures=True)
    return list(left.values())


def _begin(papers: Sequence[Paper]) -> None:
    global _papers
    _papers = papers
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_grader, daemon=True).start()


def _end_with_the_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        os._exit(1)


@cache
def _launcher(folder: Path, trust: bool) -> Launcher:
    return launcher(folder, trust=trust)


def _grade(number: int, submission: Submission, trust: bool) -> None:
    paper = _papers[number]
    try:
        result = one.grade(paper, submission, _launcher(paper.folder, trust))
    except CourseError:
        raise  # the class or the machine is at fault, and every submission would fare the same
    except Exception as error:
        _give_up(paper, submission, f"the grader failed on it ({type(error).__name__}: {error})")
    else:
        one.store(paper, submission, *result)


def _give_up(paper: Paper, submission: Submission, cause: str) -> None:
    record, notebook = one.not_graded(paper, submission, cause)
    record.paper = ""  # so that the next run tries again
    one.store(paper, submission, record, notebook)
