"""The tarball, the CI files, and the script that both CI services run."""

import os
import shutil
import subprocess
import xml.etree.ElementTree as ET

import pytest
import yaml
from support.project import BLOCK, BUILD, CHECKOUT, FAIL, PASS, Project


def call(*command, cwd, **env):
    return subprocess.run(command, cwd=cwd, env={**os.environ, **env}, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any where")
    subprocess.run(["cpack", "-G", "TGZ", "-B", folder], cwd=BUILD, check=True, capture_output=True)
    (tarball,) = folder.glob("*.tar.gz")
    subprocess.run(["tar", "--strip-components=1", "-xzf", tarball], cwd=folder, check=True)
    shutil.rmtree(folder / "_CPack_Packages")
    return folder


def test_the_tarball_takes_its_own_libraries(unpacked):
    for program in ("bin/roadbook", "libexec/roadbook/roadbook-runner", "libexec/roadbook/roadbook-vision.so"):
        found = dict(line.strip().split(" => ") for line in call("ldd", program, cwd=unpacked).stdout.splitlines() if "=>" in line)
        foreign = [path for name, path in found.items() if name.startswith(("libwebsockets", "libglib", "libpcre", "libopencv"))]
        assert foreign and all(path.startswith(str(unpacked)) for path in foreign), found
        assert not found["libc.so.6"].startswith(str(unpacked))


def test_a_ci_run_gates_and_hands_back_a_heal(unpacked, tmp_path):
    top, report = tmp_path / "checkout", tmp_path / "checkout/roadbook-report"
    project = Project(top / "ui tests")
    for folder in ("demo-app", "scenarios", "atoms"):
        project.copy(CHECKOUT / folder, folder)
    project.config_from(CHECKOUT / "roadbook.yaml")
    project.config(timeout="2s")
    shutil.copytree(top, tmp_path / "mine")

    def run(arguments, folder="ui tests"):
        return call(unpacked / "bin/roadbook-ci", cwd=top, ROADBOOK_PROJECT=folder, ROADBOOK_ARGUMENTS=arguments)

    healed = run("todo-persistence --base-url '/?skin=redesign' --set 'title=a $(touch pwned) *'")
    assert healed.returncode == PASS and "git apply" in healed.stdout, healed
    assert "a $(touch pwned) *" in (report / "result.json").read_text() and not list(top.rglob("pwned"))
    assert call("git", "apply", report / "heals.patch", cwd=tmp_path / "mine").returncode == 0
    assert Project(tmp_path / "mine/ui tests").read("scenarios/todo-persistence/playbook.md").count('click "Create"') == 1
    assert call("diff", "-r", "checkout/ui tests/atoms", "mine/ui tests/atoms", cwd=tmp_path).returncode == 0

    assert run("todo-persistence --base-url '/?skin=redesign&bug=optimistic'").returncode == FAIL
    assert ET.parse(report / "junit.xml").find(".//failure") is not None
    assert (report / "report.html").exists() and not (report / "heals.patch").exists()

    # Half of the arguments might be half of the scenarios.
    assert run("todo-persistence 'todo-delete").returncode == BLOCK
    assert not (report / "report.html").exists()
    assert "holds roadbook.yaml" in run("", ".").stderr


@pytest.mark.parametrize("missing", ["roadbook-runner", "roadbook-judge", "roadbook-score"])
def test_a_missing_program_stops_a_scenario_before_its_setup(project, tmp_path, missing):
    (tmp_path / "bin").mkdir()
    for name in {"roadbook", "roadbook-runner", "roadbook-judge", "roadbook-score"} - {missing}:
        shutil.copy(BUILD / name, tmp_path / "bin")
    project.page("<p>Hello</p>")
    intent = "## Goal\nOpen it.\n\n## Setup\n```sh\ntouch began\n```\n"
    project.scenario(intent=intent, actions=["open /"], checks=['the page shows "Hello"'])
    done = call(tmp_path / "bin/roadbook", "run", cwd=project.root)
    assert done.returncode == BLOCK and f"{missing} is not beside" in done.stdout, done
    assert not list(project.root.rglob("began"))


def test_init_writes_a_ci_file_at_the_top_and_overwrites_nothing(tmp_path):
    (tmp_path / ".git").mkdir()
    project = Project(tmp_path / 'web/"ui": tests')
    before = project.tracked()
    workflow, job = tmp_path / ".github/workflows/roadbook.yml", tmp_path / ".gitlab/roadbook.yml"

    project.roadbook("init", "--ci", "github").expect(PASS, "wrote", "ROADBOOK_REPOSITORY")
    given = yaml.safe_load(workflow.read_text())["jobs"]["roadbook"]["steps"][-1]["with"]
    action = yaml.safe_load((CHECKOUT / "action.yml").read_text())
    assert given["project"] == 'web/"ui": tests' and set(given) <= set(action["inputs"])
    assert not [step for step in action["runs"]["steps"] if "${{" in step.get("run", "")]

    project.roadbook("init", "--ci", "gitlab").expect(PASS, "wrote", "ROADBOOK_IMAGE")
    assert yaml.safe_load(job.read_text())["roadbook"]["variables"]["ROADBOOK_PROJECT"] == given["project"]

    workflow.write_text("mine")
    project.roadbook("init", "--ci", "github").expect(PASS, "kept")
    assert workflow.read_text() == "mine" and project.tracked() == before
    project.roadbook("init", "--ci", "jenkins").expect(BLOCK, "github or gitlab")
    Project(tmp_path / "${{ github.token }}").roadbook("init", "--ci", "gitlab").expect(BLOCK, "has a $")
