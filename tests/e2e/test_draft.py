"""`roadbook draft`, and the note on a parameter that no check looks at."""

import html
import os
import time

import pytest
import yaml
from support.backend import redirect
from support.cases import use_demo
from support.lossy_proxy import LossyProxy
from support.project import BLOCK, CHECKOUT, FAIL, PASS
from support.real_apps import PASSWORD


def test_a_draft_of_the_demo_passes_and_catches_the_optimistic_bug(project):
    use_demo(project)
    scenario = project.root / "scenarios/todo-persistence"
    before = project.tracked()
    project.roadbook("draft", "todo-persistence", "--write").expect(BLOCK, "never replaced")
    lost = project.roadbook("draft", "todo-persistence", "--env", "optimistic")
    lost.expect(BLOCK, "no check to propose", "{title}", "may not be storing it")
    assert project.tracked() == before

    (scenario / "expect.yaml").unlink()
    (scenario / "playbook.md").unlink()
    drafted = project.roadbook("draft", "todo-persistence", "--write").expect(PASS, "the route was explored")
    assert drafted.stdout == project.read("scenarios/todo-persistence/expect.yaml")
    assert yaml.safe_load(drafted.stdout)["steps"] == [{"go": "open /", "check": ["the list shows {title}", "the list has exactly 1 item"]}]
    assert "no check looks at" not in project.run("todo-persistence").expect(PASS).output
    project.run("todo-persistence", "--env", "optimistic").expect(FAIL)


FORM = """<h1>New order</h1><form method=post action=/orders>
    <input aria-label=Title name=title><input aria-label=Owner name=owner><input aria-label=Memo name=memo>
    <input aria-label=Motto name=motto><input aria-label=Token name=token><input aria-label=PIN type=password name=pin>
    <button>Save</button></form>"""


@pytest.fixture
def shop(backend):
    """Keeps each order but for its memo, and shows its secrets, its id and its time."""
    orders, site = {}, {"motto": ""}

    def add(request):
        order = {**request.form(), "id": len(backend.requests), "at": time.strftime("%H:%M"), "status": "New"}
        orders[order["title"]] = order
        site["motto"] = order["motto"]
        return redirect("/orders")

    def ship(request):
        orders[request.form()["title"]]["status"] = "Shipped"
        return redirect("/orders")

    def draw(order):
        cells = "".join(f"<td>{html.escape(str(order[key]))}" for key in ("title", "owner", "status", "id", "at", "token", "pin"))
        return f'<tr>{cells}<td><form method=post action=/ship><button name=title value="{html.escape(order["title"])}">Ship</button></form>'

    def draw_all(_):
        head = "<tr><th>Title<th>Owner<th>Status<th>Number<th>Time<th>Token<th>PIN<th>Do"
        rows = "".join(map(draw, orders.values()))
        return f"<h1>Orders</h1><dl><dt>Motto<dd>{site['motto']}</dl><table><thead>{head}<tbody>{rows}</table>"

    backend.get("/", FORM)
    backend.post("/orders", add)
    backend.post("/ship", ship)
    backend.get("/orders", draw_all)
    return backend


def test_a_draft_is_exact_lasts_keeps_secrets_and_names_its_gaps(project, shop):
    project.env["SHOP_TOKEN"] = "hush-9731"
    parameters = {
        "title": 'Tea: "#1" {unique}',
        "owner": "Ada",
        "memo": "Gift {unique}",
        "motto": "Fresh daily",
        "token": "{env.SHOP_TOKEN}",
        "pin": "pin-{unique}",
    }
    typing = " → ".join(f'type {{{name}}} into "{name}"' for name in parameters)
    project.scenario(parameters=parameters, actions=[f'{typing} → click "Save"', 'click "Ship" in the row with {title}'])
    drafted = project.roadbook("draft", "flow", "--write", "--json").expect(PASS)
    draft = drafted.json()
    assert draft["checks"] == ['"Owner" in the row with {title} is {owner}', '"Status" in the row with {title} is "Shipped"']
    gaps = {gap["parameter"]: gap["why"] for gap in draft["uncovered"]}
    assert set(gaps) == {"memo", "motto"}
    assert "--page" in gaps["memo"]
    assert '`"Motto" is {motto}` held before' in gaps["motto"]
    assert "hush-9731" not in drafted.output
    assert len(shop.received("POST", "/orders")) == 2
    project.roadbook("lint", "--strict").expect(PASS)
    project.run("flow").expect(PASS, "{memo}, {motto} were sent, and no check looks at them")
    shop.post("/ship", redirect("/orders"))
    assert "no check looks at" not in project.run("flow").expect(FAIL).output


def test_the_page_of_a_new_record_is_reached_by_its_link_and_not_by_its_id(project, backend):
    notes = []

    def add(request):
        note, path = {"title": request.form()["title"], "pinned": ""}, f"/notes/{len(notes)}"
        notes.append(note)
        form = "<a href=/notes>All</a><h1>{title}</h1><form method=post><label><input type=checkbox {pinned}>Pinned</label><button>Save</button>"
        backend.get(path, lambda _: form.format(**note))
        backend.post(path, lambda _: note.update(pinned="checked") or redirect(path))
        return redirect(path)

    backend.get("/", "<form method=post action=/notes><input aria-label=Title name=title></form>")
    backend.post("/notes", add)
    backend.get("/notes", lambda _: "<h1>Notes</h1><ul>" + "".join(f"<li><a href=/notes/{n}>{note['title']}</a>" for n, note in enumerate(notes)))
    project.scenario(parameters={"title": "Note {unique}"}, actions=['type {title} into "Title" → press Enter', 'tick "Pinned" → click "Save"'])
    drafted = project.roadbook("draft", "flow").expect(PASS, "go: open /notes, then click the link {title}", '"Pinned" is checked')
    assert "/notes/" not in drafted.stdout


def test_a_flow_that_only_looks_gets_advice(project):
    project.page("<h1>Shop</h1><input type=search aria-label=Search>")
    project.scenario(parameters={"word": "Tea"}, actions=['type {word} into "Search"'])
    project.roadbook("draft", "flow", "--page", "http://elsewhere.test/").expect(BLOCK, "its path")
    project.roadbook("draft", "flow", "--write").expect(BLOCK, "sent no write", "stay on the page")
    assert not (project.root / "scenarios/flow/expect.yaml").exists()


# Each flow, the write to lose, and a check that its draft must have.
FLOWS = [
    ("django/add-group", "/add/", "the table shows {name}"),
    ("django/delete-group", "post=yes", "the table does not show {name}"),
    ("gitea/label", "/labels/new", "the list shows {label}"),
]
MORE_FLOWS = [
    ("django/add-user", "/add/", "{username}"),
    ("django/edit-user", "/change/", '"First name" in the row with "user042" is {first_name}'),
    ("gitea/new-repo", "/repo/create", "{description}"),
    ("gitea/long-road", r'(?s)/comments .*"status"\s+close', '"Reopen"'),
]


@pytest.mark.parametrize(("name", "write", "check"), FLOWS + (MORE_FLOWS if os.environ.get("ROADBOOK_ALL_TWINS") else []))
def test_a_draft_of_a_real_flow_passes_and_fails_when_the_write_is_lost(project, real_apps, name, write, check):
    app, scenario = name.split("/")
    project.copy(CHECKOUT / "tests/apps" / app)
    (project.root / "scenarios" / scenario / "expect.yaml").unlink()
    project.env["APP_PASSWORD"] = PASSWORD
    with LossyProxy(real_apps.url(app)) as proxy:
        project.config(base_url=proxy.url)
        drafted = project.roadbook("draft", scenario, "--write").expect(PASS, check, "twice over")
        assert "No check for" not in drafted.output
        assert "no check looks at" not in project.run(scenario, "--frozen").expect(PASS).output
        proxy.loses = write
        project.config(timeout="4s")
        project.run(scenario, "--frozen").expect(FAIL)
        assert proxy.lost == 1
