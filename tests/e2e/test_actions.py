"""Held keys, several files, windows, and remembered counts and matches."""

import pytest
from support.project import BLOCK, FAIL, PASS

PAGE = """<title>Desk</title><h1>Desk</h1><input aria-label=Note>
    <button onclick="tell(['click', ...keys, ...Object.keys(flags).filter((key) => event[flags[key]])])">Pick</button>
    <input type=file aria-label=One onchange="tellFiles(this)">
    <input type=file id=many multiple hidden onchange="tellFiles(this)"><button onclick="many.click()">Attach</button>
    <a href=/help target=_blank>Help</a><button onclick="setTimeout(() => window.open('/help'), 300)">Later</button>
    <p>Your code is 123456, again: 123456</p><p hidden>code is 999999</p><p>Order 654321</p>
    <script>
    const flags = {shift: "shiftKey", ctrl: "ctrlKey", alt: "altKey"}, keys = new Set();
    onkeydown = (event) => keys.add(event.key);
    onkeyup = (event) => keys.delete(event.key);
    const tell = (words) => fetch("/event", {method: "POST", body: words.join(" ")});
    const tellFiles = (field) => tell([...field.files].map((file) => file.name));
    </script>"""
HELP = """<title>Help for the Desk</title><h1>Help</h1><input aria-label=Note id=note>
    <button onclick="fetch('/event', {method: 'POST', body: `help:${note.value}`})">Pick</button>"""
TASKS = """<h1>Tasks</h1><ul id=tasks></ul><form method=post action=/add><button>Add</button></form>
    <script>setTimeout(async () => tasks.innerHTML = await (await fetch("/items")).text(), 1200)</script>"""


@pytest.fixture
def events(project, backend):
    backend.get("/", PAGE)
    backend.get("/help", HELP)
    backend.post("/event", [])
    project.write("fixtures/a.txt", "a")
    project.write("fixtures/b.txt", "b")
    return lambda: [request.body.decode() for request in backend.received("POST")]


def play(project, *actions, check='the page shows "Desk"'):
    project.scenario(actions=actions, checks=[check])
    return project.run("flow")


def test_keys_are_held_files_given_and_windows_changed(project, events):
    play(
        project,
        'click "Pick" with Shift → 按住 Control+Alt 点击「Pick」 → click "Pick"',
        'upload "fixtures/a.txt" and "fixtures/b.txt" to "Attach"',
        'click "Later" → switch to the window "Help" → switch to the window "Desk" → type "draft" into "Note"',
        '切换到窗口「Help」 → click "Pick" → 关闭窗口 → click "Pick" → close the window if it is there',
        r"remember the text matching /code is \K\d+/ as code",
        check='the page shows "again: {code}"',
    ).expect(PASS)
    assert events() == ["click Shift shift", "click Control Alt ctrl alt", "click", "a.txt b.txt", "help:", "click"]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ('upload "fixtures/a.txt" and "fixtures/b.txt" to "One"', "one file at a time"),
        ('switch to the window "Bills"', 'no window has that title; open are "Desk"'),
        ('click "Help" → switch to the window "Desk" → click "Help" → switch to the window "Help"', "several windows"),
        ("close the window", "no other window"),
        (r"remember the text matching /\d{6}/ as code", 'both "123456" and "654321" match'),
        ("remember the text matching /9{6}/ as code", "no text that is shown matches"),
    ],
)
def test_what_is_unsure_blocks(project, events, action, reason):
    project.config(timeout="1s")
    play(project, action).expect(BLOCK, reason)
    assert events() == []


def test_a_count_waits_for_its_list(project, backend):
    items = ["Milk", "Tea"]
    backend.get("/", TASKS)
    backend.get("/items", lambda _: "".join(f"<li>{item}" for item in items).encode())
    backend.post("/add", lambda _: items.append("Rice") or "<h1>Added</h1>")
    checks = ["the list has context.before plus 1 items", "the list has context.before items"]
    project.scenario(actions=["remember the number of items in the list as before", 'click "Add"'], checks=checks)
    project.roadbook("lint").expect(PASS)
    assert [answer["result"] for answer in project.run("flow").expect(FAIL).answers()] == ["pass", "fail"]


def test_a_count_of_one_page_of_several_blocks(project):
    project.page('<h1>Tasks</h1><ul><li>Milk<li>Tea</ul><nav aria-label=Pagination><a href="?page=2" rel=next>Next</a></nav>')
    count = "remember the number of items in the list"
    result = play(project, f"{count} on this page as drawn", f"{count} as all").expect(BLOCK, "step 2", "holds more than it shows")
    assert result.load("context.yaml")["remembered"] == {"drawn": "2"}
