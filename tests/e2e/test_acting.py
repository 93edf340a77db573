"""Controls that take input badly: what reaches the server is what the playbook meant, or nothing."""

import pytest
from support.project import BLOCK, PASS

POST = "<script>const post = body => fetch('/write', {method: 'POST', body})</script>"


@pytest.fixture
def act(project, backend):
    """Plays the actions, or explores the goal, on a page. Returns what the server received."""

    def run(page, actions, code=PASS, *texts, check='the page shows "Log"', **scenario):
        backend.get("/", f"{POST}<h1>Shop</h1>{page}")
        backend.get("/log", "<h1>Log</h1>")
        backend.post("/write", {})
        project.config(timeout="3s")
        project.scenario(actions=actions and [actions], go="open /log", checks=[check], **scenario)
        project.run().expect(code, *texts)
        return [request.body.decode() for request in backend.received("POST")]

    return run


def field_and_save(attributes="", script=""):
    return f"""<label>Amount <input id="box" {attributes}></label>
        <button onclick="post(box.value)">Save</button><script>{script}</script>"""


def test_keys_that_outrun_a_field_are_typed_again_slowly(act):
    lagging = """let state = '12'; box.oninput = () => { const typed = box.value;
        box.value = state; setTimeout(() => box.value = state = typed); }"""
    page = field_and_save('type="number" value="12"', lagging)
    assert act(page, 'type "25" into "Amount" → click "Save"') == ["25"]


@pytest.mark.parametrize(
    ("where", "dropped", "held"),
    [("value", ",", "475"), ("ariaValueNow", ",", "475"), ("ariaValueNow", ",.*", "4")],
)
def test_a_field_that_misreads_a_comma_is_not_sent(act, where, dropped, held):
    page = field_and_save(script=f"box.oninput = () => box.{where} = box.value.replace(/{dropped}/, '')")
    assert act(page, 'type "4,75" into "Amount" → click "Save"', BLOCK, f'it holds "{held}"') == []


def test_a_field_that_was_reset_is_filled_again(act):
    page = field_and_save() + """<label>Note <input onfocus="box.value = ''; onfocus = null"></label>"""
    actions = 'type "7" into "Amount" → type "x" into "Note" → click "Save"'
    assert act(page, actions, PASS, "was filled again") == ["7"]


def test_choosing_what_is_chosen_changes_nothing(act):
    page = """<label for="box">Toppings</label>
        <button id="box" role="combobox" onclick="list.hidden = !list.hidden">Olives, Capers</button>
        <div id="list" role="listbox" hidden onclick="post(event.target.textContent)">
        <div role="option" aria-selected="true">Olives</div><div role="option">Onions</div></div>"""
    assert act(page, 'choose "Olives" in "Toppings" → choose "Onions" in "Toppings"') == ["Onions"]


def test_a_list_that_stays_open_is_closed_when_it_is_in_the_way(act):
    page = """<label for="box">Toppings</label><button onclick="post(box.textContent)">Save</button>
        <button id="box" role="combobox" onclick="list.hidden = false">None</button>
        <div id="list" role="listbox" hidden style="position: fixed; inset: 0; background: white">
        <div role="option" onclick="box.textContent = 'Onions'">Onions</div></div>
        <script>onkeydown = event => list.hidden ||= event.key == 'Escape'</script>"""
    assert act(page, 'choose "Onions" in "Toppings" → click "Save"') == ["Onions"]


def test_an_editor_is_reached_through_the_text_that_it_draws(act):
    page = """<div style="position: relative; width: 400px; height: 100px">
        <div style="position: absolute; width: 3px; height: 3px; overflow: hidden">
        <textarea id="keys" aria-label="Script" style="width: 900px">old()</textarea></div>
        <pre style="position: relative; height: 100px; margin: 0; background: white"
          onmousedown="event.preventDefault(); keys.focus()">old()</pre></div>
        <button onclick="post(keys.value)">Save</button>"""
    assert act(page, 'type "f[1]" into "Script" → click "Save"') == ["f[1]"]


def test_two_links_to_one_address_are_one(act, backend):
    act('<p><a href="/log?edit">Edit</a></p><p>Text</p><a href="/log?edit">Edit</a>', 'click "Edit"')
    assert any("edit" in request.query for request in backend.received("GET", "/log"))


def test_two_scripted_links_are_not_one(act):
    link = """<p><a href="#" onclick="post('x')">Edit</a></p>"""
    assert act(f"{link}<h2>Other</h2>{link}", 'click "Edit"', BLOCK) == []


def test_a_button_under_its_own_file_input(act, project):
    project.write("scenarios/flow/fixtures/menu.txt", "Soup")
    page = """<div style="position: relative; width: 200px"><button>Choose a file</button>
        <input type="file" style="position: absolute; inset: 0; opacity: 0"
          onchange="post(files[0].name)"></div>"""
    assert act(page, 'upload "fixtures/menu.txt" to the button "Choose a file"') == ["menu.txt"]


def test_a_control_under_a_tall_sticky_header(act):
    trays = "".join(f'<p><button onclick="post({n})">Tray {n}</button></p>' for n in range(60))
    page = f"""<div style="position: fixed; inset: 0; overflow: auto">
        <div style="position: sticky; top: 0; height: 400px; background: white">Trays</div>{trays}
        <div style="position: sticky; bottom: 0; height: 120px; background: white">End</div></div>"""
    assert act(page, 'click "Tray 45" → click "Tray 20"') == ["45", "20"]


def test_a_virtual_list_that_reuses_its_rows(act):
    """Crate 113 is drawn out of sight, and crate 250 not at all."""
    page = """<div id="view" style="height: 300px; overflow: auto; overflow-anchor: none">
        <div style="height: 6000px; position: relative">
        <ul id="rows" style="position: absolute; margin: 0"></ul></div></div><script>
        rows.innerHTML = '<li style="height: 30px"><span></span> <button>Discard</button>'.repeat(20);
        (view.onscroll = () => {
          const first = Math.min(180, Math.max(0, Math.floor(view.scrollTop / 30) - 5));
          rows.style.top = first * 30 + 'px';
          [...rows.children].forEach((row, at) => {
            row.firstChild.textContent = 'Crate ' + (101 + first + at);
            row.lastChild.onclick = () => post(row.firstChild.textContent);
          });
        })()</script>"""
    actions = " → ".join(f'click "Discard" in the row with "Crate {n}"' for n in (113, 250))
    assert act(page, actions) == ["Crate 113", "Crate 250"]


def test_a_checkbox_beside_one_that_shows_on_hover(act):
    page = """<style>.pick { opacity: 0 } li:hover .pick { opacity: 1 }</style><ul>""" + "".join(
        f"""<li><input type="checkbox" class="pick" onchange="post('picked')">
            <input type="checkbox" onchange="post('done {name}')"> <span>{name}</span>"""
        for name in ("Milk", "Bread")
    )
    assert act(page + "</ul>", 'tick the checkbox in the row with "Milk"') == ["done Milk"]


def test_a_prompt_on_leaving_is_accepted_with_or_without_being_asked(act, backend):
    page = '<a href="/log?left">Away</a><script>onbeforeunload = event => event.preventDefault()</script>'
    act(page, 'click "Away" → accept the dialog → open / → click "Away"')
    assert sum("left" in request.query for request in backend.received("GET", "/log")) == 2


def test_exploring_leaves_a_destructive_form_that_the_goal_does_not_ask_for(act):
    password = '<label>Confirm current password <input type="password"></label>'
    page = f"""<h2>Profile</h2><form onsubmit="post('updated ' + who.value); return false">
        <label>Real name <input id="who"></label>{password}<button>Save</button></form>
        <form onsubmit="post('removed'); return false"><h2>Delete account</h2>
        <label><input type="checkbox" required onchange="post('ticked')"> I wish to remove my account</label>
        {password}<button>Remove my account</button></form>"""
    goal = "Update my profile with the given real name, confirming with my current password."
    parameters = {"real_name": "Ada", "current_password": "Throwaway-123"}
    assert act(page, None, goal=goal, parameters=parameters) == ["updated Ada"]


def test_exploring_reads_a_native_confirm(act):
    question = "This also deletes all invoices of other customers. Continue?"
    page = f"""<ul><li>Acme <button onclick="confirm('{question}') && post('deleted')">Delete</button>
        <li>Zeta <button>Delete</button></ul>"""
    assert act(page, None, BLOCK, "asks for more", goal='Delete "Acme".') == []


def test_an_explored_form_must_send_what_was_typed(act):
    page = """<form onsubmit="post('wipe'); return false"><h2>New note</h2>
        <label>Title <input></label><button>Add note</button></form>"""
    scenario = {"goal": "Add a note with the given title.", "parameters": {"title": "Milk"}}
    assert act(page, None, BLOCK, "carries nothing that was typed", **scenario) == []


def test_a_new_route_that_wrote_nothing_gives_no_fail(act):
    page = """<form onsubmit="this.after('Noted'); return false"><h2>New note</h2>
        <label>Title <input></label><button>Add note</button></form>"""
    scenario = {"goal": "Add a note with the given title.", "parameters": {"title": "Milk"}}
    act(page, None, BLOCK, "sent and stored nothing", check='the page shows "Milk"', **scenario)


def test_exploring_drops_no_part_of_the_goal(act):
    page = '<form action="/"><input type="search" name="q" aria-label="Search"></form>'
    act(page, None, BLOCK, "sort by Title", goal='Search the pages for "bread" and sort by Title.')
