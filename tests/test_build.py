import json

import nbformat
import pytest
from support import LESSONS, ROOT

from autograder.build import new_notebook, same_cases, stale_files
from autograder.challenges import CHALLENGES
from autograder.lessons import Lesson
from course_utils.base import CourseError
from course_utils.checks.cases import PUBLIC_FOLDER, CaseSet


def test_generated_files_match_their_sources():
    assert list(stale_files()) == [], "run: lookalike-class build"


def test_every_challenge_is_taught_once():
    assert sorted(name for lesson in LESSONS.values() for name in lesson.solutions) == sorted(CHALLENGES)


@pytest.mark.parametrize("name", LESSONS)
def test_student_notebooks_hold_no_solution_and_no_output(name):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    for each in notebook.cells:
        assert not each.get("outputs")
        assert "SOLUTION" not in each.source
        assert "autograder" not in each.source
        assert "Marking guide" not in each.source
        assert "=>" not in each.source
        if each.id in (*CHALLENGES, "quiz"):
            assert each.source.endswith('"""\n    # YOUR CODE HERE\n    raise NotImplementedError()')


@pytest.fixture
def edited(tmp_path):
    def edit(old, new):
        path = tmp_path / "01_pixels.py"
        path.write_text(
            LESSONS["01_pixels"].path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
        )
        return Lesson(path)

    return edit


PUBLISHED = ROOT / "notebooks" / "01_pixels.ipynb"


def test_a_changed_lesson_becomes_the_next_edition(edited):
    old, new = (
        json.loads(PUBLISHED.read_bytes()),
        json.loads(new_notebook(edited("a cat from", "a dog from"), PUBLISHED)),
    )
    assert new["metadata"]["lookalike"]["edition"] == old["metadata"]["lookalike"]["edition"] + 1


def test_a_cell_id_cannot_vanish_unless_it_is_retired(edited):
    lesson = edited('id="wrap"', 'id="wrapping"')
    with pytest.raises(CourseError, match=r"lost the cell ids \['wrap'\]"):
        new_notebook(lesson, PUBLISHED)
    header = "# ---\n# jupyter:\n#   lookalike:\n#     retired: [wrap]\n# ---\n\n"
    lesson.path.write_text(header + lesson.path.read_text(encoding="utf-8"), encoding="utf-8")
    assert '"id": "wrapping"' in new_notebook(Lesson(lesson.path), PUBLISHED)


def test_a_repeated_cell_id_is_refused(edited):
    with pytest.raises(CourseError, match="needs an id of its own"):
        edited('id="wrap"', 'id="split"').student_edition(1)


def test_a_changed_case_counts_as_drift():
    stored, built = (CaseSet.read(PUBLIC_FOLDER / "accuracy.json") for _ in range(2))
    assert same_cases(stored, built)
    built.cases[0].expected += 0.01
    assert not same_cases(stored, built)
