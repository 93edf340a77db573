"""The judge on tests/corpus: no wrong PASS, no wrong FAIL, and few BLOCKs."""

import re

import pytest
from support.backend import Response, redirect
from support.project import BLOCK, CHECKOUT, FAIL, PASS

CONTEXT = {
    "tricky": 'He said "not" and left',
    "injected": 'a" or "Notes',
    "empty": "",
    "before": "$100.10",
}
RIGHT = {"+": "pass", "-": "fail", "?": "blocked"}
FILES = sorted((CHECKOUT / "tests/corpus").glob("*.txt"))


def read_cases(file):
    for block in re.split(r"^=== ", file.read_text(), flags=re.M)[1:]:
        name, html, lines = re.match(r"(.*?)\n(.*)\n---\n(.*)", block, re.S).groups()
        yield name.replace(" ", "-"), html, [(line[0], line[2:]) for line in lines.strip().splitlines()]


def test_the_corpus_is_large_and_half_false():
    marks = [mark for file in FILES for *_, cases in read_cases(file) for mark, _ in cases]
    assert len(marks) - marks.count("?") >= 200
    assert marks.count("-") >= marks.count("+") * 0.9


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
@pytest.mark.sanitize
def test_corpus(project, backend, file):
    backend.get("/api/slow", Response([], delay=0.5))
    backend.get("/api/ok", [])
    backend.get("/api/broken", Response([], 500))
    expect, wanted = "steps:\n", []
    for name, html, cases in read_cases(file):
        backend.get(f"/{name}", html)
        expect += f"  - go: open /{name}\n    check:\n"
        expect += "".join(f"      - {sentence}\n" for _, sentence in cases)
        wanted += [(name, mark) for mark, _ in cases]
    project.config(timeout="4s" if file.stem == "timing" else "200ms")
    project.scenario(expect=expect)
    result = project.roadbook("judge", "flow", *(f"--set={k}={v}" for k, v in CONTEXT.items()))
    result.expect(FAIL)
    misses = [
        f"{name}: {mark} {answer['fact']} → {answer['result']}: {answer.get('note')}"
        for (name, mark), answer in zip(wanted, result.answers(), strict=True)
        if answer["result"] != RIGHT[mark]
    ]
    assert not misses, "\n".join(misses)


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
