"""The skill for coding agents: `init --skill`, and that what it teaches is so."""

import re
import shlex

import yaml
from support.project import CHECKOUT, PASS

SKILL = (CHECKOUT / "cli/skill/SKILL.md").read_text(encoding="utf-8")
CLAUDE, OTHERS = (f"{home}/skills/roadbook/SKILL.md" for home in (".claude", ".agents"))


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", SKILL, re.MULTILINE | re.DOTALL)


def column(title):
    """The sentences of the table whose last column has this title."""
    (table,) = re.findall(rf"\| {title} \|\n((?:\|.*\n)+)", SKILL)
    return re.findall("`(.*?)`", table)


def test_it_is_added_to_a_project_and_an_edit_is_kept(project):
    before = project.tracked()
    project.roadbook("init", "--skill").expect(PASS)
    assert project.tracked() == {**before, CLAUDE: SKILL.encode(), OTHERS: SKILL.encode()}
    project.write(CLAUDE, "mine")
    project.roadbook("init", "--skill").expect(PASS, "differs")
    assert project.read(CLAUDE) == "mine"

    (project.root / "roadbook.yaml").unlink()
    (project.root / OTHERS).unlink()
    project.roadbook("init", "--skill").expect(PASS)
    assert {"roadbook.yaml", "scenarios/home/expect.yaml", OTHERS} <= set(project.tracked())


def test_it_has_the_format_of_an_agent_skill():
    head = yaml.safe_load(SKILL.split("---\n")[1])
    assert set(head) == {"name", "description"}
    assert head["name"] == "roadbook"
    assert len(head["description"]) <= 1024


def test_its_commands_and_flags_exist(project):
    commands = "".join(blocks("sh")).splitlines() + re.findall("`(roadbook .*?)`", SKILL)
    assert len(commands) > 8
    for _, name, *rest in map(shlex.split, commands):
        project.roadbook(name, "--help").expect(PASS, *(f"  {flag}" for flag in rest if flag.startswith("--")))


def test_its_files_and_sentences_are_understood(project):
    *_, intent, playbook = blocks("markdown")
    project.config(base_url="http://127.0.0.1:9")
    project.scenario("new-order", intent=intent, playbook=playbook, expect=blocks("yaml")[0])
    project.scenario("tables", intent=intent, actions=column("Action"), checks=column("Check"))
    project.write("scenarios/tables/fixtures/a.txt", "a")
    project.roadbook("lint", "--strict").expect(PASS)
