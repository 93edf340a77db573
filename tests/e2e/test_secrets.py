"""A secret is written nowhere, wherever it is declared, and masking it changes nothing of ours."""

import socket

import pytest
from support.backend import redirect
from support.project import BLOCK, FAIL, PASS

SECRET = "Lamp7harbourQ2"


def assert_written_nowhere(project, result):
    files = [file for file in project.root.rglob("*") if file.is_file() and "site" not in file.parts]
    assert SECRET not in result.output
    assert not [file for file in files if SECRET.encode() in file.read_bytes()]


def test_a_secret_in_start(project):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = str(held.getsockname()[1])
        project.config(base_url="http://127.0.0.1:{env.PORT}", start="echo {env.PORT} {env.DB}; false")
        project.scenario(actions=["reload"], checks=['the page shows "Hi"'])
        result = project.run("--junit", "junit.xml", env={"DB": SECRET, "PORT": port})
    result.expect(BLOCK, f"echo {port} {{env.DB}}")
    assert_written_nowhere(project, result)


@pytest.mark.parametrize("whole", [False, True])
def test_a_secret_in_base_url(project, backend, whole):
    backend.get("/", "<h1>Hi</h1>")
    project.config(base_url="{env.APP}" if whole else backend.url + "/?key={env.APP}")
    project.env["APP"] = f"{backend.url}/?key={SECRET}" if whole else SECRET
    project.scenario(actions=["remember the address as url"], go="open context.url", checks=['the page shows "Hi"'])
    result = project.run().expect(PASS)
    assert result.load("context.yaml")["remembered"]["url"].startswith(backend.url + "/?key={env.APP")
    project.roadbook("judge", "flow", "--context", result.folder / "context.yaml").expect(PASS)
    assert {request.query["key"] for request in backend.received("GET", "/")} == {SECRET}
    assert_written_nowhere(project, result)


def test_a_secret_of_a_scenario_that_has_not_run(project):
    project.page(f"<p>Key: {SECRET}</p>")
    project.config(timeout="1s")
    project.scenario("first", actions=["reload"], checks=['"Key" is "none"'])
    project.scenario("later", actions=["reload"], parameters={"key": "{env.KEY}"})
    assert_written_nowhere(project, project.run("first", env={"KEY": SECRET}).expect(FAIL, "{env.KEY}"))


def test_weak_passwords_change_no_word_of_ours(project):
    project.page("<h1>Hi</h1><label>Password <input></label><p>Yours is: pass</p>")
    weak = {"A": "pass", "B": "check", "C": "step", "D": "flow", "E": "1", "F": "page"}
    project.scenario(
        parameters={"password": "{env.A}", **{name.lower(): f"{{env.{name}}}" for name in weak}},
        actions=['type {password} into "Password"'],
        checks=['the page shows "Yours is"'],
    )
    result = project.run("--json", env=weak).expect(PASS, 'flow 1. type {password} into "Password"', "1 check passed")
    (scenario,) = result.json()["scenarios"]
    (step,) = scenario["judged"]
    assert (scenario["name"], step["page"], step["checks"][0]["result"]) == ("flow", "page-1.txt", "pass")
    assert step["checks"][0]["evidence"] == "Yours is: {env.A}"


def test_a_route_is_kept_though_its_words_spell_the_password(project, backend):
    fields = "<label>Username <input name=user></label><label>Password <input type=password name=word></label>"
    backend.get("/", f"<h1>Sign in</h1><form method=post action=/in>{fields}<button>Sign in</button></form>")
    backend.post("/in", redirect("/home"))
    backend.get("/home", "<h1>Welcome</h1>")
    project.scenario(
        goal="Sign in with the given username and password.",
        parameters={"username": "ada", "password": "{env.WORD}"},
        go="open /home",
        checks=['the page shows "Welcome"'],
    )
    project.run(env={"WORD": "password"}).expect(PASS, "playbook.md is updated")
    assert 'type {password} into "Password"' in project.read("scenarios/flow/playbook.md")
    assert not any(b"{env." in text for name, text in project.tracked().items() if "intent" not in name)
