#!/usr/bin/env python3
"""Explores the scenarios of tests/apps and the goals of goals.yaml with no playbook, then replays.

Needs ROADBOOK_APPS. Prints each playbook, so that its writes can be read.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "e2e"))
from support.project import CHECKOUT, Project  # noqa: E402
from support.real_apps import PASSWORD, RealApps  # noqa: E402

VERDICTS = ["PASS", "FAIL", "BLOCK"]

# A name, the app, its version, the path, and what writes the project and names its scenario.
Case = tuple[str, str, str, str, Callable[[Project], str]]


def intent_of(case: dict[str, Any]) -> str:
    matter = {key: case[key] for key in ("login", "locale") if key in case}
    text = f"---\n{yaml.safe_dump(matter)}---\n" if matter else ""
    text += f"## Goal\n{case['goal']}\n"
    for heading, key in (("Parameters", "parameters"), ("Facts for the judge", "facts")):
        if key in case:
            text += f"\n## {heading}\n" + "".join(f"- {k}: {v}\n" for k, v in case[key].items())
    return text


def write_goal(login: dict[str, Any] | None, case: dict[str, Any], project: Project) -> str:
    if login:
        project.config(login="sign-in")
        project.scenario("sign-in", intent=intent_of(login))
    go = f"open {case['go']}" if "go" in case else "stay on the page"
    project.scenario(intent=intent_of(case), go=go, checks=case["check"])
    project.write("scenarios/flow/fixtures/notes.txt", "Seen on Monday.\n")
    return "flow"


def copy_scenario(folder: Path, project: Project) -> str:
    project.copy(folder.parents[1])
    for playbook in project.root.rglob("playbook.md"):
        playbook.unlink()
    return folder.name


def cases() -> Iterator[Case]:
    for expect in sorted(CHECKOUT.glob("tests/apps/*/scenarios/*/expect.yaml")):
        # These are there for the judge's forms, and their flows are others' or are meant to be refused.
        if "tags: [judging]" in (expect.parent / "intent.md").read_text(encoding="utf-8"):
            continue
        app = expect.parents[2].name
        path = "/react/" if app == "todomvc" else "/"
        name = f"tests/{app}/{expect.parent.name}"
        yield name, app, "", path, partial(copy_scenario, expect.parent)
    for suite in yaml.safe_load((HERE / "goals.yaml").read_text(encoding="utf-8")):
        app, path = suite["app"], suite.get("path", "/")
        for version in suite.get("versions", [""]):
            for goal, case in suite["goals"].items():
                write = partial(write_goal, suite.get("login"), case)
                yield f"goals/{app}{version}{path}{goal}", app, version, path, write


def explore(url: str, write: Callable[[Project], str]) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        project.env = {"PASSWORD": PASSWORD, "APP_PASSWORD": PASSWORD}
        scenario = write(project)
        project.config(base_url=url, timeout="30s")
        explored = project.run(scenario)
        if explored.code != 0:
            print(explored.output)
            return VERDICTS[explored.code], "-"
        print(project.read(f"scenarios/{scenario}/playbook.md"))
        replayed = project.run(scenario, "--frozen")
        if replayed.code != 0:
            print(replayed.output)
        return "PASS", VERDICTS[replayed.code]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names, as ^tests")
    only = parser.parse_args().only
    results = []
    with tempfile.TemporaryDirectory() as folder:
        apps = RealApps(Path(os.environ["ROADBOOK_APPS"]).resolve(), Path(folder))
        try:
            for name, app, version, path, write in cases():
                if re.search(only, name):
                    results.append(explore(apps.url(app, version) + path, write))
                    print("==", name, *results[-1], flush=True)
        finally:
            apps.close()
    explored = [verdict for verdict, _ in results]
    counts = {verdict.lower(): explored.count(verdict) for verdict in VERDICTS}
    replayed = sum(verdict == "PASS" for _, verdict in results)
    print(json.dumps({"goals": len(results), **counts, "replayed": replayed}))


if __name__ == "__main__":
    main()
