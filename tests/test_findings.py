"""The studio's findings. Each starts from the pictures, and uses the lessons' solutions."""

import re

import numpy as np
import pytest

from course_utils import datasets, embed, experiments, grouping, widgets
from course_utils.grouping import arranged, score


@pytest.fixture
def afresh(with_model):
    return lambda data: data.with_vectors(embed(data.images, "whole"))


def swaps_by_change(sweeps, rows):
    moved = experiments.in_swaps(sweeps, rows)
    return {change: moved[sweeps.groups == change] for change in set(sweeps.groups)}


def test_a_small_shift_or_some_light_moves_pixels_further_than_another_fruit(references):
    sweeps = datasets.load("sweeps")
    lemon, orange = sweeps.where(group="original").images[0], sweeps.only("orange").images[0]
    changed = [
        orange,
        *(references["shift_image"](lemon, 0, step) for step in (1, 2)),
        references["brighten"](lemon, 20),
    ]
    swap, one_pixel, two_pixels, brighter = references["l2_distances"](
        *map(references["flatten_images"], (lemon[None], np.array(changed)))
    )[0]
    assert one_pixel == pytest.approx(swap, rel=0.15)
    assert min(two_pixels, brighter) > swap

    rows = references["flatten_images"](sweeps.images)
    raw, standardised = (
        swaps_by_change(sweeps, rows),
        swaps_by_change(sweeps, references["standardise"](rows)),
    )
    assert min(raw[change].max() for change in ("position", "light", "zoom")) > 2
    assert raw["rotation"].max() == pytest.approx(1, abs=0.1)
    assert raw["background"].min() > 3
    assert standardised["light"].max() < 1
    assert min(standardised[change].max() for change in ("position", "zoom", "background")) > 2


def test_embeddings_shrug_off_position_light_and_rotation_but_not_zoom_or_background(afresh):
    sweeps = afresh(datasets.load("sweeps"))
    moved = swaps_by_change(sweeps, experiments.directions(sweeps.vectors))
    assert max(moved[change].max() for change in ("position", "light", "rotation")) < 1
    assert moved["zoom"].max() > 1
    assert moved["background"].min() > 2


@pytest.mark.parametrize("individual", range(1, 7))
def test_neighbours_follow_the_background_unless_it_is_merely_new_or_centred_away(
    afresh, references, individual
):
    everything = afresh(datasets.load("backgrounds"))
    fifteen, agreement = everything.where(individual=individual), references["neighbour_agreement"]
    assert agreement(fifteen.vectors, fifteen.labels) < 1 / 3
    assert agreement(fifteen.vectors, fifteen.groups) == 1
    assert references["leave_one_group_out"](fifteen.vectors, fifteen.labels, fifteen.groups) >= 10 / 15
    others = everything[everything.column("individual") != str(individual)]
    outside = grouping.centred_on(fifteen, others).vectors
    own = references["centre_per_group"](fifteen.vectors, fifteen.groups)
    assert agreement(outside, fifteen.labels) >= 9 / 15
    assert agreement(own, fifteen.labels) >= 14 / 15


def test_centring_erases_a_label_that_coincides_with_its_background(afresh):
    everything = afresh(datasets.load("backgrounds"))
    taught = arranged(everything, avocado="crate", lemon="hand", orange="plate")
    tested = everything[np.isin(everything.groups, ["market", "worktop"])]
    centred = grouping.centred_on(tested, tested)
    assert score(grouping.centred_on(taught, taught), centred) == pytest.approx(1 / 3, abs=0.12)
    assert 0.75 < score(taught, tested) < score(grouping.centred_on(taught, everything), centred)


def test_a_match_on_one_background_comes_mostly_from_the_surroundings():
    view = widgets.match_heat_map(datasets.load("backgrounds").where(individual=1))

    def sources(query, rank):
        return list(
            map(
                float,
                re.search(
                    r"fruit: ([\d.]+), from its surroundings: ([\d.]+)", view.draw(query, rank)
                ).groups(),
            )
        )

    (fruit, surroundings), (later_fruit, later_surroundings) = (
        np.mean([sources(query, rank) for query in range(15)], axis=0) for rank in (1, 3)
    )
    assert surroundings > 1.5 * fruit
    assert surroundings - later_surroundings > 3 * abs(fruit - later_fruit)


def test_table_and_floor_and_each_remedy(afresh):
    faults = afresh(datasets.load("faults"))

    def both(teach, data=faults, change=lambda each: each):
        tests = [
            arranged(data.test, good=good, faulty=faulty)
            for good, faulty in [("table", "floor"), ("floor", "table")]
        ]
        taught = teach(data.train)
        assert len(taught) == 24
        assert not {name.rsplit("-", 1)[0] for name in taught.names} & {
            name.rsplit("-", 1)[0] for name in data.test.names
        }
        return [score(change(taught), change(test)) for test in tests]

    def shortcut(train):
        return arranged(train, good="table", faulty="floor")

    assert both(shortcut) == [1, 0]
    assert min(both(lambda train: train.where(group="table"))) > 0.75
    assert min(both(lambda train: grouping.mixed(train, 6, good="table", faulty="floor"))) > 0.75
    assert min(both(shortcut, afresh(faults.cropped))) > 0.7
    assert min(both(shortcut, change=lambda data: grouping.centred_on(data, faults.train))) > 0.75
    assert 0.5 < both(shortcut, change=lambda data: grouping.centred_on(data, data))[1] < 0.85


def test_stored_crop_vectors_are_the_models(afresh):
    cropped = datasets.load("faults").cropped[::8]
    np.testing.assert_allclose(afresh(cropped).vectors, cropped.vectors, rtol=2e-3, atol=1e-3)


def test_the_lemon_with_a_leaf(afresh, references):
    eighteen, leaves = afresh(datasets.load("belt").part("picked")).examples, datasets.load("leaves")
    query, extras = afresh(leaves.part("query")).vectors[0], afresh(leaves.part("extra")).examples
    assert len(extras) == 2
    answers = [
        references["classify"](examples, query, k, True)
        for examples, k in [(eighteen, 1), (eighteen, 3), (eighteen + extras, 3)]
    ]
    assert [answer == "lemon" for answer in answers] == [True, False, True]


@pytest.mark.usefixtures("with_real_data", "with_model")
def test_the_real_bags_confirm_it():
    bags = datasets.load("bags")
    shortcut = arranged(bags.train, apple="bagged", orange="bare")
    tests = [
        arranged(bags.test, apple=apple, orange=orange)
        for apple, orange in [("bagged", "bare"), ("bare", "bagged")]
    ]
    as_taught, swapped = (experiments.random_draws(shortcut, test, draws=200).raw.mean() for test in tests)
    assert (as_taught, swapped) == (pytest.approx(0.996, abs=0.005), pytest.approx(0.14, abs=0.03))

    bagged, bare = bags.train.where(group="bagged"), bags.test.where(group="bare")
    means = [None, bare.vectors.mean(axis=0), bags.train.where(group="bare").vectors.mean(axis=0)]
    results = [experiments.random_draws(bagged, bare, draws=200, test_mean=mean) for mean in means]
    measured = [results[0].raw.mean(), *(result.centred.mean() for result in results)]
    assert measured == pytest.approx([0.87, 0.80, 0.98, 0.97], abs=0.03)
