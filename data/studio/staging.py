"""From a shot's factors to the parts of its scene."""

from functools import lru_cache

import numpy as np

from . import scenes  # noqa: F401 - importing them fills the registry
from .backgrounds import BACKGROUNDS
from .clutter import scatter
from .factors import Background, Shot
from .parts import Part
from .posing import put_down


def posed_subject(shot: Shot, detail: float) -> list[Part]:
    return put_down(shot.individual, shot.pose, detail)


@lru_cache(maxsize=1)  # The mask needs it straight after the picture.
def _built(background: Background, detail: float) -> list[Part]:
    return BACKGROUNDS[background.kind](np.random.default_rng(background.seed), detail)


def surroundings(shot: Shot, detail: float) -> list[Part]:
    return _built(shot.background, detail) + scatter(shot.clutter, detail)
