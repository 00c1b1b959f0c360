"""The ONNX graph and the web page give Python's answers."""

import base64
from dataclasses import replace

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from playwright.sync_api import expect

from benchmarks.web_page import answer_to, open_page
from course_utils import datasets, embed, grouping, teaching
from course_utils.base import CourseError
from course_utils.runtime import open_session
from course_utils.teaching.onnx_export import to_onnx

FAULTS = datasets.load("faults")
MARKUP = '</script><img src=x onerror="document.title=1">{{7*7}}'


@pytest.fixture(scope="module")
def sorter():
    taught = teaching.audit(grouping.mixed(FAULTS.train, 6, good="table", faulty="floor"))
    return taught.classifier(with_photos=True)


@pytest.fixture(scope="module")
def pictures():
    """A hundred that are not examples: new fruit, and strangers."""
    return [*FAULTS.test.images, *datasets.load("backgrounds")[:26].images, *FAULTS.train.cropped[:26].images]


@pytest.mark.usefixtures("with_model")
@settings(max_examples=12)
@given(st.integers(1, 30), st.floats(0, 1), st.booleans(), st.integers(2, 6), st.integers(0, 99))
def test_the_graph_agrees_with_python(sorter, pictures, k, centre, reject, classes, start):
    labels = np.random.default_rng(k).permutation(np.resize(list("ñbAcde")[:classes], 24))
    classifier = replace(sorter, labels=labels, k=k, centre=centre, min_sim=0.6 if reject else None)
    session, shown = open_session(to_onnx(classifier)), pictures[start::25]
    expected = classifier.predict(embed(shown, "whole"))
    for row, picture in enumerate(shown):
        label, number, voters, similarities, votes = session.run(None, {"photo": picture})
        assert (label[0] or None) == expected.labels[row] == [*classifier.classes, None][number[0]]
        assert (voters[0] == expected.voters[row]).all()
        assert votes.max() == expected.support[row]
        np.testing.assert_allclose(similarities[0], expected.similarities[row], atol=1e-4)


@pytest.mark.usefixtures("with_model")
def test_the_graph_is_valid_and_resizes_as_python_does(sorter, pictures, tmp_path):
    file = sorter.export(tmp_path / "sorter.ONNX")
    onnx.checker.check_model(file, full_check=True)
    session = open_session(file.read_bytes())
    for size in [(1600, 1200), (300, 500), (90, 60)]:
        picture = np.asarray(Image.fromarray(pictures[0]).resize(size))
        expected = sorter.predict(embed(picture, "whole")).similarities
        np.testing.assert_allclose(session.run(["similarities"], {"photo": picture})[0], expected, atol=5e-3)


@pytest.mark.usefixtures("with_web_runtime")
def test_photos_are_left_out_unless_asked_for(sorter, tmp_path):
    photo = base64.b64encode(sorter.thumbnails[0])[-200:]
    assert photo not in sorter.export(tmp_path / "a.html").read_bytes()
    assert photo in sorter.export(tmp_path / "b.html", with_photos=True).read_bytes()
    with pytest.raises(CourseError, match="holds no photos"):
        replace(sorter, thumbnails=()).export(tmp_path / "c.html", with_photos=True)
    with pytest.raises(CourseError, match="must end in"):
        sorter.export(tmp_path / "d.zip")


@pytest.mark.usefixtures("with_web_runtime")
def test_the_page_agrees_on_100_photos_and_sends_nothing(sorter, pictures, tab, tmp_path):
    sorter = replace(sorter, labels=np.where(sorter.labels == "good", MARKUP, "dañado"))
    files = [tmp_path / f"{number}.jpg" for number in range(100)]
    sideways = Image.Exif()
    sideways[ExifTags.Base.Orientation] = 6
    for number, (picture, file) in enumerate(zip(pictures, files, strict=True)):
        image = Image.fromarray(picture).resize((2400, 1800) if number % 10 == 0 else (640, 480))
        turned = number % 4 == 0
        (image.rotate(90, expand=True) if turned else image).save(
            file, quality=92, exif=sideways if turned else b""
        )
    expected = sorter.predict(embed(files, "whole"))
    assert set(expected.labels) == {MARKUP, "dañado", None}

    page_file, requests = sorter.export(tmp_path / "sorter.html", with_photos=True), []
    tab.context.set_offline(True)
    tab.on("request", lambda request: requests.append(request.url))
    open_page(tab, page_file)
    answers = [answer_to(tab, file) for file in files]
    assert [each.label for each in answers] == [label or "none of these" for label in expected.labels]
    np.testing.assert_allclose([each.similarity for each in answers], expected.similarities[:, 0], atol=0.03)
    assert MARKUP in tab.title()
    expect(tab.locator("img")).to_have_count(3)

    (tmp_path / "notes.jpg").write_text("not a picture")
    tab.set_input_files("#file", tmp_path / "notes.jpg")
    expect(tab.get_by_role("alert")).to_contain_text("cannot read notes.jpg")
    expect(tab.locator("#answer")).to_be_empty()
    tab.get_by_text("Use the camera").click()
    expect(tab.locator("#answer")).to_have_text("none of these")
    tab.get_by_text("Stop the camera").click()
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [page_file.as_uri()]
    # Its policy forbids every fetch, even of this address that leads nowhere.
    assert tab.evaluate("fetch('data:,').then(() => 'allowed', () => 'blocked')") == "blocked"
