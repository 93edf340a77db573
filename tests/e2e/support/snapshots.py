"""Snapshots as data: taken by a browser once, and decided without one."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from support.backend import Backend
from support.project import BUILD, LOOPBACK_ONLY, PATIENCE_SECONDS

Page = dict[str, Any]
# The members of a node, as snapshot.js orders them.
PARENT, REF, TAG, FLAGS, X, Y, WIDTH, HEIGHT, TEXT, ROLE, NAME, ATTRIBUTES = range(12)


def run_tool(name: str, lines: Iterable[str], *arguments: str) -> list[Any]:
    command = [BUILD / "tests" / name, *arguments]
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        command, input=text, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.split("\n")[:-1]]


def capture(origin: str, paths: Sequence[str]) -> list[Page]:
    names = ["chromium-headless-shell", "google-chrome", "chromium"]
    program = next(path for name in names if (path := shutil.which(name)))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [
            "--headless",
            "--no-sandbox",
            "--remote-debugging-port=0",
            "--hide-scrollbars",
            LOOPBACK_ONLY,
        ]
        command = [program, *flags, f"--user-data-dir={profile}"]
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, start_new_session=True
        ) as browser:
            try:
                url = next(line for line in browser.stderr if "ws://" in line).split()[-1]
                options = {"url": url, "origins": [origin], "width": 1280, "height": 720}
                pages = run_tool("capture", (origin + path for path in paths), json.dumps(options))
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
    return json.loads(json.dumps(pages).replace(origin, "http://app.test"))


def capture_html(pages: Mapping[str, str]) -> list[Page]:
    """`pages` has the HTML of each path."""
    backend = Backend()
    try:
        for path, html in pages.items():
            backend.get(path, html)
        return capture(backend.url, list(pages))
    finally:
        backend.close()


def decide(questions: Iterable[Mapping[str, Any]]) -> list[Any]:
    """tests/tools/decide.c describes the questions and their replies."""
    return run_tool("decide", map(json.dumps, questions))
