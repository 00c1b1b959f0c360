"""The class report: how each assignment went, what was misunderstood, and what needs a person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from course_utils.checks.quiz import QUIZ
from course_utils.checks.scoreboard import lessons

from ..hidden import ONLY_HIDDEN
from ..lms.records import INTAKE_FOLDER
from ..pages import render
from .challenge import STOPPED
from .course import NOT_SUBMITTED, Script
from .feedback import order_in, title_of
from .marks import Mark
from .paper import Paper, challenge_checked_by, lesson_of_quiz

MOST_MISTAKES = 12
OUTCOMES = ("full marks", "some marks", "no marks", "not started", "not marked yet")


@dataclass(frozen=True)
class Challenge:
    name: str
    counts: Counter[str]  # of OUTCOMES
    mean: float | None
    max_score: float


@dataclass(frozen=True)
class Mistake:
    challenge: str
    name: str
    count: int
    explanation: str


@dataclass(frozen=True)
class Option:
    text: str
    count: int
    right: bool
    explanation: str


@dataclass(frozen=True)
class Section:
    name: str
    graded: int
    median: float
    max_score: float
    histogram: list[int]  # students by whole points
    challenges: list[Challenge]
    mistakes: list[Mistake]
    quiz: list[tuple[str, list[Option]]]
    attention: list[tuple[str, str]]  # who, and why
    awaiting: int
    missing: list[str]


def page(class_name: str, sections: Sequence[Section], notices: Sequence[str]) -> bytes:
    return render("report.html", class_name=class_name, sections=sections, notices=notices, outcomes=OUTCOMES)


def section(name: str, scripts: Sequence[Script], marks: Sequence[Mark], names: Mapping[str, str]) -> Section:
    def who(student: str) -> str:
        return f"{names[student]} ({student})" if names[student] else student

    scores = [mark.score for mark in marks if mark.score is not None]
    by_points, most = Counter(map(int, scores)), marks[0].max_score
    graded = [script for script in scripts if not script.problem]
    papers = {script.paper.name: script.paper for script in graded}.values()
    return Section(
        name,
        len(scores),
        median(scores or [0]),
        most,
        [by_points[points] for points in range(int(max([most, *scores])) + 1)],
        [each for paper in papers for each in _challenges(paper, graded)],
        _mistakes(graded),
        [each for paper in papers for each in _quiz(paper, graded)],
        [(who(script.student), reason) for script in scripts for reason in _reasons(script)],
        sum(mark.awaits_person for mark in marks),
        [who(mark.student) for mark in marks if mark.status == NOT_SUBMITTED],
    )


def _challenges(paper: Paper, scripts: Sequence[Script]) -> Iterator[Challenge]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    scores: defaultdict[str, list[float]] = defaultdict(list)
    most = {}
    for script in scripts:
        for part in script.entry.parts if script.entry and script.paper is paper else []:
            verdict = script.record.verdicts.get(part.name) if script.record else None
            blank = script.record and part.name in script.record.unanswered
            if part.score is None:
                outcome = "not marked yet"
            elif not part.score and (blank or (verdict is not None and verdict.status == "not started")):
                outcome = "not started"
            else:
                outcome = OUTCOMES[0 if part.score >= part.max_score else 1 if part.score else 2]
            counts[part.name][outcome] += 1
            scores[part.name] += [] if part.score is None else [part.score]
            most[part.name] = part.max_score
    order = order_in(paper)
    for name in sorted(counts, key=lambda name: order.get(name, 0)):
        marked = scores[name] and not counts[name]["not marked yet"]
        yield Challenge(title_of(name), counts[name], fmean(scores[name]) if marked else None, most[name])


def _mistakes(scripts: Sequence[Script]) -> list[Mistake]:
    verdicts = [each for script in scripts if script.record for each in script.record.verdicts.values()]
    named = [
        (verdict.name, verdict.mistake, verdict.sentences[-1]) for verdict in verdicts if verdict.mistake
    ]
    explanations = {(challenge, name): explanation for challenge, name, explanation in named}
    counts = Counter((challenge, name) for challenge, name, _ in named)
    return [Mistake(*key, count, explanations[key]) for key, count in counts.most_common(MOST_MISTAKES)]


def _quiz(paper: Paper, scripts: Sequence[Script]) -> Iterator[tuple[str, list[Option]]]:
    answers = [script.record.quiz_letters for script in scripts if script.record and script.paper is paper]
    chosen = Counter(choice for letters in answers for choice in enumerate(letters))
    asked = "\n".join(cell.source for cell in paper.released.cells if cell.id == "quiz-questions")
    blocks = re.findall(r"^\*\*\d\.\*\* (.+)\n\n((?:- .+\n?)+)", asked, re.MULTILINE)
    for cell in paper.released.cells:
        if challenge_checked_by(cell) == QUIZ:
            key = lessons()[lesson_of_quiz(cell)]["quiz"]
            for number, ((question, listed), options) in enumerate(zip(blocks, key, strict=False)):
                texts = dict(re.findall(r"- \*\*\((\w)\)\*\* (.+)", listed))
                yield (
                    f"{number + 1}. {question}",
                    [
                        Option(texts.get(each, each), chosen[number, each], **options[each])
                        for each in options
                    ],
                )


def _reasons(script: Script) -> Iterator[str]:
    if script.problem:
        yield f"Not graded: {script.problem}."
    earlier = Path(INTAKE_FOLDER, "replaced", script.student, script.paper.assignment)
    if (script.problem or (script.entry and script.entry.penalty)) and (
        script.paper.folder / earlier
    ).exists():
        yield f"An earlier attempt, which may score more, is in {earlier}."
    yield from script.notes
    if script.record:
        yield from script.record.notes
        for verdict in script.record.verdicts.values():
            if verdict.mistake == STOPPED:
                yield f"{verdict.name}: {verdict.sentences[0]}"
            elif verdict.mistake == ONLY_HIDDEN:
                yield f"{verdict.name} is right on the visible cases only."
    for part in script.entry.parts if script.entry else []:
        if part.by_hand and part.awaits_person:
            yield f"The {title_of(part.name)} has changed since it was marked by hand."
