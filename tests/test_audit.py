"""What the audit says about examples whose faults are known. None of this needs the model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils import datasets, grouping, teaching
from course_utils.base import CourseError
from course_utils.provided import classify_or_reject, subtract_mean
from course_utils.teaching import survey
from course_utils.teaching.auditing import Audit
from course_utils.teaching.survey import Score, Survey, bursts

FAULTS = datasets.load("faults")


def sitting(moved):
    return grouping.mixed(FAULTS.train, moved, good="table", faulty="floor")


def audit_of(examples):
    return Audit(Survey(examples), 3, 1)


def findings(audit):
    return {finding.kind: finding for finding in audit.findings}


@pytest.fixture(scope="module")
def mixed():
    return teaching.read(sitting(6))


def test_the_surroundings_warning_fires_on_table_and_floor_and_asks_for_the_missing_photo():
    audit = teaching.audit(sitting(0))
    assert audit.score == Score(24, 24)
    assert list(findings(audit)) == ["surroundings"]
    (row,) = audit.next_photo.rows
    assert audit.next_photo.text.startswith("“faulty”, in the place")
    assert audit.survey.examples[row].name.endswith("table")


def test_sound_examples_draw_no_warning(mixed):
    assert audit_of(mixed).findings == []
    for place in ("table", "floor"):
        assert teaching.audit(FAULTS.train.where(group=place)).findings == []


def test_the_warning_over_many_draws():
    pairs, rng = np.array(teaching.read(FAULTS)).reshape(-1, 2), np.random.default_rng(0)
    good, faulty = ([pair for pair in pairs if pair[0].label == label] for label in ("good", "faulty"))

    def alarms(place_of_good, place_of_faulty):
        def drawn(individuals, place):
            return [individuals[i][place()] for i in rng.permutation(24)[:10]]

        draws = (drawn(good, place_of_good) + drawn(faulty, place_of_faulty) for _ in range(100))
        return sum(bool(Survey(examples).given_away) for examples in draws)

    assert alarms(lambda: 0, lambda: 1) == 100
    assert alarms(lambda: rng.integers(2), lambda: rng.integers(2)) <= 5


def test_one_class_in_a_place_of_its_own_is_named():
    data = grouping.arranged(datasets.load("backgrounds"), avocado="crate", lemon="plate", orange="plate")
    assert teaching.audit(data).survey.given_away == ["avocado"]


def test_copies_change_neither_the_score_nor_the_threshold(mixed):
    alone, repeated = audit_of(mixed), audit_of(mixed * 5)
    assert (repeated.score, repeated.min_sim) == (alone.score, alone.min_sim)
    assert "120 photos count as 24" in findings(repeated)["repeats"].text


@given(st.lists(st.tuples(st.integers(0, 8), st.sampled_from("ab")), min_size=1, max_size=14))
def test_a_burst_is_a_chain_of_close_photos_of_one_class(photos):
    steps, labels = map(np.array, zip(*photos, strict=True))
    # One step apart is the same scene, and two are not.
    vectors = np.column_stack([np.cos(steps / 5), np.sin(steps / 5)])
    found = bursts(vectors, np.eye(len(steps)), labels)
    for row, (step, label) in enumerate(photos):
        joined = (
            other
            for other, (far, name) in enumerate(photos)
            if name == label and all((n, label) in photos for n in range(min(step, far), max(step, far)))
        )
        assert found[row] == next(joined)


def test_most_wrong_labels_are_found(mixed):
    caught = 0
    for row, example in enumerate(mixed):
        swapped = replace(example, label="good" if example.label == "faulty" else "faulty")
        caught += Survey([*mixed[:row], swapped, *mixed[row + 1 :]]).outvoted.get(row) == example.label
    assert caught >= 16


def test_one_photo_in_two_classes_and_too_few(mixed):
    found = findings(audit_of([*mixed, replace(mixed[0], label="rotten", name="copy")]))
    assert f"{mixed[0].name} and copy" in found["labelled twice"].text
    assert "“rotten” has 1" in found["too few"].text


def test_the_smallest_sets(mixed):
    with pytest.raises(CourseError, match="two classes"):
        audit_of(mixed[:3])
    two = audit_of([mixed[0], mixed[-1]])
    assert "Too few photos to set a threshold" in repr(two)
    assert two.classifier().predict([mixed[-1].vector]).labels == [mixed[-1].label]


def test_a_large_set_is_scored_on_a_sample_that_keeps_rare_classes(mixed, monkeypatch):
    monkeypatch.setattr(survey, "MOST_SCORED", 8)
    audit = audit_of(mixed[:14])
    assert np.unique_counts(audit.survey.labels[audit.survey.scored]).counts.tolist() == [2, 6]
    assert "sample of the 14" in audit.basis


def test_the_interval_is_wilsons():
    assert Score(8, 10).interval == pytest.approx((0.490, 0.943), abs=5e-4)
    assert Score(0, 10).interval == pytest.approx((0, 0.278), abs=5e-4)


def test_none_of_these_as_notebook_7_describes_it():
    monday = FAULTS.train.where(group="floor")
    sorter, avocados = teaching.audit(monday).classifier(), datasets.load("backgrounds").only("avocado")
    tests = [FAULTS.test.where(group="floor"), FAULTS.test.where(group="table"), avocados]
    assert [sorter.predict(test.vectors).rejected.sum() for test in tests] == [0, 18, 30]
    picture = teaching.threshold(sorter, dict(zip("abc", tests, strict=True)))
    assert "a: 0 of 24 turned away; b: 18 of 24 turned away; c: 30 of 30" in picture.draw(**picture.defaults)
    for vec, label in zip(FAULTS.test.vectors, sorter.predict(FAULTS.test.vectors).labels, strict=True):
        vectors, query = subtract_mean(monday.vectors, vec)
        assert classify_or_reject(monday.with_vectors(vectors).examples, query, 3, sorter.min_sim) == label
