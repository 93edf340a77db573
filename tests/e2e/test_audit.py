"""roadbook audit, from the command line to the report."""

import re
import subprocess

import pytest
from support.backend import Response, redirect
from support.layouts import write_site
from support.project import CHECKOUT
from support.stand_in import StandIn

SMALL = ("--sizes", "320x640", "--font-scales", "1,1.5")
CARD = """
    <link rel="stylesheet" href="/app.css">
    <h1>Orders</h1>
    <div class="card">Your parcel waits at the collection point</div>
"""
CARD_CSS = """
    body { font: 14px/20px sans-serif }
    .card {
      height: 24px;
      overflow: hidden;
    }
"""


def audit(project, *arguments, **options):
    return project.roadbook("audit", "--json", *arguments, **options)


@pytest.fixture
def shop(project):
    project.page(CARD)
    project.page(CARD, "past.html")
    project.page("<h1>Help</h1>", "help.html")
    project.page(CARD_CSS, "app.css")
    return project


def test_a_fault_in_several_settings_is_one_issue_with_its_cause(shop):
    result = audit(shop, "/").expect(1)
    report = result.json()
    (issue,) = report["issues"]
    assert (issue["screen"], issue["category"], issue["severity"]) == ("/", "CLIPPING", "MAJOR")
    assert report["summary"]["screenshots"] == 9
    settings = {(o["width"], o["font_scale"]) for o in issue["occurrences"]}
    assert {(320, 1.5), (360, 1.5)} <= settings
    assert all(scale > 1 for _, scale in settings)
    cause = issue["root_cause"]
    assert (cause["declaration"], cause["stylesheet"], cause["line"]) == ("height: 24px", "/app.css", 3)
    assert issue["healthy"]["font_scale"] == 1
    for shot in [issue["healthy"], *issue["occurrences"]]:
        assert (result.folder / shot["image"]).read_bytes().startswith(b"\xff\xd8")
    html = (result.folder / "report.html").read_text()
    assert issue["id"] in html
    assert len(re.findall(r'href="data:image/jpeg', html)) == 2


def test_the_report_on_a_phone(shop, reader):
    shop.config(audit={"modules": {"orders-and-returns-of-the-whole-shop": ["/"]}})
    # As in CI, no branch is checked out.
    git = ["git", "-C", shop.root, "-c", "user.name=Test", "-c", "user.email=test@example.test"]
    for command in ("init -q", "commit -q --allow-empty -m Start", "checkout -q --detach"):
        subprocess.run([*git, *command.split()], check=True)
    result = audit(shop, *SMALL, "--jobs", "1", env={"GITHUB_HEAD_REF": "fix/cards"}).expect(1)
    reader.open(result.folder / "report.html", width=390)
    text = reader.each("body")[0]
    assert "branch fix/cards · commit" in text
    assert "320x640 at font scale 1.5" in text
    assert not re.search(r"at \d", text)
    assert [tile.split() for tile in reader.each(".tiles li")[:3]] == [["1", "module"], ["1", "screen"], ["2", "screenshots"]]
    tiles = reader.boxes(".tiles li")
    assert len({(round(box["width"]), box["height"]) for box in tiles}) == 1
    assert tiles[0]["height"] < 80
    assert not any(reader.each("html, .tiles li, .scrolls", "it.scrollWidth > it.clientWidth"))
    assert len(reader.boxes(".modules td")) == 6
    assert reader.boxes(".shots svg")[0]["width"] < 200
    reader.click(".zoom")
    assert reader.await_box("dialog svg")["width"] == 390
    reader.click("dialog button")
    assert reader.each("dialog") == []


def test_modules_patterns_and_accepted_issues(shop):
    shop.config(audit={"modules": {"orders": ["/", "/past.html"], "help": ["/help.html"]}})
    report = audit(shop, *SMALL).expect(1).json()
    assert [(m["module"], m["major"]) for m in report["modules"]] == [("help", 0), ("orders", 2)]
    ids = [issue["id"] for issue in report["issues"]]
    assert [pattern["issues"] for pattern in report["patterns"]] == [ids]
    assert report["issues"][0]["fix_layer"] == "shared component"

    shop.write("audit-accepted.txt", f"\ufeff# Reviewed\r\n{ids[0]} by design\r\n".encode())
    report = audit(shop, *SMALL, "--fail-on", "critical").expect(0).json()
    assert [issue["id"] for issue in report["issues"]] == ids[1:]
    assert [(issue["id"], issue["reason"]) for issue in report["accepted"]] == [(ids[0], "by design")]


def test_a_broken_screen_does_not_stop_the_rest(project, backend):
    project.config(timeout="2s")
    backend.get("/", "<h1>Home</h1>")
    backend.get("/error", Response("<h1>Oops</h1>", 500))
    backend.get("/hangs", "<h1>Busy</h1><script>for (;;);</script>")
    backend.get("/private", redirect("/sign-in"))
    backend.get("/sign-in", "<h1>Sign in</h1><form><input type=password><button>Sign in</button>")
    backend.get("/alerts", "<script>alert('Hello')</script><p style='width:500px'>Wide</p>")
    screens = ["/error", "/hangs", "/private", "/alerts", "/"]
    report = audit(project, *screens, *SMALL, "--jobs", "1").expect(1).json()
    assert [(issue["screen"], issue["category"]) for issue in report["issues"]] == [
        ("/error", "RENDER_ERROR"),
        ("/hangs", "RENDER_ERROR"),
        ("/private", "RENDER_ERROR"),
        ("/alerts", "HORIZONTAL_OVERFLOW"),
    ]


def test_a_page_with_a_shared_worker_becomes_idle(project):
    project.page("<h1>Inbox</h1><script>new SharedWorker('worker.js')</script>")
    project.page("onconnect = () => {};", "worker.js")
    assert audit(project, *SMALL).expect(0).json()["screens"][0]["notes"] == []


def test_the_demos_fault_is_found_and_does_not_follow_to_the_next_screen(project):
    """The demo keeps its variant in sessionStorage."""
    project.config(serve=str(CHECKOUT / "demo-app"))
    (issue,) = audit(project, "/?bug=layout", "/", *SMALL, "--jobs", "1").expect(1).json()["issues"]
    assert (issue["screen"], issue["root_cause"]["declaration"]) == ("/?bug=layout", "height: 44px")


def test_a_sign_in_that_lives_in_storage_lasts_through_the_screens(project):
    project.page("<button onclick='sessionStorage.token = 1'>Enter</button>")
    project.page("<script>if (sessionStorage.token) document.write('Hello')</script>", "me.html")
    project.scenario("sign-in", actions=['click "Enter"'])
    project.config(login="sign-in")
    audit(project, "/me.html", "/me.html?again", *SMALL, "--jobs", "1").expect(0)


def test_an_app_that_is_down_cannot_be_audited(project, backend):
    backend.close()
    project.roadbook("audit", "/", "/cart").expect(2, "nothing could be audited")


def test_a_scenario_is_played_once_and_its_dialog_is_audited(project, backend):
    backend.post("/notes", {})
    backend.get(
        "/",
        """
        <h1 style="font-size:20px">Notes</h1><button onclick="editor.showModal()">New note</button>
        <dialog id="editor">
          <p style="height:20px;overflow:hidden">Notes are shared with your whole team</p>
          <button onclick="editor.close(); fetch('/notes', {method: 'POST', body:
            innerWidth + ' ' + getComputedStyle(document.querySelector('h1')).fontSize})">Save</button>
        </dialog>
        """,
    )
    project.scenario("add", actions=['click "New note" → click "Save"'])
    before = project.tracked()
    report = audit(project, "--scenario", "add", *SMALL).expect(1).json()
    (issue,) = report["issues"]
    assert issue["category"] == "CLIPPING"
    assert 'click "New note"' in issue["screen"]
    assert report["summary"]["screens"] == 2
    assert [request.body for request in backend.received("POST")] == [b"1280 20px"]
    assert project.tracked() == before


def test_a_scenario_that_cannot_finish_is_not_clean(project):
    project.page("<h1>Notes</h1>")
    project.config(timeout="1s")
    project.scenario("add", actions=['click "New note"'])
    assert audit(project, "--scenario", "add", *SMALL).expect(2, "New note").json()["errors"]


def test_login_applies_and_its_secret_is_written_nowhere(project, backend):
    secret = "correct-horse-battery-staple-and-then-some-more"
    backend.get("/", '<form method="post"><input name="key" aria-label="Key"><button>Enter</button>')
    backend.post("/", redirect("/account", cookie="user=ada"))
    account = f'<p style="width:90px;overflow:hidden;white-space:nowrap">Key: {secret}</p>'
    backend.get("/account", lambda r: account if r.headers["Cookie"] else Response("No", 403))
    project.scenario(
        "sign-in", parameters={"key": "{env.KEY}"}, actions=['type {key} into "Key" → click "Enter"']
    )
    project.config(login="sign-in")
    result = audit(project, "/account", *SMALL, env={"KEY": secret}).expect(1)
    assert [issue["category"] for issue in result.json()["issues"]] == ["CLIPPING"]
    assert "correct-horse" not in result.output
    assert not any(b"correct-horse" in file.read_bytes() for file in result.files("*"))


def test_a_vision_model_comments_on_doubtful_issues_and_dismisses_none(shop, make_backend):
    model = StandIn(make_backend(), visual={"seen": "A word <b>sticks out", "answer": "meant"})
    shop.config(model=model.settings)
    shop.page('<p style="width:60px;border:1px solid">Congratulations</p>', "doubt.html")
    shop.page('<p style="width:600px">Wide</p>', "sure.html")
    result = audit(shop, "/sure.html", "/doubt.html", *SMALL).expect(1)
    sure, doubtful = result.json()["issues"]
    assert "second_opinion" not in sure
    assert doubtful["second_opinion"]["verdict"] == "meant"
    assert len(model.questions) == 1
    assert "data:image/jpeg;base64,/9j/" in model.all_sent()
    assert "A word &lt;b&gt;sticks out" in (result.folder / "report.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sizes", "320"], "320x640"),
        (["--font-scales", "large"], "font scale"),
        (["--fail-on", "severe"], "critical"),
        (["--scenario", "nothing"], "nothing"),
        (["file:///page.html"], "http"),
    ],
)
def test_a_bad_flag_is_explained(shop, arguments, message):
    shop.roadbook("audit", *arguments).expect(2, message)


def test_a_bad_line_of_the_accepted_file_is_pointed_at(shop):
    shop.write("audit-accepted.txt", "# Reviewed\nthe card is fine\n")
    shop.roadbook("audit").expect(2, "audit-accepted.txt:2:1")


def test_seeded_faults_are_found_and_look_alikes_are_not(project):
    """Every fault shows at the smallest size with the largest text, but for the one left out,
    which takes a second size. bench/audit_seeded.py runs the whole matrix."""
    expected = write_site(project.root / "site")
    del expected["/hidden-on-small-screens.html"]
    project.config(serve="site")
    report = audit(project, *expected, "--sizes", "320x640", "--font-scales", "1.5").json()
    found = {(issue["screen"], issue["category"]) for issue in report["issues"]}
    assert [page for page, category in expected.items() if category and (page, category) not in found] == []
    assert [(page, category) for page, category in found if not expected[page]] == []
