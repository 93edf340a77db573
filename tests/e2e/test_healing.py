"""Healing, as a user meets it."""

import struct
import zlib

import pytest
from support.changing_app import FIRST_STEP, PLAYBOOK, App
from support.project import BLOCK, FAIL, PASS
from support.redesigns import BREAKAGES, REDESIGNS, ROW, Case, table

# Many cases start from one page, which a worker then learns only once.
LEARNED = {}


def start_of(case):
    return case.before, case.action, case.anchor, case.arrived


def cases(corpus):
    def group(case):
        return pytest.mark.xdist_group(f"start-{zlib.crc32(repr(start_of(case)).encode())}")

    return pytest.mark.parametrize("case", [pytest.param(c, id=c.name, marks=group(c)) for c in corpus])


def learn_once(app, case):
    if start_of(case) not in LEARNED:
        LEARNED[start_of(case)] = app.learn(case), app.project.tracked()
    writes, files = LEARNED[start_of(case)]
    for path, content in files.items():
        if path != "roadbook.yaml":
            app.project.write(path, content)
    return writes


def named(name):
    return next(case for case in REDESIGNS if case.name == name)


@pytest.fixture
def app(project, backend):
    return App(project, backend)


@cases(REDESIGNS)
def test_a_redesign_is_healed(app, project, case, request):
    if case.name == "card renamed":
        request.applymarker(pytest.mark.xfail(reason="a renamed card is another row", strict=True))
    writes = learn_once(app, case)
    result = app.run(case.after).expect(PASS, "step 2")
    assert app.writes == writes
    for action in result.load("timeline.json")["actions"][1:]:
        target = action["action"].removeprefix("click ")
        assert target in project.read(PLAYBOOK) or "to look behind it" in target
    healed = project.tracked()
    assert project.read(PLAYBOOK).startswith(FIRST_STEP)
    assert case.becomes in project.read(PLAYBOOK)
    app.run(case.after).expect(PASS)
    assert app.writes == writes
    assert project.tracked() == healed


@cases(BREAKAGES)
def test_a_breakage_is_not_healed(app, project, case):
    learn_once(app, case)
    learned = project.tracked()
    result = app.run(case.after)
    assert result.code in (FAIL, BLOCK), result
    assert app.writes == []
    assert project.tracked() == learned


def test_a_remembered_row_binds_only_its_own_value(app, project):
    page = table(ROW, "Bob", "Bob Marley", "Cy Diaz")
    app.learn(Case("", 'click "Edit" in the row with {title}', page, ""), parameters={"title": "Bob"})
    app.run(page.replace("<td>Bob<", "<td>Ada<")).expect(BLOCK, "longer text")
    assert app.writes == []
    app.run(page, "--set", "title=Diaz").expect(PASS)
    assert app.writes == ["edit Cy Diaz"]


def test_frozen_leaves_a_diff_and_a_rewrite_keeps_line_ends(app, project):
    case = named("synonym")
    app.learn(case)
    project.write(PLAYBOOK, project.read(PLAYBOOK).replace("\n", "\r\n").encode())
    before = project.tracked()
    result = app.run(case.after, "--frozen")
    result.expect(PASS, 'step 2: the button "Add task" is now the button "Create"')
    assert project.tracked() == before
    (diff,) = result.files("playbook.diff")
    assert (
        '+   Action: type {title} into "Title" → click "Create"\r\n' in diff.read_bytes().decode()
    )

    app.run(case.after).expect(PASS)
    assert project.read(PLAYBOOK) == before[PLAYBOOK].decode().replace("Add task", "Create")


def test_an_edit_made_during_the_run_is_kept(app, project, backend):
    case = named("synonym")
    app.learn(case)
    edited = project.read(PLAYBOOK) + "\n<!-- edited meanwhile -->\n"
    backend.get("/log", lambda _: project.write(PLAYBOOK, edited) and "<ul><li>Milk</ul>")
    result = app.run(case.after).expect(PASS, "was changed during the run")
    assert project.read(PLAYBOOK) == edited
    assert result.files("playbook.diff")


def test_a_partial_name_heals_with_no_memory_but_not_across_a_red_line(app, project):
    case = named("longer name")
    lines = (
        '## Goal\nSave.\n\n## Parameters\n- title: Milk\n\n## Red lines\n- never click "changes"\n'
    )
    app.write(case, intent=lines)
    app.run(case.after).expect(BLOCK, "red line")
    assert app.writes == []
    app.write(case)
    app.run(case.after).expect(PASS)
    assert case.becomes in project.read(PLAYBOOK)


def test_atoms_hold_no_secret_and_no_run_value(app, project, backend):
    project.env["TOKEN"] = "hunter-two"
    echo = (
        '<input aria-label=Title oninput="out.textContent = add.title = this.value"><p id=out></p>'
    )
    page = f'<h1>For hunter-two</h1>{echo}<button id="add" data-do="add">Add task</button>'
    case = Case("echo", 'type {title} into "Title" → click "Add task"', page, page)
    app.learn(case, parameters={"title": "Milk {unique}", "token": "{env.TOKEN}"})
    learned = project.tracked()
    atom = project.read("atoms/tasks.yaml")
    assert "Add task" in atom and "{title}" in atom
    assert "hunter-two" not in atom and "Milk" not in atom and str(backend.port) not in atom
    app.run(page).expect(PASS)
    assert project.tracked() == learned


def test_a_broken_atom_is_reported_and_left_alone(app, project):
    case = named("synonym")
    app.write(case)
    project.write("atoms/tasks.yaml", "version: 1\nelements: [\n")
    before = project.tracked()
    app.run(case.before).expect(PASS, "tasks.yaml")
    assert project.tracked() == before


def test_one_heal_serves_a_scenario_that_still_uses_the_old_name(app, project):
    case = named("same id")
    app.learn(case)
    stale = project.read(PLAYBOOK)
    app.run(case.after).expect(PASS)
    project.write(PLAYBOOK, stale)
    # With the id gone too, only the memory of the first heal links the two names.
    app.run(case.after.replace('id="add"', "")).expect(PASS)
    assert case.becomes in project.read(PLAYBOOK)


def test_a_dialog_that_the_playbook_cancels_is_not_confirmed(app, project):
    page = named("confirmation").after
    case = Case("cancel", 'click "Delete" → click "Cancel"', page, page)
    assert app.learn(case) == ["cancel"]


CANVAS = """<h1>Player</h1><p>Left<span style="margin-left: 220px">Right</span></p>
<canvas id="c" width="320" height="80"></canvas><script>
const pen = c.getContext('2d');
const ring = x => { pen.lineWidth = 4; pen.strokeRect(x, 16, 32, 32); pen.fillRect(x, 16, 16, 16); };
ring(8); ring(260); pen.fillRect(140, 28, 32, 8);
c.onclick = event => fetch('/write', {method: 'POST', body: String(Math.floor(event.offsetX / 110))});
</script>"""


def png(size, is_ink):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = b"".join(
        bytes([0, *(0 if is_ink(x, y) else 255 for x in range(size))]) for y in range(size)
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def test_a_given_picture_finds_a_control_on_a_canvas(app, project):
    def is_ink(x, y):
        """The canvas's drawing, at three quarters of its size."""
        across, down = (x - 6) / 0.75, (y - 6) / 0.75
        in_frame = 0 <= across < 36 and 0 <= down < 36
        return in_frame and (
            min(across, down) < 4 or max(across, down) >= 32 or max(across, down) < 18
        )

    project.write("atoms/play.png", png(40, is_ink))
    app.write(Case("two alike", 'click "Play"', CANVAS, CANVAS))
    app.run(CANVAS).expect(BLOCK, "seen in 2 places")
    assert app.learn(Case("told apart", 'click "Play" next to "Right"', CANVAS, CANVAS)) == ["2"]


def test_a_count_in_a_name_is_never_written(app, project):
    def page(count):
        return f'<h1>Mail</h1><a href="/inbox" data-do="open">Inbox ({count})</a>'

    app.learn(Case("count", 'click "Inbox"', page(3), page(12)))
    learned = project.tracked()
    app.run(page(12)).expect(PASS)
    assert project.tracked() == learned
