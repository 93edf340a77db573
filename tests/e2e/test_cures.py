"""What a BLOCK offers, and checks in free words, through the whole judge."""

import json

import pytest
from support import corpus
from support.project import BLOCK, CHECKOUT, FAIL, PASS
from support.snapshots import decide

MEMBERS = """<h1>Members</h1><table><thead><tr><th>Name<th>Role<th></thead>
    <tr><td>Ada<td>Owner<td><button>Edit</button><tr><td id=late>Bob<td>Editor<td><button>Edit</button></table>
    <label><input type=checkbox checked> Allow downloads</label> <button>Save changes</button> <button>Delete all</button>
    <p>Key: <span id=key></span></p><p>Key: other</p><script>key.textContent = new URLSearchParams(location.search).get('k')</script>"""
LEAST_CURED = 0.4


@pytest.fixture
def members(project):
    project.page(MEMBERS)
    project.config(timeout="1s")
    return project


def test_free_words_are_bound_on_the_page_and_shown_as_read(members):
    members.scenario(actions=["open /"], parameters={"who": "Bob"}, checks=["{who} is an editor", "Only Ada is an owner"])
    members.roadbook("lint").expect(PASS, "depends on the page")
    members.run().expect(PASS, 'read as  `"Role" in the row with {who} is "Editor"`')
    members.page(MEMBERS.replace("Owner", "Viewer").replace("Editor", "Owner") + "<p>Editor</p>")
    answers = members.run().expect(FAIL).answers()
    assert [answer["result"] for answer in answers] == ["blocked", "fail"]


def test_a_blocked_check_has_cures_that_can_be_pasted(members):
    checks = ['"Role" is "Editor"', "the downloads toggle is on", "no error message pops up", "the input box is cleared afterwards"]
    members.scenario(actions=["open /"], checks=checks)
    result = members.run().expect(BLOCK, "scenarios/flow/expect.yaml:5:9", 'write    in every row of the table, "Role" is "Editor"')
    result.expect(BLOCK, 'or       "Role" in the row with "Bob" is "Editor"', "(which here passes", "docs/language.md")
    column, toggle, error, box = result.load("result.json")["scenarios"][0]["judged"][0]["checks"]
    assert [said.split(",")[0] for said in column["cure_results"]] == ["fails", "fails", "passes"]
    assert toggle["cures"] == ['the checkbox "Allow downloads" is checked']
    assert "cures" not in error and error["forms"][0] == 'the page does not show "…"'
    assert "cures" not in box and "cleared afterwards\"" not in json.dumps(box["forms"])
    assert "Allow downloads&quot; is checked</code>" in (result.folder / "report.html").read_text()
    members.scenario(actions=["open /"], checks=[column["cures"][2], *toggle["cures"]])
    members.run().expect(PASS)


def test_no_cure_spells_a_secret(members):
    members.page(MEMBERS.replace("Ada", "hush-9731"))
    members.scenario(actions=["open /"], parameters={"key": "{env.KEY}"}, checks=['"Role" is "Editor"'])
    result = members.run(env={"KEY": "hush-9731"}).expect(BLOCK, 'the row with "Bob"')
    assert "hush-9731" not in result.output + (result.folder / "judgment.yaml").read_text()


@pytest.mark.parametrize(
    ("action", "cures"),
    [
        ('click "Edit"', ['click the button "Edit" in the row with "Ada"', 'click the button "Edit" in the row with "Bob"']),
        ('tick "downloads"', ['tick "Allow downloads"']),
        ('click "Delete"', None),
    ],
)
def test_a_stopped_step_names_its_line_and_what_to_write(members, action, cures):
    members.scenario(actions=["open /", action], checks=['the page shows "Members"'])
    result = members.run("--strict").expect(BLOCK, f"{action}  (scenarios/flow/playbook.md:5)", *(cures or []))
    step = result.load("result.json")["scenarios"][0]["steps"][1]
    assert (step["file"], step["line"], step.get("cures")) == ("scenarios/flow/playbook.md", 5, cures)
    if cures:
        members.scenario(actions=["open /", cures[0]], checks=['the page shows "Members"'])
        members.run("--strict").expect(PASS)


@pytest.mark.sanitize
def test_the_cures_of_the_corpus_are_decided():
    blocked = cured = 0
    for file in corpus.STORED:
        asked = [
            {"page": page, "checks": case.checks, "values": corpus.CONTEXT, "cures": True}
            for case, page in zip(corpus.read_cases(file), corpus.read_snapshots(file), strict=True)
        ]
        offers = [[a.get("cures", []) for a in reply["answers"] if a["result"] == "blocked"] for reply in decide(asked)]
        blocked += sum(map(len, offers))
        cured += sum(bool(cures) for page in offers for cures in page)
        # A stored snapshot knows no new selector; bench/wording tries those in the browser.
        worded = [[c for cures in page for c in cures if "element" not in c] for page in offers]
        replies = decide({**question, "checks": cures} for question, cures in zip(asked, worded, strict=True))
        assert not [a for reply in replies for a in reply["answers"] if a["result"] == "blocked"]
    assert cured / blocked >= LEAST_CURED


@pytest.mark.parametrize("name", ["traps", "everyday"])
def test_no_freely_worded_check_gets_a_wrong_verdict(name):
    file = CHECKOUT / f"bench/wording/{name}.txt"
    cases = corpus.read_cases(file)
    replies = decide({"page": page, "checks": case.checks} for case, page in zip(cases, corpus.take_snapshots(file), strict=True))
    said = [
        (mark + answer["result"], check)
        for case, reply in zip(cases, replies, strict=True)
        for mark, check, answer in zip(case.marks, case.checks, reply["answers"], strict=True)
    ]
    assert not [check for outcome, check in said if outcome in ("+fail", "-pass")]
    assert sum(outcome in ("+pass", "-fail") for outcome, _ in said) >= len(said) / 3
