"""Fixtures for tests that run the built program. docs/testing.md shows how to use them."""

import os
from pathlib import Path

import pytest
from support.backend import Backend
from support.project import ROADBOOK, Project
from support.real_apps import RealApps


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "real_apps" in item.fixturenames:
            item.add_marker(pytest.mark.real_app)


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
