"""The scenarios in tests/apps on third-party software, and their twins, which must not pass."""

import os

import pytest
from support.project import CHECKOUT, FAIL, PASS
from support.real_apps import PASSWORD

FRAMEWORKS = "vanillajs react vue angularjs backbone emberjs knockoutjs mithril polymer".split()

# Each scenario's twins: a change to one expected value, and a write that is left out.
TWINS = {
    "django/add-group": (("exactly 1 row", "exactly 2 rows"), (' → click "Save"', "")),
    "django/add-user": (('"False"', '"True"'), ('click "Save"', "reload")),
    "django/edit-user": (('"user042", ', '"user041", '), (' → click "Save"', "")),
    "django/delete-group": (('"Editors"', '"Editor"'), ('click "Yes, I\'m sure"', "go back")),
    "django/popup": (("value context.domain", 'value "example.com"'), ('"Redirect to" → click "Save"', '"Redirect to"')),
    "django/refused-group": (("already exists", "was added"), (' → click "Save"', "")),
    "django/select-range": (('"3 of', '"2 of'), (" with the Shift key", "")),
    "gitea/attachments": (('"second.txt"', '"third.txt"'), (' and "fixtures/second.txt"', "")),
    "gitea/refused-repo": (("already used", "free"), (' → click "Create Repository"', "")),
    "gitea/download": (('"MIT License"', '"BSD License"'), ("do dropdown", "do new-repo")),
    "django/search": (("120 rows", "100 rows"), ("do add-group with name={name}", "open /admin/")),
    "gitea/search": (("21 items", "20 items"), (' → click "Create Issue"', "")),
    "gitea/new-repo": (("exactly 1 item", "exactly 2 items"), (' → click "Create Repository"', "")),
    "gitea/long-road": (('"Open" is 0', '"Open" is 1'), ('click "Close Issue"', "reload")),
    "gitea/two-users": (('button "Star"', 'button "Unstar"'), (' → click the button "Star"', "")),
    "gitea/dropdown": (('"LICENSE"', '"LICENCE"'), ('choose "MIT" in "License"', "reload")),
    "gitea/label": (("exactly 1 label", "no labels"), (' → click "Save" in the dialog', "")),
    "gitea/chinese": (("「合并请求」", "「合并申请」"), (" → 点击「创建仓库」", "")),
    "todomvc/add": (("1 item left", "2 items left"), (" → press Enter", "")),
    "todomvc/manage": (("is checked", "is not checked"), ('click the button in the row with "Cook"', "reload")),
    "adminlte/dashboard": (("150", "15"), ('click "Dashboard v1" → ', "")),
    "adminlte/tables": (("70%", "55%"), ('click "Simple Tables" → ', "")),
}
PLACES = [
    *((name, "", "") for name in TWINS if not name.startswith("todomvc")),
    # Django 2.2 does not select what was made in its popup.
    *((name, "2.2.14", "") for name in TWINS if name.startswith("django") and name != "django/popup"),
    *((name, "", f"/{framework}/") for name in TWINS if name.startswith("todomvc") for framework in FRAMEWORKS),
]
# CI has the time for one twin of each scenario; ROADBOOK_ALL_TWINS=1 runs both, in every place.
ALL_TWINS = os.environ.get("ROADBOOK_ALL_TWINS")
TWIN_CASES = [
    (*place, kind)
    for index, place in enumerate(PLACES)
    for kind in (0, 1)
    if ALL_TWINS or (not place[1] and place[2] in ("", "/react/") and kind == index % 2)
]


def prepare(project, real_apps, name, version, path):
    app, scenario = name.split("/")
    project.copy(CHECKOUT / "tests/apps" / app)
    project.config(base_url=real_apps.url(app, version) + path)
    project.env["APP_PASSWORD"] = PASSWORD
    return scenario


@pytest.mark.parametrize(("name", "version", "path"), PLACES)
def test_scenario_passes(project, real_apps, name, version, path):
    result = project.run(prepare(project, real_apps, name, version, path), "--frozen").expect(PASS)
    assert PASSWORD not in result.output
    assert not [file for file in result.files("*") if PASSWORD.encode() in file.read_bytes()]


@pytest.mark.parametrize(("name", "version", "path", "kind"), TWIN_CASES)
def test_twin_does_not_pass(project, real_apps, name, version, path, kind):
    scenario = prepare(project, real_apps, name, version, path)
    file = f"scenarios/{scenario}/{('expect.yaml', 'playbook.md')[kind]}"
    old, new = TWINS[name][kind]
    assert old in project.read(file)
    project.write(file, project.read(file).replace(old, new))
    if kind == 1:
        project.config(timeout="4s")
    result = project.run(scenario, "--frozen")
    assert result.code != PASS and result.answers(), result
    assert kind == 1 or result.code == FAIL, result
