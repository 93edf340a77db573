"""Playbooks that passed on one version of a real app, run on a later one. `-s` shows the diffs.

CI runs one flow; ROADBOOK_ALL_HEALS=1 runs them all.
"""

import os

import pytest
from support.project import FAIL, PASS
from support.real_apps import PASSWORD

ALL = bool(os.environ.get("ROADBOOK_ALL_HEALS"))
SIGN_IN = 'type "admin" into "Username" → type {env.PASSWORD} into "Password" → click "Log in"'
ADD_GROUP = [
    'click "Add" in the row with "Groups"',
    'type {name} into "Name" → click the button "Save"',
]
FIND_USER = [
    'click the link "Users"',
    'type "user042" into the first field → click the button "Search"',
    'click the link "user042"',
]
# Each flow's steps, where the judge looks, and what it checks.
DJANGO = {
    "add-group": (ADD_GROUP, "/admin/auth/group/", "the table shows context.name"),
    "delete-group": (
        [
            *ADD_GROUP,
            "click {name} in the table",
            'click the link "Delete"',
            'click "Yes, I\'m sure"',
        ],
        "/admin/auth/group/",
        "the table does not show context.name",
    ),
    "add-user": (
        [
            'click the link "Users" → click the link "Add user"',
            'type {name} into "Username" → type {env.PASSWORD} into "Password"',
            'type {env.PASSWORD} into "Password confirmation" → click the button "Save"',
        ],
        "/admin/auth/user/?q={name}",
        "the table shows context.name",
    ),
    "edit-user": (
        [*FIND_USER, 'type {name} into "First name" → click the button "Save"'],
        "/admin/auth/user/?q=user042",
        'in the row with "user042", "First name" is context.name',
    ),
    "sign-out": (['click the link "Log out"'], "/admin/", "the page asks to sign in"),
}
ADMINLTE = {
    "tables": (['click "Tables" → click "Simple tables"'], 'the page shows "Bordered Table"'),
    "forms": (['click "Forms" → click "General Elements"'], 'the page shows "Quick Example"'),
    "calendar": (['click the link "Calendar"'], 'the page shows "Draggable Events"'),
    "mailbox": (['click "Mailbox"'], 'the page shows "Inbox"'),
    "invoice": (['click "Examples" → click "Invoice"'], 'the page shows "Subtotal"'),
    "dashboard": (['click "Dashboard v2"'], 'the page shows "Monthly Recap Report"'),
}
# The verdict and what the playbook gains. Every other flow passes unchanged.
ADMINLTE_OUTCOMES = {
    ("invoice", "3.2.0"): (PASS, 'click "Pages"'),
    ("forms", "4.0.0"): (PASS, 'click "Elements"'),
    ("calendar", "4.0.0"): (PASS, 'click "Pages"'),
    ("invoice", "4.0.0"): (PASS, 'click "Pages"'),
    # The same click now only unfolds a menu.
    ("mailbox", "3.2.0"): (FAIL, None),
    ("mailbox", "4.0.0"): (FAIL, None),
}


def upgrade(project, url):
    """Runs the scenario on the later version, and prints what came of it."""
    result = project.run("--base-url", url)
    print(f"\nexit {result.code}\n{result.output}")
    for diff in result.files("playbook.diff"):
        print(diff.read_text())
    return result


@pytest.mark.parametrize("flow", DJANGO if ALL else ["sign-out"])
def test_django_2_to_6(project, real_apps, flow):
    actions, address, check = DJANGO[flow]
    project.env["PASSWORD"] = PASSWORD
    project.config(login="sign-in", timeout="4s")
    project.scenario("sign-in", actions=["open /admin/", SIGN_IN])
    project.scenario(
        actions=["open /admin/", *actions],
        parameters={"name": "{unique}"},
        go=f"open {address}",
        checks=[check],
    )
    project.run("--base-url", real_apps.url("django", "2.2.14")).expect(PASS)
    later = real_apps.url("django", "6.0.3")
    upgrade(project, later).expect(PASS)
    healed = project.tracked()
    project.run("--base-url", later).expect(PASS)
    assert project.tracked() == healed


@pytest.mark.skipif(not ALL, reason="ROADBOOK_ALL_HEALS is not set")
@pytest.mark.parametrize("version", ["3.2.0", "4.0.0"])
@pytest.mark.parametrize("flow", ADMINLTE)
def test_adminlte_2_to_later(project, real_apps, flow, version):
    actions, check = ADMINLTE[flow]
    project.config(timeout="20s", viewport="1280x1000")
    project.scenario(
        actions=["open /index.html", *actions, "remember the address as place"],
        go="open context.place",
        checks=[check],
    )
    project.run("--base-url", real_apps.url("adminlte", "2.4.18")).expect(PASS)
    learned = project.tracked()
    result = upgrade(project, real_apps.url("adminlte", version))
    verdict, change = ADMINLTE_OUTCOMES.get((flow, version), (PASS, None))
    result.expect(verdict)
    playbook = "scenarios/flow/playbook.md"
    if change:
        assert change in project.read(playbook)
    else:
        assert project.read(playbook) == learned[playbook].decode()
    assert verdict == PASS or project.tracked() == learned
