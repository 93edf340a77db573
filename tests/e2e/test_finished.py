"""When a page is finished: late data, crashes, late listeners and late saves. bench/late_data has more."""

import pytest
from support.backend import Response
from support.late_data import LateServer, address
from support.project import BLOCK, FAIL, PASS

NO_MILK = 'the list does not show "Milk"'
# Longer than the tests' patience, so that a command which sits it out fails its test.
ENDLESS = "600s"


def judge(project, steps):
    """The result of each (address, check)."""
    project.scenario(expect="steps:\n" + "".join(f"  - go: open {go}\n    check: {check}\n" for go, check in steps))
    result = project.roadbook("judge", "flow")
    return result, [answer["result"] for answer in result.answers()]


@pytest.fixture
def late(project):
    with LateServer() as server:
        project.config(base_url=server.url, timeout="100ms")
        yield server


@pytest.mark.sanitize
def test_an_absence_does_not_pass_while_the_data_is_on_its_way(project, late):
    pages = [address(way, 0.5) for way in ("stream", "worker", "polling", "fresh-polling", "frames")]
    pages += [address("socket", 0.5, first="Tea"), address("timer", 1.2, drawn="Tea"), address("long-poll", 0.9, drawn="Tea")]
    _, results = judge(project, [(page, NO_MILK) for page in pages])
    assert results == ["fail"] * len(pages)


def test_what_changes_no_outcome_costs_no_second_load(project, late):
    pages = [address("timer", 3, item="Eggs", drawn="Tea"), address("stream", 0, item="", drawn="Tea")]
    _, results = judge(project, [(page, NO_MILK) for page in pages])
    assert (results, len(late.loads)) == (["pass", "pass"], 2)


@pytest.mark.sanitize
def test_a_finished_page_is_final_at_once(project):
    project.page("<p>Status: Draft</p><script>setTimeout(() => document.body.append('Idle'), 36e5)</script>")
    project.config(timeout=ENDLESS)
    project.scenario(actions=["reload"], checks=['"Status" is "Sent"', '"Owner" is "Ada"', "it looks nice"])
    project.run("flow").expect(FAIL)
    project.scenario(actions=['click "Frobnicate"'], checks=['"Status" is "Draft"'])
    project.run("flow").expect(BLOCK, "Frobnicate")


def test_nothing_passes_for_being_empty_on_a_page_that_failed(project, backend):
    crash = "<script>null.draw()</script>"
    backend.get("/crashed", "<h1>Tasks</h1><ul></ul>" + crash)
    backend.get("/drawn", "<h1>Tasks</h1><ul><li>Tea</ul>" + crash)
    backend.get("/errors", "<h1>Tasks</h1><ul></ul><script>fetch('/query')</script>")
    backend.get("/query", {"errors": [{"message": "down"}], "data": None})
    result, results = judge(project, [("/crashed", "the list is empty"), ("/errors", "the list is empty"), ("/drawn", NO_MILK)])
    assert results == ["blocked", "blocked", "pass"]
    result.expect(BLOCK, "TypeError", "carries `errors`")


def test_what_a_page_takes_away_by_itself_is_no_evidence(project):
    project.page("<h1>Inbox</h1><p id=toast>Saved</p><script>setTimeout(() => toast.remove(), 1800)</script>")
    project.config(timeout="100ms")
    result, _ = judge(project, [("/", 'the page shows "Saved"')])
    result.expect(BLOCK, "changed by itself")


def test_a_request_that_stays_open_keeps_only_absences_open(project, backend):
    backend.get("/", "<h1>Tasks</h1><ul><li>Tea</ul><script>fetch('/hold')</script>")
    backend.get("/hold", Response({}, delay=None))
    project.config(timeout="100ms")
    project.scenario(checks=['the list shows "Tea"', NO_MILK])
    result = project.roadbook("judge", "flow").expect(BLOCK, "/hold", "background_requests")
    assert [answer["result"] for answer in result.answers()] == ["pass", "blocked"]


def test_input_waits_for_its_listener_and_for_an_autosave(project, backend):
    backend.get(
        "/",
        """<input id=note aria-label=Note><button type=button id=keep>Keep</button><script>let kept;
        setTimeout(() => { note.value = ''; keep.onclick = () => kept = note.value }, 1200);
        setInterval(() => kept && fetch('/save', {method: 'POST', body: kept}), 1100)</script>""",
    )
    backend.post("/save", {})
    project.scenario(actions=['type "Milk" into "Note" → click "Keep"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    assert [request.body for request in backend.received("POST")] == [b"Milk"]


def test_a_look_ahead_foresees_what_no_plain_timer_brings(project, backend):
    page = "<h1>Tasks</h1><ul id=list><li>Tea</ul><script>const add = (text) => list.innerHTML += `<li>${text}`; %s</script>"
    echo = "new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(`Milk`), 200)'])))"
    scripts = {
        "/task": "scheduler.postTask(() => add('Milk'), {delay: 600})",
        "/post": "setTimeout(() => fetch('/query', {method: 'POST'}).then(() => add('Milk')), 600)",
        "/asked": f"const worker = {echo}; worker.onmessage = ({{data}}) => add(data); setTimeout(() => worker.postMessage(1), 600)",
    }
    for path, script in scripts.items():
        backend.get(path, page % script)
    backend.post("/query", {})
    backend.get("/refresh", '<meta http-equiv=refresh content="1; url=/full">' + page % "")
    backend.get("/full", page % "add('Milk')")
    project.config(timeout="100ms")
    _, results = judge(project, [(path, NO_MILK) for path in [*scripts, "/refresh"]])
    assert results == ["fail"] * 4


SAVE = "const save = (body) => fetch('/save', {method: 'POST', body})"
LATE_SAVES = {
    "after another write": "note.oninput = () => fetch('/typing', {method: 'POST'}); setInterval(() => note.value && save(note.value), 1100)",
    "by way of a worker": """const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({data}) => setTimeout(() => postMessage(data), 400)'])));
        worker.onmessage = ({data}) => save(data); note.oninput = () => note.value == 'Milk' && worker.postMessage(note.value)""",
}


@pytest.mark.parametrize("way", LATE_SAVES)
def test_what_was_typed_gets_time_to_be_saved(project, backend, way):
    backend.get("/", f"<input id=note aria-label=Note><script>{SAVE}; {LATE_SAVES[way]}</script>")
    backend.post("/save", {})
    backend.post("/typing", {})
    project.scenario(actions=['type "Milk" into "Note"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    assert b"Milk" in [request.body for request in backend.received("POST", "/save")]


def test_a_click_waits_for_the_script_that_the_pointer_fetches(project, backend):
    backend.get("/", "<button type=button id=keep onpointerover=\"import('/keep.js')\">Keep</button>")
    script = f"{SAVE}; keep.onclick = () => save('kept')"
    backend.get("/keep.js", Response(script, headers={"Content-Type": "text/javascript"}, delay=0.3))
    backend.post("/save", {})
    project.scenario(actions=['click "Keep"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    assert len(backend.received("POST", "/save")) == 1
