"""A photo as people really save it gives the same picture as its clean twin, or a message with the cause."""

import hashlib
import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile
from support import SHARED_DATA, need

from course_utils import datasets, embed
from course_utils.model import vector_cache
from course_utils.photos import UnreadablePhoto, colour_profile, fitted, shrunk
from course_utils.provided import cosine

CAMERA_FILES = SHARED_DATA / "camera-files"
FORMATS = {
    "JPEG": {"quality": 97, "subsampling": 0},
    "PNG": {},
    "HEIF": {"quality": 90},
    "WEBP": {"lossless": True, "method": 0},
    "AVIF": {"quality": 95, "speed": 10},
    "TIFF": {},
}
# What a camera stores, for each orientation tag, when the scene is upright.
STORED_AS = dict(enumerate([None, *map(Image.Transpose, [0, 3, 1, 5, 2, 6, 4])], start=1))
SRGB_TO_P3 = np.array([[0.8225, 0.1774, 0], [0.0332, 0.9669, 0], [0.0171, 0.0724, 0.9108]])

pillow_heif.register_heif_opener()


@pytest.fixture(scope="module")
def clean():
    return Image.fromarray(datasets.load("faults")[0].images[0]).crop((16, 48, 208, 176))


@pytest.fixture
def camera_files():
    need(CAMERA_FILES.is_dir(), "the camera files in ../shared/data")
    return CAMERA_FILES


def gap(photo, twin):
    return np.abs(fitted(photo, "whole").astype(int) - fitted(twin, "whole")).mean()


@pytest.mark.parametrize("orientation", STORED_AS)
@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_in_every_orientation_under_a_misleading_name(kind, orientation, clean, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = clean if orientation == 1 else clean.transpose(STORED_AS[orientation])
    stored.save(tmp_path / "Limón 檸檬.GIF", kind, exif=exif.tobytes(), **FORMATS[kind])
    assert gap(tmp_path / "Limón 檸檬.GIF", clean) < 2.5
    assert shrunk(tmp_path / "Limón 檸檬.GIF", 96).shape == (64, 96, 3)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("CMYK", "JPEG"),
        ("CMYK", "TIFF"),
        ("RGBA", "PNG"),
        ("RGBA", "WEBP"),
        ("RGBA", "HEIF"),
        ("RGBA", "TIFF"),
    ],
)
def test_colour_modes(mode, kind, clean, tmp_path):
    clean.convert(mode).save(tmp_path / "photo", kind, **FORMATS[kind])
    assert gap(tmp_path / "photo", clean) < 2.5


@pytest.mark.parametrize(("dtype", "kind"), [("u1", "PNG"), ("<u2", "PNG"), ("<u2", "TIFF"), (">u2", "TIFF")])
def test_grey_of_8_and_16_bits(dtype, kind, clean, tmp_path):
    grey = np.asarray(clean.convert("L"))
    Image.fromarray((grey.astype(int) * (np.iinfo(dtype).max // 255)).astype(dtype)).save(
        tmp_path / "a", kind
    )
    assert gap(tmp_path / "a", grey) == 0


def in_display_p3(image):
    encoded = np.asarray(image) / 255
    linear = np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92) @ SRGB_TO_P3.T
    encoded = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return Image.fromarray((encoded * 255).round().clip(0, 255).astype(np.uint8))


def test_an_iphones_colour_profile_is_applied(camera_files, clean, tmp_path):
    wide = in_display_p3(clean)
    wide.save(tmp_path / "p3.png", icc_profile=colour_profile(camera_files / "pillow_heif/arrow.heic"))
    assert gap(tmp_path / "p3.png", clean) < 0.7 < 3 < gap(wide, clean)


@pytest.mark.parametrize("mode", ["RGB", "L", "P", "CMYK"])
def test_a_broken_or_mismatched_profile_is_ignored(mode, clean, tmp_path):
    lab = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    for profile in (b"rubbish" * 40, lab):
        clean.convert(mode).save(tmp_path / "a.tif", icc_profile=profile)
        assert gap(tmp_path / "a.tif", clean.convert(mode)) == 0


def test_files_from_real_cameras_and_programs(camera_files):
    files = [path for path in camera_files.glob("*/*.*") if "LICENSE" not in path.name]
    assert len(files) >= 23
    assert all(np.ptp(fitted(path, "whole")) > 50 for path in files)
    assert shrunk(camera_files / "pillow_heif/arrow.heic", 100).shape == (100, 75, 3)
    assert gap(camera_files / "pillow/pil_sample_cmyk.jpg", camera_files / "pillow/pil_sample_rgb.jpg") < 12


@pytest.mark.usefixtures("with_model")
def test_each_format_gives_its_twins_vector(clean, tmp_path):
    for kind, options in FORMATS.items():
        clean.save(tmp_path / kind, kind, **options)
    twin, *others = embed([clean, *(tmp_path / kind for kind in FORMATS)], "whole", cache=False)
    assert min(cosine(twin, other) for other in others) > 0.98


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_is_named(kind, clean, tmp_path):
    whole = io.BytesIO()
    clean.save(whole, kind, **FORMATS[kind])
    for length in (0, 20, whole.tell() // 2):
        (tmp_path / "cut.jpg").write_bytes(whole.getvalue()[:length])
        with pytest.raises(UnreadablePhoto, match=r"cut\.jpg.*damaged"):
            fitted(tmp_path / "cut.jpg", "whole")


def test_pixels_with_no_agreed_white_are_refused(tmp_path):
    Image.fromarray(np.ones((8, 8), np.float32)).save(tmp_path / "depth.tif")
    with pytest.raises(UnreadablePhoto, match=r"depth\.tif.*8 or 16 bits"):
        fitted(tmp_path / "depth.tif", "whole")


@pytest.mark.parametrize("side", [16_000, 100_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(side, tmp_path, monkeypatch):
    small = io.BytesIO()
    Image.new("L", (1, 1)).save(small, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small.getvalue()[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    (tmp_path / "vast.png").write_bytes(small.getvalue()[:12] + header + checksum + small.getvalue()[33:])
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    with pytest.raises(UnreadablePhoto, match=r"vast\.png.*250 megapixels"):
        fitted(tmp_path / "vast.png", "whole")


def test_a_200_megapixel_phone_photo_is_read(tmp_path, recwarn):
    Image.new("L", (16_320, 12_240), 90).save(tmp_path / "huge.jpg")
    assert (fitted(tmp_path / "huge.jpg", "whole") == 90).all()
    assert not recwarn


def test_stored_vectors_keep_their_keys_unless_a_profile_changes_the_picture(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for profile in (None, srgb):
        Image.new("RGB", (4, 4)).save(tmp_path / "a.png", icc_profile=profile)
        first_release = b"crop" + hashlib.sha256((tmp_path / "a.png").read_bytes()).digest()
        assert (vector_cache.key_of(tmp_path / "a.png", "crop") == first_release) == (profile is None)
