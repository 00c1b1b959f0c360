import numpy as np
import pytest
from PIL import Image
from support import SHARED_DATA, need

from course_utils import datasets, downloads, embed, model
from course_utils.base import COMMAND, CourseError
from course_utils.datasets.builtin import TITLES
from course_utils.model import network
from course_utils.photos import fitted
from course_utils.provided import cosine

needs_model = pytest.mark.usefixtures("with_model")


@pytest.fixture
def picture():
    return datasets.load("belt")[0].images[0]


def test_without_the_model_embed_says_how_to_get_it(empty_cache, picture):
    with pytest.raises(downloads.NotDownloaded, match=f"{COMMAND} data get model"):
        embed(picture)


@needs_model
def test_the_onnx_file_is_8_8_megabytes():
    assert round(model.path().stat().st_size / 1e6, 1) == 8.8


@needs_model
@pytest.mark.parametrize("name", TITLES)
def test_stored_vectors_are_what_the_model_gives(name):
    data = datasets.load(name)
    sample = data[:: max(1, len(data) // 48)]
    np.testing.assert_allclose(
        embed(sample.images, sample.fit, cache=False), sample.vectors, rtol=2e-3, atol=1e-3
    )


@needs_model
def test_stored_heat_maps_are_the_models_and_add_up_to_the_cosine():
    belt = datasets.load("belt")
    for shown in (belt[belt.column("part") != "pool"], datasets.load("backgrounds")[::4]):
        np.testing.assert_allclose(model.match_maps(shown.images), shown.match_maps, atol=1e-4)
        assert shown.match_maps[2, 9].sum() == pytest.approx(cosine(*shown.vectors[[2, 9]]), abs=1e-3)


@needs_model
def test_paths_images_and_arrays_agree(picture, tmp_path):
    path = tmp_path / "Zitrone ü.PNG"
    Image.fromarray(picture).save(path)
    vectors = embed([picture, Image.fromarray(picture), path, str(path)])
    assert (vectors.shape, vectors.dtype) == ((4, 1280), np.float32)
    assert (vectors == embed(picture, cache=False)).all()
    assert embed([]).shape == (0, 1280)


@needs_model
def test_the_cache_follows_content_and_fit(picture, tmp_path, monkeypatch):
    path = tmp_path / "photo.png"
    Image.fromarray(picture[::-1]).save(path)
    first = embed(path)
    assert not np.allclose(first, embed(path, fit="whole"))
    with monkeypatch.context() as patch:
        patch.setattr(network, "run", lambda _: pytest.fail("embedded again"))
        assert (embed(path.rename(tmp_path / "renamed.png")) == first).all()
    Image.fromarray(picture[:, ::-1]).save(path)
    assert not np.allclose(first, embed(path))


@needs_model
def test_bad_photos_are_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    for name in ("notes.jpg", "absent.jpg"):
        with pytest.raises(CourseError, match=name):
            embed(tmp_path / name)
    with pytest.raises(ValueError, match="uint8"):
        embed(np.zeros((8, 8, 3)))
    with pytest.raises(ValueError, match="'crop' or 'whole'"):
        embed(np.zeros((8, 8, 3), np.uint8), fit="centre")


def test_the_crop_is_a_resize_to_256_and_then_the_middle_224(picture):
    wide = Image.fromarray(picture).resize((464, 348))
    two_steps = wide.resize((341, 256), Image.Resampling.BICUBIC).crop((58, 16, 282, 240))
    assert np.abs(fitted(wide, "crop").astype(int) - two_steps).max() <= 1


def test_grey_16_bit_and_transparent_pictures():
    assert (fitted(Image.fromarray(np.full((9, 9), 0x8000, np.uint16)), "whole") == 128).all()
    assert (fitted(np.full((9, 9), 7, np.uint8), "whole") == 7).all()
    assert (fitted(np.zeros((9, 9, 4), np.uint8), "whole") == 255).all()


def test_every_exif_orientation_is_turned_upright():
    need(SHARED_DATA.is_dir(), "the camera files in ../shared/data")
    upright, *turned = (
        fitted(path, "whole").astype(int) for path in sorted(SHARED_DATA.glob("camera-files/exif/*.jpg"))
    )
    assert len(turned) == 7
    assert max(np.abs(each - upright).mean() for each in turned) < 4
