"""From the browser to the real model worker to a stand-in model server, and back."""

import json
import os
import subprocess
import threading

from playwright.sync_api import expect

from benchmarks.deployment import MANAGE
from benchmarks.stand_in import stand_in
from tests.correction.assisted.scripted import ASTRAY, BAKERY, RIGHT
from tests.running import (
    make_class,
    make_first_account,
    press,
    set_problem,
    solution_link,
    stepmend,
    upload,
)

STUDENTS = ("Amara", "Bruno", "Cyrus", "Divya", "Edwin")
WORKS = [(name, f"Set {name[0]}:\n" + ASTRAY.replace(" | ", "\n")) for name in STUDENTS]


def hand_in(page, server):
    make_first_account(page, server.url)
    make_class(page, STUDENTS)
    set_problem(page, BAKERY, "800")
    upload(page, WORKS)


def test_exact_results_come_first_and_the_model_mends_the_rest(page, migrated):
    released = threading.Event()
    with (
        stand_in(lambda _: RIGHT if released.wait(90) else "") as model,
        stepmend(migrated, STEPMEND_MODEL=model.url) as server,
    ):
        hand_in(page, server)
        expect(page.get_by_text("The language model is looking at 5 solutions")).to_be_visible()
        expect(solution_link(page, "Amara", 1)).to_contain_text("✗")
        for _ in range(900):
            if len(model.requests) >= len(STUDENTS):
                break
            page.wait_for_timeout(100)
        assert len(model.requests) >= len(STUDENTS)
        released.set()
        expect(page.get_by_text("The language model is looking")).to_be_hidden()
        solution_link(page, "Amara", 1).click()
        expect(page.get_by_text("A language model, stand-in, helped")).to_be_visible()
        expect(page.locator("td.fixed")).to_contain_text("Sold:")
        assert not any(name in json.dumps(model.requests) for name in STUDENTS)


def test_a_separate_worker_reports_a_broken_server(page, tmp_path, redis_url, postgres_url):
    storage, responses = {"REDIS_URL": redis_url, "DATABASE_URL": postgres_url}, [(500, b"{}")]
    with stand_in(lambda _: responses[-1]) as model, stepmend(tmp_path, **storage) as server:
        worker = server.launch(
            "worker", "--model", model.url, STEPMEND_DATA_DIR=str(tmp_path / "elsewhere")
        )
        hand_in(page, server)
        expect(page.get_by_text("error 500. So 5 solutions had no help")).to_be_visible()
        responses.append(RIGHT)
        press(page, "Ask it again")
        for student in STUDENTS:
            expect(solution_link(page, student, 1)).to_contain_text("✎")
        worker.terminate()
        assert worker.wait() == 0


def test_check_makes_a_real_request(tmp_path):
    def check(url):
        settings = os.environ | {"STEPMEND_DATA_DIR": str(tmp_path), "STEPMEND_MODEL": url}
        return subprocess.run([*MANAGE, "check"], env=settings, capture_output=True, text=True)

    with stand_in(lambda _: "It is 56.") as model:
        assert "'It is 56.'" in check(model.url).stdout
    failed = check(model.url)
    assert (failed.returncode, "could not be reached" in failed.stderr) == (1, True)


def test_evaluate_prints_a_line_for_each_method():
    row = {"problem": BAKERY, "answer": "800", "steps": ASTRAY.split(" | "), "is_correct": False}
    with stand_in(lambda _: RIGHT) as model:
        command = [*MANAGE, "evaluate", "--given", "key", "--model", model.url, "-"]
        output = subprocess.check_output(command, input=json.dumps(row), encoding="utf-8")
    figures = {
        line["method"]: line["acc"]["value"] for line in map(json.loads, output.splitlines())
    }
    assert (len(figures), figures["exact"], figures["search"]) == (8, 0, 100)
