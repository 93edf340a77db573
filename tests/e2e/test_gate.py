"""A healed or explored action proves itself by what it sends. The server's log is the truth."""

import os
import re
import subprocess
import sys

import pytest
from support.changing_app import PLAYBOOK, App
from support.project import BLOCK, CHECKOUT, PASS, ROADBOOK
from support.redesigns import Case, button, field, form, table

TITLE = field("Title", "title", 'name="title"')
FILL_AND_SAVE = 'type {title} into "Title" → click "Save"'
SAVING = form(TITLE, button("Save", "save", 'id="main"'))


@pytest.fixture
def app(project, backend):
    return App(project, backend)


def learn(app, action, page, arrived="-"):
    return app.learn(Case("", action, page, "", arrived=arrived))


def refuse(app, page, *texts, flags=()):
    learned = app.project.tracked()
    app.run(page, *flags).expect(BLOCK, *texts)
    assert app.writes == []
    assert app.project.tracked() == learned


def scripted(label, script):
    return f'<button type="button" id="main" onclick="{script}">{label}</button>'


def post(body):
    return f"fetch('/write', {{method: 'POST', body: {body}}})"


def test_a_write_that_differs_never_leaves_and_one_that_matches_heals_any_name(app, project):
    learn(app, FILL_AND_SAVE, SAVING)
    other = form(TITLE, button("Decommission", "retire", 'id="main"'))
    refuse(app, other, "would now send POST /write (word1=retire", "sent POST /write (word1=save")
    translated = form(field("Otsikko", "title", 'name="title"'), button("Tallenna", "save"))
    app.run("lang=fi " + translated).expect(PASS)
    assert app.writes == ["save title=Milk"]
    assert 'into "Otsikko" → click "Tallenna"' in project.read(PLAYBOOK)


def test_a_healed_control_that_sends_nothing_blocks(app):
    learn(app, FILL_AND_SAVE, SAVING)
    refuse(app, form(TITLE, scripted("Save changes", "")), "no longer sends POST /write")


def test_a_delayed_write_is_held_too(app):
    learn(app, FILL_AND_SAVE, SAVING)
    late = scripted("Save changes", f"setTimeout(() => {post(repr('retire'))}, 400)")
    refuse(app, form(TITLE, late), "was stopped")


def test_an_unchanged_control_may_send_something_new(app, project):
    learn(app, FILL_AND_SAVE, SAVING)
    app.run(SAVING.replace('data-do="save"', 'data-do="store"')).expect(PASS, "now sends")
    assert "word1=store" in project.read("atoms/tasks.yaml")


@pytest.mark.parametrize(
    ("own", "other", "why"), [("save", "subscribe", "was stopped"), ("toggle", "toggle", "cannot show")]
)
def test_a_namesake_in_another_form_must_prove_itself(app, own, other, why):
    learn(app, 'click "Save"', form(TITLE, button("Save", own)))
    elsewhere = f"<h2>Newsletter</h2><form>{field('Email', 'email')}{button('Save', other)}</form>"
    refuse(app, form(TITLE) + elsewhere, why)


def test_a_new_name_in_another_form_is_not_taken_on_its_words_alone(app):
    learn(app, 'click "Pin"', form(button("Pin", "toggle pin")))
    elsewhere = f"<h2>Newsletter</h2><form>{button('Pin it', 'toggle pin')}</form>"
    refuse(app, form() + elsewhere, "another form")


@pytest.mark.parametrize("name", ["Pin", "Pin (3)", "Pin it"])
def test_an_atom_with_no_effects_is_not_followed_into_another_form(app, project, name):
    learn(app, 'click "Pin"', form(button("Pin", "pin")))
    atom = project.root / "atoms/tasks.yaml"
    atom.write_text(re.sub(r"(?ms)^  effects:.*?(?=^  \w|^- |\Z)", "", atom.read_text()))
    assert "sends" not in atom.read_text()
    refuse(app, form() + f"<h2>Newsletter</h2><form>{button(name, 'subscribe')}</form>", "another form")


@pytest.mark.parametrize(
    ("old", "name"), [("<a href=/pinned>Pin</a>", "Pin it"), ("<form action=/pinned><button>Pin</button></form>", "Pin")]
)
def test_a_control_that_only_looked_does_not_send_another_form(project, backend, old, name):
    backend.get("/pinned", "<h1>Pinned</h1>")
    backend.post("/subscribe", "<h1>Subscribed</h1>")
    backend.get("/", f"<h1>Tasks</h1>{old}")
    project.config(timeout="1s")
    project.scenario(actions=['click "Pin"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    backend.get("/", f"<h1>Tasks</h1><div><h2>News</h2><form method=post action=/subscribe><button>{name}</button></form></div>")
    project.run("flow").expect(BLOCK)
    assert not backend.received("POST")


def test_a_submit_never_becomes_a_link(app, project):
    learn(app, FILL_AND_SAVE, form(TITLE, '<button id="main" data-do="save">Save</button>'))
    refuse(app, '<a id="main" href="/">Saved tasks</a>' + form(TITLE))


def test_names_decide_where_one_request_toggles(app):
    learn(app, 'click "Mute"', form(button("Mute", "toggle", 'id="main"')))
    refuse(app, form(button("Unmute", "toggle", 'id="main"')), "says the opposite")
    refuse(app, form(button("Hush", "toggle", 'id="main"')), "cannot show that")


def test_names_decide_where_only_storage_changes(project):
    def publish(label, deed):
        project.page(f"""<h1>Box</h1><p id="out"></p>{scripted(label, f"localStorage.did = '{deed}'")}
            <script>out.textContent = localStorage.did ?? ''</script>""")

    project.config(timeout="1s")
    project.scenario(actions=['click "Save"'], checks=['the page shows "kept"'])
    publish("Save", "kept")
    project.run().expect(PASS)
    publish("Decommission", "retired")
    project.run().expect(BLOCK, "cannot show that")
    publish("Save changes", "kept")
    project.run().expect(PASS, 'is now the button "Save changes"')


def test_an_atom_without_effects_gains_them_and_its_id_licenses_no_write(app, project):
    learn(app, FILL_AND_SAVE, SAVING)
    learned = project.read("atoms/tasks.yaml")
    project.write("atoms/tasks.yaml", learned[: learned.index("  effects:")])
    refuse(app, form(TITLE, button("Decommission", "retire", 'id="main"')), "is not known")
    app.run(SAVING).expect(PASS)
    assert project.read("atoms/tasks.yaml") == learned


def test_a_renamed_option_is_found_by_its_value(app, project):
    def page(value, label):
        options = f'<option value="low">Low<option value="{value}">{label}'
        return form(f'<label>Priority <select data-is="level">{options}</select></label>', button("Save"))

    learn(app, 'choose "High" in "Priority" → click "Save"', page("high", "High"))
    refuse(app, page("frozen", "On ice"))
    app.run(page("high", "Urgent")).expect(PASS)
    assert app.writes == ["add level=high"]
    assert 'choose "Urgent"' in project.read(PLAYBOOK)


def test_a_control_is_found_two_menus_deep(app, project):
    def menu(name, inner):
        opener = f'<button type="button" aria-haspopup="menu" data-shows="{name}">{name}</button>'
        return f'{opener}<div role="menu" id="{name}" hidden>{inner}</div>'

    archive = button("Archive", "archive")
    learn(app, 'click "Archive"', form(archive))
    app.run(form(menu("More", menu("Advanced", archive)))).expect(PASS)
    assert app.writes == ["archive"]
    assert 'click "More" → click "Advanced" → click "Archive"' in project.read(PLAYBOOK)


def test_a_new_question_that_opens_with_no_mutation_is_confirmed(app):
    deletion = post(repr("delete"))
    learn(app, 'click "Delete"', form(scripted("Delete", deletion)))
    question = f'<div id=ask popover role=alertdialog><p>Delete this task?</p><button type=button onclick="{deletion}">Yes</button></div>'
    app.run(form(scripted("Delete", "ask.showPopover()")) + question).expect(PASS)
    assert app.writes == ["delete"]


def test_a_new_native_confirm_is_accepted_only_if_it_restates_the_action(app, project):
    def page(question):
        return form(scripted("Delete", f"{question} && {post(repr('delete'))}"))

    learn(app, 'click "Delete"', page("true"))
    refuse(app, page("confirm('Also delete all invoices?')"), "says more than the action")
    app.run(page("confirm('Delete this task?')")).expect(PASS)
    assert app.writes == ["delete"]
    assert "accept the dialog" in project.read(PLAYBOOK)


def test_a_new_required_field_is_named(app):
    def page(more):
        sends = f'onsubmit="{post("title.value")}; return false"'.replace("title.value", "this[0].value")
        return f"<h1>Tasks</h1><form {sends}>{TITLE}{more}<button>Save</button></form>"

    learn(app, FILL_AND_SAVE, page(""))
    refuse(app, page(field("Owner", "owner", "required")), 'now requires the field "Owner"')


def test_a_row_that_only_mentions_the_name_is_left_alone(app):
    page = table(button("Delete", "delete WHO"), "Bob", "Cy").replace("Member", "invited by Ann", 1)
    app.write(Case("", 'click "Delete" in the row with "Ann"', "", ""))
    refuse(app, page, 'the row containing "Ann"')
    assert learn(app, 'click "Delete" in the row containing "Ann"', page) == ["delete Bob"]


def test_a_card_keeps_its_whole_name_though_its_buttons_look_like_a_list(app):
    def cards(*names):
        card = f"<article><h3>WHO</h3><p>Member</p>{button('Pin', 'pin WHO')} {button('Copy')}</article>"
        return "<h1>People</h1>" + "".join(card.replace("WHO", name) for name in names)

    learn(app, 'click "Pin" in the card with "Emil"', cards("Ada", "Emil", "Cy"))
    refuse(app, cards("Ada", "Emil Junior", "Cy"), "longer text")


def test_strict_changes_nothing_and_says_what_it_would(app, project):
    page = form(TITLE, button("Save", "save", 'data-says="Task saved"'))
    learn(app, FILL_AND_SAVE, page, arrived='the page shows "Task saved"')
    app.run(page, "--strict").expect(PASS)
    renamed = page.replace(">Save<", ">Save changes<")
    refuse(app, renamed, 'would be healed to the button "Save changes"', flags=["--strict"])
    project.config(strict=True)
    app.run(page.replace("Task saved", "")).expect(BLOCK, "strict", "never came")
    (project.root / PLAYBOOK).unlink()
    refuse(app, page, "would be explored")


def test_a_sign_is_not_rewritten_to_text_that_was_there_before(app, project):
    def page(message):
        return form(field("Subject", "subject"), button("Create", "create", f'data-says="{message}"'))

    sign = 'the page shows "Subject cannot be blank"'
    learn(app, 'click "Create"', page("Subject cannot be blank"), arrived=sign)
    result = app.run(page(""), "--json").expect(PASS)
    assert sign in project.read(PLAYBOOK)
    assert f"the sign `{sign}` of flow never came" in result.json()["scenarios"][0]["reason"]
    assert "never came" in result.files("report.html")[0].read_text()


def test_a_sample_of_generated_changes_gives_no_wrong_write():
    command = [sys.executable, CHECKOUT / "bench/changes/play", "--seed", "6", "--apps", "2", "--builds", "5"]
    environment = {**os.environ, "ROADBOOK": str(ROADBOOK)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert " 0 not healed, 0 wrong write" in done.stdout, done.stdout + done.stderr


def test_a_menu_item_is_not_tried_as_a_submenu(project, backend):
    backend.get("/log", "<h1>Log</h1>")
    backend.get(
        "/",
        """<button aria-haspopup=menu onclick="m.hidden = false">Settings</button><ul id=m role=menu hidden>
        <li role=menuitem onclick="location = '/log'">More actions</li>
        <li style="cursor:pointer"><a href=/log style="display:block">Other options</a></li></ul>""",
    )
    project.config(timeout="1s")
    project.scenario(actions=['click "Export"'], checks=['the page shows "Settings"'])
    project.run("flow").expect(BLOCK, '"Export" is not on the page')
    assert not backend.received("GET", "/log")
