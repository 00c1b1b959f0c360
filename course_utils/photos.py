"""Opens a photo and fits it to the square that the model reads, or encodes it for a page."""

import base64
import io
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from .base import Array, CourseError

Photo: TypeAlias = str | os.PathLike[str] | Image.Image | Array
Fit: TypeAlias = Literal["crop", "whole"]

SIDE = 224
SIDE_BEFORE_CROP = 256
MOST_PIXELS = 250_000_000  # above the 200 megapixels of the largest phone cameras
MOST_PIXELS_SIDE_BY_SIDE = 30_000_000  # larger pictures take turns, so memory does not grow with the cores
TOO_LARGE = f"it is larger than the limit of {MOST_PIXELS // 10**6} megapixels"

_one_large_picture = threading.Lock()


class UnreadablePhoto(CourseError):
    def __init__(self, photo: object, reason: str) -> None:
        super().__init__(f"Could not read {photo}: {reason}.")
        self.reason = reason


def fitted(photo: Photo, fit: Fit) -> Array:
    """The photo as (224, 224, 3) uint8: its centre, as the model was trained, or all of it, squeezed."""
    if fit not in ("crop", "whole"):
        raise ValueError(f"fit must be 'crop' or 'whole', not {fit!r}.")

    def to_square(image: Image.Image) -> Image.Image:
        box = _centre(*image.size) if fit == "crop" else None
        return image.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box)

    return _read(photo, to_square, 2 * SIDE_BEFORE_CROP)


def shrunk(photo: Photo, side: int) -> Array:
    """The whole photo in its own shape, with its longer side at `side` pixels."""

    def to_side(image: Image.Image) -> Image.Image:
        width, height = (max(1, round(side * length / max(image.size))) for length in image.size)
        return image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)

    return _read(photo, to_side, side)


def colour_profile(photo: Photo) -> bytes:
    """The photo's ICC profile, or nothing. Of a file, this reads only the header."""
    if isinstance(photo, np.ndarray):
        return b""
    with nullcontext(photo) if isinstance(photo, Image.Image) else _opened(photo) as image:
        return image.info.get("icc_profile") or b""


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


def _read(photo: Photo, resize: Callable[[Image.Image], Image.Image], detail: int) -> Array:
    """Upright, resized and in sRGB. A file may be decoded at a fraction of its size, down to `detail`."""
    if isinstance(photo, np.ndarray):
        photo = _from_array(photo)
    if isinstance(photo, Image.Image):
        return _developed(ImageOps.exif_transpose(photo), resize)
    with _opened(photo) as image:
        image.draft(None, (detail, detail))
        with _one_large_picture if image.width * image.height > MOST_PIXELS_SIDE_BY_SIDE else nullcontext():
            ImageOps.exif_transpose(image, in_place=True)
            return _developed(image, resize)


def _from_array(photo: Array) -> Image.Image:
    if photo.dtype != np.uint8 or not photo.size or photo.ndim < 2 or photo.shape[2:] not in [(), (3,), (4,)]:
        raise ValueError(
            f"A picture must be uint8 of shape (H, W, 3), not {photo.dtype} of shape {photo.shape}."
        )
    return Image.fromarray(photo)


@cache
def _formats() -> list[str]:
    """Sets Pillow up for photos, and lists what it may open."""
    from pillow_heif import register_heif_opener

    Image.preinit()  # first, so that the common formats are tried first
    Image.init()
    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = MOST_PIXELS
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # `_opened` refuses these
    return [name for name in Image.ID if name != "EPS"]  # PostScript is a program


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[Image.Image]:
    path = Path(path)
    try:
        with path.open("rb") as file, Image.open(file, formats=_formats()) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError as error:
        raise UnreadablePhoto(path, TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise UnreadablePhoto(path, "it is not a picture, or its beginning is damaged") from error
    except UnreadablePhoto as error:
        raise UnreadablePhoto(path, error.reason) from error
    except Exception as error:  # each decoder has its own errors for a damaged file
        cause = getattr(error, "strerror", None) or f"it is damaged ({str(error).strip()})"
        raise UnreadablePhoto(path, cause) from error


def _developed(image: Image.Image, resize: Callable[[Image.Image], Image.Image]) -> Array:
    profile = colour_profile(image)
    grey = image.mode.startswith(("1", "I")) or image.mode in ("L", "LA")
    if image.mode in ("I", "F"):
        raise UnreadablePhoto("the picture", "its pixels have no agreed white. Save it with 8 or 16 bits")
    if image.mode.startswith("I;16"):  # Pillow would clip these to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    mode = "L" if grey else "CMYK" if image.mode == "CMYK" else "RGB"
    to_srgb = _transform(profile, mode) if profile else None
    mode = mode if to_srgb else "RGB"
    # Colours are converted last, when few pixels are left.
    small = resize(image if image.mode == mode else image.convert(mode))
    return np.asarray(to_srgb.apply(small) if to_srgb else small)


@lru_cache(16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        return ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:  # a picture viewer ignores a broken profile too
        return None
