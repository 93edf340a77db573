"""A person: a pseudo-terminal to type in, and an X display with a real pointer and keyboard."""

from __future__ import annotations

import os
import pty
import select
import subprocess
import time

from support.project import PATIENCE_SECONDS, ROADBOOK, Project


class Terminal:
    """Runs a command to its first prompt. Without a `display` the browser has no window."""

    def __init__(self, project: Project, *arguments: str, display: str = "") -> None:
        self._descriptor, inner = pty.openpty()
        env = {**os.environ, **project.env, "DISPLAY": display, "WAYLAND_DISPLAY": "", "NO_COLOR": "1"}
        self.process = subprocess.Popen(
            [ROADBOOK, *arguments], cwd=project.root, env=env, stdin=inner, stdout=inner, stderr=inner
        )
        os.close(inner)
        self._shown = b""
        self._read_to = 0

    @property
    def shown(self) -> str:
        return self._shown.decode(errors="replace")

    def _read(self) -> bool:
        assert select.select([self._descriptor], [], [], PATIENCE_SECONDS / 3)[0], self.shown
        try:
            self._shown += os.read(self._descriptor, 65536)
        except OSError:
            return False
        return True

    def until(self, text: str = "\n> ") -> str:
        """What was shown since the last call, up to `text`."""
        while (at := self._shown.find(text.encode(), self._read_to)) < 0:
            assert self._read(), f"{text!r} never came:\n{self.shown}"
        start, self._read_to = self._read_to, at + len(text.encode())
        return self._shown[start : self._read_to].decode()

    def say(self, line: str) -> None:
        os.write(self._descriptor, line.encode() + b"\n")

    def ask(self, line: str) -> str:
        self.say(line)
        return self.until()

    def end(self, code: int) -> str:
        while self._read():
            pass
        assert self.process.wait() == code, self.shown
        return self.shown

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self._descriptor)


class Screen:
    """An Xvfb of the test's own."""

    def __init__(self) -> None:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self._server.stdout
        self.display = ":" + self._server.stdout.readline().strip()

    def do(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env={**os.environ, "DISPLAY": self.display}, text=True)

    def click(self, x: float, y: float) -> None:
        self.do("mousemove", int(x), int(y))
        time.sleep(0.1)
        self.do("click", 1)

    def close(self) -> None:
        self._server.terminate()
        self._server.communicate()
