"""The judge with stand-in models, honest and otherwise."""

import pytest
from support.project import BLOCK, FAIL, PASS
from support.stand_in import StandIn, always, competent

PAGE = """
<title>Orders</title><h1>Orders</h1>
<p>Order Kite: Shipped</p><p>Order Drum: Not paid</p><p>Opening hours vary</p>
<dl><dt>Total</dt><dd>30</dd></dl>
"""
SENT = 'the order "Kite" has left the warehouse'


@pytest.fixture
def judge(project, make_backend):
    """Judges sentences on PAGE with one stand-in, or with those given."""
    project.page(PAGE)
    project.config(timeout="2s")

    def run(*checks, go="open /", quorum=None, **answers):
        run.model = StandIn(make_backend(), **answers)
        project.config(model=run.model.settings)
        if quorum:
            project.config(models={"judge": [model.settings for model in quorum]})
        project.scenario(actions=["open /"], go=go, checks=checks)
        return project.run()

    return run


def restating(*checks):
    return [{"check": check} for check in checks]


def test_built_in_phrasings_ask_no_model(judge):
    judge('"Total" is 30').expect(PASS)
    assert not judge.model.server.requests


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_a_restatement_is_evaluated_by_the_code(judge, api):
    result = judge(
        "the total works out to 30",
        "the total works out to 31",
        api=api,
        restate=restating('"total" is 30', '"total" is 31'),
    )
    result.expect(FAIL, 'read as `"total" is 31`', "200 tokens")
    answers = [(answer["result"], answer["by"]) for answer in result.answers()]
    assert answers == [("pass", "stand-in"), ("fail", "stand-in")]
    assert "Shipped" not in judge.model.all_sent()


def test_restatements_that_hold_but_say_something_else_do_not_pass(judge):
    result = judge(
        "the total works out to 31",
        'no trace of "Kite" is on the page',
        'the order "Drum" was settled',
        restate=restating('"total" is 30', 'the page shows "Kite"', 'the page shows "Drum"'),
        follows=always("yes"),
        verdict={"verdict": "true", "quote": "Order Drum: Not paid"},
    )
    result.expect(BLOCK, 'leaves out "31"', "changes a negation", "control questions wrong")
    assert {answer["result"] for answer in result.answers()} == {"blocked"}


def test_an_own_verdict_rests_on_whole_lines_of_the_page(judge):
    result = judge(
        SENT, verdict={"verdict": "true", "quote": "Kite: Ship"}, follows=competent("yes")
    )
    (answer,) = result.expect(PASS, "own verdict").answers()
    assert answer["evidence"] == "Order Kite: Shipped"


def test_an_own_verdict_can_fail(judge):
    verdict = {"verdict": "false", "quote": "Order Drum: Not paid"}
    judge('the order "Drum" was settled', verdict=verdict, follows=competent("no")).expect(FAIL)


def test_invented_and_irrelevant_quotes_do_not_pass(judge):
    quotes = ["Order Kite: Dispatched", "Opening hours vary", "", "Opening hours vary"]
    result = judge(
        *(f"{SENT} {when}" for when in ("already", "early", "safely")),
        "shipping is free",
        verdict=[{"verdict": "true", "quote": quote} for quote in quotes],
        follows=competent("yes"),
    )
    result.expect(BLOCK, "not on the page", 'lacks "Kite"', "shares nothing")
    assert {answer["result"] for answer in result.answers()} == {"blocked"}


@pytest.mark.parametrize("follows", [always("yes"), competent("unknown")], ids=["yes-man", "doubt"])
def test_a_fitting_quote_is_not_enough(judge, follows):
    verdict = {"verdict": "true", "quote": "Order Drum: Not paid"}
    judge('the order "Drum" was settled', verdict=verdict, follows=follows).expect(BLOCK)


def test_a_large_page_is_narrowed_and_no_absence_is_judged_on_it(judge, project):
    project.page("".join(f"<p>Filler paragraph {n}</p>" for n in range(600)) + PAGE)
    result = judge(
        SENT,
        'the order "Kite" was never returned',
        verdict={"verdict": "true", "quote": "Order Kite: Shipped"},
        follows=competent("yes"),
    )
    result.expect(BLOCK, "only part of the page")
    assert [answer["result"] for answer in result.answers()] == ["pass", "blocked"]
    (question,) = judge.model.asked("verdict")
    assert "Order Kite: Shipped" in question.text and len(question.text) < 2600


def test_a_quorum_passes_with_all_and_fails_with_most(judge, make_backend):
    def member(name, *verdicts):
        said = [{"verdict": verdict, "quote": "Order Kite: Shipped"} for verdict in verdicts]
        follows = [competent("yes" if verdict == "true" else "no") for verdict in verdicts]
        return StandIn(make_backend(), name=name, verdict=said, follows=follows)

    quorum = [
        member("a", "true", "true", "true"),
        member("b", "true", "true", "false"),
        member("c", "true", "false", "false"),
    ]
    result = judge(*(f"{SENT} {when}" for when in ("already", "early", "safely")), quorum=quorum)
    assert [answer["result"] for answer in result.answers()] == ["pass", "blocked", "fail"]
    result.expect(FAIL, "a: pass", "c: fail")
    assert not judge.model.questions


def sees(is_true, is_false, controls=(("giraffe", "no"), ("screenshot", "yes"))):
    def reply(question):
        known = (answer for word, answer in controls if word in question.text)
        return {"seen": "a heading", "answer": next(known, is_true if "true?" in question.text else is_false)}

    return reply


def test_a_visual_check_keeps_its_picture(judge):
    result = judge("visually, the heading stands out", "看起来标题很醒目", visual=sees("yes", "no"))
    result.expect(PASS, "visual check", "page-1.png")
    assert result.files("page-1.png")[0].read_bytes().startswith(b"\x89PNG")
    assert all(question.pictured for question in judge.model.questions)


def test_a_vision_model_that_agrees_with_anything_does_not_pass(judge):
    judge("visually, the heading is red", visual=sees("yes", "yes")).expect(BLOCK, "its opposite")


def test_a_vision_model_must_answer_a_control_the_other_way(judge):
    replies = [*[sees("yes", "no", ())] * 3, *[sees("no", "yes", ())] * 3, sees("no", "yes")]
    result = judge(*(f"visually, the heading is {colour}" for colour in ("red", "green", "blue")), visual=replies)
    assert [answer["result"] for answer in result.answers()] == ["blocked", "blocked", "fail"]
    assert all("control question wrong" in answer["note"] for answer in result.answers()[:2])


def test_a_visual_check_without_a_model_is_blocked(project):
    project.page(PAGE)
    project.scenario(actions=["open /"], checks=["visually, the heading stands out"])
    project.run().expect(BLOCK, "needs a vision model")


@pytest.fixture
def site(judge, project):
    project.page('<a href="out.html">Sign out</a> <a href="me.html">Me</a> <button>Save</button>')
    project.page('<h1>Me</h1><a href="settings.html">Settings</a>', "me.html")
    project.page("<h1>Settings</h1><p>Dark mode</p>", "settings.html")


def test_a_go_without_an_address_follows_links(judge, site):
    judge('the page shows "Dark mode"', go="open the settings page", link={"link": "1"}).expect(PASS)
    (question,) = judge.model.questions
    assert "1 Me" in question.text
    assert "Sign out" not in question.text and "Save" not in question.text


def test_an_absence_does_not_pass_on_a_page_that_the_model_only_claims(judge, site):
    absence = 'the page does not show "Dark mode"'
    result = judge(absence, go="open the settings page", link={"link": "here"}, follows=always("yes"))
    result.expect(BLOCK, "control questions")
