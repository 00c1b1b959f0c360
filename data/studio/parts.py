"""What scenes are made of. Nothing here knows the renderer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .arrays import Floats, Triple
from .meshes import Mesh


@dataclass(frozen=True)
class Part:
    """A mesh and its finish."""

    mesh: Mesh
    colour: Triple  # One colour, one for each point of the mesh, or an image for a mesh with `uv`.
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


def placed(parts: Iterable[Part], place: Triple = (0, 0, 0), turn: float = 0, tilt: float = 0) -> list[Part]:
    """Tilt parts about x, turn them about the vertical and move them, all as one."""
    return [replace(part, mesh=part.mesh.turned("x", tilt).turned("z", turn).moved(place)) for part in parts]
