"""The studio renders the same picture from the same seeds, and the stored sets are what it renders."""

import importlib
import importlib.util
import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from data.studio import picking, storage
from data.studio.__main__ import studio
from data.studio.backgrounds import BACKGROUNDS
from data.studio.factors import Background, Clutter, Light, Quality, Shot
from data.studio.recipes import RECIPES, draw_shot
from data.studio.staging import posed_subject, surroundings
from data.studio.subjects import SUBJECTS

DATA = Path(__file__).parent.parent / "data"
SMALL = Quality(side=48, samples=16, detail=0.2)


@pytest.fixture(scope="module")
def tracing() -> ModuleType:
    if importlib.util.find_spec("mitsuba") is None and "CI" not in os.environ:
        pytest.skip("Rendering needs Mitsuba: pip install mitsuba")
    return importlib.import_module("data.studio.tracing")


@pytest.fixture
def shot() -> Shot:
    """A ripe orange alone on the belt: the only red thing in view."""
    drawn = draw_shot("orange", "belt", seed=1, reach=1, frame=(16, 18), elevation=(40, 50))
    ripe = replace(drawn.individual, ripeness=1, sticker=False)
    return replace(drawn, individual=ripe, clutter=Clutter(seed=0, leaves=0, crumbs=0))


def test_the_same_shot_gives_the_same_picture(tracing: ModuleType, shot: Shot) -> None:
    first, second = tracing.photograph(shot, SMALL), tracing.photograph(shot, SMALL)
    assert (first.shape, first.dtype) == ((48, 48, 3), np.uint8)
    assert np.array_equal(first, second)


def test_the_mask_covers_the_subject(tracing: ModuleType, shot: Shot) -> None:
    red, _, blue = tracing.photograph(shot, SMALL).astype(int).transpose(2, 0, 1)
    orange, mask = red > 2 * blue + 40, tracing.subject_mask(shot, SMALL)
    assert 0.05 < mask.mean() < 0.4
    assert (orange & mask).sum() / (orange | mask).sum() > 0.8


def test_light_and_background_change_without_moving_the_subject(tracing: ModuleType, shot: Shot) -> None:
    elsewhere = replace(shot, light=Light.draw(2), background=Background("planks", 3))
    assert np.array_equal(tracing.subject_mask(shot, SMALL), tracing.subject_mask(elsewhere, SMALL))
    assert not np.array_equal(tracing.photograph(shot, SMALL), tracing.photograph(elsewhere, SMALL))


def test_a_stored_tiny_picture_can_be_rendered_again(tracing: ModuleType) -> None:
    recipe = RECIPES["tiny"]
    again = tracing.photograph(recipe.entries()[61].shot, recipe.quality)
    # Not exact: another processor may round differently, which sends a ray elsewhere.
    assert np.abs(again.astype(int) - storage.read_pictures(DATA / "tiny")[61]).mean() < 3


def test_a_stored_belt_picture_can_be_rendered_again(tracing: ModuleType) -> None:
    recipe = RECIPES["belt"]
    entry = recipe.entries()[50]
    draft = Image.fromarray(tracing.photograph(entry.shot, replace(recipe.quality, samples=16)))
    with Image.open(DATA / "belt" / "pictures" / f"{entry.name}.webp") as stored:
        difference = np.asarray(draft.reduce(4), dtype=int) - np.asarray(stored.reduce(4))
    assert np.abs(difference).mean() < 6
    with Image.open(DATA / "belt" / "masks" / f"{entry.name}.png") as mask:
        assert (np.asarray(mask) != tracing.subject_mask(entry.shot, recipe.quality)).mean() < 0.002


@pytest.mark.parametrize("kind", SUBJECTS)
def test_every_subject_rests_on_the_ground(kind: str, shot: Shot) -> None:
    parts = posed_subject(replace(shot, individual=replace(shot.individual, kind=kind)), SMALL.detail)
    assert all(np.isfinite(part.mesh.points).all() and np.isfinite(part.colour).all() for part in parts)
    assert parts[0].mesh.points[:, 2].min() == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("kind", BACKGROUNDS)
def test_every_background_builds(kind: str, shot: Shot) -> None:
    parts = surroundings(replace(shot, background=Background(kind, 1)), SMALL.detail)
    assert parts
    assert all(np.isfinite(part.mesh.points).all() and np.isfinite(part.colour).all() for part in parts)


@pytest.mark.parametrize("name", RECIPES)
def test_the_stored_index_is_what_the_recipe_draws(name: str) -> None:
    stored = storage.read_index(DATA / name)
    drawn = [storage.describe(entry) for entry in RECIPES[name].entries()]
    unpicked = [row | {"part": "pool"} if row["part"] in ("picked", "query") else row for row in stored]
    assert unpicked == drawn
    assert storage.read_vectors(DATA / name).shape == (len(stored), 1280)


def test_tiny_is_balanced_within_each_part() -> None:
    counts = Counter((row["part"], row["label"]) for row in storage.read_index(DATA / "tiny"))
    assert {(part, count) for (part, _), count in counts.items()} == {("train", 300), ("test", 60)}


def test_the_search_finds_the_stored_pick() -> None:
    rows, vectors = storage.read_index(DATA / "belt"), storage.read_vectors(DATA / "belt")
    chosen = picking.pick(rows, vectors, seed=0)
    assert [chosen.part_of(number) for number in range(len(rows))] == [row["part"] for row in rows]
    labels = np.array([rows[number]["label"] for number in chosen.examples])
    assert [picking.score(vectors[chosen.examples], labels, 3, centre) for centre in (False, True)] == [
        15,
        17,
    ]


def test_commands_name_the_missing_step(tmp_path: Path) -> None:
    def complaint() -> str:
        result = CliRunner().invoke(studio, ["pick", "--folder", str(tmp_path)])
        assert result.exit_code == 1
        return result.output

    assert "render belt" in complaint()
    storage.write_index(tmp_path, storage.read_index(DATA / "belt"))
    assert "vectors belt" in complaint()
