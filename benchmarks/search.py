"""Exact search beside scikit-learn, faiss and OpenCV.

Each peer gets its input in the type that suits it, converted and normalised before the clock starts.
faiss brings an old OpenBLAS, which takes a slow kernel on processors that it does not know, so the kernels
are listed. OPENBLAS_CORETYPE gives everyone the same one.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import faiss
import numpy as np
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_info

from course_utils import datasets
from course_utils.base import Array
from course_utils.neighbours import search

from .table import best_time, header, milliseconds, row

K = 10
PEERS = ["scikit-learn", "faiss", "OpenCV"]
MOST_PAIRS_FOR_SLOW_PEERS = 10_000_000


def peers(queries: Array, examples: Array, metric: str) -> dict[str, Callable[[], Array]]:
    """Each gives the neighbours' indices."""
    q, e = queries.astype(np.float32), examples.astype(np.float32)
    if metric == "cosine":  # on unit vectors, L2 and the dot product both rank as the cosine does
        q, e = (rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (q, e))
    scikit = NearestNeighbors(n_neighbors=K, algorithm="brute", p=1 if metric == "l1" else 2).fit(e)
    kind = {"l1": faiss.METRIC_L1, "l2": faiss.METRIC_L2, "cosine": faiss.METRIC_INNER_PRODUCT}[metric]
    opencv: Callable[..., tuple[Array, Array]] = cv2.batchDistance
    given, norm = (
        ((queries, examples, cv2.CV_32S), cv2.NORM_L1)
        if metric == "l1"
        else ((q, e, cv2.CV_32F), cv2.NORM_L2SQR)
    )
    found: dict[str, Callable[[], Array]] = {
        "scikit-learn": lambda: scikit.kneighbors(q, return_distance=False),
        "faiss": lambda: faiss.knn(q, e, K, kind)[1],
        "OpenCV": lambda: opencv(*given, normType=norm, K=K)[1],
    }
    if len(queries) * len(examples) > MOST_PAIRS_FOR_SLOW_PEERS:
        slow = ["scikit-learn", "faiss"] if metric == "l1" else ["OpenCV"]
        return {name: find for name, find in found.items() if name not in slow}
    return found


def run() -> None:
    cifar = datasets.load("cifar10")
    train, test = cifar.train, cifar.test
    sizes = [(1, 5000), (500, 5000), (137, 21_113), (1000, 50_000)]
    jobs = [(metric, test[:q].pixels, train[:n].pixels) for metric in ("l1", "l2") for q, n in sizes]
    jobs += [("cosine", test[:q].vectors, train[:5000].vectors) for q in (1, 500, 2000)]
    header("OpenBLAS", "Kernel")
    for library in threadpool_info():
        if library["internal_api"] == "openblas":
            row(Path(library["filepath"]).parent.name, library["architecture"])
    header("Metric", "Queries × examples", "Lookalike", *PEERS, "Against the fastest")
    for metric, queries, examples in jobs:
        ours, _ = search(queries, examples, K, metric)
        times = {}
        for name, find in peers(queries, examples, metric).items():
            if np.mean(find() == ours) < 0.98:  # peers may order ties and near-ties differently
                raise AssertionError(f"{name} finds other neighbours, so it is not doing the same work.")
            times[name] = best_time(find)
        own = best_time(partial(search, queries, examples, K, metric))
        shown = [milliseconds(times[name]) if name in times else "not run" for name in PEERS]
        size = f"{len(queries):,} × {len(examples):,}"
        row(metric, size, milliseconds(own), *shown, f"{min(times.values()) / own:.1f}×")
