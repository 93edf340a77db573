#!/usr/bin/env python3
"""Measures a real model on the real apps. Start scripts/model-server.sh first, or name another."""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "e2e"))
from support import project as projects
from support.real_apps import RealApps

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
# A model on a busy processor is slow.
projects.PATIENCE_SECONDS = 3600


class Bench:
    def __init__(self, apps: RealApps, folder: Path, model: dict[str, Any], chosen: list[str]) -> None:
        self.apps, self.folder, self.model, self.chosen = apps, folder, model, chosen

    def project(self, app: str, start: str = "") -> projects.Project:
        project = projects.Project(Path(tempfile.mkdtemp(dir=self.folder)))
        project.config(base_url=self.apps.url(app) + start, model=self.model, timeout="5s")
        if app == "django":
            project.scenario("sign-in", actions=CASES["apps"][app]["actions"])
            project.config(login="sign-in")
        return project

    def judging(self, app: str, steps: list[dict[str, Any]], start: str = "") -> projects.Project:
        project = self.project(app, start)
        actions = ["reload"] if app == "django" else CASES["apps"][app]["actions"]
        project.scenario(actions=actions, expect=write_expect(steps))
        return project

    def sentences(self) -> None:
        self.grade("pages")

    def visual(self) -> None:
        self.grade("pictures")

    def cases(self, kind: str) -> dict[str, Any]:
        return {app: CASES["apps"][app][kind] for app in self.chosen if kind in CASES["apps"][app]}

    def reword(self) -> None:
        """Needs no app. It also shows how the model does on the control questions."""
        project = projects.Project(Path(tempfile.mkdtemp(dir=self.folder)))
        project.config(base_url="http://localhost", model=self.model)
        pages = [page for app in self.cases("pages").values() for page in app.values()]
        steps = [{"go": "open /", "check": page["holds"] + page["fails"]} for page in pages]
        project.scenario(expect=write_expect(steps))
        print(project.roadbook("reword").output)

    def grade(self, kind: str) -> None:
        tally: Counter[str] = Counter()
        for app, pages in self.cases(kind).items():
            steps = [{"go": f"open {at}", "check": p["holds"] + p["fails"]} for at, p in pages.items()]
            true = {sentence for page in pages.values() for sentence in page["holds"]}
            project = self.judging(app, steps, "/admin/" if app == "django" else "")
            start = time.monotonic()
            result = project.run("flow")
            tally["seconds"] += round(time.monotonic() - start)
            tally["tokens"] += count_tokens(result)
            for answer in result.answers():
                right = "pass" if answer["fact"] in true else "fail"
                grade = {right: "right", "blocked": "blocked"}.get(answer["result"])
                grade = "built in" if answer["by"] == "rules" else grade
                grade = grade or f"WRONG {answer['result'].upper()}"
                tally[grade] += 1
                print(f"{grade:10} {answer['fact']}\n{'':13}{answer.get('note', '')[:170]}", flush=True)
        print(dict(tally))

    def route(self) -> None:
        project = self.judging("django", CASES["route"], "/admin/")
        project.config(timeout="30s")
        before = project.run("flow")
        print(before.stdout, project.roadbook("reword", "--write").output, sep="\n")
        after = project.run("flow")
        print(f"before: exit {before.code}, {count_tokens(before)} tokens")
        print(f"after reword: exit {after.code}, {count_tokens(after)} tokens")

    def goals(self) -> None:
        for case in (goal for goal in CASES["goals"] if goal["app"] in self.chosen):
            for model in (None, self.model):
                project = self.project(case["app"], case["start"])
                project.config(model=model)
                project.scenario(
                    goal=case["goal"],
                    parameters=case["parameters"],
                    go=case["go"],
                    checks=[case["check"]],
                )
                result = project.run("flow")
                print(f"{case['goal']} ({'with' if model else 'no'} model)")
                print(result.output if model else result.stdout.splitlines()[-1])
                if result.code == projects.PASS:
                    break


def write_expect(steps: list[dict[str, Any]]) -> str:
    return yaml.safe_dump({"steps": steps}, allow_unicode=True, width=1000, sort_keys=False)


def count_tokens(result: projects.Result) -> int:
    return sum(int(scenario.get("tokens", 0)) for scenario in result.load("result.json")["scenarios"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["sentences", "reword", "route", "goals", "visual"])
    parser.add_argument("--app", action="append", choices=list(CASES["apps"]), help="all by default")
    parser.add_argument("--url", default="http://127.0.0.1:8080/v1")
    parser.add_argument("--api", default="openai")
    parser.add_argument("--name", default="local")
    parser.add_argument("--key-env")
    parser.add_argument("--max-tokens", type=int, default=200)
    model = {key: value for key, value in vars(parser.parse_args()).items() if value}
    part, chosen = model.pop("part"), model.pop("app", list(CASES["apps"]))
    with tempfile.TemporaryDirectory() as folder:
        apps = RealApps(Path(os.environ["ROADBOOK_APPS"]).resolve(), Path(folder))
        try:
            getattr(Bench(apps, Path(folder), {**model, "timeout": "15m"}, chosen), part)()
        finally:
            apps.close()


if __name__ == "__main__":
    main()
