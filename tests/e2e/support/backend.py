"""A programmable HTTP server on loopback that records what it is asked."""

from __future__ import annotations

import contextlib
import json
import ssl
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from support.project import as_document


@dataclass
class Request:
    method: str
    path: str  # without the query
    query: dict[str, str]
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def form(self) -> dict[str, str]:
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


@dataclass
class Response:
    body: Any = ""  # a str is HTML unless `headers` has a Content-Type; bytes as they are; else JSON
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float | None = 0  # seconds before it is sent; None holds it until the test ends

    def encode(self) -> tuple[dict[str, str], bytes]:
        if isinstance(self.body, bytes):
            kind, body = "application/octet-stream", self.body
        elif isinstance(self.body, str):
            text = self.body if "Content-Type" in self.headers else as_document(self.body)
            kind, body = "text/html; charset=utf-8", text.encode()
        else:
            kind, body = "application/json", json.dumps(self.body).encode()
        return {"Content-Type": kind, "Content-Length": str(len(body)), **self.headers}, body


def redirect(to: str, status: int = 303, cookie: str | None = None) -> Response:
    return Response("", status, {"Location": to, **({"Set-Cookie": cookie} if cookie else {})})


class Backend:
    """A reply is a Response, a Response's body, or a function from a Request to either.

    backend.get("/", "<h1>Notes</h1>")
    backend.post("/api/notes", lambda request: Response(request.json(), 201, delay=0.2))
    assert len(backend.received("POST", "/api/notes")) == 1
    """

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.requests: list[Request] = []
        self._replies: dict[tuple[str, str], Any] = {}
        self._closing = threading.Event()
        self._server = _Server(self._answer)
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def on(self, method: str, path: str, reply: Any) -> None:
        self._replies[method, path] = reply

    def get(self, path: str, reply: Any) -> None:
        self.on("GET", path, reply)

    def post(self, path: str, reply: Any) -> None:
        self.on("POST", path, reply)

    def received(self, method: str, path: str | None = None) -> list[Request]:
        return [r for r in self.requests if r.method == method and path in (None, r.path)]

    def close(self) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: Request) -> Response:
        self.requests.append(request)
        method = "GET" if request.method == "HEAD" else request.method
        reply = self._replies.get((method, request.path), Response("<h1>Not found</h1>", 404))
        if callable(reply):
            reply = reply(request)
        response = reply if isinstance(reply, Response) else Response(reply)
        self._closing.wait(response.delay)
        return response


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, answer: Callable[[Request], Response]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        # A browser may close its tab in the middle of a request.
        with contextlib.suppress(ConnectionError, ssl.SSLError):
            super().handle()

    def serve(self) -> None:
        address = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        response = self.server.answer(Request(self.command, address.path, query, self.headers, sent))
        headers, body = response.encode()
        self.send_response(response.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_CONNECT = serve

    def log_message(self, format: str, *args: Any) -> None:
        pass
