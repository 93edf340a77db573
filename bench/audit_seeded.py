"""Audits the seeded faults and look-alikes of tests/layouts in the default settings."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
from support.layouts import write_site
from support.project import Project

PAGES_A_RUN = 30


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        expected = write_site(project.root / "site")
        project.config(serve="site")
        pages = list(expected)
        found = set()
        for start in range(0, len(pages), PAGES_A_RUN):
            report = project.roadbook("audit", "--json", *pages[start : start + PAGES_A_RUN]).json()
            found |= {(issue["screen"], issue["category"]) for issue in report["issues"]}
    faults = {(page, category) for page, category in expected.items() if category}
    alarms = {page for page, _ in found if not expected[page]}
    for page, category in sorted(faults - found):
        print(f"missed: {page} ({category})")
    for page in sorted(alarms):
        print(f"false alarm: {page}")
    print(f"{len(faults & found)} of {len(faults)} faults found in the right category")
    print(f"{len(alarms)} false alarms on {len(expected) - len(faults)} look-alikes")


if __name__ == "__main__":
    main()
