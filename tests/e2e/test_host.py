"""Finding and starting a browser, and what differs from one machine or network to the next."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from support.backend import Backend, Response
from support.host import find_browser, make_certificate, needs_namespaces, replacing
from support.project import BLOCK, CHECKOUT, LOOPBACK_ONLY, PASS, PATIENCE_SECONDS, ROADBOOK

SNAP_STUB = "echo 'requires the chromium snap to be installed' >&2; exit 1; exec /snap/bin/chromium"
NO_SANDBOX = "echo 'No usable sandbox!' >&2; kill -ABRT $$"


@pytest.fixture
def hello(project):
    project.page("<p>Hello</p>")
    project.scenario(actions=["reload"], checks=['the page shows "Hello"'])
    return project


def script(path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)
    return path


def working(path):
    return script(path, f'PATH={os.environ["PATH"]} HOME={os.environ["HOME"]} exec {find_browser()} "$@"')


@pytest.fixture
def machine(hello, tmp_path):
    """A home folder, with bin/ in it as the whole of PATH."""
    cleared = ("ROADBOOK_BROWSER", "XDG_CACHE_HOME", "PLAYWRIGHT_BROWSERS_PATH", "PUPPETEER_CACHE_DIR")
    hello.prefix = [shutil.which("env"), *(f"--unset={name}" for name in cleared), f"PATH={tmp_path}/bin", f"HOME={tmp_path}"]
    return tmp_path


@pytest.mark.sanitize
def test_the_first_browser_that_starts_is_taken(hello, machine):
    script(machine / "bin/chromium", NO_SANDBOX)
    script(machine / "bin/chromium-browser", SNAP_STUB)
    complaints = ("bin/chromium ended", "No usable sandbox!", "requires the chromium snap")
    hello.run("--no-isolation").expect(BLOCK, "--no-sandbox in `browser.args`", *complaints)
    for path in (
        ".cache/puppeteer/chrome/linux-131.0.1/chrome-linux64/chrome",
        ".cache/ms-playwright/chromium_headless_shell-999/chrome-linux/headless_shell",
        ".cache/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
    ):
        working(machine / path)
        assert f"({machine / path})" in hello.roadbook("doctor", "--no-isolation").stdout
    working(machine / "bin/google-chrome")
    hello.run("--no-isolation").expect(PASS)


@needs_namespaces
@pytest.mark.parametrize(("system", "cure"), [("ubuntu", "Google Chrome's .deb"), ("debian", "apt install chromium")])
def test_the_cure_fits_the_system(hello, machine, system, cure):
    (machine / "os-release").write_text(f"ID={system}\n")
    hello.prefix = [*replacing({"/etc/os-release": machine / "os-release"}), *hello.prefix]
    hello.run().expect(BLOCK, "no browser was found", cure)
    script(machine / "bin/chromium-browser", SNAP_STUB)
    hello.run().expect(BLOCK, "did not start", cure)


@needs_namespaces
@pytest.mark.skipif(os.path.exists("/run/snapd.socket"), reason="snapd runs here")
def test_setup_does_not_take_the_snap_stub_for_a_browser(tmp_path):
    (tmp_path / "os-release").write_text("ID=ubuntu\n")
    for name, line in {"apt-get": "exit 1", "dpkg-query": "echo ok installed", "cmake": "", "chromium-browser": SNAP_STUB}.items():
        script(tmp_path / "bin" / name, line)
    for name in ("dirname", "grep"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    setup = [*replacing({"/etc/os-release": tmp_path / "os-release"}), "env", f"PATH={tmp_path}/bin", CHECKOUT / "scripts/setup.sh"]
    assert "Google Chrome's .deb" in subprocess.run(setup, capture_output=True, text=True, check=True).stderr
    script(tmp_path / "bin/google-chrome", "")
    assert not subprocess.run(setup, capture_output=True, text=True, check=True).stderr


def test_a_snap_runs_unconfined_and_the_verdict_says_so(hello, tmp_path):
    snap = script(tmp_path / "chromium-browser", working(tmp_path / "real").as_posix() + ' "$@" # /snap/bin/chromium')
    hello.config(browser={"path": str(snap)})
    hello.run(env={"HOME": str(tmp_path)}).expect(PASS, "not the browser, as it is a snap")
    assert not list((tmp_path / "snap/chromium/common").iterdir())


@pytest.mark.skipif(not shutil.which("chromium"), reason="the full browser is not installed")
def test_a_long_temporary_folder(hello, tmp_path):
    folder = tmp_path / ("long" * 30)
    folder.mkdir()
    hello.config(browser={"path": "chromium"})
    hello.run(env={"TMPDIR": str(folder)}).expect(PASS)
    assert not list(folder.iterdir())


# A seccomp filter as older container runtimes have: load the call's number; if it is pidfd_open, EPERM.
WITHOUT_PIDFD = """
import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 434), (0x06, 0, 0, 0x50001), (0x06, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0 and prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])
"""


def test_a_kernel_that_denies_pidfd_open(hello):
    hello.prefix = [sys.executable, "-c", WITHOUT_PIDFD]
    hello.run().expect(PASS)


def test_an_app_gets_client_hints_and_the_locale(project, backend):
    backend.get("/", "<body><script>document.write(navigator.userAgentData.platform, ' ', navigator.language)</script>")
    project.config(locale="de-DE")
    project.scenario(actions=["reload"], checks=['the page shows "Linux de-DE"'])
    project.run().expect(PASS)
    for request in backend.received("GET", "/"):
        assert "Chrom" in request.headers["Sec-CH-UA"] and request.headers["Sec-CH-UA-Platform"] == '"Linux"'
        assert request.headers["Accept-Language"].startswith("de-DE") and "Chrome/" in request.headers["User-Agent"]


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
def test_the_browser_takes_the_proxy(project, make_backend, variable):
    proxy = make_backend()
    proxy.get("/", "<p>Hello</p>")
    project.config(base_url="http://shop.test/")
    project.scenario(actions=["reload"], checks=['the page shows "Hello"'])
    project.env = {**dict.fromkeys(("http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"), ""), variable: proxy.url}
    project.run().expect(PASS)
    assert {request.headers["Host"] for request in proxy.received("GET", "/")} == {"shop.test"}
    project.roadbook("doctor").expect(PASS, "✓ app")


def test_a_secure_address_takes_its_own_proxy_before_the_general_one(project, make_backend):
    own, general = make_backend(), make_backend()
    project.config(base_url="https://shop.test/")
    project.env = {"https_proxy": "", "HTTPS_PROXY": own.url, "all_proxy": general.url, "no_proxy": "", "NO_PROXY": ""}
    project.roadbook("doctor").expect(BLOCK, "✗ app")
    assert "shop.test:443" in {request.headers["Host"] for request in own.received("CONNECT")}
    assert not general.received("CONNECT")


@pytest.mark.sanitize
def test_a_self_signed_app_is_told_its_cure(project, tmp_path):
    with contextlib.closing(Backend(make_certificate(tmp_path)[1])) as app:
        app.get("/", "<p>Hello</p>")
        project.config(base_url=app.url)
        project.scenario(actions=["reload"], checks=['the page shows "Hello"'])
        project.run().expect(BLOCK, "ignore_https_errors")
        project.roadbook("doctor").expect(BLOCK, "✗ app", "ignore_https_errors")
        project.config(ignore_https_errors=True)
        project.roadbook("doctor").expect(PASS, "✓ app")


def test_doctor_tries_the_http_credentials(project, backend):
    challenge = Response("", 401, {"WWW-Authenticate": 'Basic realm="app"'})
    backend.get("/", lambda request: "<p>In</p>" if request.headers["Authorization"] == "Basic YWRhOnJpZ2h0" else challenge)
    for password, said in (("wrong", "! app"), ("right", "✓ app")):
        project.config(http_credentials={"user": "ada", "password": password})
        project.roadbook("doctor").expect(PASS, said)


@needs_namespaces
def test_a_remote_browser_by_its_host_name(hello, make_backend, tmp_path):
    (tmp_path / "hosts").write_text("127.0.0.1 localhost chrome\n")
    hello.prefix = replacing({"/etc/hosts": tmp_path / "hosts"})
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", LOOPBACK_ONLY, f"--user-data-dir={tmp_path}/profile"]
    with subprocess.Popen([find_browser(), *flags], stderr=subprocess.PIPE, text=True, start_new_session=True) as remote:
        try:
            socket = next(line for line in remote.stderr if "ws://" in line).split()[-1].replace("127.0.0.1", "chrome")
            for address in ("http://" + socket.split("/")[2], socket):
                hello.config(cdp_url=address)
                hello.run().expect(PASS)
        finally:
            os.killpg(remote.pid, signal.SIGKILL)
    gateway = make_backend()
    gateway.get("/json/version", Response(b"Bad token", 403))
    hello.config(cdp_url=gateway.url)
    hello.run().expect(BLOCK, "refuses the request (HTTP 403: Bad token)")


def test_a_hung_page_is_given_up_by_the_timeout(project, backend):
    """The click does return, after far longer than the timeout allows."""
    backend.get("/", "<button onclick='for (const end = Date.now() + 25000; Date.now() < end; );'>Go</button>")
    project.config(timeout="1s")
    project.scenario(actions=['click "Go"'], checks=['there is a button "Go"'])
    project.run().expect(BLOCK, "did not answer in time")


def test_a_read_only_project_is_named_as_such(hello):
    # Root ignores permissions unless it gives up that capability.
    hello.prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    hello.root.chmod(0o555)
    hello.run().expect(BLOCK, "Permission denied", "--out")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_lint(project, number):
    project.scenario(actions=["open /"], checks=[f'the page shows "x{n}"' for n in range(100_000)])
    with subprocess.Popen(["env", "--default-signal", ROADBOOK, "lint"], cwd=project.root, stdout=subprocess.DEVNULL) as lint:
        time.sleep(0.3)
        lint.send_signal(number)
        assert lint.wait(PATIENCE_SECONDS) == -number
