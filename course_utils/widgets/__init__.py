"""The lessons' live views. Each does its heavy work once, when it is made."""

from .backgrounds import background_follows_label, tick_examples
from .changes import change_a_picture, one_change
from .choosing_k import decision_regions, voters_and_curve
from .download import download_button
from .heat import match_heat_map
from .held_out import centring
from .landscape import loss_landscape
from .lines import move_the_lines
from .losses import two_losses
from .maps import picture_map
from .nearest import nearest_pictures, pixels_and_embeddings
from .training import watch_training

__all__ = [
    "background_follows_label", "centring", "change_a_picture", "decision_regions", "download_button",
    "loss_landscape", "match_heat_map", "move_the_lines", "nearest_pictures", "one_change", "picture_map",
    "pixels_and_embeddings", "tick_examples", "two_losses", "voters_and_curve", "watch_training",
]  # fmt: skip
