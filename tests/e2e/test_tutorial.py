"""Follows docs/tutorial.md: writes its files, runs its commands, and compares what they print."""

import os
import re
import shlex
import subprocess
import time

import pytest
from support.manual import find_path, read_blocks
from support.project import BLOCK, BUILD, CHECKOUT, FAIL, HAS_NAMESPACES, PASS, PATIENCE_SECONDS
from support.real_apps import free_port, is_listening

GIT = {"GIT_CONFIG_GLOBAL": os.devnull} | {
    f"GIT_{role}_{key}": "reader" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
}


def as_pattern(shown):
    """A line of just … stands for any lines, and … within a line for any text. More may follow."""
    lines = (r"(?:.*\n)*?" if line == "…" else re.escape(line).replace("…", ".*") + r"\n" for line in shown.splitlines())
    return "".join(lines)


class Shell:
    def __init__(self, folder, port):
        self.folder, self.port, self.job = folder, port, None
        self.environment = {**os.environ, **GIT, "PATH": f"{BUILD}:{os.environ['PATH']}"}

    def start_job(self, command):
        self.job = subprocess.Popen(["bash", "-c", f"exec {command}"], cwd=self.folder, env=self.environment)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_listening(self.port):
            assert self.job.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)

    def end_job(self):
        if self.job:
            self.job.terminate()
            self.job.wait()

    def follow(self, command, shown):
        """Returns the verdict's exit code, or None if the page shows no verdict."""
        if command.endswith("&"):
            return self.start_job(command[:-1])
        if command == "kill %1":
            return self.end_job()
        done = subprocess.run(
            ["bash", "-c", f"{command} 2>&1"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
        assert re.match(as_pattern(shown), done.stdout), f"$ {command}\n{done.stdout}\nThe page shows:\n{shown}"
        verdict = re.search("^(PASS|FAIL|BLOCK)", shown, re.M)
        code = verdict and {"PASS": PASS, "FAIL": FAIL, "BLOCK": BLOCK}[verdict[0]]
        assert done.returncode == (code or 0), f"$ {command}\n{done.stdout}"
        return code


@pytest.mark.skipif(not HAS_NAMESPACES and os.geteuid() != 0, reason="the browser would need --no-sandbox")
def test_the_tutorial_does_what_it_says(tmp_path):
    shell = Shell(tmp_path, free_port())
    verdicts = []
    try:
        for language, text in read_blocks("tutorial.md"):
            if language != "console":
                file = shell.folder / find_path(text)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
                continue
            local = text.replace("3000", str(shell.port)).replace("~/roadbook", shlex.quote(str(CHECKOUT)))
            for entry in re.split(r"^\$ ", local, flags=re.M)[1:]:
                verdicts.append(shell.follow(*entry.split("\n", 1)))
    finally:
        shell.end_job()
    assert set(verdicts) == {None, PASS, FAIL, BLOCK}
