"""A browser in which a test reads a report as a person would, with real keys and clicks."""

from __future__ import annotations

import base64
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

from support.project import HAS_NAMESPACES, LOOPBACK_ONLY, PATIENCE_SECONDS

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27}


class Reader:
    """Speaks CDP over a pipe. `complaints` holds what a page threw, logged as an error or asked the network for."""

    def __init__(self, profile: Path) -> None:
        browser = os.environ.get("ROADBOOK_BROWSER") or shutil.which("chromium-headless-shell") or "chromium"
        flags = ["--headless", "--remote-debugging-pipe", "--disable-dev-shm-usage", "--hide-scrollbars", LOOPBACK_ONLY]
        flags += [f"--user-data-dir={profile}", *([] if HAS_NAMESPACES and os.geteuid() else ["--no-sandbox"])]
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", browser, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._received, self._last_id, self._loads = b"", 0, 0
        self._session: dict[str, str] = {}
        self.complaints: list[Any] = []
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._received:
            more = self._process.stdout.read(1 << 20)
            assert more, "the browser has gone"
            self._received += more
        text, self._received = self._received.split(b"\0", 1)
        message = json.loads(text)
        method, params = message.get("method"), message.get("params", {})
        self._loads += method == "Page.loadEventFired"
        asks = params.get("request", {}).get("url", "").startswith("http")
        if method == "Runtime.exceptionThrown" or params.get("entry", {}).get("level") == "error" or asks:
            self.complaints.append(params)
        return message

    def _call(self, method: str, **params: Any) -> Any:
        self._last_id += 1
        command = {"id": self._last_id, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            pass
        assert "result" in message, message
        return message["result"]

    def _load(self, method: str, **params: Any) -> None:
        before = self._loads
        self._call(method, **params)
        while self._loads == before:
            self._receive()

    def open(self, file: Path, place: str = "", width: int = 1200, height: int = 800, scheme: str = "light") -> None:
        self._load("Page.navigate", url="data:text/html,")
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self._call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self._load("Page.navigate", url=file.as_uri() + place)

    def reload(self) -> None:
        self._load("Page.reload")

    def evaluate(self, expression: str) -> Any:
        answer = self._call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector: str, expression: str = "it.innerText") -> list[Any]:
        """The expression for each visible element, which it knows as `it`."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].filter((it) => it.checkVisibility())"
        return self.evaluate(f"Promise.all({found}.map(async (it) => {expression}))")

    def boxes(self, selector: str) -> list[dict[str, float]]:
        return self.each(selector, "it.getBoundingClientRect().toJSON()")

    def await_box(self, selector: str) -> dict[str, float]:
        deadline = time.monotonic() + PATIENCE_SECONDS / 10
        while not (found := self.boxes(selector)):
            assert time.monotonic() < deadline, f"{selector} never came"
        return found[0]

    def click(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'center'}})")
        box = self.boxes(selector)[0]
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def press(self, key: str) -> None:
        text = "\r" if key == "Enter" else ""
        self._call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=KEY_CODES[key], text=text)
        self._call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self._call("Input.insertText", text=text)

    def overflows(self) -> bool:
        return self.evaluate("document.documentElement.scrollWidth > innerWidth")

    def screenshot(self) -> bytes:
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])

    def close(self) -> None:
        self._process.terminate()
        self._process.communicate()
