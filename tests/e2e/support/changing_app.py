"""An app of one page that changes between runs, with the server's log as the truth."""

import html

from support.project import PASS
from support.redesigns import Case, document

PLAYBOOK = "scenarios/flow/playbook.md"
FIRST_STEP = "# flow\n\n<!-- Ada's comment -->\n1. Action:   open /tasks\n\n"


class App:
    """Serves one page, and lists the writes of the latest run for the judge."""

    def __init__(self, project, backend):
        self.project, self.backend = project, backend
        self.writes = []
        backend.post("/write", lambda request: self.writes.append(request.body.decode()) or {})
        backend.get("/", "<h1>Start</h1>")
        backend.get("/log", lambda _: f"<h1>Log</h1><ul>{self.items()}</ul>")
        project.config(timeout="2s")

    def items(self):
        return "".join(f"<li>{html.escape(write)}" for write in self.writes)

    def write(self, case: Case, **intent):
        step = f"2. Anchor: {case.anchor}\n   Action: {case.action}\n   Arrived: {case.arrived}\n"
        self.project.scenario(
            playbook=FIRST_STEP + step,
            go="open /log",
            checks=["the list has exactly 1 item"],
            **{"parameters": {"title": "Milk"}, **intent},
        )

    def run(self, page, *arguments):
        self.writes.clear()
        self.backend.get("/tasks", document(page))
        return self.project.run(*arguments)

    def learn(self, case: Case, **intent):
        self.write(case, **intent)
        playbook = self.project.read(PLAYBOOK)
        self.run(case.before).expect(PASS)
        assert self.project.read(PLAYBOOK) == playbook
        return list(self.writes)
