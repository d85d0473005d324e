import os
import signal
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urljoin

import psycopg
import pytest
import redis
from playwright.sync_api import expect

from tests.running import (
    MANAGE,
    PATIENCE_SECONDS,
    ROOT,
    open_sample_class,
    solution_link,
    stepmend,
    wait_for_checking,
)


def ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def failure(*arguments, **settings):
    done = subprocess.run(
        [*MANAGE, "start", *arguments],
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("stop", "status"),
    [(ctrl_c, 0), (subprocess.Popen.terminate, 0), (subprocess.Popen.kill, -signal.SIGKILL)],
)
def test_stopping_leaves_no_process_behind(server, stop, status):
    stop(server.process)
    # Every process inherited the output pipe, so it closes only when all of them have gone.
    server.process.communicate(timeout=PATIENCE_SECONDS)
    assert server.process.returncode == status


def test_work_that_was_interrupted_is_finished_after_a_restart(page, tmp_path):
    with stepmend(tmp_path) as server:
        open_sample_class(page, server.url)
        page.goto("about:blank")
        ctrl_c(server.process)
        server.process.wait()
    with stepmend(tmp_path) as server:
        page.goto(f"{server.url}assignments/1/")
        wait_for_checking(page)
        expect(solution_link(page, "Yara Mensah", 6)).to_contain_text("Correct")


def test_a_worker_that_is_killed_is_replaced(page, server):
    open_sample_class(page, server.url)
    worker = ["pgrep", "-P", str(server.process.pid), "-f", "spawn_main"]
    os.kill(int(subprocess.check_output(worker)), signal.SIGKILL)
    wait_for_checking(page)
    expect(solution_link(page, "Yara Mensah", 6)).to_contain_text("Correct")


def test_it_runs_on_redis_and_postgresql(page, tmp_path, redis_url, postgres_url):
    with stepmend(tmp_path, REDIS_URL=redis_url, DATABASE_URL=postgres_url) as server:
        open_sample_class(page, server.url)
        wait_for_checking(page)
    with psycopg.connect(postgres_url) as database:
        assert database.execute("SELECT count(*) FROM marking_result").fetchone() == (146,)
    with redis.from_url(redis_url) as broker:
        assert broker.info("commandstats")["cmdstat_lpush"]["calls"] >= 146
    assert list((tmp_path / "data").glob("*.sqlite3")) == []


def test_the_wheel_runs_outside_the_checkout(page, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    home = tmp_path / "venv"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")], check=True
    )
    # The dependencies are borrowed from this environment, to keep the test off the network.
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    with stepmend(tmp_path, command=[home / "bin/stepmend"]) as server:
        open_sample_class(page, server.url)
        page.goto(urljoin(server.url, solution_link(page, "Ben Carter", 3).get_attribute("href")))
        expect(page.locator(".fixed .katex-html .changed")).to_have_text("6")


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert "Choose another with --port" in failure("--port", str(listener.getsockname()[1]))


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL"])
def test_a_malformed_setting_is_named(setting):
    assert f"{setting} must look like" in failure(**{setting: "nonsense"})


@pytest.mark.parametrize(
    ("setting", "scheme"), [("DATABASE_URL", "postgres"), ("REDIS_URL", "redis")]
)
def test_a_server_that_does_not_answer_is_named(setting, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}/0"
        assert f"Check {setting}" in failure("--port", "0", **{setting: url})


def test_a_data_folder_that_cannot_be_made_is_named():
    assert "Set STEPMEND_DATA_DIR" in failure(STEPMEND_DATA_DIR=str(ROOT / "LICENSE" / "data"))
