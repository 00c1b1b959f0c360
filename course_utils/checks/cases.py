"""The cases of one challenge, as data. The build writes them and a check reads them."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..base import Array, CourseError
from .plain import Packer

PUBLIC_FOLDER = Path(__file__).with_name("cases")
NOT_DEFAULT = "not the default "  # with an argument's name, a tag
WIDE = "wide"  # tags a case whose limit on lines allows any loop but one over the numbers of a row

# A case is plain data, so it names a function that it needs as input. The name is what the student reads.
FUNCTIONS: dict[str, Callable[[Array], Any]] = {
    "lambda W: np.sum(W**2)": lambda W: np.sum(W**2),
    "lambda W: np.sum(W**3)": lambda W: np.sum(W**3),
    "lambda W: np.sum(W) ** 2": lambda W: np.sum(W) ** 2,
    "lambda W: np.prod(np.sin(W) + 1)": lambda W: np.prod(np.sin(W) + 1),
    "lambda W: 2 * W": lambda W: 2 * W,
    "lambda W: W": lambda W: W,
    "lambda W: np.tanh(W) + np.mean(W)": lambda W: np.tanh(W) + np.mean(W),
}


def names_a_function(argument: Any) -> bool:
    return isinstance(argument, str) and argument in FUNCTIONS


def as_passed(arguments: dict[str, Any]) -> list[Any]:
    """A case's arguments as an answer receives them."""
    return [FUNCTIONS[each] if names_a_function(each) else each for each in arguments.values()]


@dataclass
class Case:
    title: str
    arguments: dict[str, Any]
    tags: list[str] = field(default_factory=list)  # what makes it hard, such as "ties"
    tolerance: float = 1e-5  # absolute; a relative 1e-5 is allowed on top
    dtype: str | None = None  # only where the challenge asks for one
    most_bytes: int | None = None
    most_lines: int | None = None
    expected: Any = None
    mistaken: dict[str, Any] = field(default_factory=dict)  # the result of each mistake that goes wrong here


@dataclass
class KnownMistake:
    name: str
    explanation: str
    only_on: str | None = None  # set where results vary: failing only on cases with this tag is the evidence


@dataclass
class CaseSet:
    name: str
    points: int
    prerequisites: list[str]
    mistakes: list[KnownMistake]
    cases: list[Case]
    hints: list[str] = field(default_factory=list)
    notice: str = ""  # what to notice, after a pass

    def to_json(self) -> str:
        packer = Packer()
        document = asdict(self)
        for case in document["cases"]:
            case.update({key: packer.pack(case[key]) for key in ("arguments", "expected", "mistaken")})
        return json.dumps(document | {"arrays": packer.arrays}, allow_nan=False) + "\n"

    @classmethod
    def read(cls, path: Path) -> "CaseSet":
        document = json.loads(path.read_bytes())
        packer = Packer(document.pop("arrays"))
        document["mistakes"] = [KnownMistake(**mistake) for mistake in document["mistakes"]]
        document["cases"] = [
            Case(**{key: packer.unpack(value) for key, value in case.items()}) for case in document["cases"]
        ]
        return cls(**document)


@cache
def challenge_names() -> list[str]:
    return sorted(path.stem for path in PUBLIC_FOLDER.glob("*.json"))


@cache
def public_cases(name: str) -> CaseSet:
    if name not in challenge_names():
        raise CourseError(f"There is no challenge called {name!r}. Keep the name that the notebook gives.")
    return CaseSet.read(PUBLIC_FOLDER / f"{name}.json")
