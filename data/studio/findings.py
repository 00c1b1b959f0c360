"""What each controlled set shows, measured on its stored files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from course_utils.centring import classify_all, leave_one_out
from course_utils.neighbours import search

from . import storage
from .arrays import Floats, Mask
from .leaf_picking import called_lemon, outvoted
from .picking import Labels, picked_examples

Findings = Mapping[str, Sequence[float]]


def _columns(folder: Path, *names: str) -> list[Labels]:
    rows = storage.read_index(folder)
    return [np.array([row[name] for row in rows]) for name in names]


def _right(vectors: Floats, labels: Labels, taught: Mask, tested: Mask) -> int:
    """How many of the tested pictures the nearest taught one gets right, by cosine."""
    votes = classify_all(vectors[tested], vectors[taught], labels[taught], k=1, centre=0)
    return int((votes.predicted == labels[tested]).sum())


def _right_from_other_scenes(vectors: Floats, labels: Labels, scenes: Labels) -> int:
    return sum(_right(vectors, labels, scenes != scene, scenes == scene) for scene in np.unique(scenes))


def _centred_by_scene(vectors: Floats, scenes: Labels) -> Floats:
    return np.asarray(vectors - [vectors[scenes == scene].mean(axis=0) for scene in scenes])


def _right_left_out(vectors: Floats, tags: Labels) -> int:
    return int(leave_one_out(vectors, tags, k=1, centre=0).correct.sum())


def backgrounds(folder: Path) -> Findings:
    """Counts among the pictures of each individual number in turn, and last among all the pictures."""
    labels, scenes, individuals = _columns(folder, "label", "group", "individual")
    vectors, crops = storage.read_vectors(folder), storage.read_vectors(folder, storage.CROPS)
    subsets = [*(individuals == number for number in np.unique(individuals)), np.full(len(labels), True)]
    return {
        "pictures": [int(s.sum()) for s in subsets],
        "right, leaving one out": [_right_left_out(vectors[s], labels[s]) for s in subsets],
        "neighbour shares the scene": [_right_left_out(vectors[s], scenes[s]) for s in subsets],
        "right, leaving the scene out": [
            _right_from_other_scenes(vectors[s], labels[s], scenes[s]) for s in subsets
        ],
        "right, centred by scene": [
            _right_left_out(_centred_by_scene(vectors[s], scenes[s]), labels[s]) for s in subsets
        ],
        "right, cropped": [_right_left_out(crops[s], labels[s]) for s in subsets],
    }


def sweeps(folder: Path) -> Findings:
    """Each picture's distance from the original, in index order."""
    (groups,) = _columns(folder, "group")
    pixels = storage.read_pictures(folder).reshape(len(groups), -1)
    findings = {}
    for metric, rows in {"l2": pixels, "cosine": storage.read_vectors(folder)}.items():
        distances = search(rows, rows[groups == "original"], 1, metric)[1][:, 0]
        for group in dict.fromkeys(groups[groups != "original"]):
            findings[f"{group}, {metric}"] = (
                distances[groups == group].round(0 if metric == "l2" else 3).tolist()
            )
    return findings


def leaves(folder: Path) -> Findings:
    """Counts of the lemons, classified by the examples of the belt in the folder beside them."""
    lemons, belt = storage.read_vectors(folder), picked_examples(folder.parent / "belt")
    return {
        "lemons": [len(lemons)],
        "right at k=1 and at k=3": [sum(called_lemon(lemons, *belt, k)) for k in (1, 3)],
        "right at k=1 but wrong at k=3": [len(outvoted(lemons, *belt))],
    }


def faults(folder: Path) -> Findings:
    """Counts of the test pictures: good on the table and faulty on the floor, then the other way round."""
    labels, scenes, parts, individuals = _columns(folder, "label", "group", "part", "individual")
    vectors, crops = storage.read_vectors(folder), storage.read_vectors(folder, storage.CROPS)
    train, as_taught = parts == "train", (labels == "good") == (scenes == "table")
    # As many examples as before: every other training individual moves to the other scene.
    mixed = train & (as_taught == (individuals.astype(int) % 4 == 1))
    tests = [~train & as_taught, ~train & ~as_taught]
    lessons = {
        "right, scene follows label": (vectors, train & as_taught),
        "right, scenes mixed": (vectors, mixed),
        "right, taught on both scenes": (vectors, train),
        "right, cropped": (crops, train & as_taught),
        "right, cropped and on both scenes": (crops, train),
    }
    return {"pictures": [int(test.sum()) for test in tests]} | {
        title: [_right(rows, labels, taught, test) for test in tests]
        for title, (rows, taught) in lessons.items()
    }


FINDINGS = {measure.__name__: measure for measure in (backgrounds, sweeps, leaves, faults)}
