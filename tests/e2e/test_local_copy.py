"""An app that sends a write and also keeps a copy in the browser's storage."""

import pytest
from support.backend import Response
from support.project import BLOCK, PASS

# The token is the login's, and the copy the flow's.
PAGE = """<h1>Notes</h1><button onclick="localStorage.token = 't'; location.reload()">Enter</button>
<button onclick="localStorage.copy = 'Milk'; fetch('/save', {method: 'POST'})">Save</button><ul id=list></ul>
<script>if (localStorage.token) list.innerHTML = `<li>${localStorage.copy ?? 'SAVED'}`;
else document.write('<h2>Sign in</h2><input type=password>')</script>"""


def play(project, backend, *, inherits, keeps, status=200, login=True):
    backend.get("/", lambda _: PAGE.replace("SAVED", "Milk" if keeps and backend.received("POST") else "Tea"))
    backend.post("/save", Response({}, status))
    project.scenario("enter", actions=['click "Enter"'])
    project.config(judge_inherits=inherits, login="enter" if login else None)
    project.scenario(actions=[*['click "Enter"'] * (not login), 'click "Save"'], checks=['the list shows "Milk"'])
    return project.run("flow")


@pytest.mark.sanitize
def test_auto_looks_again_with_the_storage_of_the_login(project, backend):
    assert "note:" not in play(project, backend, inherits="auto", keeps=True).expect(PASS).output
    play(project, backend, inherits="auto", keeps=False).expect(BLOCK, 'not without it (the list shows "Milk")')


def test_a_second_look_that_meets_a_sign_in_page_is_only_noted(project, backend):
    play(project, backend, inherits="auto", keeps=True, login=False).expect(PASS, "asks to sign in")


def test_with_no_key_it_is_noted_and_a_failed_write_blocks(project, backend):
    play(project, backend, inherits=None, keeps=False).expect(PASS, "judge_inherits: auto")
    play(project, backend, inherits=None, keeps=False, status=500).expect(BLOCK, "/save got 500")
    assert "note:" not in play(project, backend, inherits="all", keeps=False, status=500).expect(PASS).output
