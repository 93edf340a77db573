"""Selectors, test ids and the names of roadbook.yaml, which only a browser can match."""

import pytest
from support.project import BLOCK, FAIL, PASS

PAGE = """<div id=lane><b>Zoo</b><div><span class=card>Cat</span> <span class=card>Total <i>2</i></span></div>
<span class=card hidden>Elk</span></div><div id=pen></div>
<div class=sum>12.50</div><div id=host></div>
<p>Ada <span class=bin onclick="fetch('/ada',{method:'POST'})">x</span></p>
<input data-testid=note><i data-testid=send onclick="fetch('/note?'+this.previousSibling.value,{method:'POST'})">go</i>
<script>host.attachShadow({mode:'open'}).innerHTML = '<u class=deep>Inside</u>'</script>"""
NAMES = {
    "animals": {"css": "#lane", "items": ".card"},
    "sheep": {"css": "#pen", "items": ".card"},
    "lost": {"css": "#nowhere", "items": ".card"},
    "sum": ".sum",
    "bin": {"css": ".bin"},
}
CHECKS = {
    'the element ".sum" shows "12.50"': "pass",
    'the element ".sum" is 13': "fail",
    '元素「.deep」显示「Inside」': "pass",
    'there are 2 elements ".card"': "pass",
    'the element "#lane" has 3 elements ".card"': "fail",
    'there is no element ".gone"': "pass",
    'the element ".gone" does not show "Cat"': "blocked",
    'there is no element "p:sometimes"': "blocked",
    'the list "animals" has 2 items': "pass",
    'the first item of the list "Animals" is "Cat"': "pass",
    'the list "animals" shows "Elk"': "fail",
    'the list "sheep" is empty': "pass",
    'the list "lost" is empty': "blocked",
    '"sum" is at least 12': "pass",
    'the section "sum" shows "99"': "fail",
}


@pytest.mark.sanitize
def test_selectors_in_actions_and_checks(project, backend):
    backend.get("/", PAGE)
    backend.post("/ada", "")
    backend.post("/note", "")
    project.config(names=NAMES, timeout="2s")
    actions = ['click "bin"', 'type "hi" into the test id "note" → click the test id "send"']
    project.scenario(actions=actions, checks=list(CHECKS))
    answers = project.run("flow").expect(FAIL).answers()
    assert {answer["fact"]: answer["result"] for answer in answers} == CHECKS
    assert [request.path.split("?")[0] for request in backend.received("POST")] == ["/ada", "/note"]


def test_the_browsers_own_validation_is_an_error(project, backend):
    backend.get("/", "<form><label>Email <input required></label><button>Send</button></form>")
    arrived = 'the field "Email" is invalid and the field "Email" shows the error "fill out this field"'
    project.scenario(
        actions=[f'type "a" into "Email" → clear "Email" → press Tab → wait until {arrived}'],
        checks=['the field "Email" is valid'],
    )
    project.run("flow").expect(PASS)


def test_a_broken_selector_or_pattern_is_an_error_at_its_line(project):
    project.page("<p>Hi")
    project.scenario(actions=["reload"], checks=['there is no element "div["', "the page matches /(a/"])
    project.roadbook("lint").expect(BLOCK, "expect.yaml:5", "no CSS selector", "expect.yaml:6", "regular expression")
    project.config(names={"lane": {"css": "a >"}})
    project.roadbook("lint").expect(BLOCK, "roadbook.yaml:", "no CSS selector")


def test_inspect_lists_test_ids_and_invalid_fields(project):
    project.page('<b data-testid=sum>12</b><label>Code <input aria-invalid=true></label>')
    project.roadbook("inspect", "/").expect(PASS, 'the test id "sum"  12', "invalid")


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ('click the test id "save"', "not on the page"),
        ('type "a" into the test id "title"', "not on the page"),
        ('click "Go"', "red line"),
    ],
)
def test_a_test_id_is_neither_guessed_nor_crossed(project, backend, action, told):
    backend.get("/", "<form method=post><input name=q onchange=form.submit()><button data-testid=wipe><b>Go</b></button>")
    project.config(timeout="1s")
    project.scenario(
        intent='## Goal\nSave.\n\n## Red lines\n- never click the test id "wipe"\n',
        actions=[f"{action} → press Tab"],
        checks=['the page shows "Go"'],
    )
    project.run("flow").expect(BLOCK, told)
    assert not backend.received("POST")
