"""From files to vectors, beside timm on PyTorch with the same weights. The vector cache is off."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image

from course_utils import downloads, embed
from course_utils.base import Array
from course_utils.provided import cosine
from course_utils.runtime import on_every_core

from .table import best_time, header, milliseconds, row

BATCH_SIZES = (1, 8, 32)


def run() -> None:
    network = timm.create_model("mobilenetv2_100.ra_in1k", pretrained=True, num_classes=0).eval()
    network = network.to(memory_format=torch.channels_last)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(network))

    def with_timm(paths: list[Path], batch_size: int) -> Array:
        prepared = torch.stack(
            list(on_every_core(lambda path: transform(Image.open(path).convert("RGB")), paths))
        )
        with torch.inference_mode():
            batches = prepared.to(memory_format=torch.channels_last).split(batch_size)
            return np.concatenate([network(batch).numpy() for batch in batches])

    small = sorted(downloads.folder("grocery").rglob("*.jpg"))[::8]
    with tempfile.TemporaryDirectory() as folder:
        large = [_enlarged(path, Path(folder)) for path in small[:12]]
        header("Photos", "Lookalike, each", "timm, each", "Against timm", "Lowest cosine with timm")
        for title, paths in {
            "1 small": small[:1],
            f"{len(small)} small": small,
            "12 of 12 megapixels": large,
        }.items():
            ours, own = embed(paths, cache=False), best_time(partial(embed, paths, cache=False))
            peer = min(best_time(partial(with_timm, paths, size)) for size in BATCH_SIZES)
            agreement = min(map(cosine, ours, with_timm(paths, 8)))
            row(
                title,
                milliseconds(own / len(paths)),
                milliseconds(peer / len(paths)),
                f"{peer / own:.1f}×",
                f"{agreement:.5f}",
            )


def _enlarged(path: Path, folder: Path) -> Path:
    """A 4,000 × 3,000 JPEG, with grain so that it takes as long to decode as a phone's."""
    smooth = np.asarray(Image.open(path).resize((4000, 3000)))
    grain = np.random.default_rng(0).integers(-6, 7, (3000, 4000, 1))
    Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8)).save(folder / path.name, quality=92)
    return folder / path.name
