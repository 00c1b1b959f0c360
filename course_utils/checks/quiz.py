"""Marks a notebook's quiz."""

import re
from typing import Any

from .cases import Case
from .running import Answer, Outcome, run_case
from .scoreboard import lessons
from .verdict import Status, Verdict

QUIZ = "quiz"
SKIP = "?"


def check_quiz(lesson: str, quiz: Answer, points: float = 1) -> Verdict:
    """Mark the letters that `quiz()` returns, and explain each option that was chosen."""
    return judge_quiz(lesson, run_case(quiz, Case(QUIZ, {}), None), points)


def judge_quiz(lesson: str, outcome: Outcome, points: float) -> Verdict:
    questions = lessons()[lesson]["quiz"]
    letters = chosen_letters(outcome.value)
    example = f'`return "{" ".join(SKIP * len(questions))}"`, with a letter in place of each `{SKIP}`'
    if set(letters) == {SKIP}:
        return Verdict(QUIZ, "not started", points, [f"Put a letter in place of each `{SKIP}`."])
    if outcome.ending == "unfinished":
        return Verdict(
            QUIZ, "not started", points, [f"Replace `raise NotImplementedError()` with {example}."]
        )
    if len(letters) != len(questions):
        return Verdict(
            QUIZ, "failed", points, [f"There should be {len(questions)} answers, in quotes: {example}."]
        )

    sentences, right = [], 0
    for number, (question, letter) in enumerate(zip(questions, letters, strict=True), start=1):
        if option := question.get(letter):
            right += option["right"]
            sentences.append(
                f"{'✓' if option['right'] else '✗'} {number} ({letter}). {option['explanation']}"
            )
        elif letter == SKIP:
            sentences.append(f"○ {number}. Skipped.")
        else:
            sentences.append(f"○ {number}. Choose one of {', '.join(question)}.")
    status: Status = "passed" if right == len(questions) else "failed"
    return Verdict(
        QUIZ,
        status,
        points,
        [f"{right} of {len(questions)} right.", *sentences],
        share=right / len(questions),
    )


def chosen_letters(value: Any) -> list[str]:
    """From "a b", "1. A, 2. B", ["a", "b"] or {1: "a", 2: "b"}."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=str)]
    if isinstance(value, list):
        value = " ".join(item if isinstance(item, str) and item.strip() else SKIP for item in value)
    return re.findall(r"[a-z?]", value.lower()) if isinstance(value, str) else []
