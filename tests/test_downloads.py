import errno
import hashlib
import io
import random
import sys
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from course_utils import cli, downloads
from course_utils.base import CourseError
from course_utils.downloads.manifest import Download

FILES = {"a.bin": random.Random(0).randbytes(600_000), "deep/b.bin": b"second"}


def archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"top/{name}")
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if self.path != "/sample.tar.gz":
            self.send_error(404)
            return
        self.send_response(200)
        if server.states_length:
            self.send_header("Content-Length", str(len(server.body)))
        self.end_headers()
        time.sleep(server.pause)
        self.wfile.write(server.body[: server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(empty_cache, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.body, running.cut_at, running.pause, running.states_length = archive(FILES), None, 0, True
        running.requests, running.address = [], f"http://127.0.0.1:{running.server_port}"
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
        for name, file in [("sample", "sample.tar.gz"), ("model", "hub/model.safetensors")]:
            entry = Download(name, name.title(), f"{running.address}/{file}", 1, "", "top", hashes)
            monkeypatch.setitem(downloads.catalogue(), name, entry)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def stored(cache):
    files = (path for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(cache).as_posix(): path.read_bytes() for path in files}


WHOLE = {f"sample/{name}": content for name, content in FILES.items()}


def assert_fails_cleanly(cache, message):
    with pytest.raises(CourseError, match=message):
        downloads.get("sample")
    assert not downloads.have("sample")
    assert [path for path in cache.iterdir() if path.suffix != ".lock"] == []


def test_only_listed_members_are_kept_and_only_once(server, empty_cache, capsys):
    server.body = archive({"../../escaped": b"x", "extra.txt": b"x", **FILES})
    downloads.get("sample")
    downloads.get("sample")
    assert stored(empty_cache.parent) == {f"cache/{name}": content for name, content in WHOLE.items()}
    assert len(server.requests) == 1
    assert "100%" in capsys.readouterr().out


@pytest.mark.parametrize("states_length", [True, False])
def test_a_cut_connection_then_a_retry(server, empty_cache, states_length):
    server.cut_at, server.states_length = 400_000, states_length
    assert_fails_cleanly(empty_cache, "cut")
    server.cut_at = None
    downloads.get("sample")
    assert stored(empty_cache) == WHOLE


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (archive(FILES | {"deep/b.bin": b"tampered"}), "deep/b.bin has the wrong hash"),
        (archive({"a.bin": FILES["a.bin"]}), "lacks 1 of the course's files"),
        (b"<html>Please log in to the campus network</html>", "not an archive"),
        (archive(FILES)[:20] + bytes(range(256)) * 50, "not an archive"),
    ],
    ids=["hash", "missing", "portal", "garbled"],
)
def test_wrong_content(server, empty_cache, body, message):
    server.body = body
    assert_fails_cleanly(empty_cache, message)


def test_a_full_disk(server, empty_cache, monkeypatch):
    real_open = Path.open

    def open_until_full(path, *arguments, **options):
        if path.name == "b.bin":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert_fails_cleanly(empty_cache, "No space left on device.*LOOKALIKE_CACHE")


def test_two_askers_share_one_download(server, empty_cache):
    server.pause = 0.3
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(downloads.get, ["sample"] * 2)) == [empty_cache / "sample"] * 2
    assert len(server.requests) == 1
    assert stored(empty_cache) == WHOLE


def test_a_killed_download_and_a_lost_file_are_mended_without_touching_other_files(server, empty_cache):
    for name in ("sample.partial/junk", "sample/notes.txt"):
        (empty_cache / name).parent.mkdir(parents=True)
        (empty_cache / name).write_bytes(b"mine")
    assert not downloads.have("sample")
    downloads.get("sample")
    assert stored(empty_cache) == WHOLE | {"sample/notes.txt": b"mine"}


def test_a_mirror_folder_stands_in_for_the_publisher(server, empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOKALIKE_MIRROR", str(tmp_path))
    assert_fails_cleanly(empty_cache, "holds no file called sample.tar.gz")
    (tmp_path / "sample.tar.gz").write_bytes(server.body)
    downloads.get("sample")
    assert (stored(empty_cache), server.requests) == (WHOLE, [])


def test_the_model_comes_from_the_hub_when_the_mirror_lacks_it(server, monkeypatch):
    monkeypatch.setenv("LOOKALIKE_MIRROR", server.address)
    with pytest.raises(CourseError, match="404"):
        downloads.get("model")
    assert server.requests == ["/model.safetensors", "/hub/model.safetensors"]


def test_a_wrong_model_file_in_a_chosen_folder_is_refused(empty_cache, tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"some other model")
    result = CliRunner().invoke(cli.main, ["data", "get", "model", "--from", str(tmp_path)])
    assert (result.exit_code, "wrong hash" in result.output, stored(empty_cache)) == (1, True, {})


def test_the_command_goes_on_past_a_failure_and_reports_status(server):
    result = CliRunner().invoke(cli.main, ["data", "get", "nonesuch", "sample"])
    assert (result.exit_code, "no download called 'nonesuch'" in result.output) == (1, True)
    states = [
        line.split()[:2] for line in CliRunner().invoke(cli.main, ["data", "status"]).output.splitlines()
    ]
    assert ["sample", "ready"] in states
    assert ["cifar10", "missing"] in states


@pytest.fixture
def npm(server, tmp_path, monkeypatch):
    """Where to write a stand-in for npm. It is the only program on PATH."""
    entry = replace(downloads.describe("sample"), name="web", url="npm:sample@1.2.3", optional=True)
    monkeypatch.setitem(downloads.catalogue(), "web", entry)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "npm"


def test_the_web_runtime_comes_through_the_users_npm_and_is_verified(npm, empty_cache):
    def serve(files):
        npm.write_text(
            f"#!{sys.executable}\nimport sys\nassert sys.argv[1:3] == ['pack', 'sample@1.2.3']\n"
            f"open('sample-1.2.3.tgz', 'wb').write({archive(files)!r})"
        )

    with pytest.raises(CourseError, match="needs npm"):
        downloads.get("web")
    npm.touch(0o755)
    npm.write_text("#!/bin/sh\necho no route >&2; exit 1")
    with pytest.raises(CourseError, match="no route"):
        downloads.get("web")
    serve(FILES | {"deep/b.bin": b"altered"})
    with pytest.raises(CourseError, match="wrong hash"):
        downloads.get("web")
    serve(FILES)
    assert (downloads.get("web") / "deep/b.bin").read_bytes() == b"second"
    assert "web" not in downloads.for_the_lessons()


def test_the_web_runtime_can_come_from_a_folder_without_npm(npm):
    npm.with_name("sample-1.2.3.tgz").write_bytes(archive(FILES))
    assert (downloads.get("web", npm.parent) / "a.bin").read_bytes() == FILES["a.bin"]
