"""Opens a photo and fits it to the square that the model reads, or encodes it for a page."""

import base64
import io
import os
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageOps

from .base import Array, CourseError

Photo: TypeAlias = str | os.PathLike[str] | Image.Image | Array
Fit: TypeAlias = Literal["crop", "whole"]

SIDE = 224
SIDE_BEFORE_CROP = 256


def fitted(photo: Photo, fit: Fit) -> Array:
    """The photo as (224, 224, 3) uint8: its centre, as the model was trained, or all of it, squeezed."""
    if fit not in ("crop", "whole"):
        raise ValueError(f"fit must be 'crop' or 'whole', not {fit!r}.")
    image = _open(photo)
    box = _centre(*image.size) if fit == "crop" else None
    return np.asarray(image.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box))


def crop_to_mask(image: Array, mask: Array) -> Array:
    """The smallest rectangle of the picture that holds everything that the mask marks."""
    rows, columns = np.nonzero(mask)
    return image[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def data_url(image: Array, kind: str = "png") -> str:
    encoded = io.BytesIO()
    Image.fromarray(image).save(encoded, kind, quality=88, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"


def _centre(width: int, height: int) -> tuple[float, float, float, float]:
    """What is left after scaling the shorter side to 256 and cutting out the middle 224."""
    spans = []
    for length in (width, height):
        scaled = SIDE_BEFORE_CROP * length // min(width, height)
        start = round((scaled - SIDE) / 2)
        spans.append((start * length / scaled, (start + SIDE) * length / scaled))
    (left, right), (top, bottom) = spans
    return left, top, right, bottom


def _open(photo: Photo) -> Image.Image:
    if isinstance(photo, Image.Image):
        return _upright_rgb(photo)
    if isinstance(photo, np.ndarray):
        if (
            photo.dtype != np.uint8
            or not photo.size
            or photo.ndim < 2
            or photo.shape[2:] not in [(), (3,), (4,)]
        ):
            raise ValueError(
                f"A picture must be uint8 of shape (H, W, 3), not {photo.dtype} of shape {photo.shape}."
            )
        return _upright_rgb(Image.fromarray(photo))
    try:
        with Image.open(Path(photo)) as image:
            # A JPEG can be decoded at a fraction of its size. Twice what is needed keeps the detail.
            image.draft(None, (2 * SIDE_BEFORE_CROP, 2 * SIDE_BEFORE_CROP))
            return _upright_rgb(image)
    except (OSError, Image.DecompressionBombError) as error:
        raise CourseError(f"Could not read {photo} as a picture: {error}") from error


def _upright_rgb(image: Image.Image) -> Image.Image:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):  # Pillow would clip these to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
