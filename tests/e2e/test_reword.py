import pytest
from support.project import BLOCK, PASS
from support.stand_in import StandIn

BEFORE = (
    "\ufeffgoal: It adds up\r\nsteps:\r\n  - go: open /\r\n    check:\r\n"
    "      # the sum\r\n"
    "      - the total comes to 30\r\n"
    '      - \'we can spot "Note #1: ok" somewhere\'  # kept\r\n'
    '      - the page shows "Total"\r\n'
)
RESTATED = [{"check": '"total" is 30'}, {"check": 'the page shows "Note #1: ok"'}]
FILE = "scenarios/flow/expect.yaml"


@pytest.fixture
def model(project, make_backend):
    project.page('<p>Total 30</p><p>Note #1: ok</p><a href="/a.html">Settings</a>')
    project.scenario(actions=["open /"])
    project.write(FILE, BEFORE.encode())
    stand_in = StandIn(make_backend(), restate=list(RESTATED))
    project.config(model=stand_in.settings)
    return stand_in


def test_it_only_shows_without_write(project, model):
    project.roadbook("reword").expect(PASS, '"total" is 30', "--write")
    assert project.read(FILE) == BEFORE


def test_write_changes_only_the_sentences_and_then_a_run_is_free(project, model):
    project.roadbook("reword", "flow", "--write").expect(PASS)
    after = BEFORE.replace("the total comes to 30", '"total" is 30')
    assert project.read(FILE) == after.replace("we can spot", "the page shows").replace(" somewhere", "")
    model.questions.clear()
    assert "tokens" not in project.run().expect(PASS).output
    assert not model.questions


def test_an_unfaithful_restatement_is_not_written(project, model):
    model.answers["restate"] = {"check": 'the page shows "Total"'}
    project.roadbook("reword", "--write").expect(1, "leaves out")
    assert project.read(FILE) == BEFORE


def test_a_quorum_must_agree(project, model, make_backend):
    other = StandIn(make_backend())
    project.config(models={"judge": [model.settings, other.settings]})
    project.roadbook("reword", "--write").expect(1)
    assert project.read(FILE) == BEFORE


def test_a_go_takes_the_links_of_the_last_run(project, model):
    project.page("<h1>Dark mode</h1>", "a.html")
    project.scenario(go="open the settings page", checks=['the page shows "Dark mode"'])
    project.roadbook("reword").expect(1, "run the scenario")
    project.run().expect(PASS)
    project.roadbook("reword", "--write").expect(PASS)
    assert 'then click "Settings"' in project.read(FILE)
    project.config(model=None)
    project.run().expect(PASS)


def test_it_needs_a_model(project, model):
    project.config(model=None)
    project.roadbook("reword").expect(BLOCK, "roadbook.yaml")
