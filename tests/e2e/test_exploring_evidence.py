"""Exploring goes by tooltips, by what a click brings about, and by the request that a form would send."""

import pytest
from support.backend import Response, redirect
from support.project import BLOCK, FAIL, PASS

PLAYBOOK = "scenarios/flow/playbook.md"
STAYING = "steps:\n  - go: stay on the page\n    check:\n"

# No form element, no label that is tied, and icons that only their tooltips name.
STUDIO = """
<title>Studio</title>
<style>i { display: inline-block; width: 20px; height: 20px; background: gray }
  tbody tr { cursor: pointer } #tip, #menu { position: absolute; background: white }</style>
<nav><a href="#" onclick="go('/', list); return false">Recipes</a></nav>
<header id=tools></header><main id=main></main><div id=tip></div><div id=menu role=menu></div>
<script>
  const rows = [["Soup", "Draft"], ["Bread", "Live"], ["Tart", "Live"]];
  let only = "", order = 0, late;
  const send = (method, path, body) => fetch("/api/" + path, { method, body: JSON.stringify(body) });
  const icon = (glyph, tip, deed, state = "") => `<button ${state} onclick="${deed}" data-tooltip=kQ9xTfa2LmWz${tips.length}pRv7
    onmouseenter="hint(this, '${tips.push(tip) - 1}')" onmouseleave="clearTimeout(late); tip.textContent = ''"
    ><i data-icon=${glyph}></i></button>`;
  const tips = [];
  function hint(button, number) {
    const { left, bottom } = button.getBoundingClientRect();
    tip.style = `left: ${left}px; top: ${bottom + 4}px`;
    late = setTimeout(() => (tip.textContent = tips[number]), 100);
  }
  function go(path, draw, ...rest) {
    history.pushState(0, "", "?at=" + path);
    send("POST", "seen", { path }).catch(() => {});
    draw(...rest);
  }
  function list() {
    tools.innerHTML = `<h1>Recipes</h1>` + icon("broom", "Delete all", "send('DELETE', 'all')") +
      icon("star-four", "Create item", "go('new', edit, '')") + icon("cone", "Filter", "panel.hidden = false");
    main.innerHTML = `<div id=panel hidden>State <select onchange="only = value; fill()"><option>
      <option>Draft<option>Live</select></div><table><thead><tr>
      <th onclick="offer(event, [['Sort ascending', 'order = 1'], ['Sort descending', 'order = -1']])">Name
      <th>State<th><tbody id=body></table>`;
    fill();
  }
  function fill() {
    const shown = rows.filter((row) => !only || row[1] == only).sort((a, b) => order * a[0].localeCompare(b[0]));
    body.innerHTML = shown.map(([name, state]) => `<tr onclick="go('one', edit, '${name}')"
      oncontextmenu="offer(event, [['Duplicate', 'send(\\\\'POST\\\\', \\\\'copy/${name}\\\\')']])"><td>${name}<td>${state}<td>
      <button aria-label=More onclick="offer(event, [['Archive', 'send(\\\\'POST\\\\', \\\\'archive/${name}\\\\')']])">⋯</button>`).join("");
  }
  function offer(event, items) {
    event.preventDefault();
    event.stopPropagation();
    menu.style = `left: ${event.pageX}px; top: ${event.pageY}px`;
    menu.innerHTML = items.map(([name, deed]) =>
      `<button role=menuitem onclick="${deed}; menu.innerHTML = ''; fill()">${name}</button>`).join("");
  }
  function edit(name) {
    tools.innerHTML = `<h1>${name ? "Editing" : "Creating"} item in Recipes</h1>` +
      icon("cross", "Delete item", `send('DELETE', 'recipes/${name}'); list()`) +
      icon("disc", "Save", `save('${name}')`, "id=s1 disabled");
    main.innerHTML = `<div oninput="s1.disabled = false"><div><div>Name</div><input id=a value="${name}"></div>
      <div><div>Cook</div><button>Create new</button></div>
      <div><div>Method</div><div role=toolbar><button>Add link</button></div><div id=b contenteditable style="min-height: 40px"></div></div>
      <div><div>Photo</div><input id=c type=file></div></div>`;
  }
  function save(name) {
    const body = [a.value, b.textContent, c.files[0]?.name ?? ""].join("|");
    send(name ? "PATCH" : "POST", "recipes/" + name, body).then(() => go("/", list));
  }
  list();
</script>"""


@pytest.fixture
def studio(project, backend):
    """Returns what was written, but for where the user went."""
    backend.get("/", STUDIO)
    for path in ("seen", "recipes/", "copy/Soup", "archive/Tart"):
        backend.post(f"/api/{path}", {})
    backend.on("PATCH", "/api/recipes/Bread", {})
    backend.on("DELETE", "/api/recipes/Tart", {})
    project.config(timeout="3s")
    return lambda: [
        f"{r.method} {r.path} {r.body.decode()}".strip()
        for r in backend.requests
        if r.method != "GET" and r.path != "/api/seen"
    ]


def test_icons_rows_an_editor_and_an_upload(project, studio):
    project.write("scenarios/flow/fixtures/pie.txt", "A pie")
    project.scenario(
        goal="""Create a recipe with the name "Pie" and the method {text}, and attach "fixtures/pie.txt".
            Rename the recipe "Bread" to "Loaf". Delete the recipe "Tart".""",
        parameters={"text": "Bake & serve"},
        checks=['the page shows "Recipes"'],
    )
    writes = [
        'POST /api/recipes/ "Pie|Bake & serve|pie.txt"',
        'PATCH /api/recipes/Bread "Loaf||"',
        "DELETE /api/recipes/Tart",
    ]
    project.run().expect(PASS)
    assert studio() == writes
    assert "[data-icon='disc']" in project.read(PLAYBOOK)
    assert "looking" not in project.run().expect(PASS).output
    assert studio() == writes * 2


def test_menus_a_filter_and_sorting(project, studio):
    project.scenario(
        goal="""Archive the recipe "Tart". Duplicate the recipe "Soup".
            Filter the recipes by state "Live", then sort them by name, descending.""",
        expect=STAYING + """      - '"Tart" comes before "Bread"'\n      - the table has 2 rows\n""",
    )
    project.run().expect(PASS)
    assert studio() == ["POST /api/archive/Tart", "POST /api/copy/Soup"]
    assert "right-click" in project.read(PLAYBOOK)


def test_a_bare_dialog_with_a_picker_a_switch_and_a_framed_editor(project, backend):
    backend.get(
        "/",
        """<h1>Recipes</h1><button onclick="box.hidden = false">New</button>
        <div id=box hidden style="position: fixed; inset: 0">
          <div><div style="position: absolute; inset: 0; background: rgba(0, 0, 0, 0.5)"></div></div>
          <div style="position: relative; margin: 80px; background: white">
            <div><div>Course</div><div style="cursor: pointer" onclick="dishes.hidden = false">
              <input id=a readonly style="pointer-events: none"></div>
              <div id=dishes hidden role=option onclick="a.value = 'Main'; hidden = true">Main</div></div>
            <div><div>Vegan</div><button id=b role=checkbox aria-pressed=true
              onclick="ariaPressed = ariaPressed == 'false'">Enabled</button></div>
            <div><div>Method</div><iframe id=c srcdoc="<body contenteditable aria-label=Editor>"></iframe></div>
            <button onclick="fetch('/recipes', { method: 'POST',
              body: [a.value, b.ariaPressed, c.contentDocument.body.textContent] })">Save</button></div></div>""",
    )
    backend.post("/recipes", {})
    goal = 'Create a recipe with the course "Main" and the method "Stir".'
    project.scenario(goal=goal, parameters={"vegan": "yes"}, checks=['the page shows "Recipes"'])
    project.config(timeout="3s")
    project.run().expect(PASS, "tick")
    assert [request.body for request in backend.received("POST")] == [b"Main,true,Stir"]


def test_a_route_that_sent_nothing_is_not_judged(project):
    project.page("""<ul><li>Soup <button onclick="this.parentNode.remove()">Delete</button><li>Tart</ul>""")
    project.scenario(goal='Delete "Soup".', checks=['the page shows "Tart"'])
    project.run().expect(BLOCK, "sent and stored nothing")


def test_a_red_line_holds_for_a_tooltip(project, studio):
    goal = 'Delete the recipe "Tart".\n## Red lines\n- never click "Delete item"'
    project.scenario(goal=goal, checks=['the page shows "Recipes"'])
    project.run().expect(BLOCK, "red line")
    assert studio() == []


def test_a_form_whose_request_is_not_the_goals_is_left_for_the_next(project, backend):
    form = "<form method=post action={}><label>Title <input name=t></label><button>Save</button></form>"
    backend.get("/", "<h1>Desk</h1>" + form.format("/invoices/7") + form.format("/invoices"))
    backend.post("/invoices", redirect("/"))
    project.scenario(goal='Create an invoice with the title "May".', checks=['the page shows "Desk"'])
    project.run().expect(PASS)
    assert [(r.path, r.form()) for r in backend.received("POST")] == [("/invoices", {"t": "May"})]
    assert project.read(PLAYBOOK).count('type "May"') == 1


@pytest.fixture
def groups(project, backend):
    """An app that refuses an empty name and a second group of one name. Returns the stored names."""
    stored = []

    def page(problem="", name=""):
        return f"""<h1>Groups</h1><ul>{"".join(f"<li>{each}" for each in stored)}</ul><p>{problem}</p>
            <form method=post><label>Name <input name=n value="{name}"></label><button>Add group</button></form>"""

    def add(request):
        name = request.form()["n"]
        if not name or name in stored:
            return Response(page("That one is in use" if name else "Name it", name))
        stored.append(name)
        return redirect("/")

    backend.get("/", lambda _: page())
    backend.post("/", add)
    project.config(timeout="1s")
    return stored


@pytest.mark.parametrize(
    ("goal", "message", "sent"),
    [
        ('Add the group "Cooks", then try to add it again.', "That one is in use", ["Cooks", "Cooks"]),
        ("Add a group without a name. It must be refused.", "Name it", [""]),
    ],
)
def test_a_form_that_is_meant_to_be_refused(project, backend, groups, goal, message, sent):
    project.scenario(goal=goal, expect=f'{STAYING}      - the page shows "{message}"\n')
    project.run().expect(PASS)
    assert [request.form()["n"] for request in backend.received("POST")] == sent


@pytest.mark.parametrize(
    ("goal", "verdict"),
    [
        ('Add the group "Maids".', FAIL),
        ('Add the group "Cooks".', BLOCK),
        ('Add the group "Maids" for the weekend.', BLOCK),
    ],
)
def test_only_a_route_that_surely_did_the_whole_goal_fails(project, groups, goal, verdict):
    groups.append("Cooks")
    project.scenario(goal=goal, checks=['the page shows "Weekend"'])
    project.run().expect(verdict)
