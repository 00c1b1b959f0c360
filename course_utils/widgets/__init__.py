"""The lessons' live views. Each does its heavy work once, when it is made."""

from .backgrounds import background_follows_label, tick_examples
from .changes import change_a_picture, one_change
from .choosing_k import decision_regions, voters_and_curve
from .download import download_button
from .heat import match_heat_map
from .held_out import centring
from .maps import picture_map
from .nearest import nearest_pictures, pixels_and_embeddings

__all__ = [
    "background_follows_label", "centring", "change_a_picture", "decision_regions", "download_button",
    "match_heat_map", "nearest_pictures", "one_change", "picture_map", "pixels_and_embeddings",
    "tick_examples", "voters_and_curve",
]  # fmt: skip
