"""init, list, lint, doctor, completion and the schemas."""

import json
import re
import subprocess

import jsonschema
import pytest
import yaml
from support.backend import redirect
from support.project import BLOCK, CHECKOUT, PASS, ROADBOOK
from support.real_apps import free_port


@pytest.mark.parametrize("path", ["/shop?a=b", "/private"])
def test_init_writes_a_scenario_that_passes(project, make_backend, path):
    server = make_backend()
    server.get("/shop", '<title>The "best": #shop</title><a href=/>Cart 3</a><button>Buy</button>')
    server.get("/private", redirect("/login"))
    server.get(
        "/login",
        "<h1>Sign in</h1><form><input aria-label=User><input type=password><button>Sign in</button>",
    )
    (project.root / "roadbook.yaml").unlink()
    project.write(".gitignore", b"a\r\nb")
    project.roadbook("init", server.url + path).expect(PASS)
    assert project.read(".gitignore") == "a\r\nb\r\n/runs/\r\n"
    assert "Cart" not in project.read("scenarios/home/expect.yaml")
    assert "login: none" in project.read("scenarios/home/intent.md")
    project.run().expect(PASS)
    project.roadbook("lint", "--strict").expect(PASS)
    project.roadbook("list").expect(PASS, "home  The first page opens. #smoke")
    before = project.tracked()
    project.roadbook("init", server.url).expect(PASS, "kept")
    assert project.tracked() == before


def test_init_writes_nothing_if_the_app_is_down(project):
    before = project.tracked()
    project.roadbook("init", f"127.0.0.1:{free_port()}").expect(BLOCK)
    assert project.tracked() == before


def test_lint(project):
    project.config(browser={"path": "/no/browser"})
    project.scenario("helper", actions=['type {word} into "A" -> remember the address as url'])
    project.scenario(
        "good",
        parameters={"title": "x {unique}"},
        actions=["do helper with word=1"],
        go="open context.url",
        checks=["the page shows context.title"],
    )
    project.roadbook("lint", "--strict").expect(PASS, "0 errors, 0 warnings")

    project.scenario("absent", actions=["somehow tidy up"], checks=['the page does not show "A"'])
    project.write("atoms/old.yaml", "elements: []\n")
    project.roadbook("lint").expect(
        PASS, "only absences", "will be explored", "atoms/old.yaml", "3 warnings"
    )
    project.roadbook("lint", "--strict").expect(BLOCK)

    project.scenario(
        "bad", parameters={"title": "x"}, checks=["it feels snappy", "the page shows context.titel"]
    )
    project.scenario("orphan", actions=["open /"])
    project.roadbook("lint").expect(
        BLOCK,
        "bad/expect.yaml:5:9",
        'did you mean "title"?',
        "orphan/expect.yaml is missing",
        "3 errors",
    )
    project.roadbook("lint", "good").expect(PASS)


def test_doctor(project, backend):
    backend.get("/", "<p>Up")
    backend.post(
        "/v1/chat/completions", {"choices": [{"message": {"content": '{"word": "ready"}'}}]}
    )
    project.config(model={"url": f"{backend.url}/v1", "name": "stub"})
    project.roadbook("doctor").expect(PASS, "✓ browser", "✓ app", "judge: stub answers")
    project.config(
        base_url=f"http://127.0.0.1:{free_port()}",
        browser={"path": "/no/browser"},
        model={"url": f"{backend.url}/none", "name": "stub"},
    )
    project.roadbook("doctor").expect(
        BLOCK, "✗ browser", "correct it", "✗ app", "set `start`", "✗ model"
    )


def test_completion_and_the_man_page_follow_the_commands(project):
    project.scenario("shop/buy")

    def complete(*words):
        script = 'source <("$0" generate bash); COMP_WORDS=("$0" "$@"); COMP_CWORD=$#; _roadbook; echo "${COMPREPLY[@]}"'
        return subprocess.check_output(
            ["bash", "-c", script, ROADBOOK, *words], cwd=project.root, text=True
        ).split()

    assert complete("doc") == ["doctor"]
    assert complete("run", "--jo") == ["--jobs"]
    assert complete("run", "sh") == ["shop/buy"]
    assert complete("run", "--out", "sh") == []
    manual = project.roadbook("generate", "man").stdout
    for command in complete("")[2:]:
        assert f".SS \\&{command}" in manual
        project.roadbook(command, "--help").expect(PASS, "Examples:")


def load_schema(name):
    schema = json.loads((CHECKOUT / f"schemas/{name}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_schemas_fit_the_readers(project):
    settings = load_schema("roadbook")
    project.write("roadbook.yaml", "zzzz: 1\n")
    keys = re.search("use these keys: (.*)", project.roadbook("lint").expect(BLOCK).output)[1]
    assert set(keys.split(", ")) == set(settings.schema["properties"])
    settings.validate(yaml.safe_load((CHECKOUT / "roadbook.yaml").read_text()))
    assert not settings.is_valid({"environments": {"a": {"timeuot": "1s"}}})
    expect = load_schema("expect")
    expect.validate(
        yaml.safe_load((CHECKOUT / "scenarios/todo-persistence/expect.yaml").read_text())
    )
    assert not expect.is_valid({"steps": [{"go": "open /"}]})
