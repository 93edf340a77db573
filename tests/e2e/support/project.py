"""A user's project in a temporary folder, and the roadbook command run in it."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

CHECKOUT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("ROADBOOK_BUILD") or CHECKOUT / "build").resolve()
ROADBOOK = BUILD / "roadbook"

PASS, FAIL, BLOCK = 0, 1, 2

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# Chromium's own sandbox needs user namespaces, which a chroot, some containers and Ubuntu 24.04 withhold.
HAS_NAMESPACES = subprocess.run(["unshare", "--map-root-user", "--mount", "true"], capture_output=True, check=False).returncode == 0
# Only ends a hung command; no test depends on it.
PATIENCE_SECONDS = 180


@dataclass
class Result:
    """What one command did. Its repr is the whole output, so a failed assertion shows it."""

    code: int
    stdout: str
    stderr: str
    folder: Path | None  # the newest folder that the command made under runs/

    def __repr__(self) -> str:
        return f"exit {self.code}\n--- stderr\n{self.stderr}\n--- stdout\n{self.stdout}"

    @property
    def output(self) -> str:
        return self.stderr + self.stdout

    def expect(self, code: int, *texts: str) -> Result:
        """Asserts the exit code, and that each of `texts` was printed."""
        assert self.code == code, f"wanted exit {code}, got {self!r}"
        for text in texts:
            assert text in self.output, f"{text!r} was not printed: {self!r}"
        return self

    def json(self) -> Any:
        return json.loads(self.stdout)

    def files(self, pattern: str) -> list[Path]:
        """The matching files at any depth of the run folder."""
        assert self.folder, f"no run folder was made: {self!r}"
        return sorted(path for path in self.folder.rglob(pattern) if path.is_file())

    def load(self, name: str) -> Any:
        """The run folder's one YAML or JSON file of this name."""
        (path,) = self.files(name)
        return yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)

    def answers(self) -> list[dict[str, Any]]:
        """The judge's answers in order, each with `fact`, `result` and `evidence`."""
        return [answer for step in self.load("judgment.yaml")["steps"] for answer in step["check"]]


class Project:
    """Starts with a roadbook.yaml that only keeps the browser on loopback."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings: dict[str, Any] = {}
        self.env: dict[str, str] = {}  # added to the environment of every command
        self.prefix: list[str] = []  # a program that every command is run through
        self.config()

    def write(self, path: str, content: str | bytes) -> Path:
        """Text is dedented and loses its leading blank lines; bytes are written as they are."""
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        return file

    def read(self, path: str) -> str:
        return (self.root / path).read_bytes().decode()

    def copy(self, source: Path, path: str = ".") -> None:
        """Copies what the folder `source` holds. A roadbook.yaml in it is added to the settings."""
        shutil.copytree(source, self.root / path, dirs_exist_ok=True)
        if (source / "roadbook.yaml").exists():
            self.config_from(source / "roadbook.yaml")

    def config_from(self, file: Path) -> None:
        self.config(**yaml.safe_load(file.read_text(encoding="utf-8")))

    def config(self, **keys: Any) -> None:
        """Sets keys of roadbook.yaml, keeping the others. None removes a key."""
        self.settings = {k: v for k, v in {**self.settings, **keys}.items() if v is not None}
        browser = dict(self.settings.get("browser", {}))
        if "cdp_url" not in {**browser, **self.settings}:
            browser["args"] = [*browser.get("args", []), LOOPBACK_ONLY, *([] if HAS_NAMESPACES else ["--no-sandbox"])]
        written = {**self.settings, "browser": browser} if browser else self.settings
        self.write("roadbook.yaml", yaml.safe_dump(written, allow_unicode=True, width=1000))

    def page(self, html: str, path: str = "index.html") -> None:
        """Writes site/`path`, and has roadbook serve that folder."""
        self.write(f"site/{path}", as_document(html) if path.endswith(".html") else html)
        self.config(serve="site")

    def scenario(
        self,
        name: str = "flow",
        *,
        actions: Iterable[str] | None = None,
        checks: Iterable[str] | None = None,
        go: str = "open /",
        goal: str = "Go through the flow.",
        parameters: Mapping[str, str] | None = None,
        intent: str | None = None,
        playbook: str | None = None,
        expect: str | None = None,
    ) -> Path:
        """Writes scenarios/`name`. Each file is given whole, or made from its short form:

        intent.md from `goal` and `parameters`; playbook.md from `actions`, a step each;
        expect.yaml from `go` and `checks`. A file that is given in neither form is left out.
        """
        if intent is None:
            intent = f"## Goal\n{goal}\n"
            if parameters:
                intent += "\n## Parameters\n"
                intent += "".join(f"- {key}: {value}\n" for key, value in parameters.items())
        if actions is not None:
            steps = (f"\n{n}. Action: {action}\n" for n, action in enumerate(actions, 1))
            playbook = f"# {name}\n" + "".join(steps)
        if checks is not None:
            expect = f"goal: The flow took effect\nsteps:\n  - go: {go}\n    check:\n"
            expect += "".join(f"      - {check}\n" for check in checks)
        files = {"intent.md": intent, "playbook.md": playbook, "expect.yaml": expect}
        for file, text in files.items():
            if text is not None:
                self.write(f"scenarios/{name}/{file}", text)
        return self.root / "scenarios" / name

    def tracked(self) -> dict[str, bytes]:
        """Every file outside runs/, to compare before and after a command."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {str(p): (self.root / p).read_bytes() for p in paths if p.parts[0] != "runs"}

    def roadbook(
        self,
        *arguments: str | Path,
        env: Mapping[str, str] | None = None,
        stdin: str = "",
        cwd: str = ".",
    ) -> Result:
        """Runs any subcommand to its end."""
        before = self._run_folders()
        done = subprocess.run(
            [*self.prefix, ROADBOOK, *arguments],
            cwd=self.root / cwd,
            env={**os.environ, **self.env, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        folder = max(self._run_folders() - before, default=None)
        return Result(done.returncode, done.stdout, done.stderr, folder)

    def run(self, *arguments: str | Path, env: Mapping[str, str] | None = None) -> Result:
        return self.roadbook("run", *arguments, env=env)

    def _run_folders(self) -> set[Path]:
        return {p for p in self.root.glob("runs/*") if p.is_dir() and not p.is_symlink()}


def as_document(html: str) -> str:
    """Gives a fragment a doctype and a character set. A whole document is left alone."""
    html = textwrap.dedent(html).lstrip()
    if html.lower().startswith("<!doctype"):
        return html
    return f'<!doctype html>\n<meta charset="utf-8">\n{html}'
