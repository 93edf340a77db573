"""A stand-in for a model's server, in either wire format. It says what the test tells it to."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from support.backend import Backend, Request, Response
from support.project import CHECKOUT

TOKENS_A_REPLY = 100
# The member of a question's schema that tells what kind it is.
KINDS = {
    "check": "restate",
    "verdict": "verdict",
    "1": "follows",
    "seen": "visual",
    "link": "link",
    "action": "move",
    "mark": "mark",
}


@dataclass
class Question:
    kind: str
    text: str  # the last turn
    pictured: bool


def control_answers() -> dict[str, str]:
    lines = (CHECKOUT / "lib/llm/controls.txt").read_text().splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return {f"Facts: {facts} Claim: {claim}": answer for answer, facts, claim in rows}


def competent(answer: str) -> Callable[[Question], dict[str, str]]:
    """Gets every control question right, and gives `answer` to the real one."""

    def reply(question: Question) -> dict[str, str]:
        lines = re.findall(r"^(\d+)\. (.*)$", question.text, re.MULTILINE)
        return {number: control_answers().get(line, answer) for number, line in lines}

    return reply


def always(answer: str) -> Callable[[Question], dict[str, str]]:
    """Gives `answer` to the control questions too."""
    return lambda question: dict.fromkeys(competent(answer)(question), answer)


class StandIn:
    """Each keyword is a kind of question, and its answer: JSON, raw text, a Response, a list of
    those to give in turn, or a function from the Question to one of them.

    model = StandIn(make_backend(), restate={"check": 'the page shows "Saved"'})
    project.config(model=model.settings)
    """

    def __init__(self, server: Backend, api: str = "openai", name: str = "stand-in", **answers: Any):
        self.server = server
        self.answers = {"restate": {"check": ""}, **answers}
        self.questions: list[Question] = []
        self.settings: dict[str, Any] = {"api": api, "url": f"{server.url}/v1", "name": name}
        server.post("/v1/chat/completions" if api == "openai" else "/v1/messages", self.reply)

    def asked(self, kind: str) -> list[Question]:
        return [question for question in self.questions if question.kind == kind]

    def all_sent(self) -> str:
        return "\n".join(request.body.decode() for request in self.server.requests)

    def reply(self, request: Request) -> Any:
        question = read_question(request.json())
        self.questions.append(question)
        answer = self.answers[question.kind]
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(question)
        if isinstance(answer, Response):
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer)
        return completion(text) if self.settings["api"] == "openai" else message(text)


def read_question(body: Any) -> Question:
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
    if not schema:
        instructions = body.get("system") or body["messages"][0]["content"]
        schema = json.loads(instructions.split("in this schema: ")[1])
    (kind,) = (KINDS[member] for member in schema["properties"] if member in KINDS)
    content = body["messages"][-1]["content"]
    pictured = isinstance(content, list)
    return Question(kind, content[-1]["text"] if pictured else content, pictured)


def completion(text: str | None, reason: str = "stop", refusal: str | None = None) -> Response:
    said = {"role": "assistant", "content": text, "refusal": refusal}
    usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": TOKENS_A_REPLY}
    choice = {"index": 0, "message": said, "finish_reason": reason}
    return Response({"object": "chat.completion", "choices": [choice], "usage": usage})


def message(text: str, reason: str = "end_turn") -> Response:
    usage = {"input_tokens": 60, "cache_read_input_tokens": 30, "output_tokens": 10}
    content = [{"type": "text", "text": text}]
    return Response({"type": "message", "content": content, "stop_reason": reason, "usage": usage})


def rejection(status: int, text: str, **headers: str) -> Response:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response({"error": {"type": "error", "message": text}}, status, named)
