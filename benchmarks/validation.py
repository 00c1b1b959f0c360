"""Cross-validation beside scikit-learn's grid search, and leaving one out beside the plain loop."""

from functools import partial

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier

from course_utils import centring, datasets, validation
from course_utils.base import Array

from .table import best_time, header, milliseconds, row

KS = [1, 3, 5, 8, 10, 12, 15, 20, 50, 100]
K, CENTRE = 5, 1


def our_scores(rows: Array, labels: Array) -> Array:
    return np.array([np.mean(scores) for scores in validation.fold_scores(rows, labels, KS).values()])


def grid_search(rows: Array, labels: Array) -> Array:
    """The rows are floats already, and it does not fit the winner again."""
    search = GridSearchCV(
        KNeighborsClassifier(algorithm="brute"), {"n_neighbors": KS}, cv=KFold(5), refit=False
    )
    scores: Array = search.fit(rows, labels).cv_results_["mean_test_score"]
    return scores


def our_verdicts(vectors: Array, labels: Array) -> Array:
    return centring.leave_one_out(vectors, labels, K, CENTRE).correct


def plain_loop(vectors: Array, labels: Array) -> Array:
    """One round for each example, with NumPy doing all the work inside the round."""
    right = []
    for left_out in range(len(vectors)):
        others, their_labels = np.delete(vectors, left_out, axis=0), np.delete(labels, left_out)
        mean = CENTRE * others.mean(axis=0)
        others -= mean
        alike = others @ (vectors[left_out] - mean) / np.sqrt(np.einsum("ij,ij->i", others, others))
        voters = np.argpartition(-alike, K)[:K]
        names, votes = their_labels[voters], their_labels[voters] == their_labels[voters, None]
        right.append(names[np.lexsort((votes @ alike[voters], votes.sum(axis=1)))[-1]] == labels[left_out])
    return np.array(right)


def run() -> None:
    train = datasets.load("cifar10").train
    header("Job", "Examples", "Lookalike", "Peer", "Against the peer")
    for title, ours, peer, sizes, field in (
        ("Five folds, ten values of k", our_scores, grid_search, (1000, 5000, 7777), "pixels"),
        ("Leave one out, centred", our_verdicts, plain_loop, (300, 2000), "vectors"),
    ):
        for size in sizes:
            rows, labels = getattr(train[:size], field), train[:size].labels
            jobs = partial(ours, rows, labels), partial(peer, rows.astype(np.float32), labels)
            if np.abs(jobs[0]().astype(float) - jobs[1]()).mean() > 0.002:
                raise AssertionError("The peer gets other scores, so it is not doing the same work.")
            own, theirs = map(best_time, jobs)
            row(title, f"{size:,}", milliseconds(own), milliseconds(theirs), f"{theirs / own:.0f}×")
