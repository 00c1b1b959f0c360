"""Materials and small things that several scenes share."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from .arrays import Floats, Triple
from .colours import blend, shade
from .meshes import Mesh, block, skin
from .noise import flat_clouds, ramp
from .parts import Part


def steel(mesh: Mesh, roughness: float = 0.33) -> Part:
    return Part(mesh, (0.45, 0.46, 0.47), roughness, metal=True)


def texels(width: float, depth: float, detail: float) -> tuple[Floats, Floats]:
    """The x and y of every texel of a rectangle about the origin."""
    x, y = np.meshgrid(
        *(np.linspace(-side / 2, side / 2, max(4, round(12 * side * detail))) for side in (width, depth))
    )
    return x, y


def timber(rng: Generator, size: Triple, colour: Triple, detail: float, roughness: float = 0.7) -> Part:
    """A board with its grain along x and its top at z = 0."""
    width, depth, thickness = size
    _, y = texels(width, depth, detail)
    drift = flat_clouds(rng, y.shape, (2 + round(depth / 5), 2 + round(width / 16)), octaves=2)
    rings = ((rng.uniform(1.1, 1.8) * y + 2 * drift) % 1) ** 2
    fibres = flat_clouds(rng, y.shape, (2 + round(5 * depth), 4))
    wood = shade(colour, rng.uniform(-0.2, 0.15) + 0.15 * drift + 0.13 * fibres)
    wood = blend(wood, wood * (0.55, 0.42, 0.32), 0.75 * rings)
    return Part(block(width, depth, thickness).moved((0, 0, -thickness)).mapped(), wood, roughness, shine=0.3)


def grout(x: Floats, y: Floats, width: float, depth: float) -> Floats:
    """1 on the joints between tiles of this size, and 0 on their faces."""
    to_joint = np.minimum(
        np.abs((x + width / 2) % width - width / 2), np.abs((y + depth / 2) % depth - depth / 2)
    )
    return ramp(to_joint, 0.24, 0.08)


def lettering(text: str, shape: tuple[int, ...], height: float) -> Floats:
    """1 where there is ink. `height` is that of a letter, as a share of the image's."""
    image = Image.new("L", (shape[1], shape[0]))
    size = max(1.0, height * shape[0])
    ImageDraw.Draw(image).text(
        (shape[1] / 2, shape[0] / 2),
        text,
        255,
        anchor="mm",
        align="center",
        font_size=size,
        stroke_width=size / 35,
    )
    return np.asarray(np.asarray(image)[::-1] / 255)


def strip(outline: Sequence[tuple[float, float, float, float]], thickness: float) -> Mesh:
    """A flattish bar along y, through stations of (y, left edge, right edge, height)."""
    stations = np.array(outline)
    y = np.linspace(stations[0, 0], stations[-1, 0], 80)[:, None]
    left, right, height = (np.interp(y, stations[:, 0], values) for values in stations.T[1:])
    around = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    x = (left + right) / 2 + (right - left + 0.01) / 2 * np.cos(around)
    z = height + thickness / 2 * (1 + np.sin(around))
    return skin(np.stack(np.broadcast_arrays(x, y, z), axis=-1), closed=True)
