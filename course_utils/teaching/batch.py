"""Classifies many files, and lays the answers out as a table or as CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..base import CourseError
from ..model.embedding import measure_each, vector_of
from ..photos import UnreadablePhoto
from ..progress import progress_bar
from ..spreadsheet import as_text
from .classifier import FIT, NONE_OF_THESE, Classifier
from .folders import files_under, readable, skip_note

PHOTOS_AT_ONCE = 1024


@dataclass(frozen=True)
class Line:
    photo: str
    label: str | None  # None for none of these
    winner: str  # of the vote, even if the photo was rejected
    votes: int
    voters: int
    similarity: float  # with the nearest example


def classify_files(classifier: Classifier, paths: Sequence[Path]) -> tuple[list[Line], list[str]]:
    """A line for each photo in `paths` or in the folders among them, and a note on each file skipped."""
    lines: list[Line] = []
    skipped: list[str] = []
    files = [file for path in paths for file in (files_under(path, skipped) if path.is_dir() else [path])]
    if not files and not skipped:
        raise CourseError(f"There are no photos in {', '.join(map(readable, paths))}.")
    measured = zip(files, measure_each(files, FIT, vector_of, cache_as=b""), strict=True)
    with progress_bar("Classifying", len(files), unit=" photos", delay=1) as bar:
        for _ in range(0, len(files) + 1, PHOTOS_AT_ONCE):
            names, vectors = [], []
            for file, result in islice(measured, PHOTOS_AT_ONCE):
                bar.update()
                if isinstance(result, UnreadablePhoto):
                    skipped.append(skip_note(file, result.reason))
                else:
                    names.append(readable(file))
                    vectors.append(result)
            if names:
                found = classifier.predict(vectors)
                columns = (found.predicted.tolist(), found.support.tolist(), found.similarities.tolist())
                lines += [
                    Line(name, label, winner, votes, len(similarities), similarities[0])
                    for name, label, winner, votes, similarities in zip(
                        names, found.labels, *columns, strict=True
                    )
                ]
    return lines, skipped


def as_table(lines: Sequence[Line]) -> str:
    rows = [("Photo", "Label", "Votes", "Similarity")] + [
        (
            line.photo,
            readable(line.label or NONE_OF_THESE),
            f"{line.votes} of {line.voters}" if line.label else "",
            f"{line.similarity:.2f}",
        )
        for line in lines
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def as_csv(lines: Sequence[Line]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["photo", "label", "vote", "votes", "voters", "similarity"])
    for line in lines:
        words = map(as_text, (line.photo, line.label or "", line.winner))
        writer.writerow([*words, line.votes, line.voters, f"{line.similarity:.4f}"])
    return text.getvalue().encode()
