"""The pages of tests/corpus with their sentences and stored snapshots. Run it to store those anew."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from support.project import CHECKOUT
from support.snapshots import Page, capture_html

FOLDER = CHECKOUT / "tests/corpus"
# What these pages say depends on time and requests, so only the whole judge can decide them.
LIVE = [FOLDER / "loading.txt", FOLDER / "timing.txt"]
STORED = sorted(set(FOLDER.glob("*.txt")) - set(LIVE))
CONTEXT = {
    "tricky": 'He said "not" and left',
    "injected": 'a" or "Notes',
    "empty": "",
    "two": "2",
    "before": "$100.10",
}


@dataclass
class Case:
    path: str
    html: str
    marks: list[str]
    checks: list[str]


def read_cases(file: Path) -> list[Case]:
    cases = []
    for block in re.split(r"^=== ", file.read_text(), flags=re.M)[1:]:
        name, html, body = re.match(r"(.*?)\n(.*)\n---\n(.*)", block, re.S).groups()
        lines = body.strip().splitlines()
        path = "/" + re.sub(r"\W+", "-", name)
        cases.append(Case(path, html, [line[0] for line in lines], [line[2:] for line in lines]))
    return cases


def snapshot_file(file: Path) -> Path:
    return FOLDER / "snapshots" / f"{file.stem}.jsonl"


def read_snapshots(file: Path) -> list[Page]:
    return [json.loads(line) for line in snapshot_file(file).read_text().split("\n")[:-1]]


def take_snapshots(file: Path) -> list[Page]:
    return capture_html({case.path: case.html for case in read_cases(file)})


if __name__ == "__main__":
    for stored in [FOLDER / name for name in sys.argv[1:]] or STORED:
        lines = (
            json.dumps(page, ensure_ascii=False, separators=(",", ":"))
            for page in take_snapshots(stored)
        )
        snapshot_file(stored).write_text("".join(f"{line}\n" for line in lines))
