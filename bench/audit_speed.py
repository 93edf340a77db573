"""Times an audit of 40 AdminLTE 4 pages in the default settings.

Usage: audit_speed.py APPS, the folder of the real apps' start scripts.
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))
from support.project import Project
from support.real_apps import RealApps

SCREENS = 40


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        apps = RealApps(Path(sys.argv[1]).resolve(), folder)
        try:
            project = Project(folder / "project")
            project.config(base_url=apps.url("adminlte"))
            (site,) = (path for path in folder.glob("adminlte-*") if path.is_dir())
            files = [*site.glob("*.html"), *site.glob("*/*.html")]
            pages = sorted(f"/{file.relative_to(site)}" for file in files)[:SCREENS]
            started = time.monotonic()
            result = project.roadbook("audit", "--json", *pages)
            seconds = time.monotonic() - started
        finally:
            apps.close()
        summary = result.json()["summary"]
        (report,) = result.files("report.html")
        print(f"{summary['screens']} screens, {summary['screenshots']} screenshots: {seconds:.0f} s")
        print(f"{len(result.json()['issues'])} issues, report {report.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
