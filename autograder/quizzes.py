"""Reads a lesson's quiz. In the source, an option is `- [x] text => explanation`, with x on the right one."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from course_utils.base import CourseError

QUESTIONS = range(3, 6)


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    right: bool


@dataclass(frozen=True)
class Question:
    text: str
    options: dict[str, Option]


def read_quiz(source: str) -> list[Question]:
    questions = []
    for block in source.strip().split("\n\n"):
        text, *lines = block.splitlines()
        found = [re.fullmatch(r"- \[([ x])\] (.+) => (.+)", line) for line in lines]
        options = [Option(each[2], each[3], each[1] == "x") for each in found if each]
        if len(options) < max(2, len(lines)) or sum(option.right for option in options) != 1:
            raise CourseError(f"This question needs options with explanations, and one right: {text}")
        questions.append(Question(text, dict(zip(ascii_lowercase, options, strict=False))))
    if len(questions) not in QUESTIONS:
        raise CourseError(f"A quiz has three to five questions, not {len(questions)}.")
    return questions


def as_markdown(questions: list[Question]) -> str:
    blocks = ["## Quiz\n\nChoose one answer to each. The check explains your choices, and you may try again."]
    for number, question in enumerate(questions, start=1):
        options = "\n".join(f"- **({letter})** {option.text}" for letter, option in question.options.items())
        blocks.append(f"**{number}.** {question.text}\n\n{options}")
    return "\n\n".join(blocks)


def as_answer_cell(questions: list[Question]) -> str:
    key = " ".join(
        letter for question in questions for letter, option in question.options.items() if option.right
    )
    return f'''def quiz():
    """Return your {len(questions)} letters in order, like this: return "{" ".join("a" * len(questions))}"

    Write ? for a question that you want to skip.
    """
    ### BEGIN SOLUTION
    return "{key}"
    ### END SOLUTION'''


def as_data(questions: list[Question]) -> list[dict[str, dict[str, object]]]:
    return [
        {
            letter: {"right": option.right, "explanation": option.explanation}
            for letter, option in question.options.items()
        }
        for question in questions
    ]
