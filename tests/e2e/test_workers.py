"""Writes that a shared or a service worker sends for the page."""

import time

import pytest
from support.backend import Response
from support.project import BLOCK, PASS

JAVASCRIPT = {"Content-Type": "text/javascript"}
SEND = "fetch('/write', {method: 'POST', body: event.data})"
WORKERS = {
    "shared": (
        f"onconnect = ({{ports}}) => ports[0].onmessage = event => {SEND}",
        "const ready = Promise.resolve(new SharedWorker('/worker.js').port)",
    ),
    "service": (
        f"onmessage = event => event.waitUntil({SEND})",
        "navigator.serviceWorker.register('/worker.js');"
        "const ready = navigator.serviceWorker.ready.then(it => it.active)",
    ),
}


def page(start, label="Save", message="save"):
    """The button shows once the worker runs."""
    return f"""<h1>Notes</h1><button id="main" hidden>{label}</button><script>{start};
        ready.then(worker => {{
          main.hidden = false;
          main.onclick = () => {{ worker.postMessage('{message}'); setTimeout(() => 0, 300); }};
        }})</script>"""


@pytest.mark.parametrize("kind", WORKERS)
def test_a_write_of_a_worker_is_awaited_and_counted(project, backend, kind):
    script, start = WORKERS[kind]
    saved = []
    backend.get("/worker.js", Response(script, headers=JAVASCRIPT))
    backend.get("/", page(start))
    backend.post("/write", lambda request: time.sleep(0.8) or saved.append(request.body) or {})
    backend.get("/log", lambda _: f"<h1>Log</h1><p>Saved: {len(saved)}</p>")
    project.scenario(actions=['click "Save"'], go="open /log", checks=['"Saved" is 1'])
    result = project.run("--json").expect(PASS).json()
    assert result["scenarios"][0]["writes"] == 1


@pytest.mark.parametrize("kind", WORKERS)
def test_a_healed_write_of_a_worker_is_held(project, backend, kind):
    script, start = WORKERS[kind]
    backend.get("/worker.js", Response(script, headers=JAVASCRIPT))
    backend.post("/write", {})
    backend.get("/log", "<h1>Log</h1>")
    project.config(timeout="3s")
    project.scenario(actions=['click "Save"'], go="open /log", checks=['the page shows "Log"'])
    backend.get("/", page(start))
    project.run().expect(PASS)
    backend.get("/", page(start, "Save changes", "retire"))
    project.run().expect(BLOCK, "was stopped")
    assert [request.body for request in backend.received("POST")] == [b"save"]
