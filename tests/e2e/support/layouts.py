"""The seeded faults and look-alikes of tests/layouts, as a site."""

from __future__ import annotations

import shutil
import struct
import zlib
from pathlib import Path
from string import Template

import yaml

LAYOUTS = Path(__file__).resolve().parents[2] / "layouts"

TEXT = "We keep your notes safe on every device, and you can export them whenever you like."
ROW = "<tr><td>Order 1042<td>Ada Lovelace<td>12 March<td>Delivered<td>129.00"
FILLERS = {"TEXT": TEXT, "LONG": f"<p>{TEXT}</p>" * 16, "TABLE": f"<table>{ROW * 3}</table>"}


def make_png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x88\xbb\xdd" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def write_site(folder: Path) -> dict[str, str | None]:
    """Maps each page's address to the category of its fault, or to None for a look-alike."""
    faults = yaml.safe_load((LAYOUTS / "faults.yaml").read_text(encoding="utf-8"))
    look_alikes = yaml.safe_load((LAYOUTS / "look_alikes.yaml").read_text(encoding="utf-8"))
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(LAYOUTS / "base.css", folder)
    (folder / "photo.png").write_bytes(make_png(200, 100))
    expected = {}
    for category, pages in [*faults.items(), (None, look_alikes)]:
        for name, body in pages.items():
            (folder / f"{name}.html").write_text(
                '<!doctype html>\n<meta charset="utf-8">\n<link rel="stylesheet" href="base.css">\n'
                f"<h1>Notes</h1>\n{Template(body).safe_substitute(FILLERS)}\n",
                encoding="utf-8",
            )
            expected[f"/{name}.html"] = category
    return expected
