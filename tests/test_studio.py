"""The studio renders the same picture from the same seeds, and the stored sets are what it renders."""

import importlib
import importlib.util
import os
import shutil
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from course_utils import datasets
from data.studio import controlled, derived, picking, storage
from data.studio.__main__ import studio
from data.studio.backgrounds import BACKGROUNDS, featured_background
from data.studio.blobs import limb, surface
from data.studio.damage import FAULTS
from data.studio.entries import draw_shot
from data.studio.factors import Background, Clutter, Light, Quality, Shot
from data.studio.findings import FINDINGS
from data.studio.leaf_picking import pick_leaves
from data.studio.recipes import RECIPES
from data.studio.staging import posed_subject, surroundings
from data.studio.subjects import SUBJECTS, featured_subject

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


@pytest.mark.parametrize(
    ("name", "number"), [("belt", 50), ("backgrounds", 31), ("sweeps", 2), ("leaves", 0), ("faults", 56)]
)
def test_a_stored_picture_can_be_rendered_again(tracing: ModuleType, name: str, number: int) -> None:
    recipe = RECIPES[name]
    entry = recipe.entries()[number]
    draft = Image.fromarray(tracing.photograph(entry.shot, replace(recipe.quality, samples=16)))
    with Image.open(DATA / name / "pictures" / f"{entry.name}.webp") as stored:
        difference = np.asarray(draft.reduce(4), dtype=int) - np.asarray(stored.reduce(4))
    assert np.abs(difference).mean() < 6
    with Image.open(DATA / name / "masks" / f"{entry.name}.png") as mask:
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
    unpicked = [
        row | {"part": "pool"} if row["part"] in ("picked", "query", "extra") else row for row in stored
    ]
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
        result = CliRunner().invoke(studio, ["pick", "belt", "--folder", str(tmp_path)])
        assert result.exit_code == 1
        return result.output

    assert "render belt" in complaint()
    storage.write_index(tmp_path, storage.read_index(DATA / "belt"))
    assert "vectors belt" in complaint()


def test_a_distance_field_is_meshed_facing_outwards() -> None:
    mesh = surface(lambda points: limb(points, (0, 0, 0, 1), (0, 0, 1e-3, 1)), (-2,) * 3, (2,) * 3, step=0.13)
    assert np.linalg.norm(mesh.points, axis=1) == pytest.approx(1, abs=0.02)
    assert np.linalg.det(mesh.points[mesh.triangles]).sum() / 6 == pytest.approx(4 / 3 * np.pi, rel=0.03)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_faces_the_camera(tracing: ModuleType, fault: str) -> None:
    faulty = next(entry.shot for entry in controlled.faults_entries() if entry.columns["fault"] == fault)
    good = replace(faulty, individual=replace(faulty.individual, fault="none"))
    change = np.abs(tracing.photograph(faulty, SMALL).astype(int) - tracing.photograph(good, SMALL)).max(
        axis=2
    )
    assert (change[tracing.subject_mask(good, SMALL)] > 40).mean() > 0.1


def test_one_function_adds_a_fruit_or_a_background_to_the_set(tracing: ModuleType) -> None:
    @featured_subject
    def lime(rng, individual, detail):
        return SUBJECTS["lemon"](rng, replace(individual, ripeness=0), detail)

    @featured_background
    def slate(rng, detail):
        return BACKGROUNDS["stone"](rng, detail)

    try:
        shots = {entry.name: entry.shot for entry in RECIPES["backgrounds"].entries()}
        assert len(shots) == 6 * len(SUBJECTS.featured) * len(BACKGROUNDS.featured)
        assert tracing.subject_mask(shots["lime-1-slate"], SMALL).any()
    finally:
        del SUBJECTS[SUBJECTS.featured.pop()], BACKGROUNDS[BACKGROUNDS.featured.pop()]
    assert all(shots[entry.name] == entry.shot for entry in RECIPES["backgrounds"].entries())


def test_each_sweep_changes_one_thing() -> None:
    original, *entries = controlled.sweeps_entries()
    before, changed = asdict(original.shot), {}
    for entry in entries:
        after = asdict(entry.shot)
        differences = {
            key for factor in after for key, value in after[factor].items() if value != before[factor][key]
        }
        changed.setdefault(entry.columns["group"], set()).update(differences)
    assert changed == {
        "position": {"x"},
        "light": {"brightness"},
        "rotation": {"turn"},
        "zoom": {"frame"},
        "background": {"kind"},
        "fruit": {"kind", "size"},
    }


@pytest.mark.parametrize("group", ["position", "light", "rotation", "zoom"])
def test_a_sweep_ascends_through_the_original(group: str) -> None:
    sweeps = datasets.load("sweeps")
    sweep = sweeps[sweeps.groups == group]
    assert len(sweep) == 9
    assert (np.diff(sweep.column("amount").astype(float)) > 0).all()
    assert np.array_equal(sweep.images[4], sweeps[sweeps.groups == "original"].images[0])


def test_faults_is_balanced_and_keeps_an_individual_in_one_part() -> None:
    entries = controlled.faults_entries()
    counts = Counter(
        (entry.part, *(entry.columns[key] for key in ("group", "fruit", "fault"))) for entry in entries
    )
    assert len(counts) == 2 * 2 * 2 * 4
    assert all(count == (6 if key[-1] == "none" else 2) for key, count in counts.items())
    assert len({(entry.shot.individual, entry.part) for entry in entries}) == 48


def test_neighbours_follow_the_scene() -> None:
    found = FINDINGS["backgrounds"](DATA / "backgrounds")
    assert max(found["right, leaving one out"][:6]) <= 9
    assert min(found["neighbour shares the scene"][:6]) >= 13
    assert min(found["right, centred by scene"][:6]) >= 13
    assert found["right, leaving the scene out"][-1] >= 70


def test_shift_and_light_outweigh_the_fruit_in_pixels_only() -> None:
    found = FINDINGS["sweeps"](DATA / "sweeps")
    for group in ("position", "light"):
        for two_steps in (2, 6):
            assert found[f"{group}, l2"][two_steps] > found["fruit, l2"][0]
            assert found[f"{group}, cosine"][two_steps] < found["fruit, cosine"][0]


def test_a_scene_that_follows_the_label_misleads_until_remedied() -> None:
    found = FINDINGS["faults"](DATA / "faults")
    as_taught, swapped = found["right, scene follows label"]
    assert as_taught >= 23
    assert swapped < 12
    assert min(*found["right, scenes mixed"], *found["right, cropped"]) >= 18


def test_the_search_finds_the_stored_leaves() -> None:
    leaves, belt = datasets.load("leaves"), picking.picked_examples(DATA / "belt")
    parts = pick_leaves(leaves.vectors, *belt)
    assert parts == leaves.column("part").tolist()
    assert (parts.count("query"), parts.count("extra")) == (1, 2)
    with pytest.raises(picking.NoPickError, match="None of the 2 lemons"):
        pick_leaves(leaves.part("extra").vectors, *belt)


@pytest.mark.parametrize("name", ["belt", "backgrounds"])
def test_each_match_map_sums_to_its_cosine(name: str) -> None:
    pictures = datasets.load(name)
    parts = [pictures.part(part) for part in RECIPES[name].matched_parts]
    vectors = np.concatenate([part.vectors for part in parts])
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    with np.load(DATA / name / storage.MATCHES) as stored:
        assert stored["names"].tolist() == [each for part in parts for each in part.names]
        assert stored["maps"].sum(axis=(2, 3), dtype=float) == pytest.approx(units @ units.T, abs=0.005)


@pytest.mark.usefixtures("with_model")
@pytest.mark.parametrize("name", ["backgrounds", "sweeps", "leaves", "faults"])
def test_stored_vectors_are_the_models(name: str, tmp_path: Path) -> None:
    folder = shutil.copytree(DATA / name, tmp_path / name, ignore=shutil.ignore_patterns("*.npz"))
    storage.write_index(folder, storage.read_index(folder)[::15])
    derived.store_vectors(folder, RECIPES[name])
    for file in [storage.VECTORS, storage.CROPS] if RECIPES[name].crops else [storage.VECTORS]:
        stored = storage.read_vectors(DATA / name, file)[::15]
        assert np.allclose(storage.read_vectors(folder, file), stored, atol=0.01)
