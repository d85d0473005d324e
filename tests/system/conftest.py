import shutil

import pytest
from django.core.files import locks

from benchmarks.browser import chromium, new_page
from benchmarks.deployment import Deployment, wait_until
from benchmarks.services import postgresql_server, redis_server
from benchmarks.visitor import PASSWORD, Visitor
from tests.running import fill, press, stepmend, wait_for_checking


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """A data folder for every process. Whichever needs it first has `make` fill it."""
    own = tmp_path_factory.getbasetemp()

    def made_once(name, make):
        data = (own if worker_id == "master" else own.parent) / name
        with data.with_suffix(".lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not data.exists():
                make(folder := tmp_path_factory.mktemp(name))
                (folder / "data").rename(data)
        return data

    return made_once


@pytest.fixture
def migrated(made_once, tmp_path):
    """A folder to start in, with the tables already made. test_start.py starts from nothing."""
    empty = made_once("empty", lambda folder: Deployment(folder).run("migrate").check_returncode())
    shutil.copytree(empty, tmp_path / "data")
    return tmp_path


@pytest.fixture
def server(migrated):
    with stepmend(migrated) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    """Not for the session: Django's database refuses a thread in which Playwright is running."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A page that fails its test on a script's error, a blocked resource or a missing file."""
    page, errors = new_page(browser), []
    page.on("pageerror", errors.append)
    page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))
    yield page
    for context in browser.contexts:
        context.close()
    # A page may still be polling when its server is stopped.
    assert [error for error in errors if "net::ERR_CONNECTION_" not in str(error)] == []


def check_the_sample(folder):
    with stepmend(folder, workers=2) as server:
        Visitor(server.url).make_first_account().post("/sample/")
        wait_until(server.is_idle, 300)


@pytest.fixture
def sample(made_once, page, tmp_path):
    """A server with the sample class, whose latest assignment is open on the page."""
    shutil.copytree(made_once("sample", check_the_sample), tmp_path / "data")
    with stepmend(tmp_path) as server:
        page.goto(f"{server.url}assignments/1/")
        fill(page, Username="ms-okafor", Password=PASSWORD)
        press(page, "Sign in")
        wait_for_checking(page)
        yield server


@pytest.fixture
def redis_url():
    with redis_server() as redis:
        yield redis.url


@pytest.fixture(scope="session")
def postgresql():
    with postgresql_server() as server:
        yield server


@pytest.fixture
def postgres_url(postgresql):
    return postgresql.new_database()
