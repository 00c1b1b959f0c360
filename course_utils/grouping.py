"""Measurements on pictures that have a second factor, such as their background."""

import numpy as np

from .base import Array
from .datasets import Dataset
from .guard import guarded
from .neighbours import search, search_others


def nearest_labels(queries: Array, vectors: Array, labels: Array) -> Array:
    """The label of each query's nearest vector, by cosine."""
    found: Array = labels[search(queries, vectors, 1, "cosine")[0][:, 0]]
    return found


@guarded
def neighbour_agreement(vectors: Array, tags: Array) -> float:
    return float(np.mean(tags[search_others(vectors, 1, "cosine")[:, 0]] == tags))


@guarded
def leave_one_group_out(vectors: Array, labels: Array, groups: Array) -> float:
    right = 0
    for group in np.unique(groups):
        held = groups == group
        right += int(np.sum(nearest_labels(vectors[held], vectors[~held], labels[~held]) == labels[held]))
    return right / len(labels)


@guarded
def centre_per_group(vectors: Array, groups: Array) -> Array:
    return minus_group_means(vectors, groups, vectors, groups)


@guarded
def minus_group_means(vectors: Array, groups: Array, batch: Array, batch_groups: Array) -> Array:
    """Each vector minus the mean of its group, with the means measured on `batch`."""
    names, codes = np.unique(groups, return_inverse=True)
    if absent := sorted(set(names.tolist()) - set(batch_groups.tolist())):
        raise ValueError(f"The batch has no picture from the group {absent[0]!r}, so its mean is unknown.")
    centred: Array = vectors - np.array([batch[batch_groups == name].mean(axis=0) for name in names])[codes]
    return centred


def centred_on(data: Dataset, batch: Dataset) -> Dataset:
    """`data` with each background's mean taken off. The means come from `batch`, without its labels."""
    groups, batch_groups = data.column("group"), batch.column("group")
    return data.with_vectors(minus_group_means(data.vectors, groups, batch.vectors, batch_groups))


def arranged(data: Dataset, **group_of_label: str) -> Dataset:
    """The pictures in which each named label is on its named background: `arranged(data, good="table")`."""
    rows = [data.where(label=label, group=group).rows for label, group in group_of_label.items()]
    return data[np.isin(data.rows, np.concatenate(rows))]


def mixed(data: Dataset, moved: int, **group_of_label: str) -> Dataset:
    """As `arranged`, but with `moved` individuals of each label on the other of two backgrounds."""
    rows = []
    for label, group in group_of_label.items():
        own = data.only(label)
        here, there = own.rows[own.groups == group], own.rows[own.groups != group]
        rows.append(np.where(np.random.default_rng(0).permutation(len(here)) < moved, there, here))
    return data[np.isin(data.rows, rows)]


def score(taught: Dataset, tested: Dataset) -> float:
    """The accuracy of the nearest example's label, by the cosine of the embeddings."""
    return float(np.mean(nearest_labels(tested.vectors, taught.vectors, taught.labels) == tested.labels))
