"""What scenes are made of. Nothing here knows the renderer."""

from dataclasses import dataclass

from .arrays import Floats, Triple
from .meshes import Mesh


@dataclass(frozen=True)
class Part:
    """A mesh and its finish."""

    mesh: Mesh
    colour: Triple  # One colour, one for each point of the mesh, or an image for a panel.
    roughness: float = 0.6
    shine: float = 0.4
    metal: bool = False
    relief: Floats | None = None  # An image of heights, for a panel.


@dataclass(frozen=True)
class Subject:
    """The thing photographed, modelled upright, and the ways in which it can come to rest."""

    parts: list[Part]
    lean: tuple[float, float] = (0, 0)  # The least and most degrees from upright.
    rolls: bool = True  # Whether any side of it may face the ground.
