"""Suites: selection, rows of data, jobs, retries, sign-ins, shards."""

import json
import os
import signal
import subprocess
import threading
import time
import xml.etree.ElementTree as ET

import pytest
import yaml
from support.backend import Response, redirect
from support.host import find_browser
from support.project import BLOCK, FAIL, LOOPBACK_ONLY, PASS, ROADBOOK


def look(project, name, text="Hello", front="", more=""):
    intent = f"---\n{front}\n---\n" * bool(front) + f"## Goal\nLook.\n{more}"
    project.scenario(name, intent=intent, actions=["open /"], checks=[f'the page shows "{text}"'])


def verdicts(result):
    return {each["name"]: each["verdict"] for each in result.json()["scenarios"]}


@pytest.fixture
def site(project):
    project.page("<h1>Hello</h1>")
    project.config(timeout="2s")
    return project


def test_selection(site):
    look(site, "home", front="tags: [smoke]\nlogin: sign-in")
    look(site, "shop/buy", front="tags: [smoke, money]")
    look(site, "shop/return")
    site.scenario("sign-in", actions=["open /"])

    def chosen(*arguments):
        return site.roadbook("list", "--names", *arguments).expect(PASS).stdout.split()

    assert chosen("*") == ["home", "shop/buy", "shop/return"]
    assert chosen("shop", "buy") == ["shop/buy", "shop/return"]
    assert chosen("ret*") == ["shop/return"]
    assert chosen("--tag", "smoke") == ["home", "shop/buy"]
    assert chosen("shop", "--tag", "money,other") == ["shop/buy"]
    site.run("--tag", "none").expect(BLOCK, "no scenario")
    site.run("home", "hme").expect(BLOCK, 'did you mean "home"')
    for flags in (["--jobs", "0"], ["--shard", "0/2"], ["--shard", "3/2"], ["--retries", "-1"]):
        site.run(*flags).expect(BLOCK, flags[0])


def test_no_scenario_is_block_in_every_output(project):
    project.write("out.xml", "<testsuites/>")
    result = project.run("--json", "--junit", "out.xml").expect(BLOCK)
    assert result.json()["verdict"] == "BLOCK"
    assert ET.parse(project.root / "out.xml").find(".//error") is not None


@pytest.mark.sanitize
def test_jobs_and_shards_agree(site):
    look(site, "a")
    look(site, "b", "Bye <&>")
    look(site, "group/c", front="login: sign-in")
    site.scenario("sign-in", actions=["open /"])
    site.scenario("no-expect", actions=["open /"])
    wanted = {"a": "PASS", "b": "FAIL", "group/c": "PASS", "no-expect": "BLOCK"}

    whole = site.run("--jobs", "2", "--json", "--junit", "out/junit.xml").expect(FAIL)
    assert verdicts(whole) == wanted
    assert (whole.folder / "group/c/judgment.yaml").exists()
    suite = ET.parse(site.root / "out/junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert "Bye <&>" in suite.find("testcase[@name='b']/failure").text

    for index in (1, 2):
        site.run("--shard", f"{index}/2", "--out", f"shards/{index}")
    merged = site.roadbook("merge", "shards", "--json").expect(FAIL)
    assert list(verdicts(merged).items()) == list(wanted.items())
    assert "data:image/png" in (merged.folder / "report.html").read_text()

    site.roadbook("merge", "shards/1").expect(BLOCK, "shard 2/2 is missing")
    site.roadbook("merge", "shards/2").expect(BLOCK, "shard 1/2 is missing")
    site.roadbook("merge", "shards/1", "shards/2", "gone").expect(BLOCK, "no result.json in gone")
    site.roadbook("merge", "shards", "--out", "shards/1").expect(BLOCK, "holds a run")
    site.run("a", "--shard", "2/2", "--out", "other").expect(PASS)
    site.roadbook("merge", "shards/1", "other").expect(BLOCK, "not a shard of the same suite")


def test_jobs_that_heal_at_once_lose_nothing(project, backend):
    # Each waits at the gate for the other, so both have read the atoms before either lands.
    gate = threading.Barrier(2, timeout=60)
    backend.get("/gate", lambda _: f"<p>Runner {gate.wait()}")
    for name in ("Save", "Send"):
        project.scenario(
            name, actions=[f'click "{name}" -> open /gate'], checks=['the page shows "Notes"']
        )
    for ending in ("", " note"):
        backend.get(
            "/",
            f"<h1>Notes</h1><button id=a>Save{ending}</button><button id=b>Send{ending}</button>",
        )
        project.run("--jobs", "2").expect(PASS)
        (atom,) = project.root.glob("atoms/*.yaml")
        looks = [
            element["variants"][-1]["name"]
            for element in yaml.safe_load(atom.read_text())["elements"]
        ]
        assert sorted(looks) == [f"Save{ending}", f"Send{ending}"]
    assert 'click "Save note"' in project.read("scenarios/Save/playbook.md")
    assert 'click "Send note"' in project.read("scenarios/Send/playbook.md")


def test_a_lock_keeps_scenarios_apart(site):
    hold = "## Setup\n```sh\nmkdir held && sleep 0.5\n```\n## Cleanup\n```sh\nrmdir held\n```\n"
    for name in "ab":
        look(site, name, front="locks: [mailbox]", more=hold)
    site.run("--jobs", "2").expect(PASS)
    assert verdicts(site.run("--shard", "2/2", "--json")) == {}


def test_jobs_overlap_and_an_interrupt_still_cleans_up(site):
    for name in "abc":
        look(
            site,
            name,
            more=f"## Setup\n```sh\ntouch {name}.up; sleep 60\n```\n## Cleanup\n```sh\ntouch {name}.down\n```\n",
        )
    command = [ROADBOOK, "run", "--jobs", "2", "--json"]
    with subprocess.Popen(command, cwd=site.root, stdout=subprocess.PIPE) as process:
        deadline = time.monotonic() + 30
        while len(list(site.root.glob("*.up"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        run = json.loads(process.communicate(timeout=30)[0])
    assert (process.returncode, run["counts"]["block"]) == (BLOCK, 3)
    assert sorted(path.name for path in site.root.glob("*.down")) == ["a.down", "b.down"]


def test_each_row_is_a_run(project, backend):
    backend.get(
        "/", "<form method=post><input aria-label=Name name=name><button>Save</button></form>"
    )
    backend.post("/", redirect("/"))
    project.scenario(
        parameters={"name": "unused"},
        actions=['type {name} into "Name" -> click "Save"'],
        checks=['there is a button "Save"'],
    )
    project.write(
        "scenarios/flow/data.csv",
        '\ufeffname;#why\r\n"Zoë; ""Z""";\r\n{env.WORD};secret\r\n;\r\n'.encode(),
    )
    result = project.run("--json", env={"WORD": "hunter2-hunter2"}).expect(PASS)
    assert list(verdicts(result)) == ["flow[1]", "flow[2]"]
    assert [post.form()["name"] for post in backend.received("POST")] == [
        'Zoë; "Z"',
        "hunter2-hunter2",
    ]
    assert not any(b"hunter2" in path.read_bytes() for path in result.files("*"))
    project.run("flow[2]").expect(BLOCK, "WORD")
    project.run("flow[3]").expect(BLOCK, "no row flow[3]")


@pytest.mark.parametrize(
    ("content", "locale", "wanted"),
    [
        ("name\tcity\nZoë\t北京".encode("utf-16"), "en-US", [{"name": "Zoë", "city": "北京"}]),
        ("name\r\nGröße\r\n".encode("cp1252"), "de-DE", [{"name": "Größe"}]),
        ("name\r\n张三\r\n".encode("gbk"), "zh-CN", [{"name": "张三"}]),
        ("name\r\n张三\r\n".encode("gbk"), "en-US", "UTF-8"),
        (b'sep=|\nname|city||\r"a\r\nb"|||\r', "en-US", [{"name": "a\nb", "city": ""}]),
        (b"name\n1,5\n\n007\n", "en-US", [{"name": "1,5"}, {"name": "007"}]),
        (b"NAME,City\na,b\n", "en-US", [{"name": "a", "city": "b"}]),
        (b'"Users, as of May";\r\n;\r\nName;city\r\na;1,5\r\n', "en-US", [{"name": "a", "city": "1,5"}]),
        (b"Users, as of May\n\nname\na,b\n", "en-US", [{"name": "a,b"}]),
        (b"```csv\nname\na\n```\n", "en-US", "data.csv:1:1: this is not CSV"),
        (b"name,Name\na,b\n", "en-US", "column 2 has no name of its own"),
        (b'name\n"open\n', "en-US", "data.csv:2:1: this quote is never closed"),
        (b"name,city\na,b,c\n", "en-US", "data.csv:2:1: this row has 3 cells"),
        (b"name,city\na\n", "en-US", "data.csv:2:1: this row has 1 cells"),
        (b"name,name\na,b\n", "en-US", "column 2 has no name of its own"),
        (b"nmae\na\n", "en-US", 'never uses the column "nmae"'),
        (b"name\n", "en-US", "no row of values"),
        (b"", "en-US", "no row of values"),
    ],
)
def test_tables_as_spreadsheets_save_them(project, content, locale, wanted):
    # With no browser each run ends at once, and still names its row.
    project.config(locale=locale, browser={"path": "/no/browser"})
    look(project, "flow", more="## Parameters\n- name: x\n- city: y\n")
    project.write("scenarios/flow/data.csv", content)
    result = project.run("--json").expect(BLOCK)
    if isinstance(wanted, str):
        assert wanted in result.stderr
    else:
        assert [each["row"] for each in result.json()["scenarios"]] == wanted


def test_a_table_that_is_uploaded_gives_no_rows(project):
    project.scenario(actions=['upload "people.csv" to "File"'], checks=['the page shows "Ada"'])
    project.write("scenarios/flow/people.csv", "name\nAda\n")
    project.roadbook("lint", "--strict").expect(PASS)


def test_a_remote_browser_gets_one_job(site, tmp_path):
    look(site, "a")
    look(site, "b")
    browser = find_browser()
    flags = [
        "--headless",
        "--no-sandbox",
        "--remote-debugging-port=0",
        LOOPBACK_ONLY,
        f"--user-data-dir={tmp_path}",
    ]
    with subprocess.Popen(
        [browser, *flags], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as remote:
        try:
            site.config(cdp_url=next(line for line in remote.stderr if "ws://" in line).split()[-1])
            site.run("--jobs", "2").expect(PASS, "one job", "not the browser")
        finally:
            os.killpg(remote.pid, signal.SIGKILL)


def test_a_browser_that_dies_as_it_starts_is_started_again(site):
    look(site, "a")
    real = find_browser()
    script = site.write("browser", f'#!/bin/sh\nmkdir "$0.died" && exit 1\nexec {real} "$@"\n')
    script.chmod(0o755)
    site.config(browser={"path": str(script)})
    site.run("--no-isolation").expect(PASS)
    assert (site.root / "browser.died").exists()


ABORT_ON_NEW_VARIABLE = """
    #include <dlfcn.h>
    #include <stdlib.h>
    #include <sys/stat.h>
    int setenv(const char *name, const char *value, int replace) {
        struct stat threads;
        if (!getenv(name) && stat("/proc/self/task", &threads) == 0 && threads.st_nlink > 3)
            abort();
        int (*real)(const char *, const char *, int) = dlsym(RTLD_NEXT, "setenv");
        return real(name, value, replace);
    }
"""


def test_the_browser_adds_no_variable_while_its_threads_read_them(site):
    """That crashes it once in a great many starts. The preloaded library makes it every time."""
    site.page("<body><script>document.createElement('canvas').getContext('webgl') && document.write('Hello')</script>")
    look(site, "a")
    library = site.root / "strict.so"
    source = site.write("strict.c", ABORT_ON_NEW_VARIABLE)
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-o", library], check=True)
    real = find_browser()
    script = site.write("browser", f'#!/bin/sh\nLD_PRELOAD={library} exec {real} "$@"\n')
    script.chmod(0o755)
    site.config(browser={"path": str(script)})
    site.run("--no-isolation").expect(PASS)


def test_only_a_block_without_writes_is_retried(project, backend):
    project.config(timeout="2s")
    form = "<form method=post action=/save><button>Save</button></form>"
    backend.get("/", form)
    backend.post("/save", redirect("/"))
    backend.get(
        "/late",
        lambda _: "<button>Go</button>" if len(backend.received("GET", "/late")) > 1 else "<p>Wait",
    )
    check = ['there is a button "Save"']
    project.scenario("flaky", actions=["open /late", 'click "Go"'], checks=check)
    project.scenario("writes", actions=['click "Save"', 'click "Gone"'], checks=check)
    project.scenario("fails", actions=["open /"], checks=['the page shows "Gone"'])
    runs = {
        each["name"]: each
        for each in project.run("--retries", "1", "--jobs", "3", "--json").json()["scenarios"]
    }
    seen = {name: (run["verdict"], len(run.get("retried", []))) for name, run in runs.items()}
    assert seen == {"flaky": ("PASS", 1), "writes": ("BLOCK", 0), "fails": ("FAIL", 0)}
    assert runs["flaky"]["timeline"] == "timeline.json"
    assert len(backend.received("POST")) == 1

    project.write("scenarios/writes/intent.md", "---\nretry_writes: true\n---\n## Goal\nSave.\n")
    project.run("writes", "--retries", "1").expect(BLOCK)
    assert len(backend.received("POST")) == 3


@pytest.mark.parametrize(
    ("reuse", "first", "sign_ins"),
    [
        (None, "open /", 1),
        (None, 'click "Save"', 2),
        (None, "open /expire", 2),
        (False, "open /", 2),
        (True, 'click "Save"', 1),
    ],
)
def test_a_sign_in_is_reused_where_that_is_safe(project, backend, reuse, first, sign_ins):
    def home(request):
        if request.headers.get("Cookie") in sessions:
            return "<p>Welcome<form method=post action=/save><button>Save</button></form>"
        return "<form method=post action=/login><button>Enter</button></form>"

    def login(_):
        sessions.add(cookie := f"session={len(backend.requests)}")
        return redirect("/", cookie=cookie)

    sessions = set()
    backend.get("/", home)
    backend.get("/open", "<p>Public")
    backend.get("/expire", lambda _: sessions.clear() or Response("<p>Later"))
    backend.post("/login", login)
    backend.post("/save", redirect("/"))
    project.config(login="sign-in", reuse_login=reuse)
    project.scenario("sign-in", actions=['click "Enter"'])
    project.scenario("a", actions=[first], go="open /open", checks=['the page shows "Public"'])
    look(project, "b", "Welcome")
    project.run().expect(PASS)
    assert len(backend.received("POST", "/login")) == sign_ins
