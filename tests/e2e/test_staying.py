"""`stay on the page`, and what a page has logged."""

import pytest
from support.backend import Response
from support.project import BLOCK, FAIL, PASS
from support.steps import run_steps

EDITOR = """
<h1>Editor</h1><label>Name <input></label><div contenteditable aria-label=Body></div>
<button onclick="save()">Save</button><p id=toast></p><p id=late></p><p>Saves: <b id=saves>0</b></p>
<dialog id=ask>Sure?</dialog><iframe src=/frame></iframe>
<script>
  function save() {
    toast.textContent = "Saved";
    setTimeout(() => toast.remove(), 2000);
    setTimeout(() => { late.textContent = "Synced"; saves.textContent = 1; fetch("/save", { method: "POST" }) }, 1900);
    ask.show();
    onresize = () => ask.close();
  }
</script>
"""


def test_the_page_is_read_as_the_flow_left_it_and_then_drained(project, backend):
    backend.get("/", EDITOR)
    backend.get("/frame", "<p>Preview</p>")
    backend.post("/save", Response({}, delay=0.2))
    backend.get("/log", lambda _: f"<p>Writes: {len(backend.received('POST'))}</p>")
    stay = {
        'the page shows "Saved"': "pass",
        'the page does not show "Saved"': "fail",
        'the page shows "Synced"': "pass",
        'the page does not show "Synced"': "fail",
        'the page shows "Failed"': "fail",
        '"Saves" is 0': "blocked: changed by itself",
        'the dialog shows "Sure?"': "pass",
        'the page shows "Preview"': "pass",
        'the field "Name" has the value "Ada"': "pass",
        'the page shows "Ada"': "fail",
        'the page shows "Dear Bob"': "fail",
        "there are no console errors and no request failed": "pass",
    }
    actions = ['open / → type "Ada" into "Name" → type "Dear Bob" into "Body" → click "Save"']
    result = run_steps(project, {"stay on the page": stay, "open /log": {'"Writes" is 1': "pass"}}, actions)
    result.expect(FAIL, "step 1 was not reloaded", "what was drawn, not what was stored")
    assert [step["reloaded"] for step in result.load("result.json")["scenarios"][0]["judged"]] == [False, True]
    assert result.load("judgment.yaml")["steps"][0]["reloaded"] is False
    assert "Not reloaded" in result.files("report.html")[0].read_text()
    assert len(backend.received("GET", "/")) == 1


@pytest.mark.sanitize
def test_a_refused_form_is_no_error_page_and_every_report_says_that_it_was_not_reloaded(project, backend):
    form = "<h1>Join</h1><form method=post><label>Email <input name=email></label><button>Join</button></form>"
    backend.get("/", form)
    backend.post("/", Response(form + "<p>Email is taken</p><script>console.error('boom'); fetch('/gone')</script>", 422))
    project.scenario(actions=['open / → click "Join"'], go="留在当前页面", checks=["页面显示「Email is taken」"])
    project.roadbook("lint").expect(PASS, "no step reloads")
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(project.root / "summary.md")}
    result = project.run("flow", "--junit", "junit.xml", env=github).expect(PASS, "::notice")
    assert all("not what was stored" in text for text in (result.output, project.read("junit.xml"), project.read("summary.md")))
    project.roadbook("judge", "flow").expect(BLOCK, "no page to stay on")
    checks = {"控制台没有错误": "fail: boom", "没有请求失败": "fail: 422"}
    run_steps(project, {"stay on the page": checks}, ['open / → click "Join"'])


def test_only_the_first_step_can_stay(project):
    project.scenario(expect='steps:\n  - go: open /\n    check: the page shows "A"\n  - go: stay on the page\n    check: the page shows "A"\n')
    assert "expect.yaml:4:9: only the first step" in project.roadbook("lint").output


def test_a_second_look_without_storage_leaves_out_the_step_that_stayed(project, backend):
    backend.get("/", "<h1>Notes</h1><button onclick=\"localStorage.a = 1; fetch('/save', {method: 'POST'}); this.after('Sent')\">Send</button>")
    backend.post("/save", {})
    project.config(judge_inherits="auto")
    steps = {"stay on the page": {'the page shows "Sent"': "pass"}, "open /": {'the page shows "Notes"': "pass"}}
    run_steps(project, steps, ['open / → click "Send"']).expect(PASS)
    assert len(backend.received("GET", "/")) == 3


@pytest.mark.sanitize
def test_errors_are_those_of_the_judged_page(project, backend):
    backend.get("/throws", "<h1>A</h1><script>setTimeout(() => null.draw(), 1200)</script>")
    backend.get("/broken", "<h1>B</h1><img src=/gone.png alt=Logo>")
    backend.get("/clean", "<h1>C</h1><script>console.warn('old'); fetch('/stats')</script>")
    project.config(background_requests=["/stats"])
    console, requests = "there are no console errors", "no request failed"
    steps = {
        "open /throws": {console: "fail: TypeError", requests: "pass"},
        "open /broken": {console: "pass", requests: "fail: /gone.png: 404"},
        "open /clean": {console: "pass", requests: "pass"},
        "open /missing": {console: "blocked: HTTP error", requests: "fail: 404"},
    }
    run_steps(project, steps)
