"""A list whose item "Milk" comes late, by each of the ways in which a page can get data."""

from __future__ import annotations

import base64
import contextlib
import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455

# `query` says when the item is due, and `show` draws a list of items.
WAYS = {
    "fetch": "get('/slow?' + query).then(show)",
    "timer": "setTimeout(() => show(items), delay)",
    "stream": "new EventSource('/stream?' + query).onmessage = (event) => show(JSON.parse(event.data))",
    "socket": "new WebSocket(`ws://${location.host}/socket?${query}`).onmessage = (event) => show(JSON.parse(event.data))",
    "worker": "work(`setTimeout(() => postMessage(${JSON.stringify(items)}), ${delay})`)",
    "polling": "const job = setInterval(() => get('/job?' + query).then((got) => got.length && (clearInterval(job), show(got))), 700)",
    "worker-fetch": "work(`fetch('${origin}/slow?${query}').then((answer) => answer.json()).then(postMessage)`)",
    "timer-fetch": "setTimeout(() => get('/job?' + query).then(show), delay + 50)",
    "long-poll": "get('/api/poll?' + query).then(show)",
    "fresh-polling": "(async () => { for (let got = []; !got.length; show(got = await get(`/job?${query}&_=${Date.now()}`))) await sleep(900) })()",
    "frames": "const end = Date.now() + delay; (function frame() { Date.now() < end ? requestAnimationFrame(frame) : show(items) })()",
}
PAGE = """<!doctype html><meta charset=utf-8><title>Tasks</title><link rel=icon href=data:,>
<main><h1>Tasks</h1><ul id=list>{rows}</ul></main><script>
const query = {query}, items = {items}, delay = {delay};
const get = (url) => fetch(url).then((answer) => answer.json());
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const show = (got) => got.forEach((item) => list.append(Object.assign(document.createElement('li'), {{textContent: item}})));
const work = (code) => new Worker(URL.createObjectURL(new Blob([code]))).onmessage = (event) => show(event.data);
{script}</script>"""


def address(way: str, delay: float, *, item: str = "Milk", drawn: str = "", first: str = "") -> str:
    """`drawn` is an item that the document holds, and `first` one that a stream or socket sends at once."""
    return "/?" + urlencode({"way": way, "delay": delay, "item": item, "drawn": drawn, "first": first})


class LateServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.loads: list[str] = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self) -> None:
        self.closing.set()
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: LateServer
    protocol_version = "HTTP/1.1"

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        parts = urlsplit(self.path)
        query = dict(parse_qsl(parts.query))
        items = [query["item"]] if "item" in query else []
        left = float(query.get("due", 0)) - time.time()
        if parts.path == "/":
            self.server.loads.append(self.path)
            self.answer("text/html", self.draw(query, items))
        elif parts.path == "/job":
            self.answer("application/json", json.dumps(items if left <= 0 else []))
        elif parts.path in ("/stream", "/socket"):
            self.feed(parts.path, query.get("first"), items, left)
        else:
            self.server.closing.wait(max(left, 0))
            self.answer("application/json", json.dumps(items))

    def draw(self, query: dict[str, str], items: list[str]) -> str:
        delay = float(query.get("delay", 0))
        return PAGE.format(
            rows=f"<li>{query['drawn']}</li>" if "drawn" in query else "",
            query=json.dumps(urlencode({**query, "due": time.time() + delay})),
            items=json.dumps(items),
            delay=round(delay * 1000),
            script=WAYS.get(query.get("way", ""), ""),
        )

    def answer(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def feed(self, path: str, first: str | None, items: list[str], left: float) -> None:
        if path == "/socket":
            digest = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + WEBSOCKET_GUID).encode()).digest()
            headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": base64.b64encode(digest).decode()}
        else:
            headers = {"Content-Type": "text/event-stream"}
        self.send_response(101 if path == "/socket" else 200)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for wait, message in ((0.0, [first] if first else []), (left, items)):
            self.server.closing.wait(max(wait, 0))
            data = json.dumps(message).encode()
            if message:
                self.wfile.write(bytes([0x81, len(data)]) + data if path == "/socket" else b"data: " + data + b"\n\n")
        self.server.closing.wait()
        self.close_connection = True

    def log_message(self, format: str, *args: Any) -> None:
        pass
