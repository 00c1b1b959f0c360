"""A classifier taught from your own photos. docs/own-photos.md is its manual."""

import os
from pathlib import Path

import numpy as np

from ..base import Array, CourseError
from ..datasets import Dataset
from .albums import photo_folder
from .auditing import Audit
from .classifier import NONE_OF_THESE, Classifier
from .classifier_file import load
from .examples import Example, from_dataset
from .figures import confusion
from .folders import read_folder
from .survey import Survey
from .threshold_view import threshold

__all__ = [
    "NONE_OF_THESE",
    "Audit",
    "Classifier",
    "audit",
    "confusion",
    "load",
    "photo_folder",
    "read",
    "teach",
    "threshold",
    "trial",
]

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


def trial(classifier: Classifier, source: Source) -> tuple[Array, Array, list[str]]:
    """What each photo was, what the classifier called it, and the classes: a confusion matrix's inputs."""
    photos = read(source)
    if not photos:
        raise CourseError(f"There is no photo in a class's folder in {source}.")
    actual = [each.label for each in photos]
    said = [label or NONE_OF_THESE for label in classifier.predict([each.vector for each in photos]).labels]
    return (
        np.array(actual),
        np.array(said),
        list(dict.fromkeys([*classifier.classes, *actual, NONE_OF_THESE])),
    )


def teach(folder: str | os.PathLike[str] | None = None) -> None:
    """Show the teaching widget. It keeps its photos in `folder`, or else in `photo_folder()`."""
    from .desk import Desk
    from .widget import show

    show(Desk(photo_folder() if folder is None else Path(folder).expanduser().resolve(), folder is not None))
