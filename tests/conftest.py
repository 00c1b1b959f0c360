"""Every test starts with nothing downloaded. Those that need more ask for it, or skip."""

import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings
from support import IN_CI, SHARED_DATA, need

from autograder.lessons import all_lessons
from course_utils import downloads
from course_utils.base import cache_folder, data_folder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

USERS_DOWNLOADS = {name: cache_folder() / name for name in ("model", "web") if downloads.have(name)}


@pytest.fixture(scope="session", autouse=True)
def isolated_user(tmp_path_factory):
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        for variable in (
            "LOOKALIKE_CACHE",
            "LOOKALIKE_PHOTOS",
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "IPYTHONDIR",
        ):
            patch.setenv(variable, str(home / variable.lower()))
        for variable in ("LOOKALIKE_MIRROR", "LOOKALIKE_NOTEBOOKS"):
            patch.delenv(variable, raising=False)
        yield


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOKALIKE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """One folder for the whole run, however many workers there are."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


def provide(name, cache):
    with FileLock(cache.with_name(f"{name}.lock")):
        if IN_CI:
            downloads.get(name)
        elif not downloads.have(name):
            need(name in USERS_DOWNLOADS, f"a download (python course.py data get {name})")
            shutil.copytree(USERS_DOWNLOADS[name], cache / name)


@pytest.fixture
def with_model(run_folder, monkeypatch):
    cache = run_folder / "filled-cache"
    monkeypatch.setenv("LOOKALIKE_CACHE", str(cache))
    provide("model", cache)
    return cache


@pytest.fixture
def with_web_runtime(with_model):
    provide("web", with_model)


@pytest.fixture
def tab():
    from benchmarks import browser

    need(browser.CHROMIUM, "Chromium on PATH, or LOOKALIKE_CHROMIUM")
    with browser.new_page() as opened:
        yield opened


@pytest.fixture
def fruit_folder(tmp_path):
    """The rendered fruit as a user would keep them: a folder for each class."""
    for label in ("good", "faulty"):
        (tmp_path / "fruit" / label).mkdir(parents=True)
        for picture in (data_folder() / "faults" / "pictures").glob(f"{label}-*-0[135]-*"):
            shutil.copy(picture, tmp_path / "fruit" / label / picture.name.removeprefix(f"{label}-"))
    return tmp_path / "fruit"


@pytest.fixture
def with_real_data(run_folder, monkeypatch):
    need(SHARED_DATA.is_dir(), "the real data sets in ../shared/data")
    monkeypatch.setenv("LOOKALIKE_CACHE", str(run_folder / "filled-cache"))
    mirror = run_folder / "mirror"
    with FileLock(run_folder / "mirror.lock"):
        if not mirror.exists():
            subprocess.run([sys.executable, SHARED_DATA / "make-mirror", mirror], check=True)
    for name in ("cifar10", "grocery", "bags"):
        downloads.get(name, mirror)


@pytest.fixture(scope="session")
def references():
    return {name: function for lesson in all_lessons() for name, function in lesson.solutions.items()}
