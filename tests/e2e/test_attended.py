"""`roadbook run --attended` and `roadbook record`, through a pseudo-terminal and a real window."""

import re
import signal

import pytest
from support.cases import use_demo
from support.person import Terminal
from support.project import BLOCK, FAIL, PASS
from support.real_apps import PASSWORD

SHOP = """<h1>Shop</h1><input aria-label=Item id=item>
    <button onclick="localStorage.kept = item.value; draw()">{button}</button><button>Wipe</button><p id=out></p>
    <script>const draw = () => out.textContent = `Kept ${{localStorage.kept ?? 'nothing'}}`; draw()</script>"""


@pytest.fixture
def terminal(project):
    started = []

    def start(*arguments, display=""):
        started.append(Terminal(project, *arguments, display=display))
        return started[-1]

    yield start
    for each in started:
        each.close()


def lose_the_button(project):
    project.page(SHOP.format(button="Zap"))
    project.config(timeout="1s")
    intent = '## Goal\nKeep an item.\n## Red lines\n- never click "Wipe"\n'
    actions = ['type "Tea" into "Item" → click "Launch the rocket"']
    project.scenario(intent=intent, actions=actions, checks=['the page shows "Kept Tea"'])


def number_of(shown, action):
    return next(line.split(")")[0].strip() for line in shown.splitlines() if line.endswith(f") {action}"))


@pytest.mark.parametrize("command", [("run", "--attended"), ("record", "new")])
def test_without_a_terminal_it_refuses_at_once(project, backend, command):
    project.scenario(actions=["reload"], checks=['the page shows "A"'])
    project.roadbook(*command).expect(BLOCK, "no terminal")
    assert not backend.requests


def test_a_picked_candidate_is_learned(project, terminal):
    lose_the_button(project)
    person = terminal("run", "flow", "--attended")
    shown = person.until()
    assert 'click "Launch the rocket"' in shown
    assert "no candidate 8" in person.ask("8")
    assert "wiggle" in person.ask("wiggle it")
    assert "red line" in person.ask(number_of(shown, 'click "Wipe"'))
    person.say(number_of(shown, 'click "Zap"'))
    person.end(PASS)
    assert 'Action: type "Tea" into "Item" → click "Zap"\n' in project.read("scenarios/flow/playbook.md")
    assert any(b"Zap" in text for path, text in project.tracked().items() if path.startswith("atoms/"))
    project.run("flow").expect(PASS)


def test_giving_up_blocks_and_changes_nothing(project, terminal):
    lose_the_button(project)
    before = project.tracked()
    person = terminal("run", "flow", "--attended")
    person.until()
    person.say("quit")
    assert "a person gave up" in person.end(BLOCK)
    assert project.tracked() == before


def test_nobody_is_asked_to_waive_a_wait(project, terminal):
    lose_the_button(project)
    project.scenario(actions=['wait until the page shows "Never"'])
    assert "Lost" not in terminal("run", "flow", "--attended").end(BLOCK)


@pytest.mark.parametrize("corrects", [False, True])
def test_an_atom_is_forgotten_or_corrected(project, terminal, corrects):
    lose_the_button(project)
    project.page(SHOP.format(button="Launch the rocket"))
    project.run("flow").expect(PASS)
    project.page(SHOP.format(button="Cancel"))
    person = terminal("run", "flow", "--attended")
    shown = person.until()
    assert "remembers" in shown
    if corrects:
        person.say("correct " + number_of(shown, 'click "Cancel"'))
    else:
        assert "forgets" in person.ask("forget")
        person.ask("more")
        person.ask('click "Cancel"')
        person.say("done")
    person.end(PASS)
    atoms = "".join(text.decode() for path, text in project.tracked().items() if path.endswith(".yaml") and "atoms/" in path)
    assert "Cancel" in atoms
    assert atoms.count('"Launch the rocket"') == corrects


def test_a_recording_replays_and_catches_the_optimistic_bug(project, terminal):
    use_demo(project)
    person = terminal("record", "add")
    person.until()
    person.ask('type "Buy milk" into "New task"')
    person.ask("press Enter")
    person.say("done")
    assert "suggested check: the list shows {new_task}" in person.end(0)
    assert "- new_task: Buy milk {unique}\n" in project.read("scenarios/add/intent.md")
    project.run("add").expect(PASS)
    project.run("add", "--env", "optimistic").expect(FAIL)
    assert "already there" in terminal("record", "add").end(BLOCK)


def test_an_interrupted_recording_keeps_its_finished_steps(project, terminal):
    use_demo(project)
    person = terminal("record", "add")
    person.until()
    person.ask('click "Stats" -> click "List"')
    person.process.send_signal(signal.SIGINT)
    assert "cut short" in person.end(BLOCK)
    assert 'click "Stats"' in project.read("scenarios/add/playbook.md")


# Every control is 40 px high and 200 px wide, in one column, so a test knows where to click.
FORM = """<style>body { margin: 0 } body > *:not(style, script) { display: block; box-sizing: border-box;
    width: 200px; height: 40px; margin: 0 }</style>
    <input aria-label=Title id=title><input aria-label=Password type=password id=key>
    <select aria-label=Size id=size><option>Small<option>Large</select>
    <label><input type=checkbox id=gift> Gift wrap</label>
    <button onclick="confirm('Sure?') && save()"><b>Zap</b></button><button onclick="save()">Go</button>
    <script>
      const save = () => fetch('/save', {method: 'POST', body: [title.value, key.value, size.value, gift.checked]})
        .then(() => location = '/saved');
      onmousemove = (event) => fetch(`/origin?x=${event.screenX - event.x}&y=${event.screenY - event.y}`);
    </script>"""
TITLE, KEY, SIZE, GIFT, ZAP, GO = range(6)


@pytest.fixture
def click_row(backend, screen):
    """Serves FORM, and clicks one of its rows with the display's own pointer."""
    backend.get("/", FORM)
    backend.get("/origin", {})
    backend.post("/save", {})
    backend.get("/saved", lambda _: f"<h1>Saved</h1><p>{saved(backend)[-1].split(',')[0]}</p>")

    def click(row):
        for nudge in range(300):
            if backend.received("GET", "/origin"):
                break
            screen.do("mousemove", 500 + nudge, 500, "sleep", 0.1)
        origin = backend.received("GET", "/origin")[0].query
        screen.click(float(origin["x"]) + 100, float(origin["y"]) + 40 * row + 12)

    return click


def saved(backend):
    return [request.body.decode() for request in backend.received("POST", "/save")]


def test_a_real_click_points_at_the_lost_element(project, backend, screen, click_row, terminal):
    project.config(timeout="2s")
    actions = ['type "Tea" into "Quantum flux"', 'click "Launch the rocket"']
    project.scenario(actions=actions, go="open /saved", checks=['the page shows "Tea"'])
    person = terminal("run", "flow", "--attended", display=screen.display)
    person.until()
    click_row(TITLE)
    person.until()
    click_row(GO)
    person.end(PASS)
    assert saved(backend) == ["Tea,,Small,false"]
    assert 'click "Go"' in project.read("scenarios/flow/playbook.md")
    project.run("flow").expect(PASS)


def test_real_input_is_recorded(project, backend, screen, click_row, terminal):
    person = terminal("record", "order", display=screen.display)
    person.until()
    click_row(TITLE)
    screen.do("type", "Green tee")
    screen.do("key", "BackSpace", "Tab")
    person.until()
    screen.do("type", "hush-9731")
    click_row(TITLE)
    person.until()
    screen.do("key", "End", "a", "Tab", "Tab", "Down")
    person.until('choose "Large"')
    person.until()
    click_row(GIFT)
    person.until()
    screen.do("keydown", "shift")
    click_row(ZAP)
    screen.do("keyup", "shift")
    assert "Sure?" in person.until()
    person.ask("accept the dialog")
    person.say("done")
    shown = person.end(0)
    assert saved(backend) == ["Green tea,hush-9731,Large,true"]
    assert (
        'Action: type {title} into "Title" → type {password} into "Password" → choose "Large" in "Size"'
        ' → tick "Gift wrap" → click "Zap" with the Shift key → accept the dialog\n'
    ) in project.read("scenarios/order/playbook.md")
    assert not any(b"hush-9731" in text for text in (shown.encode(), *project.tracked().values()))
    project.run("order", env={"APP_PASSWORD": "other-4420"}).expect(PASS)
    assert saved(backend)[1] == "Green tea,other-4420,Large,true"


def test_a_flow_recorded_on_gitea_replays_unattended(project, gitea, screen, terminal):
    project.config(base_url=gitea + "/user/login")
    person = terminal("record", "new-repository", display=screen.display)
    person.until()
    screen.do("mousemove", 600, 700)
    screen.do("type", f"tester\t{PASSWORD}\n")
    person.until("press Enter")
    person.until()
    person.ask("open /repo/create")
    screen.do("type", "recorded\n")
    person.until("press Enter")
    person.until()
    person.say("done")
    person.end(0)
    result = project.run("new-repository", env={"APP_PASSWORD": PASSWORD}).expect(PASS)
    assert re.search(r"recorded-\w{8}", result.answers()[-1]["evidence"])
