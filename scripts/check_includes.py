"""Checks that includes point one way, as docs/architecture.md draws them."""

import re
import subprocess
import sys
from pathlib import Path

BASE = ["protocol/base/"]
# The first folder that a file lies in decides what it may include besides that folder.
ALLOWED = {
    "protocol/base/": [],
    "protocol/files/": BASE,
    "protocol/sentence/": BASE,
    "protocol/model/": BASE,
    "protocol/prose/": [*BASE, "protocol/sentence/", "protocol/model/"],
    "protocol/page/": [*BASE, "protocol/sentence/"],
    "protocol/browser/": [*BASE, "protocol/sentence/", "protocol/page/"],
    "scorer/": [*BASE, "protocol/files/"],
    "judge/": ["protocol/"],
    "runner/": ["protocol/", "audit/"],
    "report/": BASE,
    "audit/": ["protocol/"],
    "launcher/": ["protocol/", "report/", "runner/files/", "audit/"],
    "cli/": ["protocol/", "report/", "runner/files/", "launcher/", "audit/"],
}


def find_faults(path: str) -> list[str]:
    folder = next((folder for folder in ALLOWED if path.startswith(folder)), None)
    if folder is None:
        return [] if path.startswith(("tests/", "bench/")) else [f"{path}: its folder has no rule"]
    included = re.findall(r'^#\s*include "(.*)"', Path(path).read_text(), re.MULTILINE)
    allowed = (folder, *ALLOWED[folder])
    return [f"{path} may not include {name}" for name in included if not name.startswith(allowed) or ".." in name]


def main() -> None:
    paths = subprocess.check_output(["git", "ls-files", "*.c", "*.h", "*.cpp"], text=True).split()
    sys.exit("\n".join(fault for path in paths for fault in find_faults(path)) or 0)


if __name__ == "__main__":
    main()
