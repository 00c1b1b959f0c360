import base64
import json
from collections import Counter

import numpy as np
import pytest

from course_utils import datasets
from course_utils.base import COMMAND, CourseError, data_folder


def test_the_built_in_sets_are_large_enough_and_small_enough():
    belt, tiny = datasets.load("belt"), datasets.load("tiny")
    assert belt.classes == ["avocado", "lemon", "orange"]
    assert min(Counter(belt.labels).values()) >= 40
    assert (belt.images.shape[1:], belt.vectors.shape, belt.groups) == (
        (224, 224, 3),
        (len(belt), 1280),
        None,
    )
    assert (len(tiny.train), len(tiny.test), tiny.images.shape[1:]) == (3000, 600, (32, 32, 3))
    assert len(tiny.classes) >= 6
    assert len({image.tobytes() for image in tiny.images}) == len(tiny)
    assert sum(path.stat().st_size for path in data_folder().rglob("*") if path.is_file()) < 30e6


def test_a_part_keeps_pictures_labels_and_vectors_together():
    belt = datasets.load("belt")
    rows = np.flatnonzero(belt.labels == "lemon")[[5, 2]]
    part = belt.only("lemon")[[5, 2]]
    for column in ("images", "labels", "vectors", "names"):
        np.testing.assert_array_equal(getattr(part, column), getattr(belt, column)[rows])


def test_a_missing_download_is_never_fetched_unasked(empty_cache, capsys):
    with pytest.raises(CourseError, match=f"{COMMAND} data get cifar10"):
        datasets.load("cifar10")
    assert "rendered" in datasets.load_or_stand_in("cifar10").title
    assert len(capsys.readouterr().out.splitlines()) == 1
    assert not empty_cache.exists()


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(CourseError, match=r"belt.*cifar10"):
        datasets.load("cifar")


ITEM = {"label": "limón", "q": base64.b64encode(bytes([0, 51, 255])).decode(), "s": 2.5}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_vector_file_is_read(tmp_path, encoding):
    document = {
        "licence": "CC BY 4.0",
        "labels": ["limón"],
        "examples": [ITEM],
        "fondos": [ITEM | {"name": "mano"}],
    }
    (tmp_path / "v.json").write_text(json.dumps(document, ensure_ascii=False), encoding=encoding)
    lists = datasets.read_vectors(tmp_path / "v.json")
    assert {name: [item["name"] for item in items] for name, items in lists.items()} == {
        "examples": ["examples-0"],
        "fondos": ["mano"],
    }
    assert lists["examples"][0]["label"] == "limón"
    np.testing.assert_allclose(lists["fondos"][0]["vec"], [0, 0.5, 2.5])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<html>", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "no top-level list"),
        (json.dumps({"examples": [ITEM, {"label": "x", "s": 1}]}), r"examples\[1\] has no `q`"),
        (json.dumps({"examples": [ITEM | {"q": "*"}]}), "not base64"),
        (json.dumps({"examples": [ITEM | {"s": "2,5"}]}), "'2,5' for `s`"),
        (json.dumps({"examples": [ITEM | {"s": float("nan")}]}), "nan for `s`"),
        (json.dumps({"examples": [ITEM, ITEM | {"q": "AA=="}]}), "differ in length"),
    ],
    ids=range(8),
)
def test_a_bad_vector_file_names_the_cause(tmp_path, text, message):
    (tmp_path / "v.json").write_text(text)
    with pytest.raises(CourseError, match=message):
        datasets.read_vectors(tmp_path / "v.json")
