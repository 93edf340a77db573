"""report.html in a real browser, and what GitHub Actions is told."""

import json
import re
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.project import BLOCK, CHECKOUT, FAIL, PASS, Project

MARKUP = '<b>bold</b> & ``` ::notice::x 100% "q"'
ALL = ["lost", "wrong", "broken", "stale", "100%", "none"]


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """Passes, a heal, a heal that is discarded, a failure and a block, on a page whose text looks like markup."""
    project = Project(tmp_path_factory.mktemp("project"))
    page = "<p id=t></p><button>Save</button><script>t.textContent = %r + '\\x1b[0m'; console.error('Oh no')</script>"
    project.page(page % MARKUP)
    project.config(timeout="1s", environments={"staging": {"base_url": "/?on=staging"}})
    bold = 'the page shows "bold"'
    project.scenario("none", actions=["open /"], checks=["the page does not show context.word"], parameters={"word": "Zebra"})
    project.scenario("100%", actions=["open /"], checks=[bold])
    project.scenario("wrong", actions=["open /"], checks=[bold, 'the page shows "Gone"', 'the page does not show "bold"'])
    project.scenario("broken", actions=["open /"], expect="steps: 1\n")
    project.page("<button>Save</button>", "other.html")
    project.scenario("stale", actions=['open /other.html -> click "Save"'], checks=[bold])
    project.run("stale").expect(PASS)
    project.page("<button id=save style='background: gold'>Save note</button>", "other.html")
    project.scenario("lost", actions=['open /other.html -> click "Save"'], checks=['the page shows "Gone"'])
    github = {
        "GITHUB_ACTIONS": "true",
        "GITHUB_STEP_SUMMARY": "summary.md",
        "GITHUB_WORKSPACE": str(project.root.parent),
    }
    return project, project.run("--env", "staging", "--junit", "junit.xml", env=github).expect(FAIL)


@pytest.fixture
def report(ran, tmp_path):
    """Away from its run folder, as it needs no other file."""
    return Path(shutil.copy(ran[1].folder / "report.html", tmp_path))


def shown(reader):
    return reader.each(".scenario", "it.id")


def test_the_report_says_where_it_ran_and_keeps_page_text_as_text(reader, report):
    reader.open(report, "#wrong", width=390)
    assert re.search(r"Against http://127.0.0.1:\d+/\?on=staging, in the environment staging", reader.each("header")[0])
    assert shown(reader) == ALL
    assert all(text in reader.each("#wrong")[0] for text in (MARKUP, "Oh no"))
    reader.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    assert not reader.overflows()


def test_a_heal_shows_both_elements_and_a_discarded_one_is_no_change(reader, report, ran):
    reader.open(report)
    assert reader.each(".tiles li")[-1].split() == ["1", "changed"]
    assert reader.each("#stale summary .tag") == ["PASS", "healed"]
    assert reader.each("#lost summary .tag") == ["FAIL"]
    assert len(set(reader.each("#stale, #none", "getComputedStyle(it).backgroundColor"))) == 2
    for place in ("summary", ".changes"):
        old, new = reader.each(f"#stale {place} .pair > span")
        assert 'the button "Save"' in old
        assert 'the button "Save note"' in new
        old, new = reader.each(f"#stale {place} .pair img", "(await it.decode(), it.getBoundingClientRect().toJSON())")
        assert old["right"] < new["left"]
        assert 0 < old["width"] < new["width"]
        reader.evaluate("stale.open = true")
    assert reader.boxes("#stale .changes .pair")[0]["right"] < reader.boxes("#stale .diff")[0]["left"]
    assert reader.each("#stale .steps p code") == ['open /other.html -> click "Save note"']
    assert reader.each("#stale .action code")[1:] == ["open /other.html", 'click "Save note"']
    reader.click("[value=changed]")
    assert shown(reader) == ["stale"]
    reader.open(report, "#lost")
    assert reader.each("#lost .changes h3") == ["Heals that were not kept, as the run did not pass"]
    for text in (ran[0].read("junit.xml"), ran[0].read("summary.md"), ran[1].stdout):
        assert (text.count("healed: step"), text.count("heal not kept: step")) == (1, 1)


def test_the_address_keeps_the_place(reader, report):
    reader.open(report)
    reader.click("[value=FAIL]")
    reader.type("[type=search]", "gone")
    reader.click("#lost h2")
    reader.click("#wrong h2")
    place = reader.evaluate("location.hash")
    assert place == "#wrong?show=FAIL&find=gone&open=lost"
    for come_back in (reader.reload, lambda: reader.open(report, place)):
        come_back()
        assert shown(reader) == reader.each(".scenario[open]", "it.id") == ["lost", "wrong"]
        assert reader.each(":checked, [type=search]", "it.value") == ["FAIL", "gone"]
        assert -1 < reader.boxes("#wrong")[0]["top"] < 800 < reader.boxes("#lost")[0]["height"]


def test_a_link_shows_its_scenario_whatever_the_filter_and_the_name(reader, report):
    reader.open(report, "#none?show=FAIL")
    assert shown(reader) == ["lost", "wrong", "none"]
    reader.type("[type=search]", "nothing like it")
    assert (shown(reader), reader.each(".no-fit")) == ([], ["No scenario fits."])
    reader.evaluate("new Promise((done) => { addEventListener('hashchange', done); location.hash = 'stale'; })")
    assert "stale" in reader.each(".scenario[open]", "it.id")
    for place, opened in (("#100%", ["100%"]), ("#100%25", ["100%"]), ("#%", []), ("#%E0?show=%", [])):
        reader.open(report, place)
        assert (shown(reader), reader.each(".scenario[open]", "it.id")) == (ALL, opened)


def test_an_absence_names_its_value_and_the_filter_finds_it(reader, report):
    reader.open(report, "#wrong")
    expected, found = reader.each("#wrong .versus dd")[-2:]
    assert (expected, found[:15]) == ('no "bold"', '"<b>bold</b> & ')
    reader.type("[type=search]", "zebra")
    assert shown(reader) == ["none"]
    reader.click("#none h2")
    assert reader.each("#none .sought") == ['As expected: no "Zebra"']


def test_a_picture_is_enlarged_only_on_request_and_to_its_full_size(reader, report):
    reader.open(report, "#wrong", width=390)
    while not reader.evaluate("document.activeElement.matches('.zoom')"):
        reader.press("Tab")
    assert reader.each("dialog") == []
    assert max(box["width"] for box in reader.boxes("img")) < 390
    reader.press("Enter")
    assert reader.await_box("dialog img")["width"] == 1280
    assert reader.evaluate("viewer.scrollBy(2000, 0), viewer.scrollLeft") == 1280 - 390
    reader.press("Escape")
    assert reader.each("dialog") == []
    assert reader.evaluate("document.activeElement.matches('.zoom')")


def test_cures_are_in_every_report(project, reader):
    cures = ['"Owner" is "<Ada>"', 'the field "Owner" has the value "Ada"']
    checks = [
        {"fact": "Ada owns it", "result": "blocked", "note": "not understood", "line": 5, "cures": cures},
        {"fact": "it looks right", "result": "blocked", "note": "not understood", "line": 6, "forms": ["the page shows V"]},
    ]
    stop = {"flow": "stopped", "number": 1, "action": 'reload → click "Sav"', "stopped_at": 'click "Sav"', "done": False}
    stop |= {"file": "scenarios/stopped/playbook.md", "line": 3, "cures": ['click "Save"']}
    blocked = {"verdict": "BLOCK", "reason": "why"}
    scenarios = [
        {"name": "loose", **blocked, "expect": "scenarios/loose/expect.yaml", "judged": [{"go": "open /", "checks": checks}]},
        {"name": "stopped", **blocked, "steps": [stop]},
    ]
    run = {"version": 1, "started": "2026-01-01T00:00:00Z", "base_url": "http://localhost:1/", "scenarios": scenarios}
    project.write("part/result.json", json.dumps(run))
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_WORKSPACE": str(project.root)}
    merged = project.roadbook("merge", "part", "--out", "all", "--junit", "junit.xml", env=github)
    merged.expect(BLOCK, "::error file=scenarios/stopped/playbook.md,line=3,")
    junit = "".join(ET.parse(project.root / "junit.xml").getroot().itertext())
    reader.open(project.root / "all/report.html", "#loose?open=stopped", width=390)
    assert reader.each(".cures code") == [*cures, "the page shows V", 'click "Save"']
    assert 'In place of click "Sav":' in reader.each("#stopped")[0]
    assert 'stopped: click "Sav"' in junit
    assert "http://localhost:1/" in reader.each("header")[0]
    for text in (junit, project.read("summary.md"), reader.each("main")[0]):
        for part in (*cures, "the page shows V", "docs/language.md", "scenarios/stopped/playbook.md:3", 'click "Save"'):
            assert part in text


def test_an_explored_pass_stands_out_and_a_frozen_diff_is_yet_to_apply(project, reader):
    project.copy(CHECKOUT / "demo-app", "site")
    project.config(serve="site")
    project.scenario(goal="Add a task with the given title.", parameters={"title": "Milk"}, checks=['the list shows "Milk"'])
    reader.open(project.run("--frozen").expect(PASS).folder / "report.html")
    assert reader.each(".scenario.new summary .tag") == ["PASS", "explored"]
    assert reader.each(".tiles li")[-1].split() == ["1", "to", "apply"]
    assert reader.each(".changes h3") == ["Playbook diff, not applied"]
    assert reader.each(".action code")[1] == 'type {title} into "New task"'


def test_only_trouble_is_pictured(ran):
    project, result = ran
    for pattern in ("*.png", "*.svg", "timeline.json"):
        assert {path.parent.name for path in result.files(pattern)} - {"wrong"} == {"lost", "stale"}
    assert "<mark>" in (result.folder / "report.html").read_text()
    project.config(screenshots="always")
    always = project.run("none").expect(PASS)
    assert [path.name for path in always.files("*.png")] == ["page-1.png", "step-1.png"]


def test_page_text_stays_text(ran):
    project, result = ran
    assert MARKUP in ET.parse(project.root / "junit.xml").find(".//*[@name='wrong']/failure").text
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
        f"::error file={scenarios}/lost/expect.yaml,line=5",
        f"::notice file={scenarios}/stale/playbook.md,line=1",
        f"::error file={scenarios}/wrong/expect.yaml,line=6",
        f"::error file={scenarios}/wrong/expect.yaml,line=7",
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
