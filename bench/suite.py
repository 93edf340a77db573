#!/usr/bin/env python3
"""Runs one suite one by one, with two jobs, and as four merged shards, and compares the results.

Of each ten scenarios one fails, one is blocked, and three heal a button that has been renamed. All
of those share their atoms, and a helper whose playbook heals too.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PAGE = """<!doctype html><meta charset="utf-8"><h1>Notes</h1>
<input aria-label="Title" id="box"> <button id="add">Add note</button>
<button id="keep">Save note</button> <ul id="notes"></ul>
<script>
const draw = () => notes.replaceChildren(...Object.keys(localStorage).map(
  (text) => Object.assign(document.createElement("li"), {textContent: text})));
add.onclick = keep.onclick = () => { localStorage[box.value] = 1; draw(); };
draw();
</script>"""
TYPE = 'type {title} into "Title"'
# What a scenario does, what it expects, and its verdict.
PLAIN = (f'{TYPE} -> click "Add note"', "the list shows context.title", "PASS")
KINDS = [
    (PLAIN[0], 'the list shows "Something else"', "FAIL"),
    (PLAIN[0], "it feels snappy", "BLOCK"),
    (f'{TYPE} -> click "Save"', PLAIN[1], "PASS"),
    (f'{TYPE} -> click "Save"', PLAIN[1], "PASS"),
    (f"{TYPE} -> do save", PLAIN[1], "PASS"),
    *[PLAIN] * 5,
]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_project(root: Path, count: int) -> dict[str, str]:
    write(root / "roadbook.yaml", "serve: site\ntimeout: 5s\n")
    write(root / "site/index.html", PAGE)
    write(root / "scenarios/save/intent.md", "## Goal\nSave.\n")
    write(root / "scenarios/save/playbook.md", '1. Action: click "Save"\n')
    wanted = {}
    for number in range(count):
        action, check, verdict = KINDS[number % len(KINDS)]
        name = f"group-{number % 7}/note-{number:03}"
        folder = root / "scenarios" / name
        write(folder / "intent.md", "## Goal\nAdd a note.\n## Parameters\n- title: Note {unique}\n")
        write(folder / "playbook.md", f"1. Action: {action}\n")
        write(folder / "expect.yaml", f"steps:\n  - go: open /\n    check:\n      - {check}\n")
        wanted[name] = verdict
    return wanted


def run(program: Path, root: Path, *commands: list[str]) -> dict[str, str]:
    """The verdicts that the last command gives."""
    for command in commands:
        done = subprocess.run(
            [str(program), *command, "--json"], cwd=root, capture_output=True, check=False
        )
    return {each["name"]: each["verdict"] for each in json.loads(done.stdout)["scenarios"]}


def read_files(root: Path) -> dict[Path, bytes]:
    paths = [*root.glob("scenarios/**/*"), *root.glob("atoms/*.yaml")]
    return {path.relative_to(root): path.read_bytes() for path in paths if path.is_file()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument(
        "--roadbook", type=Path, default=Path(__file__).parents[1] / "build/roadbook"
    )
    options = parser.parse_args()
    shards = [["run", "--shard", f"{index}/4", "--out", f"shards/{index}"] for index in range(1, 5)]
    ways = {
        "one by one": [["run"]],
        "2 jobs": [["run", "--jobs", "2"]],
        "4 shards": [*shards, ["merge", "shards"]],
    }
    files = {}
    faults = 0
    for way, commands in ways.items():
        root = Path(tempfile.mkdtemp())
        wanted = make_project(root, options.count)
        before = read_files(root)
        start = time.monotonic()
        verdicts = run(options.roadbook.resolve(), root, *commands)
        files[way] = read_files(root)
        wrong = [name for name in wanted if verdicts.get(name) != wanted[name]]
        changed = sum(before.get(path) != content for path, content in files[way].items())
        print(
            f"{way}: {len(wanted) - len(wrong)} of {len(wanted)} verdicts as wanted, {changed} files changed, "
            f"{time.monotonic() - start:.0f} s",
            flush=True,
        )
        faults += len(wrong)
        if wrong:
            print(f"  see {root} for {wrong}")
        else:
            shutil.rmtree(root)
    serial, parallel = files["one by one"], files["2 jobs"]
    differing = [
        str(path) for path in {*serial, *parallel} if serial.get(path) != parallel.get(path)
    ]
    print(f"files that differ after 2 jobs and after one by one: {differing or 'none'}")
    sys.exit(bool(faults or differing))


if __name__ == "__main__":
    main()
