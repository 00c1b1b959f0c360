"""The one downloader. A download's folder appears whole and verified, or not at all."""

import shutil
from pathlib import Path

from ..base import COMMAND, CourseError, cache_folder
from .manifest import Download, catalogue, describe, for_the_lessons

__all__ = ["NotDownloaded", "catalogue", "describe", "folder", "for_the_lessons", "get", "have"]

MODEL_FILE = "mobilenetv2.onnx"


class NotDownloaded(CourseError):
    pass


def have(name: str) -> bool:
    download = describe(name)
    files = [MODEL_FILE] if name == "model" else download.members
    return all((cache_folder() / name / file).is_file() for file in files)


def folder(name: str) -> Path:
    """Where a finished download is. This never starts one."""
    if not have(name):
        raise NotDownloaded(
            f"{describe(name).title} is not downloaded yet. Run `{COMMAND} data get {name}` in a terminal, "
            f"or `course_utils.downloads.get({name!r})` in a cell."
        )
    return cache_folder() / name


def get(name: str, source: str | Path | None = None) -> Path:
    """Download `name` unless it is here. `source` is a folder or URL to use in place of the publisher."""
    from filelock import FileLock

    download, target = describe(name), cache_folder() / name
    if have(name):
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_suffix(".lock"))
        try:
            lock.acquire(timeout=0)
        except TimeoutError:
            print(f"Waiting for another process that is downloading {name}.", flush=True)
            lock.acquire()
        try:
            if not have(name):
                _install(download, str(source) if source else None, target)
        finally:
            lock.release()
    except OSError as error:
        raise CourseError(
            f"Could not store {name} in {target.parent}: {error.strerror or error}. "
            "Free some space there, or set LOOKALIKE_CACHE to another folder."
        ) from error
    return target


def _install(download: Download, source: str | None, target: Path) -> None:
    from .sources import open_download
    from .unpack import unpack_archive, write_member

    partial = target.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)  # left by a process that was killed
    try:
        with open_download(download, source) as stream:
            if download.name == "model":
                from ..model.graph import convert

                weights = write_member(download, download.file_name, stream, partial)
                convert(weights, partial / MODEL_FILE)
                weights.unlink()
            else:
                unpack_archive(download, stream, partial)
        _move_in(partial, target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _move_in(partial: Path, target: Path) -> None:
    if not target.exists():
        partial.rename(target)
        return
    # The folder lost files, or is the user's own: add ours and delete nothing.
    for file in [path for path in partial.rglob("*") if path.is_file()]:
        destination = target / file.relative_to(partial)
        destination.parent.mkdir(parents=True, exist_ok=True)
        file.replace(destination)
