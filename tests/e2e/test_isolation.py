"""What the kernel keeps from each process, as root and as an ordinary user, wherever a project lies."""

import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.host import find_browser
from support.project import BUILD, PASS, Project

CHILDREN = ("roadbook-runner", "roadbook-judge", "roadbook-score")
IS_ROOT = os.geteuid() == 0


@pytest.fixture(params=["/tmp", "/dev/shm", "/usr/lib", "/usr/share/fonts"])
def place(request):
    if not os.access(request.param, os.W_OK):
        pytest.skip(f"{request.param} is not writable")
    with tempfile.TemporaryDirectory(dir=request.param) as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def run_as(user, place, *arguments):
    account = pwd.getpwnam(user)
    for path in [place, *place.rglob("*")]:
        os.chown(path, account.pw_uid, account.pw_gid) if IS_ROOT else None
    identity = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []} if IS_ROOT else {}
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(place), "ROADBOOK_BROWSER": find_browser()}
    if subprocess.run(["test", "-x", find_browser()], **identity).returncode != 0:
        pytest.skip(f"the browser is not {user}'s to run")
    return subprocess.run(
        [place / "bin/roadbook", *arguments], cwd=place / "project", env=environment,
        capture_output=True, text=True, timeout=120, **identity,
    )


def install(place):
    """A copy of the programs whose children first try the project's files, and log what they got."""
    (place / "bin").mkdir()
    shutil.copy(BUILD / "roadbook", place / "bin")
    for child in CHILDREN:
        shutil.copy(BUILD / "tests/probe", place / "bin" / child)
        shutil.copy(BUILD / child, place / "bin" / f"{child}.so")
    project = Project(place / "project")
    project.page("<p>Hello</p>")
    folder = project.scenario(actions=["reload"], checks=['the page shows "Hello"'])
    project.write("atoms/note.txt", "learned")
    files = [folder / "expect.yaml", folder / "playbook.md", folder / "intent.md", project.root / "atoms/note.txt"]
    (place / "bin/files.so").write_text("".join(f"{file}\n" for file in files))
    return project


USERS = ["root", "nobody"] if IS_ROOT else [pwd.getpwuid(os.geteuid()).pw_name]


def assert_probes(done, outcome):
    """A snap cannot be confined, and sees a /tmp of its own. The verdict then has to say so."""
    lines = [line for line in done.stderr.splitlines() if line.startswith("probe")]
    assert len(lines) == 16 and {line.split()[1] for line in lines} == {*CHILDREN, "browser"}
    excused = "not the browser, as it is a snap" in done.stdout
    assert all(line.endswith(outcome) for line in lines if not (excused and line.split()[1] == "browser")), lines


@pytest.mark.parametrize("user", USERS)
def test_no_child_and_no_browser_can_open_the_projects_files(place, user):
    install(place)
    done = run_as(user, place, "run", "flow", "--frozen")
    assert done.returncode == PASS, done
    assert_probes(done, "closed")


def test_without_isolation_they_can_and_the_verdict_says_so(tmp_path):
    install(tmp_path)
    done = run_as(USERS[0], tmp_path, "run", "flow", "--frozen", "--no-isolation")
    assert done.returncode == PASS and "--no-isolation" in done.stdout.splitlines()[-1], done
    assert_probes(done, "open")


@pytest.mark.parametrize("child", CHILDREN[:2])
def test_a_child_that_can_read_a_forbidden_file_does_no_work(child):
    done = subprocess.run([BUILD / child], input=f'{{"forbidden": ["{__file__}"]}}\n', capture_output=True, text=True)
    assert "the isolation is not in force" in done.stdout


def test_a_served_project_keeps_its_own_files_back(project):
    project.write("index.html", "<p>Hello</p>")
    project.config(serve=".", timeout="300ms")
    project.write("a b/index.html", "<p>Inner</p>")
    asked = ["/scenarios/flow/playbook.md", "//scenarios/flow/expect.yaml", "/a%20b/..%2fruns/", "/%2e%2e%2f" * 9 + "etc/passwd", "/a%20b"]
    project.write(
        "probe.html",
        f"""<body><script>Promise.all([...{asked}.map(path => fetch(origin + path)), fetch('/', {{method: 'POST', body: 'x'}})])
            .then(all => document.body.append(all.map(reply => reply.status).join(' ')))</script>""",
    )
    project.scenario(actions=["reload"], go="open /probe.html", checks=['the page shows "404 404 404 404 200 405"'])
    project.run("flow").expect(PASS)


@pytest.mark.skipif(not shutil.which("chromium"), reason="the full browser is not installed")
@pytest.mark.parametrize("user", USERS)
def test_the_full_browser_is_confined_too(user):
    with tempfile.TemporaryDirectory() as folder:
        install(Path(folder)).config(browser={"path": "chromium"})
        done = run_as(user, Path(folder), "run", "flow", "--frozen")
    assert done.returncode == PASS, done.stdout
    assert_probes(done, "closed")
