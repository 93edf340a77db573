"""What release 0.1 stored and took still works."""

import json
import re
import subprocess

import pytest
from support.project import BUILD, CHECKOUT, FAIL, PASS

RELEASED = CHECKOUT / "tests/released"


@pytest.fixture
def released(project):
    project.copy(RELEASED / "project")
    return project


def fields(value, path=""):
    """Each member of a JSON document, with its type."""
    if isinstance(value, dict):
        return set().union(*(fields(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(fields(inner, f"{path}[]") for inner in value))
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def test_a_project_runs_unchanged_and_its_results_keep_their_fields(released):
    before = released.tracked()
    released.roadbook("lint", "--strict").expect(PASS)
    passed = released.run("--frozen").expect(PASS, "3 passed")
    failed = released.run("todo-persistence", "--env", "optimistic").expect(FAIL)
    assert released.tracked() == before
    for name, result in (("passed", passed), ("failed", failed)):
        assert fields(json.loads(released.read(f"kept/{name}/result.json"))) <= fields(result.load("result.json"))


def test_its_atoms_heal_a_redesign(released):
    released.run("todo-persistence", "--env", "redesign").expect(PASS, 'is now the button "Create"')
    assert 'click "Create"' in released.read("scenarios/todo-persistence/playbook.md")
    assert "添加任务" in released.read("atoms/home.yaml")


def test_its_run_folders_are_scored_and_merged(released):
    for folder, code in (("passed/todo-stats", PASS), ("failed", FAIL)):
        scored = subprocess.run([BUILD / "roadbook-score", released.root / "kept" / folder], capture_output=True, check=False)
        assert scored.returncode == code, scored.stdout
    released.roadbook("merge", "kept/passed", "--out", "passed").expect(PASS)
    released.roadbook("merge", "kept/failed", "--out", "failed").expect(FAIL)
    assert "todo-chinese" in released.read("passed/report.html")
    assert "data:image/png" in released.read("failed/report.html")


def test_each_command_keeps_its_flags(project):
    for command, *flags in map(str.split, (RELEASED / "flags.txt").read_text().splitlines()):
        offered = re.findall(r"--?[a-z][a-z-]*", project.roadbook(command, "--help").expect(PASS).output)
        assert set(flags) <= set(offered), command
