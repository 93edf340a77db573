"""Serves the kits at /KIT/PAGE, and logs every write. A write changes no page."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import state

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "pages"))

import measure  # noqa: E402

BUNDLES = HERE.parents[1] / "build/kits"
TYPES = {".js": "text/javascript", ".css": "text/css"}


@dataclass
class Write:
    path: str
    body: Any


def build(kits: list[str]) -> None:
    """Installs the packages once, and bundles each kit that is older than the sources."""
    if not (HERE / "node_modules").is_dir():
        subprocess.run(["npm", "install", "--no-audit", "--no-fund"], cwd=HERE, check=True)
    sources = [*HERE.glob("src/*"), HERE / "package.json", HERE / "bundle.mjs"]
    changed = max(source.stat().st_mtime for source in sources)
    for kit in kits:
        bundle = BUNDLES / f"{kit}.js"
        if not bundle.exists() or bundle.stat().st_mtime < changed:
            subprocess.run(["node", "bundle.mjs", kit, BUNDLES], cwd=HERE, check=True)


def document(kit: str, page: state.Json) -> str:
    data = json.dumps(page, ensure_ascii=False).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{state.language(kit)}">
<title>{page["title"]}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/static/{kit}.css">
<body>
<div id="app"></div>
<script id="page" type="application/json">{data}</script>
<script src="/static/{kit}.js"></script>
"""


def handler(kits: list[str], log: list[Write]) -> type[measure.Handler]:
    build(kits)
    documents = {
        f"/{kit}/{name}": document(kit, page)
        for kit in kits
        for name, page in state.pages(kit).items()
    }
    documents["/"] = "<title>Kits</title><h1>Kits</h1>" + "".join(
        f'<p><a href="{path}">{path}</a>' for path in documents
    )
    files = {f"/static/{file.name}": file for file in BUNDLES.iterdir()}

    class Kits(measure.Handler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            if path in documents:
                self.reply(documents[path].encode())
            elif path in files:
                self.reply(files[path].read_bytes(), TYPES[files[path].suffix])
            else:
                self.reply(b"Not found", status=404)

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            log.append(Write(self.path, body))
            self.reply(b"{}", "application/json")

    return Kits
