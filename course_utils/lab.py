"""Runs JupyterLab for one person: on a student's notebooks, or for an instructor's formgrader."""

import os
import secrets
from pathlib import Path

FORMGRADER = "formgrader"


def serve(folder: Path, page: str, port: int | None, browser: bool) -> None:
    # A "python3" kernel from some other installation must not stand in for the course's.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    token = secrets.token_hex(24)
    # Arguments outrank the user's Jupyter configuration, and in-process ones do not show in `ps`.
    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=127.0.0.1",
        f"--IdentityProvider.token={token}",
        "--ServerApp.allow_root=True",
        f"--ServerApp.answer_yes={page == FORMGRADER}",  # it has no unsaved notebook to ask about
        "--ServerApp.log_level=ERROR",
        f"--LabApp.default_url=/{page}",
        f"--ServerApp.open_browser={browser}",
        f"--LabApp.open_browser={browser}",
        f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
        "--LabApp.log_level=ERROR",
        f"--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader={page == FORMGRADER}",
        "--MappingKernelManager.transport_encryption=auto",
    ]
    if port is not None:
        arguments.append(f"--ServerApp.port={port}")
    server = LabApp.initialize_server(arguments)
    server.identity_provider.token_generated = True  # or Jupyter's own messages print it as "..."
    what = FORMGRADER if page == FORMGRADER else "course"
    print(f"The {what} is at {server.connection_url}{page}?token={token}")
    print("Keep this window open while you work. Press Ctrl+C here to stop.", flush=True)
    server.start()
