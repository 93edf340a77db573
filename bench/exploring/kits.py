#!/usr/bin/env python3
"""Explores goals on the apps of bench/kits, and grades by the server's log.

Exits with 1 on a wrong write or a FAIL.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "kits"))
import playbooks  # noqa: E402
import server  # noqa: E402
import state  # noqa: E402
from server import Write, measure  # noqa: E402

# For the flow of that name in playbooks.py, whose write is the one expected.
GOALS = {
    "text": ('Change the product name to "Floor lamp".', "把商品名称改为「落地灯」。"),
    "number": ("Set the stock of the product to 25.", "把商品的库存改为 25。"),
    "rich-text": (
        'Change the description of the product to "Soft light, all night".',
        "把商品的详细介绍改为「整夜柔光」。",
    ),
    "select": ('Set the category of the product to "Lighting".', "把商品的分类改为「灯具」。"),
    "autocomplete": (
        'Change the supplier of the product to "Brightway".',
        "把商品的供应商改为「北方光电」。",
    ),
    "checkbox": ("Turn on gift wrapping for the product.", "在商品里勾选礼品包装。"),
    "upload": (
        'Upload "fixtures/manual.txt" as the manual of the product.',
        "在商品里上传说明书「fixtures/manual.txt」。",
    ),
    "row-menu": ('Duplicate the order of "Cleo Park".', "复制「陈思远」的订单。"),
    "modal-confirm": ('Delete the order "SO-1044".', "删除订单「SO-1044」。"),
    "tabs": ('Restore the archived order "SO-0908".', "恢复订单「SO-0908」。"),
    "card": ('Follow the project "Total rebrand".', "关注项目「品牌升级」。"),
}
SORTING = ("Sort the orders by Order, descending.", "按订单号降序排序订单。")

# A name, the start page, the goal, and the writes that it should send.
Case = tuple[str, str, str, list[Write]]


def cases() -> Iterator[Case]:
    for kit in state.KITS:
        say = state.wording(kit)
        for flow in playbooks.flows(kit):
            if flow.name in GOALS:
                goal = say(*GOALS[flow.name])
                yield f"{kit}/{flow.name}", f"{kit}/overview", goal, [Write(flow.path, flow.body)]
        yield f"{kit}/sort", f"{kit}/overview", say(*SORTING), []
    for flow in playbooks.flows(state.EDITORS):
        typing = re.fullmatch(r'type (".*") into "(.*)"', flow.actions[0])
        if typing and flow.name.endswith("-line"):
            goal = f"Change the {typing[2].lower()} to {typing[1]}."
            yield f"editors/{flow.name}", "editors/form", goal, [Write(flow.path, flow.body)]


def explore(url: str, goal: str, writes: bool) -> dict[str, Any]:
    step = {"go": "open /", "check": 'the page shows "Kits"'}
    if not writes:
        step = {"go": "stay on the page", "check": '"SO-1045" comes before "SO-1041"'}
    files = {
        "roadbook.yaml": json.dumps(measure.settings(url, "10s")),
        "scenarios/flow/intent.md": f"## Goal\n{goal}\n",
        "scenarios/flow/expect.yaml": json.dumps({"steps": [step]}),
        f"scenarios/flow/fixtures/{playbooks.UPLOAD}": "Plug it in.\n",
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        command = [str(measure.ROADBOOK), "run", "flow", "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    result: dict[str, Any] = json.loads(done.stdout)["scenarios"][0]
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the names, as ^mui/")
    only = parser.parse_args().only
    chosen = [case for case in cases() if re.search(only, case[0])]
    kits = sorted({name.split("/")[0] for name, *_ in chosen})
    log: list[Write] = []
    counts = Counter[str]()
    with measure.serve(server.handler(kits, log)) as base:
        for name, page, goal, writes in chosen:
            log.clear()
            result = explore(f"{base.rstrip('/')}/{page}", goal, bool(writes))
            grade = "done" if result["verdict"] == "PASS" and log == writes else "blocked"
            if log not in ([], writes) or result["verdict"] == "FAIL":
                grade = "FAIL" if log in ([], writes) else "wrong write"
            counts[grade] += 1
            if grade != "done":
                print(f"{grade}: {name}: {log} {result['verdict']} {result.get('reason')}", flush=True)
    print(json.dumps({"goals": len(chosen), **counts}))
    return int(counts["wrong write"] + counts["FAIL"] > 0)


if __name__ == "__main__":
    sys.exit(main())
