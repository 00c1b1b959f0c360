"""Colours, as linear reflectances."""

import colorsys

import numpy as np
from numpy.random import Generator

from .arrays import Floats, Triple


def blend(under: Triple, over: Triple, amount: Floats | float) -> Floats:
    """Paint `over` on `under`. `amount` is one number, or one for each point."""
    share = np.clip(np.asarray(amount), 0, 1)[..., None]
    return np.asarray(np.asarray(under) * (1 - share) + np.asarray(over) * share)


def shade(colour: Triple, change: Floats) -> Floats:
    """Lighten where `change` is positive and darken where it is negative."""
    return np.asarray(np.asarray(colour) * np.exp(change)[..., None])


def gradient(position: Floats, stops: dict[float, tuple[float, float, float]]) -> Floats:
    """Look up each position between the stops, whose keys ascend."""
    channels = np.array(list(stops.values())).T
    return np.stack([np.interp(position, list(stops), channel) for channel in channels], axis=-1)


def any_colour(rng: Generator, saturation: tuple[float, float], value: tuple[float, float]) -> Floats:
    """A colour of any hue, with saturation and value drawn from the two ranges."""
    seen = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return np.asarray(np.array(seen) ** 2.2)
