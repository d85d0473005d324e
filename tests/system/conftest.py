import pytest

from benchmarks.services import postgresql_server, redis_server
from tests.running import browser_page, stepmend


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
    assert errors == []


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
