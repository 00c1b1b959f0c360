"""The lessons' live views. Each searches once when it is made, and only draws when a control moves."""

from .choosing_k import decision_regions, voters_and_curve
from .download import download_button
from .embeddings import match_heat_map, picture_map
from .held_out import centring
from .nearest import nearest_pictures, pixels_and_embeddings

__all__ = [
    "centring", "decision_regions", "download_button", "match_heat_map", "nearest_pictures",
    "picture_map", "pixels_and_embeddings", "voters_and_curve",
]  # fmt: skip
