import os
import signal
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from random import Random
from urllib.parse import urljoin

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks.cases import classwork
from benchmarks.deployment import MANAGE, ROOT, Deployment, wait_until
from benchmarks.visitor import Visitor
from tests.running import (
    PATIENCE_SECONDS,
    open_sample_class,
    solution_link,
    stepmend,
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
    process = server.processes.pop()
    stop(process)
    # Every process inherited the output pipe, so it closes only when all of them have gone.
    process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == status


def test_work_that_was_interrupted_is_finished_after_a_restart(migrated):
    with stepmend(migrated) as server:
        teacher = Visitor(server.url).make_first_account()
        problems, works = classwork(Random(0), students=3)
        teacher.upload(teacher.set_paper(problems)[1], works)
        wait_until(lambda: server.count("marking_result"))
        ctrl_c(server.processes[0])
        server.processes[0].wait()
        assert server.count("marking_job WHERE state = 'running' OR tries > 0") == 0
        assert server.count("workers_heartbeat") == 0
        assert not server.is_idle()
        server.launch("worker")
        wait_until(server.is_idle)
        assert server.count("marking_result") == len(works)


def test_behind_https_the_first_account_needs_the_printed_link(migrated):
    with Deployment(migrated, {"STEPMEND_URL": "https://maths.school.example/"}) as school:
        assert school.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
        link = school.launch("web", "--port", "0").stdout.readline().split()[-1]
        proxy = {"Host": "maths.school.example", "X-Forwarded-Proto": "https"}
        with httpx2.Client(base_url=school.url, trust_env=False) as http:
            assert http.get("/").headers["Location"] == "https://maths.school.example/"
            assert http.get("/health/").json() == {
                "database": True,
                "queue": True,
                "workers": False,
            }
            assert http.get("/welcome/", headers=proxy).status_code == 403
            page = http.get(link.removeprefix("https://maths.school.example"), headers=proxy)
        assert "Make my account" in page.text
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]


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


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL", "STEPMEND_URL"])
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


def test_serving_other_computers_needs_their_address_and_a_misspelled_one_is_named():
    said = failure("--host", "0.0.0.0", "--port", "0", STEPMEND_ULR="http://localhost")
    assert "set STEPMEND_URL" in said
    assert "Did you mean STEPMEND_URL?" in said
