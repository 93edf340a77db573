"""The recipe of docs/mail.md, with maildev."""

import secrets
import smtplib
import subprocess
import threading
import time
from email.message import EmailMessage

import pytest
from support.backend import redirect
from support.clients import CLIENTS
from support.manual import read_blocks
from support.project import PASS, PATIENCE_SECONDS
from support.real_apps import free_port, is_listening

MAILDEV = CLIENTS / "node_modules/.bin/maildev"
COMMAND, SETTINGS, INTENT, EXPECT, BY_CODE, BY_LINK = (text for _, text in read_blocks("mail.md"))


@pytest.fixture(scope="module")
def catcher():
    """Its SMTP port and its web port."""
    if not MAILDEV.exists():
        pytest.skip("run `npm install` in tests/e2e/clients")
    ports = {"1025": free_port(), "1080": free_port()}
    arguments = [str(ports.get(word, word)) for word in COMMAND.split()[2:]]
    with subprocess.Popen([MAILDEV, *arguments], stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not all(map(is_listening, ports.values())):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            yield tuple(ports.values())
        finally:
            server.terminate()


class Shop:
    def __init__(self, backend, smtp_port):
        self.url, self.smtp_port = backend.url, smtp_port
        self.email, self.status, self.code = "", "Pending", f"{secrets.randbelow(10**6):06}"
        backend.get("/", "<h1>Shop</h1>")
        backend.get("/sign-up", "<form method=post><input aria-label=Email name=email><button>Sign up</button></form>")
        backend.post("/sign-up", self.sign_up)
        backend.get("/code", "<form action=/confirm><input aria-label=Code name=code><button>Confirm</button></form>")
        backend.get("/confirm", self.confirm)
        backend.get("/account", lambda _: f"<h1>Account</h1><dl><dt>Email<dd>{self.email}<dt>Status<dd>{self.status}</dl>")

    def send(self, to, code):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = "shop@example.test", to, "Welcome"
        link = f"{self.url}/confirm?code={code}"
        mail.set_content(f"Your code is {code}\n{link}")
        mail.add_alternative(f'<p>Your code is <b>{code}</b><p><a href="{link}">Confirm your address</a>', subtype="html")
        with smtplib.SMTP("127.0.0.1", self.smtp_port, local_hostname="localhost") as server:
            server.send_message(mail)

    def sign_up(self, request):
        self.email = request.form()["email"]
        self.send("other@example.test", "000000")
        threading.Timer(1.5, self.send, (self.email, self.code)).start()
        return redirect("/code")

    def confirm(self, request):
        if request.query["code"] == self.code:
            self.status = "Confirmed"
        return "<h1>Thank you</h1>"


@pytest.mark.parametrize("playbook", [BY_CODE, BY_LINK], ids=["code", "link"])
def test_a_sign_up_is_confirmed_by_mail(project, backend, catcher, playbook):
    smtp_port, web_port = catcher
    Shop(backend, smtp_port)
    project.config_from(project.write("origins.yaml", SETTINGS.replace("1080", str(web_port))))
    project.scenario(intent=INTENT, playbook=playbook.replace("1080", str(web_port)), expect=EXPECT)
    project.run("flow", "--frozen").expect(PASS)


def test_a_frame_without_scripts_is_read(project):
    project.page('<h1>Inbox</h1><iframe sandbox srcdoc="<p>Code 4711</p>"></iframe>')
    project.scenario(actions=[r"remember the text matching /\d+/ as code"], checks=['the page shows "Code {code}"'])
    project.run("flow").expect(PASS)
