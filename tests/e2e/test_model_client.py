"""The wire formats and faults of model servers, by way of `roadbook reword`: it needs no browser."""

import time

import pytest
from support.backend import Response
from support.project import BLOCK, PASS
from support.stand_in import StandIn, completion, message, rejection

KEY = "sk-throwaway-0123456789"
GOOD = {"check": '"total" is 30'}


@pytest.fixture
def ask(project, make_backend):
    project.page("<p>Total 30</p>")
    project.scenario(actions=["open /"], checks=["the total comes to 30"])
    project.env["MODEL_KEY"] = KEY

    def run(restate, api="openai", command="reword", **settings):
        run.model = StandIn(make_backend(), api, restate=restate)
        run.requests = run.model.server.requests
        project.config(model={**run.model.settings, "key_env": "MODEL_KEY", **settings})
        return project.roadbook(command)

    return run


def test_the_openai_request(ask):
    ask(GOOD, options={"seed": 7, "reasoning_effort": "low"}).expect(PASS)
    (request,) = ask.requests
    body = request.json()
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert (body["model"], body["seed"], body["reasoning_effort"]) == ("stand-in", 7, "low")
    assert body["response_format"]["json_schema"]["strict"] is True
    assert body["response_format"]["json_schema"]["schema"]["additionalProperties"] is False


def test_the_anthropic_request(ask):
    ask(GOOD, "anthropic").expect(PASS)
    (request,) = ask.requests
    body = request.json()
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == (KEY, "2023-06-01")
    assert body["output_config"]["format"]["type"] == "json_schema"
    assert body["system"] and body["max_tokens"] and body["messages"][0]["role"] == "user"


def test_an_azure_deployment(ask, make_backend):
    azure = make_backend()
    azure.post("/openai/deployments/d/chat/completions", StandIn(azure, restate=GOOD).reply)
    ask(GOOD, url=f"{azure.url}/openai/deployments/d?api-version=2024-10-21").expect(PASS)
    (request,) = azure.requests
    assert (request.headers["api-key"], request.query) == (KEY, {"api-version": "2024-10-21"})


def test_it_adapts_to_what_a_server_rejects(ask):
    complaints = [
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "Unsupported value: 'temperature' does not support 0 with this model.",
        "This response_format type is unavailable now",
    ]
    fenced = '<think>{hm}</think>```json\n{"check": "\\"total\\" is 30"}\n```'
    ask([*(rejection(400, text) for text in complaints), fenced]).expect(PASS)
    body = ask.requests[-1].json()
    assert set(body) == {"model", "messages", "max_completion_tokens", "response_format"}
    assert body["response_format"] == {"type": "json_object"}


def test_retry_after_is_honoured(ask):
    start = time.monotonic()
    ask([rejection(429, "slow down", Retry_After="1"), GOOD]).expect(PASS)
    assert time.monotonic() - start >= 1


FAULTS = {
    "401": (rejection(401, f"Incorrect key {KEY[:12]}***"), "MODEL_KEY was not accepted", 1),
    "429": (rejection(429, "quota", Retry_After="3600"), "would pass its timeout", 1),
    "500": (rejection(500, f"echo {KEY}"), "HTTP 500", 3),
    "400": (rejection(400, "bad temperature"), "bad temperature", 2),
    "redirect": (Response("", 307, {"Location": "/elsewhere"}), "HTTP 307", 1),
    "html": (Response("<h1>Welcome</h1>"), "not JSON", 1),
    "nonsense": ("PASS!", "not in the form asked for", 1),
    "wrong type": ({"check": True}, "not in the form asked for", 1),
    "cut short": (completion('{"check": ""}', "length"), "cut short", 1),
    "refusal": (completion(None, refusal="I cannot"), "refused", 1),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(ask, fault):
    reply, cause, requests = FAULTS[fault]
    result = ask(reply)
    assert result.code != PASS and cause in result.output, result
    assert len(ask.requests) == requests
    assert KEY[:12] not in result.output


@pytest.mark.parametrize(("reason", "cause"), [("max_tokens", "cut short"), ("refusal", "refused")])
def test_an_anthropic_answer_that_stopped_early(ask, reason, cause):
    assert cause in ask(message('{"check": ""}', reason), "anthropic").output


def test_a_hang_blocks_a_run(ask):
    ask(Response(delay=None), command="run", timeout="500ms").expect(BLOCK, "no answer came")


def test_a_missing_key_blocks_a_run(ask):
    ask(GOOD, command="run", key_env="UNSET_MODEL_KEY").expect(BLOCK, "UNSET_MODEL_KEY is not set")
    assert not ask.requests


def test_a_spent_budget_blocks_a_run(ask, project):
    project.config(token_budget=50)
    ask(GOOD, command="run").expect(BLOCK, "token budget is spent")
    assert not ask.requests


def test_keys_and_secrets_reach_no_prompt_or_file(project, make_backend):
    verdict = {"verdict": "unknown", "quote": ""}
    model = StandIn(make_backend(), verdict=verdict)
    project.config(model={**model.settings, "key_env": "MODEL_KEY"})
    project.page(f"<p>Your code is hunter2-secret, and your key {KEY}</p>")
    project.scenario(
        actions=["open /"],
        parameters={"code": "{env.CODE}"},
        checks=["the code context.code is ready for use"],
    )
    result = project.run(env={"MODEL_KEY": KEY, "CODE": "hunter2-secret"}).expect(BLOCK)
    assert "Your code is {env.CODE}" in model.asked("verdict")[0].text
    written = [path.read_text(errors="replace") for path in result.files("*")]
    for text in (model.all_sent(), result.output, *written):
        assert KEY not in text and "hunter2" not in text


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"api": "gemini"}, "openai or anthropic"),
        ({"url": "localhost:8080"}, "http or https"),
        ({"nmae": "x"}, 'did you mean "name"'),
        ({"key": KEY}, "key_env"),
        ({"key_env": KEY}, "not the key"),
    ],
)
def test_bad_settings(ask, project, settings, complaint):
    project.config(model={"url": "http://127.0.0.1/v1", "name": "m", **settings})
    assert KEY not in project.roadbook("reword").expect(BLOCK, complaint).output
