"""Files as people save them give the clean result; bad ones give the place and the cure."""

import resource
import subprocess

import pytest
from support.project import BLOCK, PASS, ROADBOOK

pytestmark = pytest.mark.sanitize
PAGE = """<input aria-label=Title onchange="localStorage.t = value"><button>Save</button>
<script>document.write(`<p>Note #1: ${localStorage.t}</p><p>Status: Draft</p>`)</script>"""
INTENT, PLAYBOOK, EXPECT = (f"scenarios/flow/{name}" for name in ("intent.md", "playbook.md", "expect.yaml"))
CLEAN = {
    INTENT: "---\ntags: [smoke]\n---\n## Goal\nSave a note.\n\n## Parameters\n- title: Milk {unique}\n",
    PLAYBOOK: '1. Purpose: Save\n   Action: type {title} into "Title" → click "Save"\n',
    EXPECT: 'steps:\n  - go: open /\n    check:\n      - "Status" is "Draft" and the page shows "Note #1: {title}"\n',
}


def curl_quotes(text):
    parts = text.split('"')
    return "".join(part + "“”"[i % 2] for i, part in enumerate(parts[:-1])) + parts[-1]


def retype(text):
    for old, new in {
        "- title": "* title", "## Goal": "# My note\n\n## GOAL:", "Action:": "action:", "click": "Click",
        '"Save"': '"save".', "→": "->", "check:\n      -": "Check:", '{title}"': '{title}".', "steps:": "# My note\nSteps:",
    }.items():
        text = text.replace(old, new)
    return text


HABITS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", " \r\n").rstrip(),
    "word processor": curl_quotes,
    "by hand": retype,
}


@pytest.fixture
def clean(project):
    project.page(PAGE)
    for path, text in CLEAN.items():
        project.write(path, text)
    return project


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_save_them(clean, habit):
    for path in [*CLEAN, "roadbook.yaml"]:
        clean.write(path, HABITS[habit](clean.read(path)).encode())
    assert len(clean.run("flow", "--frozen").expect(PASS).answers()) == 1


@pytest.mark.parametrize(
    ("path", "text", "place", "told"),
    [
        ("roadbook.yaml", "serve: site\ntimout: 5s\n", "2:1", 'did you mean "timeout"'),
        ("roadbook.yaml", "serve: site\nserve: other\n", "2:1", "serve"),
        ("roadbook.yaml", "serve: site\ntimeout: soon\n", "2:10", "10s"),
        ("roadbook.yaml", "serve: site\norigins: [a\n", "2:10", "bracket"),
        ("roadbook.yaml", "serve:\u00a0site\ntimeout: 5s\n", "2:8", "plain space"),
        ("roadbook.yaml", "```yaml\nserve: site\n```\n", "1:1", "Markdown"),
        ("roadbook.yaml", "base_url: '{env.NOT_SET}'\n", "1:11", "NOT_SET"),
        (EXPECT, "goal: Nothing\n", "1:1", "steps"),
        (EXPECT, "steps:\n  - go: open /\n", "2:5", "no checks"),
        (EXPECT, "steps:\n  - go: open /\n    chek: x\n", "3:5", 'did you mean "check"'),
        (EXPECT, "steps:\n  - go: open /\n    check: a\n    check: b\n", "4:5", "check"),
        (EXPECT, "steps: []\n".encode("utf-16"), "1:1", "UTF-8"),
        (INTENT, "## Parameters\n- a: 1\n", "1:1", "## Goal"),
        (INTENT, "## Goal\nGo.\n## Red lnes\n- never click \"Save\"\n", "3:4", "red lines"),
        (INTENT, "## Goal\nGo.\n## Parameters\n- title: {env.NOT_SET}\n", "4:3", "NOT_SET"),
        (INTENT, "## Goal\nGo.\n## Parameters\n- title: {uniqe}\n", "4:3", "uniqe"),
        (INTENT, "---\nlogin: nobody\n---\n## Goal\nGo.\n", "2:1", "nobody"),
        (PLAYBOOK, "1. Action: do flow\n", "1:12", "calling itself"),
        (PLAYBOOK, "1. Acton: reload\n", "1:4", "Action"),
    ],
)
def test_a_bad_file_names_the_place(clean, path, text, place, told):
    clean.write(path, text)
    before = clean.tracked()
    clean.run("flow").expect(BLOCK, f"{path}:{place}", told, " | ", "^")
    assert clean.tracked() == before


def test_bad_flags_and_missing_things(clean):
    clean.run("flwo").expect(BLOCK, 'did you mean "flow"')
    clean.run("flow", "--colour").expect(BLOCK, "--colour")
    clean.run("flow", "--set", "title").expect(BLOCK, "KEY=VALUE")
    clean.run("flow", "--env", "staging").expect(BLOCK, "staging")
    clean.roadbook("rnu").expect(BLOCK, "roadbook run")
    clean.run("flow", env={"PATH": "/nowhere"}).expect(BLOCK, "no browser was found")
    clean.config(browser={"path": "/no/such/browser"})
    clean.run("flow").expect(BLOCK, "roadbook.yaml:", "/no/such/browser")
    (clean.root / EXPECT).unlink()
    clean.run("flow").expect(BLOCK, "expect.yaml is missing")


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
PAST_LIMITS = {
    "size": (INTENT, "## Goal\n" + "x" * (5 << 20), "4 MiB"),
    "nesting": ("roadbook.yaml", "origins: " + "[" * 100_000, "32"),
    "aliases": ("roadbook.yaml", BOMB, "alias"),
}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_past_a_limit_the_refusal_is_quick(clean, limit):
    path, text, told = PAST_LIMITS[limit]
    clean.write(path, text)

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        # The sanitizer reserves terabytes of address space.
        if "sanitize" not in str(ROADBOOK):
            resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))

    done = subprocess.run([ROADBOOK, "run", "flow"], cwd=clean.root, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == BLOCK and told in done.stdout + done.stderr and len(done.stdout + done.stderr) < 2000


@pytest.mark.parametrize(
    "red_lines",
    [
        '## 3. Red lines\n- never click "Save"', '## 🚫 Red lines\n- never click "Save"', '**Red lines**\n- never click "Save"',
        'Red lines:\n- never click "Save"', '## Red lines\n-never click "Save"', '## Red lines\n– never click "Save"',
    ],
)
def test_red_lines_hold_however_they_are_set_out(clean, red_lines):
    clean.write(INTENT, f"{CLEAN[INTENT]}\n{red_lines}\n")
    clean.run("flow").expect(BLOCK, "would cross the red line")


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ("## Setup\n./seed.sh\n", "this is not run"),
        ("## Cleanup\n\n    rm -f made\n", "this is not run"),
        ("- note: a long\n  wrapped value\n", "not part of the value"),
        ("- due: {today + 3d}\n", "typed as they stand"),
        ("- Remember to use a new title\n", "taken for a remark"),
        ("- code: {{unique}}\n", "typed as they stand"),
        ("\n| Name | Value |\n|---|---|\n", "a table is not read"),
    ],
)
def test_what_may_be_misread_is_pointed_out(clean, more, told):
    clean.write(INTENT, CLEAN[INTENT] + "## Setup\nNothing is needed.\n## Parameters\n")
    clean.roadbook("lint", "--strict").expect(PASS)
    clean.write(INTENT, CLEAN[INTENT] + more)
    clean.roadbook("lint", "--strict").expect(BLOCK, told)
    clean.run("flow", "--frozen").expect(PASS, told)


def test_a_comment_and_other_arrows_change_nothing(clean):
    clean.write(INTENT, CLEAN[INTENT].replace("{unique}", "<!-- any will do -->"))
    clean.write(PLAYBOOK, '1. Action: reload => type {title} into "Title" --> click "Save"\n')
    assert clean.run("flow", "--frozen").expect(PASS).load("context.yaml")["parameters"]["title"] == "Milk"


def test_near_misses_name_their_cause(clean):
    clean.write("scenarios/flow/rows.csv", '# Exported today\n"Bread, sliced"\n')
    clean.run("flow").expect(BLOCK, "rows.csv:1:1", "no row names a parameter")
    (clean.root / "scenarios/flow/rows.csv").rename(clean.root / "scenarios/flow/rows.xlsx")
    clean.roadbook("lint").expect(PASS, "rows.xlsx is not read")
    clean.config(timezone="Europe/Pariss")
    clean.run("flow").expect(BLOCK, 'knows no "Europe/Pariss"')
    clean.write("case.json", '{"name": "x",\n "steps": [1,]}')
    clean.run("case.json").expect(BLOCK, "case.json:2:", "invalid JSON")
    (clean.root / PLAYBOOK).rename(clean.root / "scenarios/flow/Playbook.md")
    clean.run("flow").expect(BLOCK, "Playbook.md is not read")
    (clean.root / "roadbook.yaml").rename(clean.root / "roadbook.yml")
    clean.run("flow").expect(BLOCK, "roadbook.yml is not read")


def test_remarks_in_the_intent_stop_nothing(clean):
    clean.write(INTENT, CLEAN[INTENT].replace("tags:", "owner: QA\ntimout: 5s\ntags:"))
    clean.roadbook("lint").expect(PASS, 'intent.md:2:1: unknown key "owner"', 'did you mean "timeout"', "2 warnings")
    for words in ("None", "- None.", "_none_", "N/A", "None (it only reads)", "没有", "没有。", "- 暂无", "（无）"):
        clean.write(INTENT, f"{CLEAN[INTENT]}## Red lines\n{words}\n")
        clean.roadbook("lint", "--strict").expect(PASS)
    for words in ("None, but never pay", "None of the orders is paid", "没有，但不要付款"):
        clean.write(INTENT, f"{CLEAN[INTENT]}## Red lines\n{words}\n")
        clean.roadbook("lint").expect(PASS, "will not be enforced")


@pytest.mark.parametrize("path", [INTENT, PLAYBOOK, EXPECT, "roadbook.yaml", "scenarios/flow/rows.csv", "atoms/notes.yaml"])
def test_a_conflict_marker_is_an_error(clean, path):
    side = clean.read(path) if (clean.root / path).exists() else "title\n"
    clean.write(path, f"# Merged\n<<<<<<< HEAD\n{side}=======\n{side}>>>>>>> feature\n")
    before = clean.tracked()
    for command in ("lint", "run"):
        clean.roadbook(command).expect(BLOCK, f"{path}:2:1: this is a git conflict marker")
    assert clean.tracked() == before


def test_lint_refuses_the_go_that_a_run_refuses(clean):
    clean.write(PLAYBOOK, "1. Action: reload\n")
    refused = {
        "open the order list": "holds no address",
        "打开任务列表并读取列表": "holds no address",
        "open /logout": "never signs out",
        "open http://127.0.0.2:9/": "not the app's origin",
        "open localhost:3000/orders": "not a path",
        'open /, then click "Delete"': "only looks",
    }
    for go, told in refused.items():
        clean.scenario(go=go, checks=['the page shows "Draft"'])
        clean.roadbook("lint").expect(BLOCK, "expect.yaml:3:9", told)
    clean.config(base_url="http://localhost:4173")
    clean.scenario(go="打开任务列表 http://localhost:4173/ 并读取列表", checks=['the page shows "Draft"'])
    clean.roadbook("lint", "--strict").expect(PASS)


def test_it_is_healed_like_a_name_and_gains_no_control_character(clean):
    clean.write(PLAYBOOK, '1. Anchor: button "Save"\n   Action: type {title} into "Title" → click it\n')
    clean.run("flow").expect(PASS)
    assert "click it" in clean.read(PLAYBOOK)
    clean.page(PAGE.replace("Save", "Save\x1b now"))
    clean.run("flow").expect(PASS, "playbook.md is updated")
    assert 'click the button "Save now"' in clean.read(PLAYBOOK) and "\x1b" not in clean.read(PLAYBOOK)
    (scenario,) = clean.run("flow", "--json").expect(PASS).json()["scenarios"]
    assert scenario["heals"] == []
