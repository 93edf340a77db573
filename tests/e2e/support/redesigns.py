"""Pages before and after a change, for the tests of healing.

A control with `data-do` sends that word and its page's fields to the server when it is clicked.
Nothing in roadbook reads that attribute, so it tells which control was really used.
"""

from dataclasses import dataclass

SCRIPT = """<script>
addEventListener('click', event => {
  const opener = event.target.closest('[data-shows]');
  if (opener) {
    const panel = document.getElementById(opener.dataset.shows);
    if (panel.tagName === 'DIALOG') panel.showModal();
    else if (panel.tagName !== 'TEMPLATE') panel.hidden = !panel.hidden;
    else if (!document.getElementById('popup')?.remove()) document.body.append(panel.content.cloneNode(true));
  }
  const control = event.target.closest('[data-do]');
  if (!control) return;
  event.preventDefault();
  control.closest('dialog')?.close();
  const fields = [...document.querySelectorAll('[data-is]')]
    .map(field => [field.dataset.is, field.type === 'checkbox' ? field.checked && 'on' : field.value])
    .filter(([, value]) => value).map(pair => pair.join('=')).sort();
  fetch('/write', {method: 'POST', body: [control.dataset.do, ...fields].join(' ')})
    .then(() => { document.querySelector('[role=status]').textContent = control.dataset.says ?? ''; });
});
</script>"""


def document(body: str) -> str:
    language = "en"
    if body.startswith("lang="):
        language, body = body[5:7], body[8:]
    return f"""<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Tasks</title>
        <header><nav><a href="/home">Home</a> <a href="/help">Help</a></nav></header>
        <main>{body}<p role="status"></p></main>{SCRIPT}"""


@dataclass(frozen=True)
class Case:
    name: str
    action: str
    before: str
    after: str
    becomes: str = ""  # for a redesign: text that the rewritten step must hold
    anchor: str = "-"
    arrived: str = "-"


def button(label: str, does: str = "add", more: str = "") -> str:
    return f'<button type="button" data-do="{does}" {more}>{label}</button>'


def field(label: str, holds: str, more: str = "") -> str:
    return f'<p><label>{label} <input data-is="{holds}" {more}></label></p>'


def form(*parts: str, heading: str = "Tasks") -> str:
    return f"<h1>{heading}</h1><form>{' '.join(parts)}</form>"


def table(controls: str, *people: str) -> str:
    """`controls` is each row's last cell, with WHO for the row's name."""
    rows = (f"<tr><td>{who}<td>Member<td>{controls.replace('WHO', who)}" for who in people)
    return f"<h1>People</h1><table><tr><th>Name<th>Role<th>{''.join(rows)}</table>"


def icon(path: str, more: str = "", size: int = 20) -> str:
    shape = f'<path d="{path}" fill="none" stroke="black" stroke-width="2"/>'
    return f'<svg viewBox="0 0 20 20" width="{size}" height="{size}" {more}>{shape}</svg>'


def dialog(text: str, *buttons: str) -> str:
    return f'<dialog id="ask"><p>{text}</p>{" ".join(buttons)}</dialog>'


FLAG, WAVE, BOX = "M4 19V2l12 5l-12 5", "M1 10q4-14 9 0t9 0", "M3 3h14v14H3zM3 3l14 14"
TITLE = field("Title", "title", 'name="title"')
ADD, CANCEL = button("Add task"), button("Cancel", "cancel")
SAVE, DELETE = button("Save", "save"), button("Delete", "delete")
ASKS = '<button type="button" data-shows="ask">Delete</button>'
PLAIN = form(TITLE, ADD, CANCEL)
FILL_AND_ADD = 'type {title} into "Title" → click "Add task"'
EMAIL, PHONE = field("Email", "email"), field("Phone", "phone")
FILL_BOTH = 'type "a@example.test" into "Email" → type "555" into "Phone" → click "Save"'
ROW = button("Edit", "edit WHO") + button("Delete", "delete WHO")
PEOPLE = table(ROW, "Ada", "Bob", "Cy")
EDIT_BOB, DELETE_BOB = (f'click "{verb}" in the row with "Bob"' for verb in ("Edit", "Delete"))
PEN = button(icon(FLAG, 'class="fa-pencil"'), "edit WHO")
BIN = button(icon(BOX, 'class="fa-trash"'), "delete WHO")
MORE = '<button type="button" aria-haspopup="menu" data-shows="menu">More</button>'


def renamed(name: str, old: str, new: str, old_more: str = "", new_more: str = "") -> Case:
    before, after = (
        form(TITLE, button(*each), CANCEL)
        for each in ((old, "add", old_more), (new, "add", new_more))
    )
    return Case(
        name, f'type {{title}} into "Title" → click "{old}"', before, after, f'click "{new}"'
    )


REDESIGNS = [
    renamed("synonym", "Add task", "Create"),
    renamed("longer name", "Save", "Save changes"),
    renamed("shorter name", "Send the invitation", "Send"),
    renamed("word ending", "Archive task", "Archive tasks"),
    renamed("phrase", "Sign in", "Log in"),
    renamed("related verb", "Submit", "Save"),
    renamed("same id", "Add task", "Jot it down", 'id="add"', 'id="add"'),
    renamed("same test id", "Add task", "Go", 'data-testid="go"', 'data-testid="go" class="x"'),
    renamed(
        "new ids and classes",
        "Add task",
        "New task",
        'id="b-17" class="css-1x"',
        'id="b-4" class="css-9q"',
    ),
    renamed("destructive synonym", "Delete", "Remove"),
    renamed("glyph", "Add task", "+"),
    Case(
        "Chinese rename",
        "在「标题」中输入 {title} → 点击「新建任务」",
        form(field("标题", "title"), button("新建任务")),
        form(field("标题", "title"), button("添加任务")),
        "点击「添加任务」",
    ),
    Case(
        "into Chinese",
        FILL_AND_ADD,
        PLAIN,
        "lang=zh "
        + form(
            field("标题", "title"), button("添加任务"), button("取消", "cancel"), heading="任务"
        ),
        '"添加任务"',
    ),
    Case(
        "into Finnish",
        FILL_AND_ADD,
        form(TITLE, button("Add task", "add", 'class="primary"'), CANCEL),
        "lang=fi "
        + form(
            field("Otsikko", "title", 'name="title"'),
            button("Lisää", "add", 'class="primary"'),
            button("Peruuta", "cancel"),
            heading="Tehtävät",
        ),
        '"Lisää"',
    ),
    Case(
        "link to button",
        'click the link "Add task"',
        form('<a href="#new" data-do="add">Add task</a>'),
        form(ADD),
        'button "Add task"',
    ),
    Case(
        "stale anchor",
        'click "Add task"',
        form('<a href="#new" data-do="add">Add task</a>'),
        form(button("New task")),
        'button "New task"',
        anchor='link "Add task"',
    ),
    Case(
        "same address",
        'click "Monthly figures"',
        form('<a href="/stats" data-do="stats">Monthly figures</a>'),
        form('<a href="/stats" data-do="stats">Insights</a>'),
        '"Insights"',
    ),
    Case(
        "selector",
        'click the element "#b-17"',
        form(button("Add task", "add", 'id="b-17"'), CANCEL),
        form(button("Add task", "add", 'id="b-52"'), CANCEL),
        '"Add task"',
    ),
    Case(
        "labelled icon",
        FILL_AND_ADD,
        PLAIN,
        form(TITLE, button(icon(FLAG), "add", 'aria-label="New task"'), CANCEL),
        '"New task"',
    ),
    Case(
        "icon by class",
        'click "Search"',
        form(button("Search", "find"), CANCEL),
        form(button(icon(FLAG, 'class="icon-magnifier"'), "find"), CANCEL),
        "button",
    ),
    Case(
        "icon by id",
        FILL_AND_ADD,
        form(TITLE, button("Add task", "add", 'id="main-action"'), CANCEL),
        form(TITLE, button(icon(FLAG), "add", 'id="main-action"'), CANCEL),
        "#main-action",
    ),
    Case(
        "icon by picture",
        'click "Flag"',
        form(
            button(icon(FLAG), "flag", 'title="Flag"'), button(icon(WAVE), "wave", 'title="Wave"')
        ),
        form(
            button(icon(BOX, size=28), "box"),
            button(icon(WAVE, size=28), "wave"),
            button(icon(FLAG, size=28), "flag"),
        ),
        "button",
    ),
    Case(
        "moved to a toolbar",
        FILL_AND_ADD,
        PLAIN,
        f'<h1>Tasks</h1><div role="toolbar">{button("Create task")}</div><form>{TITLE}{CANCEL}</form>',
        '"Create task"',
    ),
    Case(
        "field synonym",
        FILL_AND_ADD,
        form(field("Title", "title"), ADD),
        form(field("Subject", "title"), ADD),
        '"Subject"',
    ),
    Case(
        "field by name attribute",
        FILL_AND_ADD,
        PLAIN,
        form(field("What needs doing?", "title", 'name="title"'), ADD),
        "What needs",
    ),
    Case(
        "label to placeholder",
        FILL_AND_ADD,
        PLAIN,
        form('<input data-is="title" placeholder="Task title">', ADD),
        '"Task title"',
    ),
    Case(
        "fields reordered and renamed",
        FILL_BOTH,
        form(EMAIL, PHONE, SAVE),
        form(field("Mobile number", "phone"), field("E-mail address", "email"), SAVE),
        '"555" into "Mobile number"',
    ),
    Case(
        "checkbox",
        'tick "Remember me" → click "Save"',
        form(field("Remember me", "stay", 'type="checkbox"'), SAVE),
        form(field("Stay signed in", "stay", 'type="checkbox"'), SAVE),
        'tick "Stay signed in"',
    ),
    Case(
        "select",
        'choose "High" in "Priority" → click "Save"',
        *(
            form(
                f'<label for="s">{name}</label><select id="s" data-is="rank"><option>Low<option>High</select>',
                SAVE,
            )
            for name in ("Priority", "Urgency")
        ),
        '"Urgency"',
    ),
    Case(
        "in its row",
        EDIT_BOB,
        PEOPLE,
        table(ROW.replace("Edit", "Modify"), "Cy", "Ada", "Bob"),
        '"Modify" in the row with "Bob"',
    ),
    Case(
        "next to",
        'click "Edit" next to "Bob"',
        PEOPLE,
        table(ROW.replace("Edit", "Modify"), "Bob", "Ada", "Cy"),
        '"Modify" next to "Bob"',
    ),
    Case(
        "row icon",
        DELETE_BOB,
        PEOPLE,
        table(PEN + BIN, "Ada", "Bob", "Cy"),
        'button in the row with "Bob"',
    ),
    Case(
        "into a menu",
        FILL_AND_ADD,
        PLAIN,
        form(TITLE, CANCEL, f'<div>{MORE}<div id="menu" hidden>{ADD}</div></div>'),
        'click "More" → click "Add task"',
    ),
    Case(
        "into a menu made on demand",
        FILL_AND_ADD,
        PLAIN,
        form(
            TITLE,
            CANCEL,
            MORE,
            f'<template id="menu"><div id="popup">{DELETE}{button("New task")}</div></template>',
        ),
        'click "More" → click "New task"',
    ),
    Case(
        "into a disclosure",
        FILL_AND_ADD,
        PLAIN,
        form(f"<details><summary>Advanced</summary>{TITLE}</details>", ADD),
        'click "Advanced" → type',
    ),
    Case(
        "into the row's menu",
        DELETE_BOB,
        PEOPLE,
        table(f"<details><summary>Actions</summary>{ROW}</details>", "Ada", "Bob", "Cy"),
        'click "Actions" in the row with "Bob" → ',
    ),
    Case(
        "confirmation",
        'click "Delete"',
        form(DELETE),
        form(ASKS) + dialog("Delete this task? This cannot be undone.", CANCEL, DELETE),
        '→ click "Delete" in the dialog',
    ),
    Case(
        "confirmation before a sign",
        'click "Delete"',
        form(button("Delete", "delete", 'data-says="Gone"')),
        form(ASKS)
        + dialog("Are you sure?", button("No", "no"), button("Yes", "delete", 'data-says="Gone"')),
        '→ click "Yes" in the dialog',
        arrived='the page shows "Gone"',
    ),
    Case(
        "stale sign",
        'click "Add task"',
        *(
            form(button("Add task", "add", f'data-says="{text}"'))
            for text in ("Task added", "Task created")
        ),
        'the page shows "Task created"',
        arrived='the page shows "Task added"',
    ),
    Case(
        "a heading keeps the old name",
        'click "Sign in"',
        *(form(button(name, "enter"), heading="Sign in") for name in ("Sign in", "Log in")),
        'click "Log in"',
    ),
    Case(
        "another form takes the old name",
        FILL_BOTH,
        form(field("Email", "email", "id=mail"), PHONE, SAVE),
        form(field("Work email", "email", "id=mail"), PHONE, SAVE)
        + f"<form>{field('Email', 'newsletter')}</form>",
        '"Work email"',
    ),
    Case(
        "an icon comes before it",
        'click the 2nd button in the row with "Bob"',
        table(PEN + BIN, "Ada", "Bob"),
        table(button(icon(WAVE, 'class="fa-eye"'), "view WHO") + PEN + BIN, "Ada", "Bob"),
        "the 3rd button",
    ),
    Case(
        "confirmation of its row",
        DELETE_BOB,
        PEOPLE,
        table(ASKS, "Ada", "Bob")
        + dialog("Delete this member? Files stay for 30 days.", button("Yes", "delete Bob")),
        '→ click "Yes" in the dialog',
    ),
    Case(
        "card renamed",
        'click "Save" in the section "Profile"',
        *(
            f"<section><h2>{name}</h2>{button('Save', 'profile', 'id=profile')}</section><section><h2>Billing</h2>{button('Save', 'billing')}</section>"
            for name in ("Profile", "About you")
        ),
        "About you",
    ),
]


def replaced(name: str, old: str, new: str, more: str = "") -> Case:
    """Another control stands exactly where the old one stood."""
    before, after = (
        form(TITLE, button(label, does, more)) for label, does in ((old, "right"), (new, "wrong"))
    )
    return Case(name, f'type {{title}} into "Title" → click "{old}"', before, after)


BREAKAGES = [
    replaced("Delete in its place", "Save", "Delete", 'id="main" class="primary"'),
    replaced("Cancel in its place", "Save", "Cancel", 'id="main"'),
    replaced("negated", "Save", "Don't save", 'id="main"'),
    replaced("negated in Chinese", "保存", "不保存", 'id="main"'),
    replaced("another deed", "Save", "Publish", 'id="main"'),
    replaced("another thing", "Add task", "Add user"),
    replaced("an unknown word", "Add task", "Frobnicate", 'class="primary"'),
    replaced("another victim", "Delete comment", "Delete project", 'data-testid="delete"'),
    replaced("a named victim", "Delete", "Delete account", 'id="main"'),
    replaced("the reverse", "Make private", "Make public", 'id="main"'),
    replaced("another person", "Send to Ada", "Send to Bob", 'id="main"'),
    replaced("more than before", "Delete", "Delete all", 'id="main"'),
    replaced("destroys something else", "Delete", "Delete account"),
    replaced("no longer a draft", "Save draft", "Save"),
    replaced("in bulk", "上架", "批量上架"),
    replaced("saves a copy", "Save", "Save as template"),
    replaced("a narrower thing", "Add user", "Add user group"),
    Case(
        "another person's field",
        FILL_BOTH,
        form(EMAIL, PHONE, SAVE),
        form(field("Manager email", "manager"), PHONE, SAVE),
    ),
    Case(
        "another person's field in Chinese",
        'type "139" into "手机号" → click "Save"',
        form(field("手机号", "phone"), SAVE),
        form(field("紧急联系人手机号", "kin"), SAVE),
    ),
    replaced("sign up for sign in", "Sign in", "Sign up"),
    replaced("another number", "Buy 1 seat", "Buy 10 seats", 'id="buy"'),
    replaced("a bin in its place", "Save", icon(BOX, 'class="fa-trash"'), 'id="main"'),
    Case("button gone", FILL_AND_ADD, PLAIN, form(TITLE, CANCEL)),
    Case(
        "only its sibling is left",
        'click "Save"',
        form(SAVE, button("Save template", "template")),
        form(button("Save template", "template")),
    ),
    Case(
        "only its namesake is left",
        'click "Save" in the section "Profile"',
        f"<section><h2>Profile</h2>{SAVE}</section><section><h2>Billing</h2>{button('Save', 'billing')}</section>",
        f"<section><h2>Billing</h2>{button('Save', 'billing')}</section>",
    ),
    Case("field gone", FILL_BOTH, form(EMAIL, PHONE, SAVE), form(PHONE, SAVE)),
    Case(
        "another field in its place",
        FILL_BOTH,
        form(EMAIL, PHONE, SAVE),
        form(field("Nickname", "nick"), PHONE, SAVE),
    ),
    Case(
        "only the repeat is left",
        FILL_BOTH,
        form(EMAIL, PHONE, SAVE),
        form(field("Confirm email", "again"), PHONE, SAVE),
    ),
    Case("row gone", DELETE_BOB, PEOPLE, table(ROW, "Ada", "Cy")),
    Case("row gone, next to", 'click "Delete" next to "Bob"', PEOPLE, table(ROW, "Ada", "Cy")),
    Case("the row's button gone", EDIT_BOB, PEOPLE, PEOPLE.replace(button("Edit", "edit Bob"), "")),
    Case(
        "another row, renamed",
        'click "Delete"',
        table(ROW, "Bob"),
        table(ROW.replace("Delete", "Remove"), "Ada"),
    ),
    Case(
        "a row with a longer name",
        'click "Bob"',
        *(table("", f'<a href="/p/1" data-do="open">{who}</a>') for who in ("Bob", "Bob Junior")),
    ),
    Case(
        "two successors",
        FILL_AND_ADD,
        PLAIN,
        form(TITLE, button("New task", "one"), button("Create task", "two")),
    ),
    Case(
        "the menu holds only Delete",
        FILL_AND_ADD,
        PLAIN,
        form(TITLE, MORE, f'<template id="menu"><div id="popup">{DELETE}</div></template>'),
    ),
    Case(
        "a dialog that asks for more",
        'click "Delete"',
        form(DELETE),
        form(ASKS) + dialog("Also delete all other tasks?", CANCEL, button("Yes", "everything")),
    ),
    Case(
        "a dialog about something else",
        'click "Delete"',
        form(DELETE),
        form(ASKS) + dialog("Subscribe to our newsletter?", CANCEL, button("OK", "subscribe")),
    ),
    Case("a longer name is left", DELETE_BOB, PEOPLE, table(ROW, "Ada", "Bob Marley")),
    Case(
        "a longer name is left, next to",
        'click "Delete" next to "Bob"',
        PEOPLE,
        table(ROW, "Ada", "Bob Marley"),
    ),
    Case("the name is in another column", DELETE_BOB, PEOPLE, table(ROW, "Ada").replace("Member", "Bob")),
    Case(
        "another section in its place",
        'click "Save" in the section "Staging"',
        *(f"<section><h2>{name}</h2>{SAVE}</section>" for name in ("Staging", "Production")),
    ),
    Case(
        "another field under its id",
        FILL_BOTH,
        form(EMAIL, field("Phone", "phone", "id=second"), SAVE),
        form(EMAIL, field("Company", "company", "id=second"), SAVE),
    ),
    Case(
        "its id on one field and its words on another",
        'type "20" into "Weight" → click "Save"',
        form(field("Weight", "weight", "name=figure"), SAVE),
        form(field("Girth", "girth", "name=figure"), field("Net weight", "weight"), SAVE),
    ),
    Case(
        "two fields swap their ids",
        'type "Ada" into "From" → type "Bob" into "To" → click "Save"',
        form(field("From", "from", "id=one"), field("To", "to", "id=two"), SAVE),
        form(field("Recipient", "to", "id=one"), field("Sender", "from", "id=two"), SAVE),
    ),
    Case(
        "only a heading has its name",
        'click "Sign in"',
        form(button("Sign in", "enter"), heading="Sign in"),
        f'<h1 data-do="heading">Sign in</h1>{CANCEL}',
    ),
    Case(
        "another unit under its id",
        'type "20" into "Weight (kg)" → click "Save"',
        *(form(field(f"Weight ({unit})", unit, "id=weight"), SAVE) for unit in ("kg", "lb")),
    ),
    Case(
        "the reverse under its id",
        'tick "Show my email" → click "Save"',
        *(
            form(field(f"{verb} my email", verb, "id=mail type=checkbox"), SAVE)
            for verb in ("Show", "Hide")
        ),
    ),
    Case(
        "a row that only mentions it",
        DELETE_BOB,
        PEOPLE,
        table(ROW, "Cy<br>invited by <b>Bob</b>"),
    ),
    Case(
        "a dialog about another row",
        DELETE_BOB,
        PEOPLE,
        table(ASKS, "Ada", "Bob") + dialog("Delete Ada?", button("Yes", "delete Ada")),
    ),
    Case(
        "a dialog about more rows",
        DELETE_BOB,
        PEOPLE,
        table(ASKS, "Ada", "Bob") + dialog("Delete 2 members?", button("Yes", "delete both")),
    ),
    Case(
        "write dropped",
        FILL_AND_ADD,
        PLAIN,
        form(TITLE, '<button type="button">Create</button>', CANCEL),
    ),
]
