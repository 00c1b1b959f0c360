"""Every challenge, by name."""

from . import backgrounds, centring, choosing_k, embeddings, pixels, where_pixels_fail
from .definition import Challenge

__all__ = ["CHALLENGES", "Challenge"]

CHALLENGES = {
    challenge.name: challenge
    for module in (pixels, choosing_k, where_pixels_fail, embeddings, centring, backgrounds)
    for challenge in module.CHALLENGES
}
