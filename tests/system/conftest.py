import shutil

import pytest
from django.core.files import locks

from benchmarks.deployment import wait_until
from benchmarks.services import postgresql_server, redis_server
from benchmarks.visitor import PASSWORD, Visitor
from tests.running import browser_page, fill, press, stepmend, wait_for_checking


@pytest.fixture
def server(tmp_path):
    with stepmend(tmp_path) as server:
        yield server


@pytest.fixture
def page():
    """A page that fails its test on a script's error, a blocked resource or a missing file."""
    with browser_page() as page:
        errors = []
        page.on("pageerror", errors.append)
        page.on("console", lambda entry: entry.type == "error" and errors.append(entry.text))
        yield page
    # A page may still be polling when its server is stopped.
    assert [error for error in errors if "net::ERR_CONNECTION_" not in str(error)] == []


@pytest.fixture(scope="session")
def checked_sample(tmp_path_factory, worker_id):
    """A data folder with the sample class checked. Whichever process needs it first makes it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "sample"
    with folder.with_suffix(".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not folder.exists():
            with stepmend(tmp_path_factory.mktemp("sample"), workers=2) as server:
                Visitor(server.url).make_first_account().post("/sample/")
                wait_until(server.is_idle, 300)
            (server.folder / "data").rename(folder)
    return folder


@pytest.fixture
def sample(checked_sample, page, tmp_path):
    """A server with the sample class, whose latest assignment is open on the page."""
    shutil.copytree(checked_sample, tmp_path / "data")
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
