"""What the judge will not open, do or take as evidence."""

import pytest
from support.backend import redirect
from support.project import BLOCK, FAIL, PASS


def judge(project, go, checks, *arguments):
    project.config(timeout="300ms")
    project.scenario(go=go, checks=checks)
    return project.roadbook("judge", "flow", *arguments)


def test_a_context_address_on_another_origin_is_never_requested(project, backend, make_backend):
    other = make_backend()
    other.get("/", "<p>Saved</p>")
    backend.get("/away", redirect(other.url + "/"))
    for address in (other.url + "/", "/away", f"//127.0.0.1:{other.port}/", "file:///etc/hosts"):
        result = judge(project, "open context.url", ['the page shows "Saved"'], f"--set=url={address}")
        result.expect(BLOCK, "allowed origin")
    assert other.requests == []


def test_an_error_page_is_evidence_only_for_its_status(project, backend):
    judge(project, "open /gone", ['the page does not show "Ada"']).expect(BLOCK, "HTTP error")
    judge(project, "open /gone", ["the status is 404", 'the page shows "Not found"']).expect(PASS)
    judge(project, "open /gone", ["the status is 200"]).expect(FAIL)


def test_a_redirect_to_sign_in_is_evidence_only_for_that(project, backend):
    backend.get("/notes", redirect("/login"))
    backend.get("/login", "<h1>Sign in</h1><input type=password><button>Sign in</button>")
    judge(project, "open /notes", ["the list is empty"]).expect(BLOCK, "asks to sign in")
    judge(project, "open /notes as a visitor", ["the page asks to sign in"]).expect(PASS)


@pytest.mark.parametrize(
    "go",
    [
        'open /, then click "Save"',
        'open /, then click "Sign out"',
        'open /, then click "Details"',
        'open / and delete the note',
        'open /, then type "x" into "Title"',
    ],
)
def test_the_judge_only_looks(project, backend, go):
    backend.get(
        "/",
        """<form method=post id=f><button>Save</button></form><a href=/logout>Sign out</a>
        <a href=# onclick="f.submit()">Details</a>""",
    )
    judge(project, go, ['the page shows "Save"']).expect(BLOCK)
    assert {(r.method, r.path) for r in backend.requests} <= {("GET", "/"), ("GET", "/favicon.ico")}
