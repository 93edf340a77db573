"""`roadbook mcp`, as a coding agent sees it."""

import json

import pytest
from support.cases import ADD_TASK, use_demo
from support.clients import needs_sdks, run_client
from support.project import PASS, ROADBOOK

KIOSK = """<h1>Kiosk</h1><input aria-label=Glyph id=glyph><input type=password aria-label=Key id=key oninput="echo.textContent = value">
    <button onclick="localStorage.kept = glyph.value; draw()">Zap</button><button>Purge</button>
    <p id=out></p><p id=echo></p>
    <script>const draw = () => out.textContent = localStorage.kept ? `Kept ${localStorage.kept}` : ''; draw()</script>"""
INTENT = """
    ## Goal
    Perform the customary ritual.
    ## Parameters
    - word: Amber {unique}
    - pin: {env.KIOSK_PIN}
    ## Facts for the judge
    - place: where it happened
    ## Red lines
    - never click "Purge"
"""


def calls(project, *made):
    return run_client("mcp.mjs", ROADBOOK, project.root, json.dumps(made))


@needs_sdks
def test_an_exploration_ends_in_a_playbook_that_replays_alone(project, monkeypatch):
    monkeypatch.setenv("KIOSK_PIN", "hush-9731")
    project.page(KIOSK)
    checks = ['the page shows "Kept {word}"', 'the page does not show "Canary"']
    project.scenario(intent=INTENT, go="open context.place", checks=checks)
    seen = calls(
        project,
        ("list_scenarios", {}),
        ("run_scenario", {"name": "flow"}),
        ("read_result", {}),
        ("act", {"action": "wiggle it"}),
        ("act", {"action": 'click "Purge"'}),
        ("act", {"action": 'type {word} into "Glyph" -> type {pin} into "Key"', "purpose": "Keep the word"}),
        ("act", {"action": 'click "Zap"'}),
        ("finish", {}),
        ("act", {"action": "remember the address as place"}),
        ("finish", {}),
        ("read_result", {}),
    )
    listed, lost, refused, misread, forbidden, _, zapped, early, _, ended, read = seen["answers"]
    assert listed["scenarios"][0]["name"] == "flow"
    assert lost["status"] == "lost"
    assert "Glyph" in [control["name"] for control in lost["page"]["controls"]]
    assert "under way" in refused["error"]
    assert "wiggle" in misread["complaint"]
    assert "red line" in forbidden["last_move"]["failure"]
    assert "Kept Amber" in zapped["last_move"]["appeared"]
    assert "place" in early["complaint"]
    assert ended["verdict"] == read["verdict"] == "PASS"
    assert "Canary" not in json.dumps(seen["answers"][:-2])
    assert "Canary" in json.dumps(ended)
    assert "hush-9731" not in json.dumps(seen)
    assert seen["progress"] > 0
    assert all(tool["name"] in seen["guide"] for tool in seen["tools"] if tool["name"] in ("act", "finish", "wait"))
    assert "Purge" not in project.read("scenarios/flow/playbook.md")
    project.run("flow").expect(PASS)


@needs_sdks
def test_finishing_is_no_verdict_and_a_failed_route_is_not_saved(project):
    project.page(KIOSK)
    project.config(timeout="1s")
    project.scenario(actions=['click "Launch the rocket"'], checks=['the page shows "Kept"'])
    before = project.tracked()
    run = ("run_scenario", {"name": "flow"})
    seen = calls(project, run, ("act", {"action": 'click "Purge"'}), ("finish", {}), run, ("give_up", {"reason": "no rocket"}))
    lost, _, failed, _, blocked = seen["answers"]
    assert lost["step"] == 'click "Launch the rocket"'
    assert (failed["verdict"], blocked["verdict"]) == ("FAIL", "BLOCK")
    assert "no rocket" in blocked["scenarios"][0]["reason"]
    assert project.tracked() == before


@needs_sdks
def test_inspect_audit_and_cases_keep_to_the_project(project, make_backend):
    other = make_backend()
    use_demo(project)
    inspected, audited, ran, *refused = calls(
        project,
        ("inspect", {"url": "/"}),
        ("audit", {"urls": ["/"], "sizes": "320x640", "font_scales": "1.0"}),
        ("run_test_case", {"case": ADD_TASK}),
        ("inspect", {"url": other.url}),
        ("audit", {"urls": [other.url]}),
    )["answers"]
    assert "Add task" in [control["name"] for control in inspected["controls"]]
    assert audited["issues"] == []
    assert ran["verdict"] == "PASS"
    assert all("origin" in answer["error"] for answer in refused)
    assert not other.requests


@needs_sdks
def test_an_agent_looks_in_mid_flow_and_drafts_but_replaces_nothing(project):
    use_demo(project)
    project.scenario(parameters={"title": "Tea {unique}"}, actions=['type {title} into "New task" → press Enter'])
    draft = ("draft", {"name": "flow", "write": True, "once": True})
    inspected, drafted, again, nothing = calls(project, ("inspect", {"after": "flow:1"}), draft, draft, ("inspect", {}))["answers"]
    assert inspected["lists"][0]["count"] == 1
    assert drafted["checks"] == ["the list shows {title}"]
    assert drafted["expect"] == project.read("scenarios/flow/expect.yaml")
    assert "never replaced" in again["error"]
    assert "needs" in nothing["error"]


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("{", "-32700"),
        ("[]", "-32600"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "dance"}', "-32601"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "judge"}}', "-32602"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "act"}}', "needs"),
        ('{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "finish"}}', "not lost"),
    ],
)
def test_a_malformed_message_gets_an_error_and_the_server_lives_on(project, line, complaint):
    result = project.roadbook("mcp", stdin=line + '\n{"jsonrpc": "2.0", "id": 2, "method": "ping"}\n').expect(0)
    first, second = result.stdout.splitlines()
    assert complaint in first
    assert json.loads(second) == {"jsonrpc": "2.0", "id": 2, "result": {}}


def test_a_line_past_the_limit_is_refused_and_the_next_is_served(project):
    said = project.roadbook("mcp", stdin="x" * (20 << 20) + '\n{"jsonrpc": "2.0", "id": 9, "method": "ping"}\n').expect(PASS)
    refusal, pong = map(json.loads, said.stdout.splitlines())
    assert "larger than 16 MiB" in refusal["error"]["message"]
    assert pong == {"jsonrpc": "2.0", "id": 9, "result": {}}
