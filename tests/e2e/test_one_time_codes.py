"""{totp.NAME}, on an app that takes each code once and echoes it, and on Gitea."""

import secrets

import pytest
from support.authenticator import enrol_on_gitea, make_code, make_secret
from support.person import Terminal
from support.project import BLOCK, CHECKOUT, FAIL, PASS
from support.real_apps import PASSWORD

FORM = """<h1>Second factor</h1><form method=post action=/code>
    <input aria-label=Code name=code autocomplete=one-time-code><button>Verify</button></form>"""
PERIOD = 3


@pytest.fixture
def secret(project, backend):
    key, taken, tried = make_secret(), set(), []

    def verify(request):
        tried.append(code := request.form()["code"])
        taken.update({code} & {make_code(key, PERIOD, back) for back in range(4)})
        return f"<h1>Got {code}</h1>"

    backend.get("/", FORM)
    backend.post("/code", verify)
    backend.get("/log", lambda _: f"<h1>Log</h1><p>Accepted: {len(taken)}<p>{' '.join(tried)}<p>{key}")
    project.env["APP_CODE"] = f"otpauth://totp/app?secret={key}&period={PERIOD}"
    return key


def test_each_use_gets_a_new_code_and_none_is_written(project, backend, secret):
    project.scenario(
        actions=['type {totp.APP_CODE} into "Code" → click "Verify"', "打开 / → 填写表单 → 点击「Verify」"],
        parameters={"code": "{totp.APP_CODE}"},
        go="open /log",
        checks=['"Accepted" is 2'],
    )
    project.roadbook("lint").expect(PASS)
    result = project.run("flow").expect(PASS)
    written = b"".join([result.output.encode(), *project.tracked().values(), *(file.read_bytes() for file in result.files("*"))])
    assert b"{totp.APP_CODE} {totp.APP_CODE}" in written
    for text in (secret, *(request.form()["code"] for request in backend.received("POST"))):
        assert text.encode() not in written


def test_a_recorded_code_replays(project, backend, secret):
    person = Terminal(project, "record", "flow")
    try:
        person.until()
        person.ask('type "123456" into "Code"')
        person.ask('click "Verify"')
        person.say("done")
        person.end(PASS)
    finally:
        person.close()
    assert "- code: {totp.APP_CODE}" in project.read("scenarios/flow/intent.md")
    project.scenario(intent=project.read("scenarios/flow/intent.md"), go="open /log", checks=['"Accepted" is 1'])
    project.run("flow").expect(PASS)


def test_a_bad_secret_is_an_error_at_its_line(project, backend):
    project.scenario(actions=['type {totp.APP_CODE} into "Code"'], checks=['the page shows "A"'])
    project.run("flow").expect(BLOCK, "playbook.md:3", "APP_CODE is not set")
    assert "hunter-189" not in project.run("flow", env={"APP_CODE": "hunter-189"}).expect(BLOCK, "base32").output
    project.scenario(checks=["the page does not show {totp.APP_CODE}"])
    assert project.roadbook("lint").code != PASS
    project.run("flow").expect(BLOCK, "expect.yaml:5", "the judge has no one-time code")
    assert not backend.requests


def test_sign_in_on_gitea(project, gitea):
    user = f"u{secrets.token_hex(4)}"
    project.copy(CHECKOUT / "tests/apps/gitea")
    project.config(base_url=gitea, login=None)
    project.env.update(APP_PASSWORD=PASSWORD, APP_TOTP=enrol_on_gitea(gitea, user))
    project.scenario(
        actions=[f'do sign-in with username="{user}"', 'type {totp.APP_TOTP} into "Passcode" → click "Verify"'],
        go="open /user/settings",
        checks=["the page does not ask to sign in", f'the field "Username" has the value "{user}"'],
    )
    project.run("flow", "--frozen").expect(PASS)
    # Another secret's code need not wait for this one's period to end.
    (project.root / "runs/.totp.APP_TOTP").unlink()
    project.config(timeout="3s")
    project.run("flow", "--frozen", env={"APP_TOTP": make_secret()}).expect(FAIL)
