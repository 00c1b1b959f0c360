"""A student's work survives every start and every new edition."""

import copy

import nbformat
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4
from support import LESSONS, cell

from course_utils import cli, lab, workspace
from course_utils.answers import carry_over, digest

FRESH = LESSONS["01_pixels"].student_edition(2)
SOLVED = LESSONS["01_pixels"].solved_edition(2)


def sources(notebook):
    return [each.source for each in notebook.cells]


def as_handed_out(each, source):
    each.source, each.metadata.lookalike.digest = source, digest(source)


@given(
    st.lists(
        st.tuples(st.sampled_from(["edit", "add", "copy", "delete", "move", "strip"]), st.integers(0, 99)),
        max_size=8,
    )
)
def test_whatever_was_done_to_a_notebook_nothing_written_is_lost(deeds):
    answered = copy.deepcopy(SOLVED)
    for number, (deed, place) in enumerate(deeds):
        place %= len(answered.cells)
        target = answered.cells[place]
        if deed == "edit":
            target.source += f"\n# thought {number}"
        elif deed == "add":
            answered.cells.insert(place, v4.new_markdown_cell(f"note {number}"))
        elif deed == "copy":
            answered.cells.insert(place, copy.deepcopy(target))
        elif deed == "strip":
            target.metadata, target.id = nbformat.NotebookNode(), f"other-{number}"
        else:
            del answered.cells[place]
            answered.cells[:0] = [target] * (deed == "move")
    merged = carry_over(answered, FRESH)
    nbformat.validate(merged)
    assert set(sources(answered)) - set(sources(FRESH)) <= set(sources(merged))
    assert [each.id for each in merged.cells if not each.id.startswith("yours-")] == [
        each.id for each in FRESH.cells
    ]


def test_a_new_edition_brings_its_text_and_keeps_the_answers():
    old = copy.deepcopy(SOLVED)
    as_handed_out(cell(old, "title"), "An older title")
    as_handed_out(cell(old, "accuracy"), "def accuracy(p, a):\n    raise NotImplementedError()")
    as_handed_out(cell(old, "wrap"), "an_older_demo()")
    cell(old, "wrap").source += "  # my note"
    retired = v4.new_markdown_cell(
        id="retired", metadata={"lookalike": {"digest": digest("Gone")}}, source="Gone"
    )
    old.cells.insert(3, retired)

    merged = carry_over(old, FRESH)
    for name in ("title", "accuracy", "wrap"):
        assert cell(merged, name).source == cell(FRESH, name).source
    assert cell(merged, "l1_distances").source == cell(SOLVED, "l1_distances").source
    assert merged.cells[merged.cells.index(cell(merged, "wrap")) + 1].source == "an_older_demo()  # my note"
    assert len(merged.cells) == len(FRESH.cells) + 1


def test_answers_are_found_in_a_notebook_without_ids_or_metadata():
    bare = v4.new_notebook(
        cells=[getattr(v4, f"new_{each.cell_type}_cell")(each.source) for each in SOLVED.cells]
    )
    assert sources(carry_over(bare, FRESH)) == sources(SOLVED)


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setattr(lab, "serve", lambda *_, **__: None)
    return lambda *arguments: CliRunner().invoke(cli.main, list(map(str, arguments)), catch_exceptions=False)


def test_start_copies_what_is_missing_and_overwrites_nothing(command, tmp_path):
    command("start", tmp_path)
    (tmp_path / "01_pixels.ipynb").write_text("{ half a file")
    (tmp_path / "02_choosing_k.ipynb").unlink()
    assert "01_pixels.ipynb is damaged" in command("start", tmp_path).output
    assert (tmp_path / "01_pixels.ipynb").read_text() == "{ half a file"
    assert sorted(path.stem for path in tmp_path.iterdir()) == [*LESSONS, "glossary", "welcome"]


def test_an_update_is_offered_and_keeps_every_backup(command, tmp_path):
    path = tmp_path / "01_pixels.ipynb"
    for round_ in (1, 2):
        nbformat.write(LESSONS["01_pixels"].solved_edition(0), path)
        before = path.read_bytes()
        assert "has a newer edition" in command("start", tmp_path).output
        assert path.read_bytes() == before
        command("update", tmp_path)
        assert (tmp_path / "backups" / f"01_pixels.backup-{round_}.ipynb").read_bytes() == before
        assert not workspace.is_outdated(path)
        assert sources(workspace.read_notebook(path)) == sources(SOLVED)
    assert "nothing to update" in command("update", tmp_path).output
