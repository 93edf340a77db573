"""Stands before an app on loopback, and can lose its writes while answering as if they had worked."""

from __future__ import annotations

import contextlib
import http.client
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class LossyProxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, app: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app = urlsplit(app).netloc
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.loses: str | None = None  # a pattern for the path and body of the POSTs to swallow
        self.lost = 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: LossyProxy

    def answer(self, status: int, headers: list[tuple[str, str]], body: bytes = b"") -> None:
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        loses = self.server.loses
        with contextlib.suppress(ConnectionError), contextlib.closing(http.client.HTTPConnection(self.server.app)) as app:
            if self.command == "POST" and loses and re.search(loses, f"{self.path} {body.decode(errors='replace')}"):
                self.server.lost += 1
                self.answer(303, [("Location", self.headers["Referer"])])
            elif self.headers["Accept"] == "text/event-stream":
                self.answer(204, [])
            else:
                app.request(self.command, self.path, body, dict(self.headers))
                response = app.getresponse()
                self.answer(response.status, response.getheaders(), response.read())

    do_GET = do_POST = serve

    def log_message(self, format: str, *args: object) -> None:
        pass
