"""Fixtures for tests that run the built program. docs/testing.md shows how to use them."""

import os
import shutil
from pathlib import Path

import pytest
from support.backend import Backend
from support.person import Screen
from support.project import ROADBOOK, Project
from support.reader import Reader
from support.real_apps import RealApps

APPS = ("gitea", "django", "adminlte", "todomvc")


def find_group(item):
    """What a test shares with others that is costly to make twice: a real app, or a fixture of its file."""
    if "real_apps" in item.fixturenames:
        named = (app for app in APPS if app in item.name or app in item.fixturenames)
        return next(named, item.path.stem)
    definitions = item._fixtureinfo.name2fixturedefs.values()
    return item.path.stem if any(each[-1].scope in ("module", "class") for each in definitions) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A group stays on one worker. Groups go first, so that single short tests fill the end."""
    for item in items:
        if "real_apps" in item.fixturenames:
            item.add_marker(pytest.mark.real_app)
        if group := find_group(item):
            item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: not item.get_closest_marker("xdist_group"))


@pytest.fixture
def make_project(tmp_path_factory):
    """Makes an empty Project each time that it is called."""
    assert ROADBOOK.exists(), f"{ROADBOOK} is missing: build it, or set ROADBOOK_BUILD"
    return lambda: Project(tmp_path_factory.mktemp("project"))


@pytest.fixture
def project(make_project):
    return make_project()


@pytest.fixture
def make_backend():
    """Starts a Backend each time that it is called: another port is another origin."""
    started = []

    def start():
        started.append(Backend())
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def backend(make_backend, project):
    """A Backend that is also the project's base_url."""
    server = make_backend()
    project.config(base_url=server.url)
    return server


@pytest.fixture(scope="module")
def open_reader(tmp_path_factory):
    started = Reader(tmp_path_factory.mktemp("reader"))
    yield started
    started.close()


@pytest.fixture
def reader(open_reader):
    """A browser for reading reports, in which no page may throw or ask the network."""
    open_reader.complaints.clear()
    yield open_reader
    assert open_reader.complaints == []


@pytest.fixture
def screen():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "chromium"))):
        pytest.skip("needs Xvfb, xdotool and a browser with a window")
    started = Screen()
    yield started
    started.close()


@pytest.fixture(scope="session")
def real_apps(tmp_path_factory):
    """`real_apps.url("django", "2.2.14")`. A worker's tests share each app and its data."""
    scripts = os.environ.get("ROADBOOK_APPS")
    if not scripts:
        pytest.skip("ROADBOOK_APPS does not name the folder of the real apps' start scripts")
    apps = RealApps(Path(scripts).resolve(), tmp_path_factory.mktemp("apps"))
    yield apps
    apps.close()


@pytest.fixture(scope="session")
def gitea(real_apps):
    return real_apps.url("gitea")


@pytest.fixture(scope="session")
def django(real_apps):
    return real_apps.url("django")


@pytest.fixture(scope="session")
def todomvc(real_apps):
    return real_apps.url("todomvc")


@pytest.fixture(scope="session")
def adminlte(real_apps):
    return real_apps.url("adminlte")
