"""The corner of a wooden table."""

from numpy.random import Generator

from ..backgrounds import background
from ..colours import shade
from ..factors import Individual, Pose
from ..meshes import block, panel
from ..noise import flat_clouds
from ..parts import Part, placed
from ..posing import put_down
from ..props import timber

_OAK = (0.27, 0.125, 0.05)


@background
def table(rng: Generator, detail: float) -> list[Part]:
    parts = []
    for number in range(4):
        parts += placed([timber(rng, (60, 8.9, 1.8), _OAK, detail, roughness=0.4)], (-22, 9 * number - 1, 0))
    apron = block(56, 33, 4).moved((-22, 12.5, -5.8))
    leg = block(3.4, 3.4, 50).moved((5.2, -2.8, -51.8))
    parts += [Part(mesh, (0.15, 0.07, 0.03)) for mesh in (apron, leg)]
    mug = Individual("mug", seed=3, ripeness=0, size=0.9, sticker=False)
    parts += put_down(mug, Pose(rng.uniform(-12, -10), rng.uniform(8, 11), rng.uniform(0, 60), 0, 0), detail)
    pile = shade((0.1, 0.11, 0.13), 0.2 * flat_clouds(rng, (256, 256), (60, 60), octaves=2))
    carpet = Part(panel(400, 400).moved((0, 80, -52)), pile, roughness=1, shine=0)
    return [*placed(parts, turn=rng.uniform(-26, -16)), carpet]
