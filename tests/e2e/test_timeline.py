"""The timeline of a run that did not simply pass, and `run --step`."""

import time

import pytest
from support.backend import Response, redirect
from support.person import Terminal
from support.project import BLOCK, FAIL, PASS

SECRET = "correct-horse-battery"
NOTES = """
    <h1>Notes</h1>
    <input aria-label=Title id=title> <input aria-label=Key id=key> <input type=password aria-label=Pin>
    <p id=echo></p>
    <div style="height: 2000px"></div>
    <p>At the bottom</p>
    <button id=save>Save</button>
    <script>
      console.log("ready", 1, true);
      key.oninput = () => (echo.innerHTML = `Yours is ${key.value.slice(0, 9)}<b>${key.value.slice(9)}</b>`);
      save.onclick = async () => {
        await fetch("/old?key=" + key.value);
        await fetch("/api/notes", { method: "POST", body: title.value });
        console.warn("<i>not saved</i> with " + key.value);
        throw new Error("no luck");
      };
    </script>
"""


@pytest.fixture
def notes(backend):
    backend.get("/", NOTES)
    backend.get("/old", redirect("/new"))
    backend.get("/new", {})
    backend.post("/api/notes", Response({}, 422))
    return backend


def test_each_action_has_its_page_requests_and_console_lines(project, notes, reader):
    typing = ['type "Milk" into "Title"', 'type {key} into "Key"', 'type "4711" into "Pin"', "press Tab"]
    steps = [" → ".join(typing), 'click "Save"']
    project.scenario(actions=steps, checks=['the page shows "Milk"'], parameters={"key": "{env.KEY}"})
    result = project.run(env={"KEY": SECRET}).expect(FAIL)
    for path in result.files("*"):
        assert not any(part in path.read_bytes() for part in (b"correct-h", b"orse-battery")), path
    actions = result.load("timeline.json")["actions"]
    assert [action.get("step") for action in actions] == [None, 0, 0, 0, 0, 1]
    times = [action["at_ms"] for action in actions]
    assert times == sorted(times)
    title, key, _, tab, save = ((result.folder / action["sketch"]).read_text() for action in actions[1:])
    assert ("Milk" in title, "Milk" in key) == (False, True)
    assert (tab.count('class="secret"'), "••••" in tab, ">4711<" in tab) == (3, True, False)
    assert ("At the bottom" in tab, "At the bottom" in save) == (False, True)

    reader.open(result.folder / "report.html")
    assert reader.each(".action code") == [f"open {notes.url}", *typing, 'click "Save"']
    first, *quiet, last = reader.each(".action .log", "[...it.children].map((line) => line.innerText)")
    assert (first[0][:10], first[1], quiet) == ("200 GET / ", "log ready 1 true", [[]] * 4)
    starts = ["303 GET /old?key={env.KEY}", "200 GET /new", "422 POST /api/notes"]
    starts += ["warning <i>not saved</i> with {env.KEY}", "exception Error: no luck"]
    assert [line[: len(start)] for line, start in zip(last, starts, strict=True)] == starts
    assert reader.each(".action img", "(await it.decode(), it.naturalWidth)") == [1280] * 5
    # The outline lies on the button's word in the sketch.
    reader.click(".steps > li:last-child .zoom")
    picture, outline = reader.await_box("dialog img"), reader.boxes("dialog .outline")[0]
    x, y = reader.evaluate(
        f"(({{x, y}}) => [x.value, y.value].map(Number))([...new DOMParser().parseFromString({save!r}, 'image/svg+xml')"
        ".querySelectorAll('text')].find((it) => it.textContent === 'Save').attributes)"
    )
    scale = picture["width"] / 1280
    assert outline["left"] < picture["left"] + x * scale < outline["right"] < outline["left"] + 60
    assert outline["top"] < picture["top"] + y * scale < outline["bottom"] < outline["top"] + 30


def test_screenshots_take_the_place_of_sketches_and_a_stop_is_marked(project, notes, reader):
    project.config(screenshots="always", timeout="500ms")
    project.scenario(actions=['type "Milk" into "Title" → click "Publish"'], checks=['the page shows "Milk"'])
    result = project.run().expect(BLOCK)
    _, typed, stopped = result.load("timeline.json")["actions"]
    assert (result.folder / typed["screenshot"]).read_bytes().startswith(b"\xff\xd8")
    assert (typed["done"], stopped["done"], "outline" in stopped) == (True, False, False)
    reader.open(result.folder / "report.html", width=390, scheme="dark")
    assert 'click "Publish" did not go through' in reader.each(".action")[-1]
    assert reader.each(".action img", "(await it.decode(), it.naturalWidth)") == [1280] * 2
    assert not reader.overflows()


def test_step_waits_before_each_action(project, backend, screen):
    backend.get("/", "<input aria-label=Title><button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>")
    backend.post("/save", {})
    project.config(timeout="1s")
    steps = ['type "Milk" into "Title" → click "Save"', 'click "Save"', 'click "Save"']
    for name in ("first", "second"):
        project.scenario(name, actions=steps, checks=['there is a button "Save"'])

    person = Terminal(project, "run", "first", "--headed", "--step", display=screen.display)
    try:
        assert 'next: type "Milk" into "Title"' in person.until()
        assert screen.do("search", "--onlyvisible", "--class", "chromium")
        assert 'next: click "Save"' in person.ask("")
        time.sleep(1.5)
        assert "Enter does it" in person.ask("what?")
        assert backend.received("POST") == []
        person.ask("")
        assert len(backend.received("POST")) == 1
        person.say("c")
        assert person.end(PASS).count("next:") == 4
        assert len(backend.received("POST")) == 3
    finally:
        person.close()

    person = Terminal(project, "run", "--step", "--retries", "1", display=screen.display)
    try:
        person.until()
        person.ask("")
        person.say("q")
        assert person.end(BLOCK).count("next:") == 2
        assert len(backend.received("POST")) == 3
    finally:
        person.close()


def test_step_needs_a_terminal_a_display_and_one_job(project):
    project.scenario(actions=["open /"], checks=['the page shows "Milk"'])
    project.run("--headed", "--step").expect(BLOCK, "there is no terminal")
    project.run("--step", "--jobs", "2").expect(BLOCK, "leave --jobs out")
    person = Terminal(project, "run", "--headed", "--step")
    assert "there is no display" in person.end(BLOCK)
    person.close()
