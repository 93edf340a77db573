"""The judge on tests/corpus. Truth and the share decided are scored apart, so a guess gains nothing."""

from functools import cache

import pytest
from support import corpus
from support.backend import Response
from support.project import BLOCK, FAIL
from support.snapshots import ATTRIBUTES, NAME, PARENT, ROLE, TAG, TEXT, decide

RIGHT = {"+": "pass", "-": "fail", "?": "blocked"}
LEAST_DECIDED = 0.98


def answer(file, pages):
    cases = corpus.read_cases(file)
    questions = zip(cases, pages, strict=True)
    replies = decide(
        {"page": page, "checks": case.checks, "values": corpus.CONTEXT} for case, page in questions
    )
    return [
        (
            mark,
            said["result"],
            f"{case.path}: {mark} {check} → {said['result']}: {said.get('note')}",
        )
        for case, reply in zip(cases, replies, strict=True)
        for mark, check, said in zip(case.marks, case.checks, reply["answers"], strict=True)
    ]


@cache
def answer_stored(file):
    return answer(file, corpus.read_snapshots(file))


def wrong(answers):
    return "\n".join(
        line for mark, result, line in answers if result not in (RIGHT[mark], "blocked")
    )


def test_the_corpus_is_large_and_half_false():
    marks = [
        mark for file in corpus.STORED for case in corpus.read_cases(file) for mark in case.marks
    ]
    assert len(marks) - marks.count("?") >= 200
    assert marks.count("-") >= marks.count("+") * 0.9


@pytest.mark.sanitize
@pytest.mark.parametrize("file", corpus.STORED, ids=lambda file: file.stem)
def test_no_verdict_is_wrong(file):
    assert not wrong(answer_stored(file))


def test_nearly_all_that_can_be_known_is_decided():
    known = [answer for file in corpus.STORED for answer in answer_stored(file) if answer[0] != "?"]
    blocked = [line for _, result, line in known if result == "blocked"]
    assert 1 - len(blocked) / len(known) >= LEAST_DECIDED, "\n".join(blocked)


def structure(page):
    """Boxes, and what follows from them, vary with a machine's fonts."""
    elements = (node for node in page["nodes"] if node[TAG] != "#text")
    texts = [node[TEXT] for node in page["nodes"]]
    return (
        page["url"],
        texts,
        [[node[i] for i in (PARENT, TAG, ROLE, NAME, ATTRIBUTES)] for node in elements],
    )


@pytest.mark.parametrize("file", corpus.STORED, ids=lambda file: file.stem)
def test_the_stored_snapshots_are_current(file):
    fresh = corpus.take_snapshots(file)
    assert not wrong(answer(file, fresh))
    for taken, stored in zip(fresh, corpus.read_snapshots(file), strict=True):
        assert structure(taken) == structure(
            stored
        ), "store them anew, as tests/corpus/README.md says"
    assert [result for _, result, _ in answer(file, fresh)] == [
        result for _, result, _ in answer_stored(file)
    ]


@pytest.mark.sanitize
@pytest.mark.parametrize("file", corpus.LIVE, ids=lambda file: file.stem)
def test_pages_that_depend_on_time(project, backend, file):
    backend.get("/api/slow", Response([], delay=0.5))
    backend.get("/api/ok", [])
    backend.get("/api/broken", Response([], 500))
    cases = corpus.read_cases(file)
    expect = "steps:\n"
    for case in cases:
        backend.get(case.path, case.html)
        expect += f"  - go: open {case.path}\n    check:\n" + "".join(
            f"      - {check}\n" for check in case.checks
        )
    project.config(timeout="4s" if file.stem == "timing" else "200ms")
    project.scenario(expect=expect)
    marks = [mark for case in cases for mark in case.marks]
    result = project.roadbook("judge", "flow").expect(FAIL if "-" in marks else BLOCK)
    misses = [
        f"{mark} {said['fact']} → {said['result']}: {said.get('note')}"
        for mark, said in zip(marks, result.answers(), strict=True)
        if said["result"] != RIGHT[mark]
    ]
    assert not misses, "\n".join(misses)
