import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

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
def redis_url(tmp_path):
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as redis:
        assert any("Ready to accept connections" in line for line in redis.stdout)
        yield f"redis://127.0.0.1:{port}/0"
        redis.kill()


@pytest.fixture
def postgres_url():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port = free_port()
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        run("initdb", "--auth=trust", "--username=stepmend", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        yield f"postgresql://stepmend@127.0.0.1:{port}/postgres"
        run("pg_ctl", "stop", "--mode=immediate")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
