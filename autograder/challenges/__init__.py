"""Every challenge, by name."""

from . import centring, choosing_k, embeddings, pixels
from .definition import Challenge

__all__ = ["CHALLENGES", "Challenge"]

CHALLENGES = {
    challenge.name: challenge
    for module in (pixels, choosing_k, embeddings, centring)
    for challenge in module.CHALLENGES
}
