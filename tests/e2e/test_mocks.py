"""Mocks reach the flow's pages, and never one that the judge loads."""

import pytest
from support.backend import Response
from support.project import BLOCK, FAIL, PASS

TASKS = """<h1>Tasks</h1><p id=count></p><button onclick="add()">Add</button><p id=said></p><script>
    fetch("/api/tasks").then(async (answer) => count.textContent = `Stored: ${await answer.json()}`);
    async function add() {
        const answer = await fetch("API/api/tasks/7?draft=0&by=a+b", {method: "PUT", headers: {"X-Key": "1"}});
        said.textContent = answer.ok ? "Saved" : `Refused with ${answer.status}`;
    }</script>"""
# It keeps the rate wherever a page can, and shows any copy that it finds.
RATES = """<h1>Rates</h1><p id=rate></p><p id=theme></p><p>User: USER</p>
    <button onclick="localStorage.theme = 'dark'">Dark</button><button onclick="keep()">Update</button>
    <form method=post action=/in><button>Enter</button></form><script>
    const load = async () => (await (await fetch("/api/rates")).json()).rate;
    const worker = new SharedWorker("/worker.js");
    const ask = (value) => new Promise((done) => { worker.port.onmessage = (event) => done(event.data); worker.port.postMessage(value); });
    const database = new Promise((done) => Object.assign(indexedDB.open("rates"), {
        onupgradeneeded: (event) => event.target.result.createObjectStore("all"), onsuccess: (event) => done(event.target.result)}));
    const store = async () => (await database).transaction("all", "readwrite").objectStore("all");
    async function keep() {
        const value = localStorage.rate = sessionStorage.rate = await load();
        document.cookie = `rate=${value}`;
        (await store()).put(value, "rate");
        await (await caches.open("all")).put("/rate", new Response(value));
        rate.textContent = `Kept ${await ask(value)}`;
    }
    (async () => {
        const read = (await store()).get("rate");
        const kept = await new Promise((done) => read.onsuccess = () => done(read.result));
        const copies = [kept, localStorage.rate, sessionStorage.rate, document.cookie, await ask(null), await (await caches.match("/rate"))?.text()];
        rate.textContent = `Rate: ${copies.find(Boolean) ?? await load()}`;
        theme.textContent = `Theme: ${localStorage.theme}`;
    })()</script>"""
WORKER = "let kept; onconnect = ({ports: [port]}) => port.onmessage = ({data}) => port.postMessage(kept = data ?? kept)"


@pytest.fixture
def api(backend, make_backend):
    other = make_backend()
    backend.get("/", TASKS.replace("API", other.url))
    backend.get("/api/tasks", lambda _: len(other.requests))
    return other.url


def test_a_request_fails_unsent_and_every_report_says_so(project, api):
    mock = f"make PUT {api}/api/tasks/*?by=a%20b fail with 422"
    project.scenario(
        actions=[
            f"让 PUT {api}/api/tasks/7?draft=1 以 500 失败，如果存在",
            mock,
            'click "Add" → wait until the page shows "Refused with 422"',
        ],
        checks=['"Stored" is 0', '"Stored" is 1'],
    )
    project.roadbook("lint").expect(PASS)
    summary = project.root / "summary.md"
    result = project.run("flow", "--junit", "junit.xml", env={"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)})
    assert [answer["result"] for answer in result.expect(FAIL).answers()] == ["pass", "fail"]
    line = f"{mock} (1 request)"
    assert result.load("result.json")["scenarios"][0]["mocks"][1] == line
    for report in (result.output, result.files("report.html")[0].read_text(), project.read("junit.xml"), summary.read_text()):
        assert line in report


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("make GET /api/task fail with 500 → reload", "answered no request"),
        ('answer GET /api/tasks with "expect.yaml" → reload', "may not be an answer"),
    ],
)
def test_a_mock_that_cannot_work_blocks(project, api, action, reason):
    project.scenario(actions=[action], checks=['"Stored" is 0'])
    project.run("flow").expect(BLOCK, reason)


def test_no_mocked_answer_reaches_the_judge(project, backend):
    backend.get("/", lambda request: RATES.replace("USER", "Ada" if "id=1" in request.headers.get("Cookie", "") else "none"))
    backend.get("/api/rates", Response({"rate": "real"}, headers={"Cache-Control": "max-age=600"}))
    backend.get("/worker.js", Response(WORKER, headers={"Content-Type": "text/javascript"}))
    backend.post("/in", Response("<h1>In</h1>", headers={"Set-Cookie": "id=1; HttpOnly"}))
    project.write("fixtures/rates.json", '{"rate": "mocked"}')
    project.config(timeout="4s")
    project.scenario(
        actions=[
            'wait until the page shows "Rate: real"',
            'answer GET /api/rates with "fixtures/rates.json" → click "Dark"',
            'click "Update" → wait until the page shows "Kept mocked" → click "Enter"',
        ],
        checks=['"Rate" is "real"', '"Theme" is "dark"', '"User" is "Ada"', '"Rate" is "mocked"'],
    )
    result = project.run("flow").expect(BLOCK, "withheld from the judge")
    assert [answer["result"] for answer in result.answers()] == ["pass", "pass", "pass", "fail"]


def test_the_page_that_is_left_keeps_its_mocks(project, backend):
    backend.get(
        "/",
        """<h1>Tasks</h1><button onclick="add(1)">Add</button><p id=said></p><script>
        async function add(tries) {
            said.textContent = `Try ${tries}: ${(await fetch("/api/tasks", {method: "POST"})).status}`;
            if (tries < 2) setTimeout(add, 2500, tries + 1);
        }</script>""",
    )
    backend.get("/api/tasks", "<h1>Real</h1>")
    project.scenario(
        actions=['make POST /api/tasks fail with 503 → make GET /api/tasks fail with 500 if it is there → click "Add"'],
        expect="""
        steps:
          - go: stay on the page
            check:
              - the page shows "Try 2: 503"
          - go: open /api/tasks
            check:
              - the page shows "Real"
        """,
    )
    project.run("flow").expect(PASS)
    assert not backend.received("POST")
