"""`lookalike teach` and `lookalike classify`, on folders as people have them."""

import csv
import io
import shutil
import socket
import unicodedata

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from course_utils import datasets, teaching
from course_utils.base import data_folder
from course_utils.cli import main
from course_utils.model import embedding, network
from course_utils.teaching import batch, folders

pytestmark = pytest.mark.usefixtures("with_model")
PICTURES = data_folder() / "faults" / "pictures"


@pytest.fixture(autouse=True)
def offline(with_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("opened a socket"))


def lookalike(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_teach_then_classify(fruit_folder):
    taught = lookalike("teach", fruit_folder)
    assert "of 24 right (95% interval" in taught.stdout
    assert not teaching.load("fruit.lookalike").thumbnails
    photos = [PICTURES / "good-lemon-02-floor.webp", PICTURES / "faulty-lemon-02-table.webp"]
    photos.append(data_folder() / "backgrounds/pictures/avocado-1-hand.webp")
    result = lookalike("classify", "fruit.lookalike", *photos)
    assert [line.split()[1] for line in result.stdout.splitlines()] == ["Label", "good", "faulty", "none"]
    assert teaching.load("fruit.lookalike").classify(photos) == ["good", "faulty", None]

    assert "exists" in lookalike("teach", fruit_folder, "-k", 1).stderr
    assert lookalike("teach", fruit_folder, "-k", 1, "--no-reject", "--replace").exit_code == 0
    assert None not in teaching.load("fruit.lookalike").classify(photos)


def test_litter_changes_nothing_and_bad_files_are_named(fruit_folder, tmp_path):
    lookalike("teach", fruit_folder, "-o", "clean")
    photo = (PICTURES / "good-lemon-02-floor.webp").read_bytes()
    for name in [".DS_Store", "good/._a.jpg", "good/Thumbs.db", "__MACOSX/good/a.jpg", "good/IMG_1.AAE"]:
        (fruit_folder / name).parent.mkdir(parents=True, exist_ok=True)
        (fruit_folder / name).write_bytes(photo)
    bad = {
        "good/cut.jpg": photo[:3000],
        "good/empty.png": b"",
        "faulty/notes.txt": b"hi",
        "loose.webp": photo,
    }
    for name, content in bad.items():
        (fruit_folder / name).write_bytes(content)
    result = lookalike("teach", fruit_folder, "-o", "littered")
    assert sorted(line.split()[1] for line in result.stdout.splitlines() if "Skipped" in line) == [
        f"{name}:" for name in sorted(bad)
    ]
    assert (tmp_path / "littered").read_bytes() == (tmp_path / "clean").read_bytes()

    result = lookalike("classify", "clean", fruit_folder / "good", "absent.jpg")
    assert (result.exit_code, len(result.stdout.splitlines()), result.stderr.count("Skipped")) == (1, 13, 3)


def test_names_stay_text_in_csv(fruit_folder, monkeypatch):
    monkeypatch.setattr(batch, "PHOTOS_AT_ONCE", 5)
    (fruit_folder / "good").rename(fruit_folder / "=1+1, ok")
    (fruit_folder / "faulty").rename(fruit_folder / unicodedata.normalize("NFD", "dañado"))
    lookalike("teach", fruit_folder, "-k", 1)
    shutil.copy(fruit_folder / "=1+1, ok/lemon-01-table.webp", "@home.JPG")
    result = lookalike("classify", "fruit.lookalike", "@home.JPG", fruit_folder, "--csv")
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert rows[0]["photo"] == "'@home.JPG"
    assert [row["label"] for row in rows] == ["'=1+1, ok"] * 13 + ["dañado"] * 12


def test_a_name_cannot_steer_the_terminal():
    assert folders.readable("a\x1b[2J\n\udce9.jpg") == "a\ufffd[2J\ufffd\ufffd.jpg"


def test_a_folder_is_not_decoded_or_embedded_again(fruit_folder, monkeypatch):
    monkeypatch.setattr(embedding, "SAVE_EVERY", 7)
    first = teaching.read(fruit_folder)
    monkeypatch.setattr(embedding, "fitted", lambda *_: pytest.fail("decoded again"))
    monkeypatch.setattr(network, "run", lambda *_: pytest.fail("embedded again"))
    reports = []
    again = folders.read_folder(fruit_folder.rename("moved"), lambda *report: reports.append(report)).examples
    assert np.array_equal([each.numbers for each in first], [each.numbers for each in again])
    assert reports[-1] == (24, 24)


def test_bursts_from_a_shaky_hand_do_not_raise_the_score(tmp_path):
    """The labels are arbitrary, so an honest score is near guessing."""
    rng = np.random.default_rng(0)
    for number, image in enumerate(datasets.load("belt").only("lemon")[:12].images):
        (folder := tmp_path / "bursts" / "ab"[number % 2]).mkdir(parents=True, exist_ok=True)
        for shot in range(5):
            top, left = rng.integers(0, 4, 2)
            noisy = image[top : top + 220, left : left + 220] * rng.uniform(0.9, 1) + rng.normal(
                0, 2, (220, 220, 3)
            )
            Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(
                folder / f"{number}-{shot}.jpg", quality=90
            )
    audit = teaching.audit(tmp_path / "bursts")
    naive = teaching.survey.LeaveOneOut(audit.survey.vectors, audit.survey.labels).votes(3, 1)
    assert naive.correct.all()
    assert audit.score.total == 12
    assert audit.score.interval[0] < 0.5


def test_what_cannot_be_taught_is_explained(fruit_folder, monkeypatch):
    assert "two classes" in lookalike("teach", fruit_folder / "good").stderr
    assert "Could not write" in lookalike("teach", fruit_folder, "-o", f"{__file__}/inside").stderr
    monkeypatch.setattr(folders, "MOST_EXAMPLES", 20)
    assert "limit of 20 photos" in lookalike("teach", fruit_folder).stderr
    assert list(fruit_folder.parent.iterdir()) == [fruit_folder]


def test_a_later_sitting(fruit_folder):
    sorter = teaching.audit(fruit_folder).classifier()
    were, called, names = teaching.trial(sorter, datasets.load("backgrounds").only("avocado")[:2])
    assert (were.tolist(), called.tolist()) == (["avocado"] * 2, ["none of these"] * 2)
    assert names == ["faulty", "good", "avocado", "none of these"]
