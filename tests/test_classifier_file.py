"""The saved classifier. Never rewrite a file in fixtures/: it stands for the files that users have."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from course_utils import datasets
from course_utils.base import CourseError
from course_utils.teaching.classifier import Classifier
from course_utils.teaching.classifier_file import VERSION, load

FIXTURES = Path(__file__).with_name("fixtures")
FIRST = FIXTURES / "version-1.lookalike"


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_still_opens_and_gives_its_answers(version):
    classifier, table = (
        load(FIXTURES / f"version-{version}.lookalike"),
        datasets.load("faults").where(group="table"),
    )
    assert classifier.labels.tolist() == ["dañado"] * 3 + ["good"] * 3
    assert (classifier.k, classifier.centre, classifier.min_sim) == (3, 0.75, 0.25)
    assert [each[:2] + each[-2:] for each in classifier.thumbnails] == [b"\xff\xd8\xff\xd9"] * 6
    assert classifier.predict(table.test.vectors[::4]).labels == [
        "good",
        "good",
        "good",
        "dañado",
        None,
        "dañado",
    ]
    assert classifier.predict(datasets.load("tiny")[0].vectors).labels == [None]


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1),
        min_size=2,
        max_size=5,
        unique=True,
    ),
    st.integers(1, 99),
    st.floats(0, 1),
    st.none() | st.floats(-1, 1),
    st.booleans(),
)
def test_saving_and_loading_changes_nothing(tmp_path_factory, names, k, centre, min_sim, with_photos):
    vectors = np.random.default_rng(k).random((len(names), 1280), np.float32)
    thumbnails = [name.encode() for name in names] * with_photos
    saved = Classifier(vectors, np.array(names), k, centre, min_sim, thumbnails)
    opened = load(saved.save(tmp_path_factory.getbasetemp() / "round-trip.lookalike", replace=True))
    assert (opened.labels.tolist(), opened.k, opened.centre, opened.min_sim) == (names, k, centre, min_sim)
    assert (opened.vectors == vectors).all()
    assert opened.thumbnails == thumbnails


def test_saving_replaces_nothing_unasked_and_a_failure_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "mine.lookalike"
    load(FIRST).save(path)
    load(FIRST).save(path)  # running a cell again is harmless
    path.write_bytes(b"a day's work")
    with pytest.raises(CourseError, match="exists"):
        load(FIRST).save(path)

    def full(partial, content):
        partial.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(CourseError, match="No space left"):
        load(FIRST).save(path, replace=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"a day's work"]


@pytest.mark.parametrize("content", [b"", b"hello", FIRST.read_bytes()[:-9], pickle.dumps({"k": 3})], ids=len)
def test_other_files_are_refused(content, tmp_path):
    (tmp_path / "odd.lookalike").write_bytes(content)
    with pytest.raises(CourseError, match=r"odd\.lookalike is damaged, or is not"):
        load(tmp_path / "odd.lookalike")


@pytest.mark.parametrize(
    ("facts", "arrays", "message"),
    [
        ({"version": VERSION + 1}, {}, "update Lookalike"),
        ({"model": "another"}, {}, "another model"),
        ({"k": 0}, {}, "k must be"),
        ({"centre": "much"}, {}, "damaged"),
        ({"min_sim": float("nan")}, {}, "min_sim must be"),
        ({"classes": ["only"]}, {}, "damaged"),
        ({"classes": [1, 2]}, {}, "no name"),
        ({}, {"labels": np.full(6, -1, np.int32)}, "labels do not match"),
        ({}, {"vectors": np.zeros((6, 5), np.float32)}, "vectors do not match"),
        ({}, {"vectors": np.full((6, 1280), np.nan, np.float32)}, "not all numbers"),
        ({}, {"thumbnail_ends": np.array([3])}, "thumbnails do not match"),
    ],
)
def test_each_fault_in_a_file_is_named(facts, arrays, message, tmp_path):
    with safe_open(FIRST, "numpy") as file:
        changed = json.dumps(json.loads(file.metadata()["lookalike"]) | facts)
    save_file(load_file(FIRST) | arrays, tmp_path / "changed", {"lookalike": changed})
    with pytest.raises(CourseError, match=message):
        load(tmp_path / "changed")
