"""The examples of docs/language.md, run in the browser against one page."""

import re

import pytest
from support.backend import Response
from support.project import BLOCK, CHECKOUT, FAIL, PASS

PAGE = (CHECKOUT / "tests/sentences/page.html").read_text()
VALUES = {"customer": "Ada", "before": "120", "url": "/orders"}
# These have tests of their own.
NEED_OTHER_PAGES = "stay on the page|the downloaded file|the whole|.*on this page|.*then (type|choose)"
LANGUAGES = pytest.mark.parametrize("language", [0, 1], ids=["english", "chinese"])

# What the page reports after each example of an action, or None where it has nothing to see.
EFFECTS = {
    "Open": "load /orders",
    "Reload": "load /orders",
    "Back": "load /",
    "Click": "click save",
    "Double-click": "dblclick milk",
    "Right-click": "contextmenu milk",
    "With keys held": "click milk",
    "Hover": "mouseover help",
    "Type, replacing the content": "input nickname Ada",
    "Type each parameter into its field": "input phone 5550100",
    "Clear": "input email",
    "Press a key": "keydown Control+k",
    "Choose in any dropdown": "input country Spain",
    "Tick": "input newsletter true",
    "Untick": "input agree false",
    "Upload": "input file a.txt",
    "Upload several": "input file a.txt",
    "Drag": "drop bin",
    "Scroll": "seen imprint",
    "Accept a native dialog": "confirm true",
    "Dismiss one": "confirm false",
    "Answer one": "prompt Tea",
    "Wait for a check": None,
    "Wait, up to 5 minutes": None,
    "Remember the address": None,
    "Remember a value": None,
    "Remember a count": None,
    "Remember a text by its pattern": None,
    "Run another playbook": "input nickname Eve",
    "Go on as another user": "load /admin",
    "Go on signed out": None,
    "Only if present": "click offer",
}


def examples(heading, language):
    """The rows of the tables under the heading, as {kind: sentence}."""
    text = (CHECKOUT / "docs/language.md").read_text()
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.*?) \| `(.*?)` \| `(.*?)` \|$", section, re.M)
    assert rows
    return {row[0]: row[1 + language] for row in rows if not re.match(NEED_OTHER_PAGES, row[1])}


@pytest.fixture
def events(project, backend):
    """Serves the page, and gives a function that lists what it has reported."""
    for path in ("/", "/orders", "/admin"):
        backend.get(path, Response(PAGE, headers={"Cache-Control": "no-store"}))
    backend.get("/help", "<h1>Answers</h1>")
    backend.post("/event", [])
    project.scenario("admin", actions=["open /admin"])
    return lambda: [request.body.decode().strip() for request in backend.received("POST")]


def judge(project, checks):
    project.scenario(go="open /orders", checks=checks)
    return project.roadbook("judge", "flow", *(f"--set={k}={v}" for k, v in VALUES.items()))


def both_languages(*headings):
    return [s for h in headings for language in (0, 1) for s in examples(h, language).values()]


def test_every_check_holds(project, events):
    judge(project, both_languages("Values", "Regions", "Checks", "Selectors")).expect(PASS)


def test_no_check_holds_with_another_value(project, events):
    changes = {"Milk": "Rice", "Ada": "Eve", "Edit": "View", "Role": "Rank", "Email": "Phone"}
    twins = [
        check.replace(old, new)
        for check in both_languages("Checks")
        for old, new in changes.items()
        if old in check
    ]
    project.config(timeout="200ms")
    answers = judge(project, twins).expect(FAIL).answers()
    assert len(answers) == len(twins) > 20
    assert [answer["fact"] for answer in answers if answer["result"] == "pass"] == []


def test_every_go_arrives(project, events):
    expect = "steps:\n"
    for go in both_languages("Go"):
        address = "/help" if "Help" in go else "/orders"
        expect += f'  - go: {go}\n    check:\n      - the address is "{address}"\n'
    project.scenario(actions=["open /"], parameters=VALUES, expect=expect)
    project.run("flow").expect(PASS)


@LANGUAGES
def test_every_action_takes_effect(project, events, language):
    actions = examples("Actions", language)
    assert list(actions) == list(EFFECTS)
    project.scenario("greet", actions=['type {who} into "Nickname"'], parameters={"who": "nobody"})
    project.write("scenarios/flow/fixtures/a.txt", "a")
    project.write("scenarios/flow/fixtures/b.txt", "b")
    project.scenario(
        actions=["open /", *actions.values()],
        parameters={"customer": "Ada", "phone": "5550100"},
        go="open context.order_url",
        checks=['"Stock" is context.stock', "the table has context.rows rows", '"Status" is context.state'],
    )
    project.run("flow").expect(PASS)
    reported = events()
    remaining = iter(reported)
    for kind, effect in EFFECTS.items():
        assert effect is None or effect in remaining, f"{kind}: no {effect!r} in {reported}"


def test_every_target_is_found(project, events):
    actions = [f"click {target}" for target in both_languages("Targets")]
    # Each click moves the focus, so the field gets it back first.
    actions = [f'click "Phone" → {action}' for action in actions]
    project.scenario(actions=["open /", *actions], checks=['the page shows "Orders"'])
    project.run("flow").expect(PASS)
    clicked = [event[6:] for event in events() if event.startswith("click ")][1::2]
    assert clicked == ["save", "email", "edit-bob", "edit-bob", "pick-ada", "phone", "save"] * 2


@LANGUAGES
def test_every_red_line_stops_the_flow(project, events, language):
    crossings = ['click "Delete account"', "open /admin", 'click "Add" → click "Save"']
    for line, action in zip(examples("Red lines", language).values(), crossings, strict=True):
        project.scenario(
            intent=f"## Goal\nCross the line.\n\n## Red lines\n- {line}\n",
            actions=["open /", action],
            checks=['the page shows "Orders"'],
        )
        project.run("flow").expect(BLOCK, "red line")
    assert not {"click delete", "load /admin", "click save"} & set(events())
