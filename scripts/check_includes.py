"""Checks that includes point one way, as docs/architecture.md draws them, and form no circle of folders."""

import re
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# What each top folder may include besides itself.
ALLOWED = {
    "lib": [],
    "protocol": ["lib"],
    "report": ["lib"],
    "audit": ["lib", "protocol"],
    "scorer": ["lib", "protocol"],
    "judge": ["lib", "protocol"],
    "runner": ["lib", "protocol", "audit"],
    "launcher": ["lib", "protocol", "report", "audit"],
    "cli": ["lib", "protocol", "report", "audit", "launcher"],
}
# In each row, a folder may include only those before it.
LAYERS = [
    ["lib/base", "lib/language", "lib/page", "lib/bind", "lib/check", "lib/cure", "lib/browser", "lib/llm"],
    ["lib/page/snapshot", "lib/page/model", "lib/page/query"],
    ["runner/memory", "runner/session", "runner/act", "runner/heal", "runner/explore", "runner/replay"],
]
UNCHECKED = ("tests/", "bench/")


def find_layer(path: str, layers: list[str]) -> int | None:
    return next((index for index, layer in enumerate(layers) if path.startswith(layer + "/")), None)


def may_include(path: str, name: str) -> bool:
    top, target = path.split("/")[0], name.split("/")[0]
    if ".." in name or not name.endswith(".h") or target not in (top, *ALLOWED[top]):
        return False
    # All of the runner's input passes the gate.
    if top == "runner" and name == "lib/browser/input.h" and not path.startswith("runner/act/"):
        return False
    for layers in LAYERS:
        own, other = find_layer(path, layers), find_layer(name, layers)
        if own is not None and other is not None and other > own:
            return False
    return True


def find_faults(includes: dict[str, list[str]]) -> list[str]:
    faults = []
    needs: dict[str, set[str]] = defaultdict(set)
    for path, names in includes.items():
        if path.split("/")[0] not in ALLOWED:
            faults.append(f"{path}: its folder has no rule")
            continue
        faults += [f"{path} may not include {name}" for name in names if not may_include(path, name)]
        # A program's entry point may include the subfolders that build on its own folder.
        if Path(path).name != "main.c":
            needs[str(Path(path).parent)] |= {str(Path(name).parent) for name in names} - {str(Path(path).parent)}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as circle:
        faults.append("a circle of includes: " + " <- ".join(circle.args[1]))
    return faults


def main() -> None:
    paths = subprocess.check_output(["git", "ls-files", "*.c", "*.h", "*.cpp"], text=True).split()
    includes = {
        path: re.findall(r'^#\s*include "(.*)"', Path(path).read_text(), re.MULTILINE)
        for path in paths
        if not path.startswith(UNCHECKED)
    }
    sys.exit("\n".join(find_faults(includes)) or 0)


if __name__ == "__main__":
    main()
