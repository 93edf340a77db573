"""Third-party apps, started by the scripts in the folder that $ROADBOOK_APPS names."""

from __future__ import annotations

import contextlib
import fcntl
import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "Throwaway-123"
# The first start of an app also installs it.
START_SECONDS = 600


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class RealApps:
    """Starts each app and version when it is first asked for, and keeps it until `close`."""

    def __init__(self, scripts: Path, folder: Path) -> None:
        self._scripts = scripts
        self._folder = folder
        self._urls: dict[tuple[str, str], str] = {}
        self._processes: list[subprocess.Popen[bytes]] = []

    def url(self, name: str, version: str = "") -> str:
        """The app's address, with no final slash. No `version` means the script's default."""
        if (name, version) not in self._urls:
            # Two test workers must not install the same app at once.
            lock_path = Path(tempfile.gettempdir()) / f"roadbook-{os.getuid()}-{name}.lock"
            with lock_path.open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                self._urls[name, version] = self._start(name, version)
        return self._urls[name, version]

    def close(self) -> None:
        for process in self._processes:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start(self, name: str, version: str) -> str:
        port = free_port()
        data = self._folder / f"{name}-{port}"
        log = data.with_suffix(".log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                [self._scripts / f"{name}.sh", str(port), data],
                env={**os.environ, "VERSION": version},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self._processes.append(process)
        deadline = time.monotonic() + START_SECONDS
        while not is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{name} {version} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        return f"http://127.0.0.1:{port}"
