"""A classifier taught from your own photos. docs/own-photos.md is its manual."""

import os

from ..datasets import Dataset
from .auditing import Audit
from .classifier import NONE_OF_THESE, Classifier
from .classifier_file import load
from .examples import Example, from_dataset
from .folders import read_folder
from .survey import Survey

__all__ = ["NONE_OF_THESE", "Audit", "Classifier", "audit", "load", "read"]

Source = Dataset | str | os.PathLike[str]


def read(source: Source) -> list[Example]:
    """The examples in a data set, or in a folder of class folders. Files that are skipped are named."""
    if isinstance(source, Dataset):
        return from_dataset(source)
    contents = read_folder(source)
    for note in contents.skipped:
        print(note)
    return contents.examples


def audit(source: Source, k: int = 3, centre: float = 1) -> Audit:
    """How far these examples can be trusted. Its `.classifier()` is what they teach."""
    return Audit(Survey(read(source)), k, centre)
