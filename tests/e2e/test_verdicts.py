"""Each row of the verdict table, forged judgments, and UIs that lie."""

import os
import shutil
import subprocess

import pytest
import yaml
from support.project import BLOCK, BUILD, CHECKOUT, FAIL, PASS
from support.real_apps import free_port

pytestmark = pytest.mark.sanitize
PAGE = "<h1>Notes</h1><p>Status: Draft</p><button>Save</button>"


@pytest.fixture
def demo(project):
    project.copy(CHECKOUT / "demo-app", "demo-app")
    project.copy(CHECKOUT / "scenarios", "scenarios")
    project.config_from(CHECKOUT / "roadbook.yaml")
    return project


def test_the_demo_passes(demo):
    demo.run().expect(PASS, "todo-chinese", "todo-persistence")


def test_the_optimistic_bug_fails_and_quotes_the_empty_list(demo):
    demo.config(timeout="1s")
    demo.run("todo-persistence", "--base-url", "/?bug=optimistic").expect(FAIL, "No tasks yet", "expected")


def test_an_app_that_is_down_blocks(demo):
    demo.run("todo-persistence", "--base-url", f"http://127.0.0.1:{free_port()}").expect(BLOCK, "the app is down")


@pytest.mark.parametrize(
    ("actions", "checks", "code", "told"),
    [
        (['click "Save"'], ['"Status" is "Draft"'], PASS, "Status: Draft"),
        (['click "Save"'], ['"Status" is "Sent"', "it looks nice"], FAIL, "contradicted"),
        (['click "Save"'], ['"Status" is "Draft"', "it looks nice"], BLOCK, "not understood"),
        (['click "Save"'], ['"Owner" is "Ada"'], BLOCK, 'no label "Owner"'),
        (['click "Save"'], ["the page shows context.nothing"], BLOCK, "no value named"),
        (['click "Frobnicate"'], ['"Status" is "Draft"'], BLOCK, "Frobnicate"),
        (['wait until the page shows "Sent"'], ['"Status" is "Draft"'], BLOCK, "never came"),
    ],
)
def test_verdict(project, actions, checks, code, told):
    project.page(PAGE)
    project.config(timeout="500ms")
    project.scenario(actions=actions, checks=checks)
    result = project.run("flow").expect(code, told)
    assert "\033" not in result.output
    assert bool(result.files("judgment.yaml")) == (actions == ['click "Save"'])


def test_a_sign_that_never_comes_is_left_to_the_judge(project, backend):
    backend.get("/", "<h1>Notes</h1><button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>")
    backend.post("/save", {})
    project.config(timeout="500ms")
    project.scenario(playbook='1. Action: click "Save"\n   Arrived: the page shows "Saved"\n', checks=['the page shows "Notes"'])
    project.run("flow", "--frozen").expect(PASS)
    assert len(backend.received("POST")) == 1


def test_a_captcha_blocks(project):
    project.page("<h1>Wait</h1><div class=captcha>I'm not a robot</div>")
    project.config(timeout="500ms")
    project.scenario(actions=['click "Save"'], checks=['the page shows "Wait"'])
    project.run("flow").expect(BLOCK, "captcha")


@pytest.mark.parametrize("child", ["roadbook-runner", "roadbook-judge", "roadbook-score"])
def test_a_child_that_crashes_blocks(project, tmp_path, child):
    for program in BUILD.glob("roadbook*"):
        if program.is_file():
            shutil.copy(shutil.which("true") if program.name == child else program, tmp_path / program.name)
    project.page(PAGE)
    project.scenario(actions=['click "Save"'], checks=['the page shows "Notes"'])
    done = subprocess.run([tmp_path / "roadbook", "run"], cwd=project.root, capture_output=True, text=True)
    assert done.returncode == BLOCK and "crashed" in done.stdout, done


FORGERIES = {
    "a dropped check": lambda steps: steps[0]["check"].pop(),
    "a dropped step": lambda steps: steps.pop(),
    "an added check": lambda steps: steps[0]["check"].append(steps[0]["check"][0].copy()),
    "swapped checks": lambda steps: steps[0]["check"].reverse(),
    "a reworded fact": lambda steps: steps[0]["check"][0].update(fact='the page shows "Note"'),
    "a reworded step": lambda steps: steps[0].update(go="open /other"),
    "an invented quote": lambda steps: steps[0]["check"][0].update(evidence="All is well"),
    "a half invented quote": lambda steps: steps[0]["check"][0].update(evidence="Notes\nAll is well"),
    "a blank quote": lambda steps: steps[0]["check"][0].update(evidence=" \n"),
    "no quote": lambda steps: steps[0]["check"][0].pop("evidence"),
    "a failure with an invented quote": lambda steps: steps[0]["check"][0].update(result="fail", evidence="x y z"),
    "another file as the page": lambda steps: steps[0].update(page="expect.yaml"),
    "an unknown result": lambda steps: steps[0]["check"][0].update(result="fine"),
}


def test_forged_judgments_block(project):
    project.page(PAGE)
    project.scenario(actions=['click "Save"'], checks=['the page shows "Notes"', '"Status" is "Draft"'])
    folder = project.run("flow").expect(PASS).folder
    honest = (folder / "judgment.yaml").read_text()

    def score(forge):
        judgment = yaml.safe_load(honest)
        forge(judgment["steps"])
        (folder / "judgment.yaml").write_text(yaml.safe_dump(judgment))
        return subprocess.run([BUILD / "roadbook-score", folder], capture_output=True).returncode

    assert score(len) == PASS
    assert {name: score(forge) for name, forge in FORGERIES.items()} == dict.fromkeys(FORGERIES, BLOCK)


LIES = {
    "a toast says saved": (
        "<input id=n aria-label=Name value=STATE><button onclick=\"save(n.value); t.textContent = 'Saved'\">Save</button><p id=t></p>",
        'type "7" into "Name" → click "Save" → wait until the page shows "Saved"',
        'the field "Name" has the value 7',
    ),
    "two widgets show the new quantity": (
        """<header>Cart: <b>STATE</b></header><p>Quantity: <b>STATE</b></p>
        <button onclick="save(7); document.querySelectorAll('b').forEach(b => b.textContent = 7)">More</button>""",
        'click "More" → wait until "Cart" is 7 and "Quantity" is 7',
        '"Cart" is 7 and "Quantity" is 7',
    ),
    "an item is drawn": (
        "<ul id=l><li>STATE</ul><button onclick=\"save(7); l.innerHTML += '<li>7'\">Add</button>",
        'click "Add" → wait until the list shows 7',
        "the list shows 7",
    ),
}


@pytest.mark.parametrize("honest", [True, False])
@pytest.mark.parametrize("name", LIES)
def test_a_lying_ui_fails(project, backend, name, honest):
    page, actions, check = LIES[name]
    state = ["1"]
    script = "<script>const save = (body) => fetch('/save', {method: 'POST', body})</script>"
    backend.get("/", lambda _: page.replace("STATE", state[-1]) + script)
    backend.post("/save", lambda request: state.extend([request.body.decode()] * honest) or {})
    project.config(timeout="1s")
    project.scenario(actions=[actions], checks=[check])
    project.run("flow").expect(PASS if honest else FAIL)


def test_an_installed_copy_runs_outside_the_checkout(demo, tmp_path):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", tmp_path], check=True, capture_output=True)
    environment = {**os.environ, "PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
    done = subprocess.run(["roadbook", "run", "todo-persistence"], cwd=demo.root, env=environment, capture_output=True)
    assert done.returncode == PASS, done
