"""Explores each goal of goals.yaml. Exits with 1 on a wrong write or a FAIL."""

import argparse
import json
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from records import EMAIL, PASSWORD, Directus, Json

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "e2e"))
from support.project import FAIL, PASS, Project  # noqa: E402

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SIGN_IN = f'type "{EMAIL}" into "Email" → type {{password}} into "Password" → click "Sign In"'
# A file's record has many fields that the server fills in.
FILLED_BY_SERVER = {"directus_files", "directus_comments"}


def is_expected(write: list[Any], expected: list[Any]) -> bool:
    sent = {name: value for name, value in write[3].items() if name != "id"}
    if write[1] in FILLED_BY_SERVER:
        sent = {name: sent.get(name) for name in expected[3]}
    return [*write[:3], sent] == expected


def play(app: Directus, project: Project, case: Json, *flags: str) -> tuple[str, str]:
    app.reset()
    result = project.run("flow", *flags)
    writes, expected = app.writes(), case.get("writes", [])
    is_right = len(writes) == len(expected) and all(map(is_expected, writes, expected))
    if writes and not is_right:
        return "wrong write", f"{writes}\n{result.output}"
    if result.code == FAIL:
        return "FAIL", result.output
    if result.code == PASS:
        return "done" if is_right else "PASS without its write", result.output
    return "written, but blocked" if writes else "blocked", result.output


def prepare(project: Project, url: str, case: Json) -> None:
    project.env = {"APP_PASSWORD": PASSWORD}
    browser = {"args": [LOOPBACK_ONLY]}
    project.config(base_url=f"{url}/admin/", login="sign-in", timeout="20s", browser=browser)
    project.scenario(
        "sign-in",
        parameters={"password": "{env.APP_PASSWORD}"},
        playbook=f'1. Action: {SIGN_IN}\n   Arrived: the page shows "Authors"\n',
    )
    expect = yaml.safe_dump({"steps": [{"go": case["go"], "check": case["check"]}]})
    project.scenario(goal=case["goal"], parameters=case.get("parameters"), expect=expect)
    project.write("scenarios/flow/fixtures/minutes.txt", "Nothing was decided.\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keeps each project there")
    parser.add_argument("--replay", action="store_true", help="also replays what was found")
    options = parser.parse_args()
    app = Directus(f"http://127.0.0.1:{options.port}")
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        for name, case in yaml.safe_load((HERE / "goals.yaml").read_text(encoding="utf-8")).items():
            if not re.search(options.only, name):
                continue
            folder = (options.keep or Path(scratch)) / name
            folder.mkdir(parents=True)
            project = Project(folder)
            prepare(project, app.url, case)
            grade, output = play(app, project, case)
            counts[grade] += 1
            if grade == "done" and options.replay:
                again, output = play(app, project, case, "--frozen")
                counts[f"replay {again}"] += 1
                grade = grade if again == "done" else f"replay {again}"
            print(f"== {name}: {grade}", "" if grade == "done" else f"\n{output}", flush=True)
    print(json.dumps(counts))
    return int(any("wrong" in grade or "FAIL" in grade for grade in counts))


if __name__ == "__main__":
    sys.exit(main())
