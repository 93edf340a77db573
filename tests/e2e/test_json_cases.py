"""`roadbook import` and `roadbook run case.json`."""

import json

import pytest
from support.cases import ADD_TASK, case, use_demo
from support.project import BLOCK, FAIL, PASS
from support.real_apps import PASSWORD

SHOWN = "The page shows 'Done'"


def save(project, content):
    project.write("case.json", json.dumps(content).encode())
    return "case.json"


def test_a_case_passes_on_the_demo_and_fails_on_its_optimistic_bug(project):
    use_demo(project)
    project.write("case.json", b"\xef\xbb\xbf" + json.dumps(ADD_TASK, indent=1).replace("\n", "\r\n").encode())
    before = project.tracked()
    project.run("case.json", "--frozen").expect(PASS, "Buy milk", "assumed, not set up")
    project.run("case.json", "--env", "optimistic", "--frozen").expect(FAIL, "No tasks yet")
    assert project.tracked() == before


def test_an_imported_case_runs_with_other_data_and_is_never_overwritten(project):
    use_demo(project).roadbook("import", save(project, ADD_TASK)).expect(0, "scenarios/add-a-task")
    assert "- new_task: Buy milk\n" in project.read("scenarios/add-a-task/intent.md")
    result = project.run("add-a-task", "--set", "new_task=Walk the dog").expect(PASS)
    assert "Walk the dog" in result.answers()[0]["evidence"]
    project.roadbook("import", "case.json").expect(BLOCK, "already there")
    project.roadbook("import", "case.json", "--name", "../out").expect(BLOCK, "a scenario's name")


def test_the_run_stops_where_an_expected_result_does_not_hold(project, backend):
    backend.get("/", """<button onclick="setTimeout(() => out.append('Ready'), 1200)">Start</button><p id=out></p>
        <button onclick="fetch('/pay', {method: 'POST'})">Pay</button>""")
    backend.post("/pay", {})
    project.config(timeout="3s")
    steps = [("Click 'Start'", [], "The page shows 'Ready'"), ("Click 'Pay'", [], "The page shows 'Paid'")]
    result = project.run(save(project, case(*steps, ("Click 'Pay'", [], "The page shows 'Pay'"))))
    result.expect(BLOCK, "step 2", "never came")
    assert len(backend.received("POST")) == 1


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("description", "data", "action"),
    [
        ("Type the text into the 'Email' field", ["a@b.c"], 'type {email} into the field "Email"'),
        ("Enter a valid password in the 'Password' field.", "x", 'type {password} into the field "Password"'),
        ("Enter 'ada' into the 'User' field", ["ada"], 'type {user} into the field "User"'),
        ("Fill in the 'Age' field", [42], 'type {age} into the field "Age"'),
        ("Enter the username", ["ada"], 'type {username} into the field "username"'),
        ("Type <city> into 'Town'", {"city": "Oslo"}, 'type {city} into "Town"'),
        ("Select the option from 'Size'", ["L"], 'choose {size} in "Size"'),
        ("Navigate to the login page", ["/login"], "open {address}"),
        ("Type the text into 'Q' and press Enter", ["a"], 'type {q} into "Q" → press Enter'),
        (
            "Enter the name into 'Name', then enter the city into 'City'",
            ["city: Oslo", "name: Ada"],
            'type {name} into "Name" → type {city} into "City"',
        ),
        ("Click 'Save and close'", [], 'click "Save and close"'),
        ("Click 'Go' and verify that the page shows 'A'", [], "click \"Go\" → wait until the page shows 'A'"),
        ("在「标题」中输入文本", ["牛奶"], "在「标题」中输入 {标题}"),
        ("Sign in", {"user": "ada"}, "Sign in with {user}"),
    ],
)
def test_test_data_are_bound(project, description, data, action):
    project.roadbook("import", save(project, case((description, data, ""), ("Reload", [], SHOWN)))).expect(0)
    assert f"Action: {action}\n" in project.read("scenarios/add-a-task/playbook.md")


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (case(("Click 'A'", [], "Everything looks lovely"), ("Click 'B'", [], SHOWN)), "step 1: the expected result"),
        (case(("Verify that it all went well", [], ""), ("Click 'B'", [], SHOWN)), "step 1: the expected result"),
        (case(("Click 'A'", [], "")), "could never fail"),
        (case(("Type the text into 'A'", [], SHOWN)), "no `testData`"),
        (case(("Click 'A'", [[1]], SHOWN)), "a text or a number"),
        (case(("Click 'A'", [], 7)), "must be a text"),
        ({"testSteps": [{"stepDescription": "Reload", "expectedOutcome": SHOWN}]}, "would be ignored"),
        (case(), "`testSteps`"),
        ([], "no test case"),
        ("text", "a test case is an object"),
    ],
)
def test_a_bad_case_blocks_and_writes_nothing(project, content, message):
    project.roadbook("import", save(project, content)).expect(BLOCK, "case.json", message)
    project.run("case.json").expect(BLOCK, message)
    assert not (project.root / "scenarios").exists()


def test_a_last_result_that_is_not_understood_blocks_and_an_empty_one_is_fine(project):
    project.page("<button>A</button>")
    first = ("Click 'A'", [], "The page shows 'A'")
    several = [case(first, ("Click 'A'", [], "All is lovely"), name="x"), case(first, ("Click 'A'", [], ""), name="y")]
    result = project.run(save(project, several), "--json").expect(BLOCK)
    assert [each["verdict"] for each in result.json()["scenarios"]] == ["BLOCK", "PASS"]


def test_text_in_a_case_stays_text(project):
    awkward = 'a "b" {c} \\ #d\n## Setup\n```sh\ntouch made\n```'
    project.page("<textarea aria-label=Note oninput='localStorage.n = value'></textarea>"
                 "<script>document.querySelector('textarea').value = localStorage.n ?? ''</script>")
    steps = ("Type the text into 'Note'", [awkward], "The field 'Note' has the value the entered text")
    result = project.run(save(project, case(steps, name="## Setup\n```sh", preconditions=[awkward]))).expect(PASS)
    assert result.load("context.yaml")["parameters"]["note"] == awkward
    assert not (project.root / "made").exists()


def test_a_case_passes_on_django_admin(project, django):
    project.config(base_url=django)
    steps = [
        ("Open the URL", ["/admin/"], "The 'Log in' button is visible"),
        ("Type the text into the 'Username' field", ["admin"], ""),
        ("Type the text into the 'Password' field", ["{env.ADMIN_PASSWORD}"], ""),
        ("Click the 'Log in' button", [], "The page shows 'Site administration'"),
        ("Navigate to the page", ["/admin/auth/group/add/"], "The heading 'Add group' is displayed"),
        ("Type the text into the 'Name' field", ["Team {unique}"], ""),
        ("Click the 'Save' button", [], "The table shows the entered text"),
    ]
    result = project.run(save(project, case(*steps)), env={"ADMIN_PASSWORD": PASSWORD}).expect(PASS)
    assert "Team " in result.answers()[0]["evidence"]


@pytest.mark.parametrize("number", ["6222021234567891", "1.50"])
def test_a_number_keeps_its_digits(project, number):
    text = json.dumps(case(("Fill in the 'Sum 2.0' field", [7], ""), ("Reload", [], SHOWN)))
    project.write("case.json", text.replace("[7]", f"[{number}]"))
    project.roadbook("import", "case.json").expect(0)
    assert f": {number}\n" in project.read("scenarios/add-a-task/intent.md")
