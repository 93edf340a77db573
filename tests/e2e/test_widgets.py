"""Real input on the widgets that trip other tools. Each page reports what happened to a backend."""

import pytest
from support.backend import Response
from support.project import BLOCK, PASS

SEND = "<script>const send = (what) => fetch('/did', {method: 'POST', body: what})</script>"
ROWS = "".join(
    f"<tr><td>{name}<td><button onclick=\"send('{name}')\">Delete</button>" for name in ("Ada", "Ada King", "Bob")
)

# name: (page, actions, what the backend must be told)
CASES = {
    "native select": (
        "<label>Country <select onchange='send(value)'><option>Peru<option value=fr>France</select></label>",
        'choose "France" in "Country"',
        ["fr"],
    ),
    "custom dropdown": (
        """<p>France</p><span>Country</span><div class=dropdown tabindex=0 onclick="m.hidden=false">Pick one</div>
        <div id=m hidden><div onclick="send('pe')">Peru</div><div onclick="send('fr')">France</div></div>""",
        'choose "France" in "Country"',
        ["fr"],
    ),
    "date panel over the next control": (
        """<div class=picker><input id=i aria-label=Due onfocus="p.hidden=false" onblur="p.hidden=true"></div>
        <button onclick="send(i.value)">Save</button>
        <div id=p hidden class=picker-panel style="position:absolute;top:28px;left:0;width:300px;height:200px">May</div>""",
        'type "03/02/2031" into "Due" → click "Save"',
        ["03/02/2031"],
    ),
    "several choices in a list that stays open": (
        """<input role=combobox aria-label=Tags onclick="m.hidden=false; ariaExpanded=true">
        <div id=m hidden onclick="send(event.target.textContent)"><div class=x-option>red</div><div class=x-option>blue</div></div>""",
        'choose "red" in "Tags" → choose "blue" in "Tags"',
        ["red", "blue"],
    ),
    "a choice of several that is already made": (
        """<div class=select-multiple><span>red</span><input role=combobox aria-label=Tags onclick="m.hidden=false"></div>
        <div id=m hidden onclick="send(event.target.textContent)"><div role=option>red</div><div role=option>blue</div></div>""",
        'choose "red" in "Tags" → choose "blue" in "Tags"',
        ["blue"],
    ),
    "a dropdown whose input takes no pointer": (
        """<div role=combobox onclick="m.hidden=false" style="position:relative;height:90px"><div><div>
        <div style="height:80px">Peru</div><input role=combobox aria-label=Country
        style="position:absolute;top:0;pointer-events:none"></div></div></div>
        <div id=m hidden role=option onclick="send('fr')">France</div>""",
        'choose "France" in "Country"',
        ["fr"],
    ),
    "a button that a field's message pushes away": (
        """<input aria-label=Mail onblur="m.hidden=false"><div id=m hidden style="height:60px">Check it</div>
        <div><button onclick="send('sent')">Send</button></div>""",
        'type "x" into "Mail" → click "Send"',
        ["sent"],
    ),
    "next to a heading": (
        """<div><h4>Alpha</h4><p>First</p><button onclick="send('a')">Open</button>
        <h4>Beta</h4><p>Second</p><button onclick="send('b')">Open</button></div>""",
        'click "Open" next to "Beta"',
        ["b"],
    ),
    "next to a heading, within a card": (
        """<div class=card><h4>Alpha</h4><p>First</p><button onclick="send('a')">Open</button>
        <h4>Beta</h4><p>Second</p><button onclick="send('b')">Open</button></div>""",
        'click "Open" next to "Beta"',
        ["b"],
    ),
    "a line of a card that is a list": (
        """<div class=card><h3>Members</h3>
        <div class=line><span>Ada</span> <button onclick="send('a')">Remove</button></div>
        <div class=line><span>Bob</span> <button onclick="send('b')">Remove</button></div></div>""",
        'click "Remove" in the row with "Bob"',
        ["b"],
    ),
    "the first row under a header of plain cells": (
        """<table><tr style="font-weight:bold"><td><input type=checkbox onclick="send('all')"><td>Name<td>Status
        <tr><td><input type=checkbox onclick="send('a')"><td>Ada<td>Away</table>""",
        "check the checkbox in the first row",
        ["a"],
    ),
    "a row whose name is also a link in a message": (
        """<ul><li>The group “<a href=/g>Temps</a>” was added.</ul>
        <table><tr><th><th>Group<tr><td><input type=checkbox onclick="send('t')"><td><a href=/g>Temps</a></table>""",
        'tick the checkbox in the row with "Temps"',
        ["t"],
    ),
    "two steppers on a line": (
        """<div style="display:flex;gap:6px"><span>Adults</span><button>−</button><b>2</b><button onclick="send('a')">+</button>
        <span>Children</span><button>−</button><b>0</b><button onclick="send('c')">+</button></div>""",
        'click "+" next to "Children"',
        ["c"],
    ),
    "the first in a grid that numbers its rows": (
        """<div role=grid style="display:flex;flex-direction:column-reverse">
        <div role=row aria-rowindex=2><button onclick="send('a')">Edit</button></div>
        <div role=row aria-rowindex=1><button onclick="send('b')">Edit</button></div></div>""",
        'click the first button "Edit"',
        ["b"],
    ),
    "type-ahead": (
        """<input role=combobox aria-label=Owner oninput="clearTimeout(window.t); t = setTimeout(() =>
        m.innerHTML = ['user10', 'user1'].map(n => `<li role=option onclick=send(textContent)>${n}`).join(''), 200)">
        <ul id=m role=listbox></ul>""",
        'choose "user1" in "Owner"',
        ["user1"],
    ),
    "contenteditable": (
        "<div id=e contenteditable aria-label=Body>old <b>text</b></div><button onclick='send(e.innerText)'>Save</button>",
        'type "你好 🚀\\nbye" into "Body" → click "Save"',
        ["你好 🚀\nbye"],
    ),
    "code editor": (
        """<div class=CodeMirror style="position:relative;height:80px" onclick="t.focus()"><div style="overflow:hidden;width:3px;height:0">
        <textarea id=t aria-label=Code style="position:absolute;width:1px;height:1em;opacity:0"></textarea></div><pre>1</pre></div>
        <button onclick="send(t.value)">Run</button>""",
        'type "f(1)" into "Code" → click "Run"',
        ["f(1)"],
    ),
    "controlled input": (
        """<input id=i aria-label=Name value=old oninput="state = value"><button onclick="send(state)">Save</button>
        <script>let state = 'old'; setInterval(() => i.value === state || (i.value = state), 20)</script>""",
        'type "Zoë 李 😀" into "Name" → click "Save" → clear "Name" → click "Save"',
        ["Zoë 李 😀", ""],
    ),
    "date": ("<label>Due <input type=date onchange='send(value)'></label>", 'type "2031-02-03" into "Due"', ["2031-02-03"]),
    "hidden upload": (
        "<label>Attach<input type=file hidden onchange='files[0].text().then(send)'></label>",
        'upload "fixtures/a.txt" to "Attach"',
        ["file body"],
    ),
    "upload button": (
        "<input id=f type=file hidden onchange='send(files[0].name)'><button onclick='f.click()'>Browse</button>",
        'upload "fixtures/a.txt" to "Browse"',
        ["a.txt"],
    ),
    "native dialogs": (
        "<button onclick=\"send(confirm('Sure?'))\">Ask</button><button onclick=\"send(prompt('Name?'))\">Name</button>",
        'click "Ask" → accept the dialog → click "Ask" → click "Name" → answer the dialog with "Ada"',
        ["true", "false", "Ada"],
    ),
    "new tab": ("<a href=/inner target=_blank>More</a>", 'click "More" → click "Inner"', ["inner"]),
    "popup that closes": (
        "<button onclick=\"window.open('/inner?close')\">More</button><button onclick=\"send('back')\">Back</button>",
        'click "More" → click "Inner" → click "Back"',
        ["inner", "back"],
    ),
    "same-origin frame": ("<p style='height:1500px'></p><iframe src=/inner></iframe>", 'click "Inner"', ["inner"]),
    "cross-origin frame": (
        "<p style='height:1500px'></p><iframe src=//localhost:PORT/inner></iframe>",
        'type "x" into "Note" → click "Inner"',
        ["innerx"],
    ),
    "shadow root": (
        """<div id=h></div><script>h.attachShadow({mode: 'closed'}).innerHTML =
        '<label>Code <input onchange=send(value)></label>'</script>""",
        'type "42" into "Code" → press Tab',
        ["42"],
    ),
    "hover menu": (
        "<style>.m ul{display:none}.m:hover ul{display:block}</style><div class=m>Tools<ul><li><a href=# onclick=\"send('export')\">Export</a></ul></div>",
        'hover over "Tools" → click "Export"',
        ["export"],
    ),
    "native drag": (
        """<div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div><div style="height:90px"
        ondragover="event.preventDefault()" ondrop="send(event.dataTransfer.getData('text'))">Done</div>""",
        'drag "Card" to "Done"',
        ["card"],
    ),
    "mouse drag": (
        "<div onmousedown='window.held = 1'>Card</div><div style='height:90px' onmouseup=\"window.held && send('moved')\">Done</div>",
        'drag "Card" to "Done"',
        ["moved"],
    ),
    "sticky header and smooth scrolling": (
        """<style>html{scroll-behavior:smooth}</style><header onclick="send('header')" style="position:fixed;inset:0 0 auto;height:420px;background:gray">Top</header>
        <p style="height:2000px"></p><button onclick="send('pay')">Pay</button><p style="height:2000px"></p>""",
        'click "Pay"',
        ["pay"],
    ),
    "layout shift under the pointer": (
        """<button id=d hidden style="width:300px" onclick="send('delete')">Delete</button>
        <button onmouseover="d.hidden = false" onclick="send('save')">Save</button>""",
        'click "Save"',
        ["save"],
    ),
    "icon-only and unnamed": (
        """<button onclick="send('gear')"><svg width=16 height=16><title>Settings</title></svg></button>
        <ul><li>Milk <button onclick="send('milk')" style="padding:9px"></button><li>Tea <button onclick="send('tea')" style="padding:9px"></button></ul>""",
        'click "Settings" → click the button in the row with "Tea" → click the button next to "Milk"',
        ["gear", "tea", "milk"],
    ),
    "identical buttons": (
        f"<table>{ROWS}</table>",
        'click "Delete" in the row with "Ada" → click the last "Delete" → click the 2nd button "Delete"',
        ["Ada", "Bob", "Ada King"],
    ),
    "debounced save": (
        "<input aria-label=Note oninput='clearTimeout(window.t); t = setTimeout(() => send(value), 1700)'>",
        'type "draft" into "Note"',
        ["draft"],
    ),
    "styled checkbox": (
        "<label><input type=checkbox checked style='position:absolute;opacity:0;width:0' onchange='send(checked)'> Agree</label>",
        'tick "Agree" → untick "Agree" → untick "Agree" → tick "Agree"',
        ["false", "true"],
    ),
    "gestures and keys": (
        """<p ondblclick="send('double')" oncontextmenu="send('right'); return false">Row</p>
        <script>onkeydown = (e) => e.ctrlKey && e.key.toLowerCase() === 's' && send('saved')</script>""",
        'double-click "Row" → right-click "Row" → press Control+S → click "Accept" if it is there',
        ["double", "right", "saved"],
    ),
    "endless scrolling": (
        """<p style="height:3000px"></p><p id=e>End</p><script>new IntersectionObserver(([it]) =>
        it.isIntersecting && send('seen')).observe(e)</script>""",
        'scroll to "End"',
        ["seen"],
    ),
    "remembered value": (
        "<p>Order: A-17</p><input aria-label=Find onchange='send(value)'>",
        'remember the value of "Order" as order → type {order} into "Find" → press Enter',
        ["A-17"],
    ),
}


def play(project, backend, page, actions, parameters=None, **settings):
    backend.get("/", SEND + page.replace("PORT", str(backend.port)))
    backend.get(
        "/inner",
        SEND + """<input id=n aria-label=Note><button
        onclick="send('inner' + n.value).then(() => location.search && window.close())">Inner</button>""",
    )
    backend.get("/done", "<p>Done</p>")
    backend.post("/did", Response({}, delay=settings.pop("delay", 0)))
    project.config(origins=[f"http://localhost:{backend.port}"], **settings)
    project.scenario(actions=[actions], parameters=parameters, go="open /done", checks=['the page shows "Done"'])
    project.write("scenarios/flow/fixtures/a.txt", "file body")
    result = project.run("flow", "--frozen")
    return result, [request.body.decode() for request in backend.received("POST", "/did")]


@pytest.mark.parametrize("name", CASES)
def test_widget(project, backend, name):
    page, actions, wanted = CASES[name]
    result, sent = play(project, backend, page, actions)
    result.expect(PASS)
    assert sent == wanted


def test_a_form_that_the_browser_refuses_is_reported(project, backend):
    page = "<form method=post action=/did><label>Colour <input required></label><button>Save</button></form>"
    result, sent = play(project, backend, page, 'click "Save"')
    assert sent == [] and 'did not send the form, because of the field "Colour"' in result.output


def test_a_form_is_filled_in_beside_a_cookie_notice(project, backend):
    page = """<form method=post action=/did><label>Email <input type=email name=e required></label><button>Save</button></form>
        <div role=dialog style="position:fixed;bottom:0">We use cookies <button>Agree</button></div>"""
    result, sent = play(project, backend, page, 'fill in the form → click "Save"', {"email": "a@example.test"})
    result.expect(PASS)
    assert sent == ["e=a%40example.test"]


@pytest.mark.sanitize
def test_a_slow_payment_gets_one_request(project, backend):
    page = "<button onclick=\"send('pay')\">Pay</button>"
    result, sent = play(project, backend, page, 'click "Pay"', delay=2)
    result.expect(PASS)
    assert sent == ["pay"]


@pytest.mark.sanitize
@pytest.mark.parametrize(
    ("page", "actions", "told"),
    [
        (
            """<button onclick="send('pay')">Pay</button><div onclick="send('banner')"
            style="position:fixed;inset:0;background:#eee">We use cookies</div>""",
            'click "Pay"',
            "covered by the cookie banner",
        ),
        (f"<table>{ROWS}</table>", 'click "Delete"', "3 elements"),
        ("""<div role=checkbox aria-checked=mixed onclick="send('x')">All</div>""", 'untick "All"', "shows a dash"),
        ("""<a href=# class=disabled style="pointer-events:none" onclick="send('x')">Export</a>""", 'click "Export"', "it is disabled"),
        (f"<table>{ROWS}</table>", 'click "Delete" in the row with "Eve"', '"Eve"'),
        (
            "<table><tr><td><input type=checkbox><td>Name<td>Status<tr><td><input type=checkbox><td>Ada<td>Away</table>",
            "check the checkbox in the first row",
            "could be any of 2",
        ),
        ("<nav><a href=/inner>Team</a></nav>", 'choose "Inner" in "Team"', "not on the page"),
        (
            "<table><tr><td>张三丰<td><button onclick=\"send('x')\">删除</button><tr><td>李四<td>-</table>",
            "点击含有「张三」的行中的「删除」",
            "may be another name",
        ),
        (
            """<div class=picker><input aria-label=Due onblur="value.includes('/') || (value = '')"></div>
            <button onclick="send('x')">Save</button>""",
            'type "2031-02-03" into "Due" → click "Save"',
            "did not keep",
        ),
        ("<button disabled>Pay</button>", 'click "Pay"', "disabled"),
        ("<button onclick=\"send('x')\">Don't <b>save</b></button>", 'click "Save"', "Don't save"),
        ("<select aria-label=Size><option>S<option>M</select>", 'choose "XL" in "Size"', '"S", "M"'),
    ],
)
def test_an_action_that_cannot_be_done_says_why(project, backend, page, actions, told):
    result, sent = play(project, backend, page, actions, timeout="1s")
    result.expect(BLOCK, told)
    assert sent == []
    assert result.files("step-*.png") and not result.files("judgment.yaml")


@pytest.mark.parametrize(("event", "verdict"), [("keyup", PASS), ("beforeinput", BLOCK)])
def test_typing_replaces_the_text_though_the_page_drops_the_selection(project, backend, event, verdict):
    backend.get("/", f"""<form action=/sent><input name=t aria-label=Title value=Old></form><script>
        const field = document.forms[0].t, drop = () => field.setSelectionRange(99, 99);
        field.on{event} = () => {{ drop(); requestAnimationFrame(drop) }}</script>""")
    backend.get("/sent", "<p>Sent</p>")
    project.scenario(actions=['type "New" into "Title" → press Enter'], checks=["the status is 200"])
    project.run("flow").expect(verdict)
    assert [request.query["t"] for request in backend.received("GET", "/sent")] == ["New"] * (verdict == PASS)


def test_a_line_break_sends_a_form_only_when_the_playbook_says_so(project, backend):
    backend.get("/", "<form action=/sent><input name=t aria-label=Title><button>Add</button></form>")
    backend.get("/sent", "<p>Sent</p>")
    written, checks = [r'type "Milk\n" into "Title"'], ["the status is 200"]
    project.scenario(actions=['type {title} into "Title"'], parameters={"title": r'"Milk\nTea"'}, checks=checks)
    project.run("flow").expect(BLOCK, "line break in {title}")
    project.scenario(actions=written, checks=checks, intent='## Goal\nAdd.\n## Red lines\n- never click "Add"\n')
    project.run("flow").expect(BLOCK, "would cross the red line")
    assert not backend.received("GET", "/sent")
    project.scenario(actions=written, checks=checks)
    project.run("flow").expect(PASS)
    assert len(backend.received("GET", "/sent")) == 1


def test_a_block_names_the_sign_that_was_missed_before(project):
    project.page("<p>Wrong password</p>")
    project.config(timeout="300ms", login="sign-in")
    project.scenario("sign-in", playbook='1. Action: reload\n   Arrived: the page shows "Welcome"\n')
    project.scenario(actions=['click "New"'], checks=["the status is 200"])
    assert "of sign-in never came" in project.run("flow").expect(BLOCK).stdout.splitlines()[-1]
