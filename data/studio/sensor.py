"""What a camera does to light on its way to a file."""

import numpy as np
from PIL import Image, ImageFilter

from .arrays import Floats, Pixels
from .factors import Camera

# Rays are gathered on a finer grid and clipped there, so that one stray glint cannot whiten a pixel.
OVERSAMPLING = 2

_KNEE = 0.5  # Above this, highlights roll off instead of clipping.
_GLINT = 2.5  # How many times brighter than its surroundings a photosite may be.


def _without_glints(radiance: Floats) -> Floats:
    """Dim the lone bright points that path tracing leaves around polished steel."""
    brightness = radiance.sum(axis=-1) + 1e-6
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(brightness, 1, mode="edge"), (3, 3))
    ceiling = _GLINT * np.median(windows, axis=(-2, -1))
    return np.asarray(radiance * np.minimum(1, ceiling / brightness)[..., None])


def _binned(light: Floats) -> Floats:
    side = len(light) // OVERSAMPLING
    return np.asarray(light.reshape(side, OVERSAMPLING, side, OVERSAMPLING, 3).mean(axis=(1, 3)))


def develop(radiance: Floats, camera: Camera) -> Pixels:
    """Vignette, tone curve, sensor noise and a little sharpening."""
    steps = np.linspace(-1, 1, len(radiance))
    vignette = 1 - 0.11 * (steps[:, None] ** 2 + steps[None, :] ** 2)
    light: Floats = _without_glints(np.maximum(radiance, 0)) * vignette[..., None]
    light = np.where(light < _KNEE, light, _KNEE + (1 - _KNEE) * np.tanh((light - _KNEE) / (1 - _KNEE)))
    light = _binned(light)
    tone = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    tone += 0.2 * tone * (1 - tone) * (2 * tone - 1)
    rng = np.random.default_rng(camera.seed)
    noise = rng.normal(size=(*tone.shape[:2], 1)) + 0.4 * rng.normal(size=tone.shape)
    pixels = np.clip(np.round(255 * (tone + camera.grain * noise * (1 - 0.6 * tone))), 0, 255)
    sharpened = Image.fromarray(pixels.astype(np.uint8)).filter(ImageFilter.UnsharpMask(0.8, 25, 0))
    return np.asarray(sharpened)
