"""Serves the builds of a generated app, and logs their writes whatever the transport."""

import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

import apps
from apps import App, Write
from words import TERMS

sys.path.append(str(Path(__file__).resolve().parents[1] / "pages"))

import measure


@dataclass
class Build:
    app: App
    log: list[Write] = field(default_factory=list)


def read_write(app: App, path: str, action_id: str, body: str) -> Write | None:
    transport, *parts = path.strip("/").split("/")
    if transport == "form":
        values = dict(parse_qsl(body))
        deed, record, _ = values.pop("op"), parts[1], values.pop("csrf")
    elif transport == "multipart":
        values = dict(re.findall(r'name="(\w+)"\r\n\r\n(.*?)\r\n', body))
        deed, record = values.pop("intent"), values.pop("id")
    elif transport == "json":
        deed, record, values = parts[2], parts[1], json.loads(body)
    elif transport == "action":
        deed = next(key for key in [*TERMS, "subscribe"] if app.action_id(key) == action_id)
        record, values = json.loads(body)
    elif mutation := re.search(r"mutation .*?\{ (\w+)", body):
        variables = json.loads(body)["variables"]
        deed, record, values = mutation[1], variables["id"], variables["input"]
    else:
        return None
    return Write(deed, record, tuple(sorted(pair for pair in values.items() if pair[1])))


def handler(builds: dict[str, Build]) -> type[measure.Handler]:
    """A write is logged for the build whose page was opened last."""

    class Generated(measure.Handler):
        build = builds["unchanged"]

        def do_GET(self) -> None:
            path, _, name = self.path.partition("?build=")
            Generated.build = builds[name] if name else self.build
            log = f"<h1>Log</h1><p>Writes: {len(self.build.log)}</p>"
            self.reply((apps.draw(self.build.app) if path == "/app" else log).encode())

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            if write := read_write(self.build.app, self.path, self.headers["Next-Action"], body):
                self.build.log.append(write)
            self.reply(b"<h1>Done</h1>")

    return Generated
