"""The wire formats and faults of model servers, by way of `roadbook reword`: it needs no browser."""

import base64
import contextlib
import socket
import threading
import time

import pytest
from support.backend import Backend, Response
from support.host import make_certificate, needs_namespaces, replacing
from support.project import BLOCK, PASS
from support.stand_in import StandIn, competent, completion, message, rejection
from support.tunnel import Tunnel

KEY = "sk-throwaway-0123456789"
GOOD = {"check": '"total" is 30'}


@pytest.fixture
def ask(project, make_backend):
    project.page("<p>Total 30</p>")
    project.scenario(actions=["open /"], checks=["the total works out to 30"])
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


def test_options_keep_their_yaml_types(project, ask):
    ask(GOOD, options="OPTIONS")
    options = '{user: "42", stop: [\'true\', !!str 7], store: True, seed: 0x10, top_p: .5, n: "{env.N}", none: ~}'
    model = StandIn(ask.model.server, restate=GOOD)
    project.write("roadbook.yaml", project.read("roadbook.yaml").replace("OPTIONS", options))
    project.roadbook("reword", env={"N": "1"}).expect(PASS)
    wanted = {"user": "42", "stop": ["true", "7"], "store": True, "seed": 16, "top_p": 0.5, "n": 1, "none": None}
    body = model.server.requests[-1].json()
    assert {key: body[key] for key in wanted} == wanted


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
    "403": (rejection(403, f"Key {KEY[:12]}*** is barred in this region"), "403: Key … is barred in this region", 1),
    "200 with a passing error": (Response({"error": {"code": 502, "message": "Upstream gone"}}), "Upstream gone", 3),
    "200 with a lasting error": (Response({"error": {"code": 402, "message": "No credit"}}), "No credit", 1),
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


def reset_streams(listener, tls, seen):
    """Speaks just enough HTTP/2 to break each connection's first stream: by RST_STREAM, or by a header
    that no answer may have. Which of libcurl's errors each gives depends on its version."""
    settings, reset = bytes.fromhex("000000 04 00 00000000"), bytes.fromhex("000004 03 00 00000001 00000002")
    bad_header = bytes.fromhex("000001 01 04 00000001 82")
    no_more_streams = bytes.fromhex("000008 07 00 00000000 00000001 00000000")
    with contextlib.suppress(OSError):
        while True:
            client = tls.wrap_socket(listener.accept()[0], server_side=True)
            seen.append(client)
            client.sendall(settings)
            heard = b""
            while b"stand-in" not in heard:
                heard += client.recv(65536) or b"stand-in"
            client.sendall(no_more_streams + (reset if len(seen) % 2 else bad_header))


def test_a_reset_stream_is_tried_again(project, ask, tmp_path):
    certificate, tls = make_certificate(tmp_path)
    tls.set_alpn_protocols(["h2"])
    project.env["SSL_CERT_FILE"] = str(certificate)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        seen = []
        threading.Thread(target=reset_streams, args=(listener, tls, seen), daemon=True).start()
        result = ask(GOOD, url=f"https://127.0.0.1:{listener.getsockname()[1]}/v1")
        listener.shutdown(socket.SHUT_RDWR)
    assert "tried 3 times" in result.output, result
    assert len(seen) == 3


@needs_namespaces
def test_a_ca_bundle_that_is_a_link_to_elsewhere(project, ask, tmp_path):
    certificate, tls = make_certificate(tmp_path)
    (tmp_path / "certs").mkdir()
    (tmp_path / "certs/ca-certificates.crt").symlink_to(certificate)
    project.prefix = [*replacing({"/etc/ssl/certs": tmp_path / "certs"}), "env", "--unset=SSL_CERT_FILE"]
    with contextlib.closing(Backend(tls)) as server:
        model = StandIn(server, restate=GOOD, verdict={"verdict": "unknown", "quote": ""}, follows=competent("yes"))
        ask(GOOD, command="run", url=model.settings["url"])
        assert model.asked("restate")
        server.post("/v1/chat/completions", completion('{"word": "ready"}'))
        project.roadbook("doctor").expect(PASS, "judge: stand-in answers")


def test_a_model_takes_the_general_proxy(project, ask, make_backend):
    proxy = StandIn(make_backend(), restate=GOOD)
    project.env |= {**dict.fromkeys(("http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"), ""), "all_proxy": proxy.server.url}
    ask(GOOD, url="http://model.test/v1").expect(PASS)
    assert [request.headers["Host"] for request in proxy.server.requests] == ["model.test"]


def test_https_through_a_proxy(project, ask, tmp_path):
    certificate, tls = make_certificate(tmp_path, "DNS:model.test")
    with contextlib.closing(Backend(tls)) as server, Tunnel(server.port) as proxy:
        StandIn(server, restate=GOOD)
        project.env |= {"https_proxy": f"http://ann:open-sesame@{proxy.address}", "no_proxy": "", "NO_PROXY": ""}
        ask(GOOD, url="https://model.test/v1").expect(BLOCK, "not trusted", "SSL_CERT_FILE")
        project.env["SSL_CERT_FILE"] = str(certificate)
        ask(GOOD, url="https://other.test/v1").expect(BLOCK, "another name")
        assert not server.requests

        # The judge asks from inside its sandbox.
        ask(GOOD, command="run", url="https://model.test/v1").expect(PASS, '"total" is 30')
        (request,) = server.requests
        assert request.headers["Authorization"] == f"Bearer {KEY}" and "Proxy-Authorization" not in request.headers
        assert b"CONNECT model.test:443" in proxy.heard and base64.b64encode(b"ann:open-sesame") in proxy.heard
        assert KEY.encode() not in proxy.heard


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
