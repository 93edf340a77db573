"""A small app made from a seed: its page, the playbook for it, and the write that is meant."""

import hashlib
import json
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from random import Random

import words
from words import TERMS

CLIENT = (Path(__file__).parent / "client.js").read_text(encoding="utf-8")
TRANSPORTS = ["form", "json", "multipart", "graphql", "worker", "action"]
TYPED = {"title": "{title}", "note": "Ring twice", "city": "Oslo", "company": "Acme 24"}
TITLE = "Fresh milk"
BUTTON_STYLES = ["", "btn", "button primary", "css-1x9q"]


@dataclass(frozen=True)
class Write:
    deed: str
    record: str
    values: tuple[tuple[str, str], ...]  # sorted, and without the empty ones


@dataclass
class Part:
    """A control or a field. `key` is what the server is told, and `term` what the page says."""

    key: str
    term: str
    id: str = ""
    wording: str = ""  # in place of the term's own


@dataclass
class Control(Part):
    look: str = "button"  # or link, icon
    depth: int = 0  # of the menus that it is in
    in_toolbar: bool = False
    asks: str = ""  # page or native
    question: str = "sure"


@dataclass
class Field(Part):
    kind: str = "text"  # or select, checkbox
    options: list[Part] = field(default_factory=list)
    is_required: bool = False


@dataclass
class App:
    shape: str  # form, table, cards or panel
    transport: str
    heading: Part
    target: Control
    controls: list[Control]
    fields: list[Field]
    rows: dict[str, tuple[str, str]]  # a record's id, to its name and its note
    record: str  # the one that is acted on
    style: str
    reports: bool  # sends a query by POST as it loads, and a beacon at each click
    language: str = "en"
    build: int = 1
    namesake: Control | None = None  # in a form of its own

    def say(self, part: Part | str) -> str:
        if isinstance(part, str):
            return TERMS[part].say(self.language)
        return part.wording or self.say(part.term)

    def action_id(self, deed: str) -> str:
        return hashlib.sha1(f"{self.build} {deed}".encode()).hexdigest()


def make_app(random: Random) -> App:
    shape = random.choice(["form", "form", "form", "table", "cards", "panel"])
    has_ids = random.random() < 0.6 and shape in ("form", "panel")
    deed = random.choice(words.FORM_DEEDS if shape == "form" else words.RECORD_DEEDS)
    deeds = [deed, *random.sample(words.OTHER_DEEDS, random.randint(0, 2))]
    controls = [Control(each, each, f"{each}-button" * has_ids) for each in deeds]
    target = controls[0]
    random.shuffle(controls)
    fields = []
    if shape == "form":
        fields = [Field(key, key) for key in random.sample(words.TEXT_FIELDS, random.randint(1, 2))]
        if random.random() < 0.4:
            options = [Part(key, key) for key in ("low", "normal", "high")]
            fields.append(Field("priority", "priority", kind="select", options=options))
        if random.random() < 0.3:
            fields.append(Field("notify", "notify", kind="checkbox"))
        for each in fields:
            each.id = each.key * has_ids
    names = random.sample(words.PEOPLE, 4) if shape in ("table", "cards") else []
    rows = {str(100 + at): (name, "Member") for at, name in enumerate(names)}
    noun = random.choice(words.NOUNS)
    record = random.choice(list(rows)) if rows else "7"
    transport, style = random.choice(TRANSPORTS), random.choice(BUTTON_STYLES)
    reports = random.random() < 0.3
    return App(
        shape, transport, Part(noun, noun), target, controls, fields, rows, record, style, reports
    )


def list_actions(app: App) -> list[str]:
    forms = {
        "text": 'type "{value}" into "{name}"',
        "select": 'choose "High" in "{name}"',
        "checkbox": 'tick "{name}"',
    }
    filling = [forms[f.kind].format(name=app.say(f), value=TYPED.get(f.key)) for f in app.fields]
    holder = "card" if app.shape == "cards" else "row"
    row = f' in the {holder} with "{app.rows[app.record][0]}"' if app.rows else ""
    return [*filling, f'click "{app.say(app.target)}"{row}']


def find_meant_write(app: App) -> Write:
    values = TYPED | {"title": TITLE, "priority": "high", "notify": "on"}
    return Write(app.target.key, app.record, tuple(sorted((f.key, values[f.key]) for f in app.fields)))


def draw_field(app: App, part: Field) -> str:
    named = f'name="{part.key}"' + f' id="{part.id}"' * bool(part.id) + " required" * part.is_required
    options = "".join(f'<option value="{o.key}">{app.say(o)}' for o in part.options)
    box = f"<select {named}>{options}</select>" if options else f"<input type={part.kind} {named}>"
    return f"<p><label><span>{escape(app.say(part))}</span> {box}</label></p>"


def draw_control(app: App, control: Control, record: str) -> str:
    name = escape(app.say(control))
    orders = [control.key, record, app.action_id(control.key), control.asks]
    press = escape(json.dumps([*orders, app.say(control.question)], ensure_ascii=False))
    common = f'class="{app.style}" onclick="press(event, ...{press})"'
    common += f' id="{control.id}"' * bool(control.id)
    if control.look == "link":
        return f'<a href="#" {common}>{name}</a>'
    if control.look == "icon":
        shape = '<svg width="16" height="16"><circle cx="8" cy="8" r="6"/></svg>'
        return f'<button {common} aria-label="{name}">{shape}</button>'
    return f"<button {common}>{name}</button>"


def draw_controls(app: App, controls: list[Control], record: str, depth: int = 0) -> str:
    here = " ".join(draw_control(app, each, record) for each in controls if each.depth == depth)
    if all(each.depth <= depth for each in controls):
        return here
    name = app.say("advanced" if depth else "more")
    opener = f'<button type="button" aria-haspopup="menu" onclick="unfold(this)">{name}</button>'
    inner = draw_controls(app, controls, record, depth + 1)
    return f'{here} <span>{opener}<div role="menu" hidden>{inner}</div></span>'


def draw_content(app: App) -> str:
    def controls(record: str, in_toolbar: bool = False) -> str:
        return draw_controls(app, [c for c in app.controls if c.in_toolbar == in_toolbar], record)

    rows = [(name, note, controls(record)) for record, (name, note) in app.rows.items()]
    if app.shape == "table":
        body = "".join("<tr><td>{}<td>{}<td>{}".format(*row) for row in rows)
        return f"<table><thead><tr><th>Name<th>Note<th></thead>{body}</table>"
    if app.shape == "cards":
        return "".join("<article><h3>{}</h3><p>{}</p>{}</article>".format(*row) for row in rows)
    fields = "".join(draw_field(app, each) for each in app.fields)
    toolbar = f'<div role="toolbar">{controls(app.record, True)}</div>'
    return f'{toolbar}<form id="main">{fields}<div>{controls(app.record)}</div></form>'


def draw(app: App) -> str:
    aside = ""
    if app.namesake:
        control = draw_control(app, app.namesake, "0")
        aside = f"<section><h2>{app.say('newsletter')}</h2><form>{control}</form></section>"
    settings = {"transport": app.transport, "noun": app.heading.key, "reports": app.reports}
    answers = f"<button>{app.say('cancel')}</button> <button value=yes>{app.say('yes')}</button>"
    return f"""<!doctype html><html lang="{app.language}"><title>{app.say(app.heading)}</title>
<link rel="icon" href="data:,"><style>article {{ border: 1px solid; margin: 4px }}</style>
<nav><a href="/home">Home</a> <a href="/help">Help</a></nav>
<main><h1>{app.say(app.heading)}</h1>{draw_content(app)}{aside}</main>
<dialog><p></p><form method="dialog">{answers}</form></dialog>
<script type="application/json" id="settings">{json.dumps(settings)}</script>
<script>{CLIENT}</script>"""
