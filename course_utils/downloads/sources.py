"""Opens a download as a stream of bytes, from its publisher, a mirror or a folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Protocol

from ..base import COMMAND, CourseError
from ..progress import progress_bar
from .manifest import NPM, Download

PATIENCE_SECONDS = 60
NPM_PATIENCE_SECONDS = 900


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class NotThere(CourseError):
    pass


class Counted:
    """A stream that moves a progress bar, and tells a cut connection from the end of the file."""

    def __init__(self, stream: Readable, size: int | None, title: str, address: str) -> None:
        self.stream, self.address = stream, address
        self.bar = progress_bar(title, size, unit="B", unit_scale=True)

    def read(self, size: int, /) -> bytes:
        from urllib3.exceptions import HTTPError

        try:
            chunk = self.stream.read(size)
        except HTTPError as error:
            raise CourseError(f"The connection to {self.address} was cut. Try again.") from error
        self.bar.update(len(chunk))
        return chunk


@contextmanager
def open_download(download: Download, source: str | None) -> Iterator[Readable]:
    with ExitStack() as stack:
        mirror = source or os.environ.get("LOOKALIKE_MIRROR")
        address = f"{mirror.rstrip('/')}/{download.file_name}" if mirror else download.url
        try:
            stream, size = _open(address, stack)
        except NotThere as error:
            if not mirror:
                raise
            # A mirror holds the data sets, and need not hold the model or the web runtime too.
            if source or download.name not in ("model", "web"):
                raise CourseError(f"{error} That file is published at {download.url}") from error
            address = download.url
            stream, size = _open(address, stack)
        counted = Counted(stream, size, download.name, address)
        with counted.bar:
            yield counted


def _open(address: str, stack: ExitStack) -> tuple[Readable, int | None]:
    if address.lower().startswith(("http://", "https://")):
        return _open_url(address, stack)
    path = _pack(address.removeprefix(NPM), stack) if address.startswith(NPM) else Path(address).expanduser()
    if not path.parent.is_dir():
        raise CourseError(f"There is no folder called {path.parent}.")
    if not path.is_file():
        raise NotThere(f"The folder {path.parent} holds no file called {path.name}.")
    stream: IO[bytes] = stack.enter_context(path.open("rb"))
    return stream, path.stat().st_size


def _pack(package: str, stack: ExitStack) -> Path:
    """npm knows the user's registry, proxy and password. Packing installs nothing and runs no script."""
    by_hand = (
        f"Or run `npm pack {package}` on another machine, and name the folder that holds the result: "
        f"`{COMMAND} data get web --from FOLDER`."
    )
    if not (npm := shutil.which("npm")):
        raise CourseError(f"This download needs npm, which comes with Node.js. Install that. {by_hand}")
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    print(f"Asking npm for {package}.", flush=True)
    command = [npm, "pack", package, "--ignore-scripts", "--loglevel=error"]
    try:
        subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=NPM_PATIENCE_SECONDS)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        raise CourseError(f"npm could not fetch {package}. Check the network. {by_hand}\n{said}") from error
    return next(folder.glob("*.tgz"), folder / package)


def _open_url(url: str, stack: ExitStack) -> tuple[Readable, int | None]:
    import requests

    try:
        response = requests.get(
            url, stream=True, timeout=PATIENCE_SECONDS, headers={"Accept-Encoding": "identity"}
        )
    except requests.RequestException as error:
        raise CourseError(
            f"Could not reach {url} ({type(error).__name__}). Check the network, or fetch the file "
            f"some other way and name its folder with `{COMMAND} data get --from FOLDER`."
        ) from error
    stack.enter_context(response)
    if not response.ok:
        problem = NotThere if response.status_code == 404 else CourseError
        raise problem(f"{url} answered {response.status_code} {response.reason}.")
    size = response.headers.get("Content-Length", "")
    return response.raw, int(size) if size.isdigit() else None
