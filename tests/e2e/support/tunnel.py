"""A proxy on loopback that answers CONNECT, and leads every tunnel to one port of this machine."""

from __future__ import annotations

import contextlib
import select
import socket
import threading
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Tunnel(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = port
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.heard = b""  # all that clients sent, in and before their tunnels
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


class _Handler(BaseRequestHandler):
    server: Tunnel

    def handle(self) -> None:
        client = self.request
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.server.port)) as far:
            head = b""
            while b"\r\n\r\n" not in head:
                head += client.recv(4096) or b"\r\n\r\n"
            self.server.heard += head
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            while True:
                (source, *_), _, _ = select.select([client, far], [], [])
                if not (data := source.recv(65536)):
                    return
                if source is client:
                    self.server.heard += data
                (far if source is client else client).sendall(data)
