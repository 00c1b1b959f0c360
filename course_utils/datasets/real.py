"""The downloaded sets. Their vectors are computed on first use and cached."""

from pathlib import PurePosixPath

import numpy as np

from .. import downloads, model
from ..base import Array
from ..photos import SIDE, fitted
from ..runtime import on_every_core
from .dataset import Store

CIFAR_CLASSES = ["airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"]
CIFAR_BATCHES = [*(f"data_batch_{number}.bin" for number in range(1, 6)), "test_batch.bin"]
CIFAR_BATCH_SIZE = 10_000


def open_cifar10() -> Store:
    folder = downloads.folder("cifar10")
    batches = [
        np.memmap(folder / name, np.uint8, "r").reshape(CIFAR_BATCH_SIZE, -1) for name in CIFAR_BATCHES
    ]

    def read_images(chosen: Array) -> Array:
        images = np.empty((len(chosen), 32, 32, 3), np.uint8)
        batch_of, record = np.divmod(chosen, CIFAR_BATCH_SIZE)
        for number, batch in enumerate(batches):
            here = batch_of == number
            planes = batch[record[here], 1:].reshape(-1, 3, 32, 32)
            images[here] = np.stack(list(planes.swapaxes(0, 1)), axis=-1)
        return images

    sizes = {"train": 5 * CIFAR_BATCH_SIZE, "test": CIFAR_BATCH_SIZE}
    columns = {
        "name": np.array([f"{part}-{number}" for part, size in sizes.items() for number in range(size)]),
        "label": np.array(CIFAR_CLASSES)[np.concatenate([batch[:, 0] for batch in batches])],
        "part": np.repeat(list(sizes), list(sizes.values())),
    }
    return Store(
        "CIFAR-10", columns, read_images, lambda chosen: model.embed(read_images(chosen), "whole"), "whole"
    )


def open_photos(name: str) -> Store:
    """`grocery` is laid out as PART/Fruit/LABEL/FILE, and `bags` as PART/LABEL/GROUP/FILE."""
    folder, download = downloads.folder(name), downloads.describe(name)
    members = [PurePosixPath(member) for member in download.members]
    part, second, third, _ = np.array([member.parts for member in members]).T
    columns = {"name": np.array([str(member.with_suffix("")) for member in members]), "part": part}
    if name == "bags":
        columns |= {"label": second, "group": np.where(third == "bag", "bagged", "bare")}
    else:
        columns["label"] = np.strings.replace(np.strings.lower(third), "-", " ")

    def read_images(chosen: Array) -> Array:
        crops = on_every_core(lambda row: fitted(folder / members[row], "crop"), chosen.tolist())
        return np.array(list(crops), np.uint8).reshape(-1, SIDE, SIDE, 3)

    def read_vectors(chosen: Array) -> Array:
        return model.embed([folder / members[row] for row in chosen], "crop")

    return Store(download.title, columns, read_images, read_vectors, "crop")
