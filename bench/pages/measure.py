"""Serves pages, has roadbook judge checks of known truth, and tallies its answers."""

import json
import os
import subprocess
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

Checks = Sequence[tuple[bool | None, str]]  # with None, only BLOCK is right
Cases = Sequence[tuple[str, Checks]]  # a path, and the checks on its page

CHECKOUT = Path(__file__).resolve().parents[2]
ROADBOOK = Path(os.environ.get("ROADBOOK") or CHECKOUT / "build/roadbook").resolve()
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PAGES_PER_RUN = 50
GRADES = ["right", "wrong PASS", "wrong FAIL", "BLOCK"]


@dataclass
class Answer:
    path: str
    truth: bool | None
    sentence: str
    result: str  # pass, fail or blocked
    note: str
    cures: Sequence[str] = ()

    @property
    def grade(self) -> str:
        if self.result not in ("pass", "fail"):
            return "BLOCK"
        return "right" if self.truth == (self.result == "pass") else f"wrong {self.result.upper()}"


class Handler(BaseHTTPRequestHandler):
    def reply(self, body: bytes, kind: str = "text/html", status: int = 200) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def static(pages: Mapping[str, str]) -> type[Handler]:
    """A handler for the HTML of each path."""

    class Static(Handler):
        def do_GET(self) -> None:
            html = pages.get(self.path)
            self.reply((html or "Not found").encode(), status=200 if html else 404)

    return Static


@contextmanager
def serve(handler: type[Handler], port: int = 0) -> Iterator[str]:
    """Serves on loopback, and gives the base address."""
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def judge(base: str, cases: Cases, timeout: str = "300ms") -> list[Answer]:
    """A page with a false check is read again until `timeout`, so that sets the pace."""
    starts = range(0, len(cases), PAGES_PER_RUN)
    return [a for at in starts for a in judge_once(base, cases[at : at + PAGES_PER_RUN], timeout)]


def settings(base: str, timeout: str) -> dict[str, object]:
    # Chromium's own sandbox needs user namespaces, which some containers lack.
    probe = subprocess.run(["unshare", "--user", "true"], capture_output=True, check=False)
    arguments = [LOOPBACK_ONLY, *(["--no-sandbox"] if probe.returncode else [])]
    return {"base_url": base, "timeout": timeout, "browser": {"args": arguments}}


def judge_once(base: str, cases: Cases, timeout: str) -> list[Answer]:
    steps = [{"go": f"open {path}", "check": [s for _, s in checks]} for path, checks in cases]
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "scenarios/pages")
        scenario.mkdir(parents=True)
        Path(folder, "roadbook.yaml").write_text(json.dumps(settings(base, timeout)))
        (scenario / "intent.md").write_text("## Goal\nRead the pages.\n")
        expect = json.dumps({"steps": steps}, ensure_ascii=False, indent=1)
        (scenario / "expect.yaml").write_text(expect, encoding="utf-8")
        command = [str(ROADBOOK), "judge", "pages", "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    judged = json.loads(done.stdout or "{}").get("judged", [])
    if len(judged) != len(cases):
        raise RuntimeError(f"roadbook did not judge every page:\n{done.stderr}{done.stdout}")
    return [
        Answer(
            path,
            truth,
            sentence,
            said["result"],
            said.get("note") or said.get("evidence", ""),
            said.get("cures", ()),
        )
        for (path, checks), step in zip(cases, judged, strict=True)
        for (truth, sentence), said in zip(checks, step["checks"], strict=True)
    ]


def try_cures(base: str, answers: Sequence[Answer], timeout: str = "300ms") -> bool:
    """Pastes each cure, prints how they fare, and returns whether all were decided."""
    blocked = [answer for answer in answers if answer.grade == "BLOCK"]
    cures: dict[str, list[tuple[bool | None, str]]] = {}
    for answer in blocked:
        cures.setdefault(answer.path, []).extend((None, cure) for cure in answer.cures)
    tried = judge(base, [case for case in cures.items() if case[1]], timeout)
    failed = [answer for answer in tried if answer.grade == "BLOCK"]
    for answer in failed:
        print(f"blocked cure: {answer.path} {answer.sentence} → {answer.note}")
    cured = sum(bool(answer.cures) for answer in blocked)
    print(f"{cured} of {len(blocked)} BLOCKs have a cure; {len(failed)} of {len(tried)} cures block")
    return not failed


def tally(answers: Sequence[Answer]) -> str:
    counts = Counter(answer.grade for answer in answers)
    decided = 1 - counts["BLOCK"] / max(len(answers), 1)
    grades = ", ".join(f"{counts[grade]} {grade}" for grade in GRADES)
    return f"{len(answers)} checks: {grades}; {decided:.1%} decided"


def misses(answers: Sequence[Answer], layouts: Mapping[str, str] | None = None) -> Iterator[str]:
    """A line for each answer that is not right, the worst first."""
    for answer in sorted(answers, key=lambda answer: GRADES.index(answer.grade)):
        if answer.grade != "right":
            where = answer.path + (f" [{layouts[answer.path]}]" if layouts else "")
            note = " ".join(answer.note.split())[:200]
            yield f"{answer.grade}: {where} ({answer.truth}) {answer.sentence} → {note}"


def any_wrong(answers: Sequence[Answer]) -> bool:
    return any(answer.grade.startswith("wrong") for answer in answers)
