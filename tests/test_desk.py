"""The teaching widget without its page: no edit loses a photo, and the folder always matches the screen."""

import shutil
import stat
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils import teaching
from course_utils.base import COMMAND, CourseError, data_folder
from course_utils.teaching.desk import OWN, Desk
from course_utils.teaching.panels import panels
from course_utils.teaching.widget import Teacher

PHOTOS = [path.read_bytes() for path in sorted((data_folder() / "faults/pictures").iterdir())[::32]]
needs_model = pytest.mark.usefixtures("with_model")


def test_the_samples_work_with_nothing_downloaded_and_write_nothing(empty_cache, tmp_path):
    desk = Desk(tmp_path / "photos")
    assert desk.prediction.labels == [desk.query.label]
    desk.try_spare(-1)
    assert "none of these" in panels(desk)["answer"]
    desk.settings(5, 0.5, reject=False)
    assert "of 5 voted" in panels(desk)["answer"]
    assert "none of these" not in panels(desk)["answer"]
    desk.settings(3, 1, reject=True)
    desk.relabel("good-lemon-01-table", "faulty")
    assert "good-lemon-01-table looks like “good”" in panels(desk)["audit"]
    desk.choose_source("Rendered fruit, table and floor")
    assert "The surroundings give away" in panels(desk)["audit"]
    reply = Teacher(desk).reply({"id": 1, "action": "choose_source", "given": {"source": OWN}})
    assert f"{COMMAND} data get model" in reply["error"]
    assert list(tmp_path.iterdir()) == []


names = st.sampled_from(["a", "A", "b", "ñ <b>", "../up", "", ".removed", "Class 2", "x/y"])
edits = st.tuples(
    st.sampled_from(["add", "add", "add", "rename", "relabel", "remove", "undo", "drop class"]),
    st.integers(0, 5),
    names,
)


@needs_model
@settings(max_examples=40)
@given(st.lists(edits, max_size=12))
def test_no_edit_loses_a_photo_or_leaves_the_folder(tmp_path_factory, steps):
    root = tmp_path_factory.mktemp("edits")
    desk, added = Desk(root / "photos", start_with_own=True), Counter()
    for edit, number, name in steps:
        album, before = desk.album, len(desk.album.examples)
        label = album.classes[number % len(album.classes)] if album.classes else "a"
        photo = album.examples[number % before].name if before else "absent"
        try:
            match edit:
                case "add":
                    desk.add_file(label if number % 2 else name, f"{name}.jpg", PHOTOS[number % 3])
                    added[PHOTOS[number % 3]] += len(album.examples) - before
                case "rename" if album.classes:
                    desk.rename_class(label, name)
                case "relabel":
                    desk.relabel(photo, label)
                case "remove":
                    desk.remove(photo)
                case "undo":
                    desk.put_back()
                case "drop class" if album.classes:
                    desk.remove_class(label)
        except CourseError:
            assert len(album.examples) == before
        assert Counter(path.read_bytes() for path in root.rglob("*") if path.is_file()) == +added
    assert {path.name for path in root.iterdir()} <= {"photos"}
    reopened = Desk(root / "photos", start_with_own=True).album
    assert {(e.name, e.label) for e in reopened.examples} == {(e.name, e.label) for e in desk.album.examples}
    assert panels(desk)["classes"].count("<img") == len(reopened.examples)
    assert "<b>" not in panels(desk)["classes"]


@needs_model
def test_a_chosen_folder_brings_its_classes(tmp_path):
    desk = Desk(tmp_path / "photos", start_with_own=True)
    for path in ["parts/ok/1.jpg", "parts/ok/1.jpg", "parts/bent/may/1.jpg", "parts/__MACOSX/ok/1.jpg"]:
        desk.add_from_folder(path, PHOTOS[0])
    desk.add_from_folder("parts/read me.txt", b"hello")
    assert desk.album.classes == ["ok", "bent"]
    assert [note.split(":")[0] for note in desk.notes] == ["Skipped 1.jpg", "Skipped read me.txt"]
    assert stat.S_IMODE((tmp_path / "photos").stat().st_mode) == 0o700


@needs_model
def test_a_photo_sent_while_its_class_is_renamed_follows_it(tmp_path):
    desk = Desk(tmp_path, start_with_own=True)
    desk.rename_class("Class 1", " mug ")
    desk.add_from_folder("a.jpg", PHOTOS[0], label="Class 1")
    assert [each.name for each in desk.album.examples] == ["mug/a.jpg"]


@needs_model
def test_each_save_is_a_new_file_and_matches_the_command(fruit_folder):
    desk = Desk(fruit_folder)
    desk.save("classifier")
    desk.save("classifier", with_photos=True)
    same = teaching.audit(fruit_folder).classifier().save(fruit_folder.with_name("by-command"))
    assert (fruit_folder / "classifier.lookalike").read_bytes() == same.read_bytes()
    assert len(teaching.load(fruit_folder / "classifier-2.lookalike").thumbnails) == 24
    assert Desk(fruit_folder).album.skipped == []


@needs_model
def test_files_that_vanish_give_a_message(fruit_folder):
    teacher = Teacher(Desk(fruit_folder))
    shutil.rmtree(fruit_folder / "good")
    reply = teacher.reply({"id": 1, "action": "remove", "given": {"name": "good/lemon-01-table.webp"}})
    assert "No such file" in reply["error"]
    assert "12 photos" in reply["panels"]["classes"]
