"""Sign-in, personas, secrets, Setup and Cleanup, red lines, the hand-over and the settings."""

import base64
import sys

import pytest
from support.backend import Response, redirect
from support.project import BLOCK, FAIL, PASS
from support.real_apps import free_port, is_listening

SECRET = 'Pa"ss <w0rd> & more'
SIGN_IN = """<h1>Sign in</h1><form method=post action=/login><input name=user aria-label=User>
<input name=password type=password aria-label=Password><button>Sign in</button></form>"""


@pytest.fixture
def site(project, backend):
    def home(request):
        user = (request.headers.get("Cookie") or "").removeprefix("user=")
        page = f"<h1>Home</h1><p>User: {user}</p><form method=post action=/like><button>Like</button></form>"
        return page if user else redirect("/login")

    backend.get("/", home)
    backend.get("/login", SIGN_IN)
    backend.post("/login", lambda request: redirect("/", cookie=f"user={request.form()['user']}"))
    backend.post("/like", redirect("/"))
    for user in ("ada", "bob"):
        typing = f'type "{user}" into "User" → type {{env.PASSWORD}} into "Password" → press Enter'
        project.scenario(user, actions=[typing])
    project.config(login="ada")
    project.env["PASSWORD"] = SECRET
    return backend


@pytest.mark.sanitize
def test_login_do_and_as(project, site):
    project.scenario("like", actions=['click "Like"'])
    project.scenario(
        actions=["do like", "as bob → do like", "as ada → do like", "as a visitor → wait until the page asks to sign in"],
        expect="""
        steps:
          - go: open /
            check: "User" is "ada"
          - go: open / as bob
            check: "User" is "bob"
          - go: open / as a visitor
            check: the page asks to sign in
        """,
    )
    project.run().expect(PASS)
    assert [r.headers["Cookie"] for r in site.received("POST", "/like")] == ["user=ada", "user=bob", "user=ada"]
    assert {r.form()["password"] for r in site.received("POST", "/login")} == {SECRET}


@pytest.mark.sanitize
def test_judge_inspect_and_prove_sign_in_first(project, site):
    project.scenario(actions=['click "Like"'], checks=['"User" is "ada"'])
    project.roadbook("judge", "flow").expect(PASS)
    outline = project.roadbook("inspect", "/", "--json").expect(PASS).json()
    assert [control["name"] for control in outline["controls"]] == ["Like"]
    assert [(pair["label"], pair["value"]) for pair in outline["values"]] == [("User", "ada")]
    assert not site.received("POST", "/like")
    project.roadbook("prove", "flow").expect(BLOCK, 'already held before the flow: "User" is "ada"')
    assert len(site.received("POST", "/like")) == 1


def test_prove_passes_a_scenario_that_needs_its_flow(project, backend):
    backend.get("/", lambda _: f"<h1>Likes</h1><p>Count: {len(backend.received('POST'))}</p><form method=post><button>Like")
    backend.post("/", redirect("/"))
    project.scenario(actions=['click "Like"'], checks=['"Count" is 1', 'the page shows "Likes"'])
    project.roadbook("prove", "flow").expect(PASS, "1 of 2 checks held")


@pytest.mark.sanitize
def test_a_secret_that_the_page_echoes_is_written_nowhere(project):
    project.page("""<title>x</title><input id=t aria-label=Token oninput="localStorage.t = value; show()"><h1 id=e></h1>
        <script>function show() { e.textContent = document.title = localStorage.t ?? ''; console.error(localStorage.t)
        history.replaceState(0, '', '?t=' + encodeURIComponent(localStorage.t)) } show()</script>""")
    project.config(timeout="500ms", screenshots="always")
    project.env["TOKEN"] = SECRET
    project.scenario(
        parameters={"token": "{env.TOKEN}"},
        actions=['type {token} into "Token" → remember the address as url'],
        checks=["the page shows context.token", 'the title is "x"'],
    )
    result = project.run("flow").expect(FAIL, "{env.TOKEN}")
    assert [answer["result"] for answer in result.answers()] == ["pass", "fail"]
    written = [result.output.encode(), *(file.read_bytes() for file in project.root.rglob("*") if file.is_file())]
    assert not [text for text in written if b"w0rd" in text]


def test_a_screenshot_does_not_depend_on_the_secret(project):
    project.page("<h1 id=e style='width:600px'>.</h1><input aria-label=Token oninput='e.textContent = value'><p>Rest</p>")
    project.config(timeout="300ms")
    project.scenario(actions=['type {env.TOKEN} into "Token" → click "Rest" → click "Gone"'], checks=["the status is 200"])
    shots = [project.run("flow", env={"TOKEN": token}).files("step-*.png")[-1].read_bytes() for token in ("aaaaaa", "WXYZ123")]
    assert shots[0] == shots[1]


SHELL = """
## Goal
Look.
## Parameters
- title: $(touch injected) {unique}
- label: order {order}
## Setup
```sh
echo "order=17" >> "$ROADBOOK_OUTPUT"
STATUS
```
## Cleanup
```sh
printf '%s|%s' "$ROADBOOK_TITLE" "$ROADBOOK_LABEL" > cleaned
exit 3
```
"""


@pytest.mark.sanitize
@pytest.mark.parametrize(("status", "code", "label"), [("true", PASS, "order 17"), ("false", BLOCK, "")])
def test_setup_adds_parameters_and_cleanup_always_runs(project, status, code, label):
    project.page("<p>Order 17</p>")
    project.scenario(intent=SHELL.replace("STATUS", status).replace('"$ROADBOOK_LABEL"', '"${ROADBOOK_LABEL:-}"'),
                     actions=["reload"], checks=["the page shows context.label"])
    project.run("flow").expect(code, "Cleanup")
    assert project.read("cleaned").startswith("$(touch injected) ")
    assert project.read("cleaned").endswith(f"|{label}")
    assert not (project.root / "injected").exists()


@pytest.mark.parametrize(
    ("line", "actions", "code"),
    [
        ('never click "Delete account"', 'click "Delete account now"', BLOCK),
        ('never click "Delete account"', 'type "x" into "Reason" → press Enter', BLOCK),
        ('不要点击「Delete account」', 'click the element "form button"', BLOCK),
        ('"Total" is at most 50', 'click "Delete account now"', BLOCK),
        ('"Fee" is at most 50', 'click "Delete account now"', BLOCK),
        ('"Total" is at most 80', 'click "Delete account now"', PASS),
    ],
)
def test_red_lines(project, backend, line, actions, code):
    backend.get("/", "<p>Total: $60</p><p>Fee: 5</p><p>Fee: 70</p><form method=post><input aria-label=Reason><button>Delete account now")
    backend.post("/", redirect("/"))
    project.scenario(intent=f"## Goal\nGo.\n## Red lines\n- {line}\n- be gentle\n", actions=[actions], checks=["the status is 200"])
    project.run("flow").expect(code, "not enforced", *["red line"] * (code == BLOCK))
    assert len(backend.received("POST")) == (code == PASS)


@pytest.mark.parametrize(("text", "code"), [("Total USD 480.00", BLOCK), ("Your total comes to 480", BLOCK), ("Thank you", PASS)])
def test_a_limit_is_waived_only_where_its_label_is_not_on_the_page(project, backend, text, code):
    backend.get("/", f"<h1>Checkout</h1><p>{text}</p><form method=post><button>Pay</button></form>")
    backend.post("/", redirect("/"))
    project.scenario(intent='## Goal\nPay.\n## Red lines\n- "Total" is at most 50\n', actions=['click "Pay"'], checks=["the status is 200"])
    project.run("flow").expect(code, *["red line"] * (code == BLOCK))
    assert len(backend.received("POST")) == (code == PASS)


@pytest.mark.parametrize("store", ["localStorage", "sessionStorage"])
@pytest.mark.parametrize(("inherits", "code"), [("all", PASS), ("cookies", FAIL)])
def test_what_the_judge_inherits(project, store, inherits, code):
    project.page(f"""<button onclick="{store}.n = 1; document.cookie = 'c=2'">Keep</button>
        <script>document.write(`<p>Stored: ${{{store}.n ?? 0}}</p><p>Cookie: ${{document.cookie}}</p>`)</script>""")
    project.config(judge_inherits=inherits, timeout="500ms")
    project.scenario(actions=['click "Keep"'], checks=['"Stored" is 1', '"Cookie" is "c=2"'])
    result = project.run("flow").expect(code)
    assert result.answers()[1]["result"] == "pass"
    assert ("only browser storage" in result.output) == (code == PASS)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_judge_takes_only_assets_from_the_cache(project, backend, make_backend, elsewhere):
    api, lasting = make_backend() if elsewhere else backend, {"Cache-Control": "max-age=999", "Access-Control-Allow-Origin": "*"}
    page = "<p>Loads: {}</p><p>Value: <b id=v></b></p><script src=/app.js></script>"
    script = f"fetch('{api.url}/v').then(r => r.text()).then(t => v.textContent = t)"
    backend.get("/", lambda _: Response(page.format(len(backend.received("GET", "/"))), headers=lasting))
    backend.get("/app.js", Response(script, headers={**lasting, "Content-Type": "text/javascript"}))
    api.get("/v", lambda _: Response(len(api.received("GET", "/v")), headers=lasting))
    project.scenario(actions=['wait until "Value" is 1'], checks=['"Value" is 2', '"Loads" is at least 2'])
    project.run("flow").expect(PASS)
    assert len(backend.received("GET", "/app.js")) == 1 + elsewhere


def test_the_judge_finds_a_link_that_cached_data_lacks(project, backend, make_backend):
    api, lasting = make_backend(), {"Cache-Control": "max-age=999", "Access-Control-Allow-Origin": "*"}
    backend.get("/", f"<a id=v href=/next></a><script>fetch('{api.url}/v').then(r => r.text()).then(t => v.textContent = 'Order ' + t)</script>")
    backend.get("/next", "<h1>Shipped</h1>")
    api.get("/v", lambda _: Response(len(api.received("GET", "/v")), headers=lasting))
    expect = 'steps:\n  - go: open /, then click "Order 2"\n    check: the page shows "Shipped"\n'
    project.scenario(actions=['wait until the page shows "Order 1"'], expect=expect)
    project.run("flow").expect(PASS)


def test_a_link_off_the_allowed_origins_is_not_followed(project, backend, make_backend):
    other = make_backend()
    backend.get("/", f"<a href={other.url}/>Away</a>")
    project.scenario(actions=['click "Away"'], checks=["the status is 200"])
    project.run("flow").expect(BLOCK, "origins")
    assert other.requests == []


def test_browser_settings_reach_the_page(project, backend):
    page = """<script>document.write(`<p>${innerWidth}x${innerHeight} ${navigator.language}
        ${Intl.DateTimeFormat().resolvedOptions().timeZone}</p>`); fetch('/hold')</script>"""
    wanted = "Basic " + base64.b64encode(b"ada:s3cret").decode()
    challenge = Response("", 401, {"WWW-Authenticate": 'Basic realm="x"'})
    backend.get("/", lambda request: page if request.headers["Authorization"] == wanted else challenge)
    backend.get("/hold", Response({}, delay=None))
    project.config(
        viewport="800x600", locale="de-DE", timezone="Asia/Tokyo", background_requests=["/hold*"],
        http_credentials={"user": "ada", "password": "{env.BASIC}"},
    )
    project.scenario(actions=["reload"], checks=['the page shows "800x600 de-DE Asia/Tokyo"'])
    project.run("flow", env={"BASIC": "s3cret"}).expect(PASS)


def test_linger_waits_for_a_late_save(project, backend):
    backend.get("/", "<button onclick=\"setTimeout(() => fetch('/save', {method: 'POST'}), 2200)\">Save</button>")
    project.config(linger="2500ms")
    project.scenario(actions=['click "Save"'], checks=["the status is 200"])
    project.run("flow").expect(PASS)
    assert backend.received("POST", "/save")


@pytest.mark.sanitize
def test_start_runs_the_app_and_stops_it(project):
    port = free_port()
    project.write("www/index.html", "<p>Started</p>")
    project.config(base_url=f"http://127.0.0.1:{port}", start=f"cd www && {sys.executable} -m http.server -b 127.0.0.1 {port}")
    project.scenario(actions=["reload"], checks=['the page shows "Started"'])
    project.run("flow").expect(PASS)
    assert not is_listening(port)
    project.config(start="echo no such thing; exit 1")
    project.run("flow").expect(BLOCK, "no such thing")
