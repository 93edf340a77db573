"""report.html in a real browser, and what GitHub Actions is told."""

import xml.etree.ElementTree as ET

import pytest
from support.project import BLOCK, FAIL, PASS, Project

MARKUP = '<b>bold</b> & ``` ::notice::x 100% "q"'


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """A run with a pass, a heal, a failure and a block, on a page whose text looks like markup."""
    project = Project(tmp_path_factory.mktemp("project"))
    page = "<p id=t></p><button>Save</button><script>t.textContent = %r + '\\x1b[0m'; console.error('Oh no')</script>"
    project.page(page % MARKUP)
    project.config(timeout="2s")
    project.scenario("fine", actions=["open /"], checks=['the page shows "bold"'])
    project.scenario(
        "wrong", actions=["open /"], checks=['the page shows "bold"', 'the page shows "Gone"']
    )
    project.scenario("broken", actions=["open /"], expect="steps: 1\n")
    project.page("<button>Save note</button>", "other.html")
    project.scenario(
        "stale", actions=['open /other.html -> click "Save"'], checks=['the page shows "bold"']
    )
    github = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "GITHUB_WORKSPACE": str(project.root.parent),
    }
    return project, project.run("--jobs", "2", "--junit", "junit.xml", env=github).expect(FAIL)


def test_the_report_works_in_a_browser(ran, make_project):
    reader = make_project()
    # Nothing but the one file is served.
    reader.write("site/index.html", (ran[1].folder / "report.html").read_bytes())
    reader.config(serve="site", viewport="360x740")
    steps = [
        'click the radio "1 failed" -> wait until the page does not show "fine"',
        'click "wrong" -> wait until there is an image "The page as the judge saw it"',
        'wait until the page shows "<b>bold</b> &" and the page shows "Oh no"',
        'click the radio "4 in all" -> type "stale" into "Filter" -> wait until the page does not show "wrong"',
        'click the heading "stale" -> wait until there is an image "The page after this step"',
        'wait until the page shows "Playbook diff"',
    ]
    reader.scenario(
        actions=steps, checks=['"wrong" comes before "broken"', '"stale" comes before "fine"']
    )
    (run,) = reader.run("--json", "--frozen").expect(PASS).json()["scenarios"]
    assert (run["heals"], run["console_errors"], run["failed_requests"]) == ([], [], [])


def test_only_trouble_is_pictured(ran):
    project, result = ran
    assert {path.parent.name for path in result.files("*.png")} == {"wrong", "stale"}
    assert "<mark>" in (result.folder / "report.html").read_text()
    project.config(screenshots="always")
    always = project.run("fine").expect(PASS)
    assert [path.name for path in always.files("*.png")] == ["page-1.png", "step-1.png"]


def test_page_text_stays_text(ran):
    project, result = ran
    assert MARKUP in ET.parse(project.root / "junit.xml").find(".//failure").text
    assert "\x1b" not in result.output
    summary = project.read("summary.md")
    assert "````text\n" in summary
    assert "+1. Action: open /other.html" in summary


def test_annotations_point_at_the_line(ran):
    project, result = ran
    places = [
        line.split(",title")[0] for line in result.stdout.splitlines() if line.startswith("::")
    ]
    scenarios = f"{project.root.name}/scenarios"
    assert places == [
        f"::error file={scenarios}/broken/expect.yaml,line=1",
        f"::notice file={scenarios}/stale/playbook.md,line=1",
        f"::error file={scenarios}/wrong/expect.yaml,line=6",
    ]


def test_report_finds_the_newest_run(project):
    project.roadbook("report").expect(BLOCK, "no run")
    project.config(keep_runs=2)
    project.scenario(actions=["open /"])
    folders = [project.run().expect(BLOCK).folder for _ in range(3)]
    assert [folder.exists() for folder in folders] == [False, True, True]
    project.roadbook("report", "--no-open").expect(PASS, str(folders[2] / "report.html"))


def test_every_output_says_how_a_list_and_a_value_were_read(project):
    project.page("<h1>Tasks</h1><ul><li>Milk<li>Jam</ul><dl><dt>Owner<dd>Ada</dl>")
    project.scenario(actions=["reload"], checks=["the list has 3 items", '"Owner" is "Ada"'])
    readings = ["a list of 2 items, by markup", "a label and its value, by markup"]
    result = project.run("flow", "--json")
    assert [check["read_as"] for check in result.json()["scenarios"][0]["judged"][0]["checks"]] == readings
    (report,) = result.files("report.html")
    assert all(f"Read as {reading}" in report.read_text() for reading in readings)
    project.run("flow").expect(FAIL, readings[0])
    project.roadbook("inspect", "/").expect(PASS, f"read as {readings[0]}", '"Owner" is "Ada"  by markup')
