"""Judges checks.yaml on a seeded app. Exits with 1 if any verdict is wrong."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import measure
import yaml  # type: ignore[import-untyped]


@dataclass
class App:
    folder: Path  # holds checks.yaml
    sign_in_intent: str  # takes the password from {env.APP_PASSWORD}
    sign_in_playbook: str
    password: str
    settings: dict[str, object]  # for roadbook.yaml


def read_cases(app: App) -> measure.Cases:
    pages = yaml.safe_load((app.folder / "checks.yaml").read_text(encoding="utf-8"))
    return [
        (path, [(kind == "holds", check) for kind in ("holds", "fails") for check in page[kind]])
        for path, page in pages.items()
    ]


def write_project(app: App, folder: Path, port: int, cases: measure.Cases) -> None:
    settings = measure.settings(f"http://127.0.0.1:{port}", "10s")
    settings |= {"login": "sign-in", **app.settings}
    steps = [{"go": f"open {path}", "check": [s for _, s in checks]} for path, checks in cases]
    files = {
        "roadbook.yaml": json.dumps(settings),
        "scenarios/sign-in/intent.md": app.sign_in_intent,
        "scenarios/sign-in/playbook.md": app.sign_in_playbook,
        "scenarios/pages/intent.md": "## Goal\nRead the pages.\n",
        "scenarios/pages/expect.yaml": json.dumps({"steps": steps}, indent=1),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def judge(app: App, folder: Path, cases: measure.Cases) -> list[measure.Answer]:
    command = [str(measure.ROADBOOK), "judge", "pages", "--json"]
    environment = {**os.environ, "APP_PASSWORD": app.password}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    judged = json.loads(done.stdout or "{}").get("judged", [])
    if len(judged) != len(cases):
        sys.exit(f"roadbook did not judge every page:\n{done.stderr}")
    return [
        measure.Answer(
            path, truth, check, said["result"], said.get("note") or said.get("evidence", "")
        )
        for (path, checks), step in zip(cases, judged, strict=True)
        for (truth, check), said in zip(checks, step["checks"], strict=True)
    ]


def main(app: App) -> int:
    parser = argparse.ArgumentParser(prog=f"bench/{app.folder.name}/run", description=__doc__)
    parser.add_argument("port", type=int, help="the one given to serve.sh")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="for the project and its screenshots")
    options = parser.parse_args()
    if not measure.ROADBOOK.is_file():
        parser.error(f"{measure.ROADBOOK} is missing: build it, or set $ROADBOOK")
    cases = read_cases(app)
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        write_project(app, folder, options.port, cases)
        answers = judge(app, folder, cases)
    for miss in measure.misses(answers):
        print(miss)
    print(measure.tally(answers))
    return int(measure.any_wrong(answers))
