"""Writes the members that the manifest lists, and no others, checking each against its hash."""

import hashlib
import tarfile
from pathlib import Path
from typing import IO, cast

from ..base import CourseError
from .manifest import Download
from .sources import Readable

CHUNK_BYTES = 1 << 18
LARGEST_MEMBER_BYTES = 100_000_000  # three times the largest real one


def unpack_archive(download: Download, stream: Readable, folder: Path) -> None:
    # Paths come from the manifest, never from the archive, so nothing can land outside the folder.
    missing = {f"{download.root}/{member}": member for member in download.members}
    try:
        with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r|*") as archive:
            for entry in archive:
                if entry.isfile() and entry.name in missing:
                    content = cast(IO[bytes], archive.extractfile(entry))
                    write_member(download, missing.pop(entry.name), content, folder)
    except tarfile.TarError as error:
        raise CourseError(f"{download.file_name} is cut short or is not an archive ({error}).") from error
    if missing:
        raise CourseError(
            f"{download.file_name} lacks {len(missing)} of the course's files, such as {next(iter(missing))}."
        )


def write_member(download: Download, member: str, content: Readable, folder: Path) -> Path:
    path = folder / member
    path.parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with path.open("wb") as file:
        while file.tell() <= LARGEST_MEMBER_BYTES and (chunk := content.read(CHUNK_BYTES)):
            digest.update(chunk)
            file.write(chunk)
    if digest.hexdigest() != download.members[member]:
        raise CourseError(
            f"{member} has the wrong hash: it is damaged, or is not the file that the course was made with."
        )
    return path
