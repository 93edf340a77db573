#!/usr/bin/env python3
"""Explores each goal of goals.yaml with no playbook, then replays what was written.

Needs ROADBOOK_APPS. Prints each playbook, so that its writes can be read.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "e2e"))
from support.project import Project  # noqa: E402
from support.real_apps import PASSWORD, RealApps  # noqa: E402

VERDICTS = ["PASS", "FAIL", "BLOCK"]


def intent_of(case: dict[str, Any]) -> str:
    matter = {key: case[key] for key in ("login", "locale") if key in case}
    text = f"---\n{yaml.safe_dump(matter)}---\n" if matter else ""
    text += f"## Goal\n{case['goal']}\n"
    for heading, key in (("Parameters", "parameters"), ("Facts for the judge", "facts")):
        if key in case:
            text += f"\n## {heading}\n" + "".join(f"- {k}: {v}\n" for k, v in case[key].items())
    return text


def explore(url: str, login: dict[str, Any] | None, case: dict[str, Any]) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        project.env["PASSWORD"] = PASSWORD
        project.config(base_url=url, login="sign-in" if login else None)
        if login:
            project.scenario("sign-in", intent=intent_of(login))
        project.scenario(intent=intent_of(case), go=f"open {case['go']}", checks=case["check"])
        explored = project.run("flow")
        if explored.code != 0:
            print(explored.output)
            return VERDICTS[explored.code], "-"
        print(project.read("scenarios/flow/playbook.md"))
        replayed = project.run("flow", "--frozen")
        if replayed.code != 0:
            print(replayed.output)
        return "PASS", VERDICTS[replayed.code]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the goals' names")
    parser.add_argument("--goals", type=Path, default=HERE / "goals.yaml")
    options = parser.parse_args()
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        apps = RealApps(Path(os.environ["ROADBOOK_APPS"]).resolve(), Path(folder))
        try:
            for suite in yaml.safe_load(options.goals.read_text(encoding="utf-8")):
                for version in suite.get("versions", [""]):
                    for goal, case in suite["goals"].items():
                        name = f"{suite['app']}{version}{suite.get('path', '/')}{goal}"
                        if re.search(options.only, name):
                            url = apps.url(suite["app"], version) + suite.get("path", "/")
                            results[name] = explore(url, suite.get("login"), case)
                            print("==", name, *results[name], flush=True)
        finally:
            apps.close()
    explored = [verdict for verdict, _ in results.values()]
    counts = {verdict.lower(): explored.count(verdict) for verdict in VERDICTS}
    replayed = sum(verdict == "PASS" for _, verdict in results.values())
    print(json.dumps({"goals": len(results), **counts, "replayed": replayed}))


if __name__ == "__main__":
    main()
