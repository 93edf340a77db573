"""The judge searches, filters and unfolds, and never makes its own evidence."""

import pytest
from support.steps import run_steps

PEOPLE = """
<h1>People</h1>
<input id=q placeholder="Search people" oninput="draw()">
<label>Role <select id=kind onchange="draw()"><option>Any<option>Admin</select></label>
<div role=combobox aria-label=Order aria-expanded=false tabindex=0 onclick="orders.hidden = false">By name</div>
<div role=listbox id=orders hidden><div role=option onclick="people.reverse(); orders.hidden = true; draw()">Reversed</div></div>
<button onclick="people = [['Eve Old', 'Guest'], ['Max Old', 'Guest']]; draw()">Former</button>
<label>Nickname <input></label>
<span><svg role=img aria-label=search width=12 height=12></svg><input aria-label=Name oninput="q.value = this.value; draw()"></span>
<div role=combobox aria-label=Only aria-expanded=false onclick="only.hidden = false">All</div>
<div id=only hidden><div class=item-option style="cursor:pointer" onclick="kind.value = 'Admin'; only.hidden = true; draw()">Admins</div></div>
<p id=echo></p>
<table><thead><tr><th>Name<th>Role</thead><tbody id=rows></tbody></table>
<script>
  let people = [["Ada King", "Admin"], ["Bob Ross", "Guest"], ["Cy Young", "Guest"]];
  function draw() {
    const found = people.filter(([name, role]) => name.includes(q.value) && ["Any", role].includes(kind.value));
    echo.textContent = document.title = q.value && `Results for ${q.value}`;
    rows.innerHTML = found.map(([name, role]) => `<tr><td>${name}<td>${role}`).join("") || `<tr><td colspan=2>No results for "${q.value}"`;
  }
  draw();
</script>
"""
TASKS = """
<h1>Tasks</h1><input type=search aria-label=Find onkeydown="event.key == 'Enter' && add(this.value)">
<ul id=tasks><li>Tea <button>×</button><li>Jam <button>×</button></ul>
<button onclick="add('Milk')">Sample</button> <button onclick="localStorage.done = 1">Finish</button>
<button onclick="fetch('/approve', {method: 'POST'})">Approve</button>
<button onclick="setTimeout(() => fetch('/approve', {method: 'POST'}), 1300)">Later</button>
<button onclick="new WebSocket(`ws://${location.host}/live`).send('go')">Live</button> <button>Delete all</button>
<script>const add = (text) => tasks.insertAdjacentHTML("beforeend", `<li>${text} <button>×</button>`)</script>
"""


@pytest.mark.sanitize
def test_it_searches_filters_and_sorts(project, backend):
    backend.get("/", PEOPLE)
    form = "<h1>Books</h1><form><input name=q aria-label=Words><button>Search</button></form>"
    backend.get("/books", lambda request: form + "<ul>" + "".join(f"<li>{it}" for it in ("Emma", "Dune") if request.query.get("q", "") in it))
    steps = {
        'open /, then type "Ada" into "Search people"': {
            "the table has 1 row": "pass",
            'the page shows "Ada"': "pass",
            'the table shows "Bob"': "fail",
        },
        'open /, then type "Zed" into "Search people"': {
            'the page shows "Zed"': "blocked: echo",
            'the table shows "Zed"': "blocked: echo",
            'the title contains "Zed"': "blocked: echo",
            'the field "Search people" has the value "Zed"': "blocked: echo",
            'the page shows "No results"': "pass",
        },
        "打开 /，然后在「Role」中选择「Admin」": {"表格有 1 行": "pass", "表格有 3 行": "fail"},
        'open /, then choose "Reversed" in "Order"': {'the first row of the table shows "Cy"': "pass"},
        'open /, then choose "Admins" in "Only"': {"the table has 1 row": "pass"},
        'open /, then type "Bob" into "Name"': {"the table has 1 row": "pass"},
        'open /, then click the element "body > button"': {"the table has 2 rows": "pass"},
        'open /, then click "Former"': {'the table shows "Eve"': "pass", 'the table shows "Ada"': "fail"},
        "打开 /books，然后在「Words」中输入「Dune」，然后按回车": {'the page shows "Emma"': "fail", 'the address contains "q="': "pass"},
        'open /, then type "Ada" into "Nickname"': {'the page shows "People"': "blocked: only into search and filter fields"},
        'open /, then click "People"': {'the page shows "People"': "blocked: only controls"},
        "open /, then press Enter": {'the page shows "People"': "blocked: only in a search"},
    }
    run_steps(project, steps)


def test_it_changes_nothing(project, backend):
    backend.get("/", TASKS)
    backend.get("/slow", "<h1>Tasks</h1><script>fetch('/query', {method: 'POST'})</script>")
    backend.post("/query", {})
    milk, heading = 'the list shows "Milk"', 'the page shows "Tasks"'
    steps = {
        'open /, then type "Milk" into "Find", then press Enter': {milk: "blocked: not there to be found"},
        'open /, then click "Sample"': {milk: "blocked: not there to be found"},
        'open /, then click "Finish"': {heading: "blocked: storage"},
        'open /, then click "Approve"': {heading: "blocked: POST"},
        'open /, then click "Live"': {heading: "blocked: WebSocket"},
        'open /, then click "Delete all"': {heading: "blocked: only looks"},
        'open /, then click the first button "×"': {heading: "blocked: only looks"},
        'open /, then click "Later"': {"there are no console errors": "blocked: POST"},
        "open /slow": {heading: "pass"},
    }
    run_steps(project, steps)
    assert [request.path for request in backend.received("POST")] == ["/query"]
