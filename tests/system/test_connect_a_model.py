"""An administrator connects a model, and the workers that are already running follow."""

from zipfile import ZipFile

from playwright.sync_api import expect

from benchmarks.deployment import wait_until
from benchmarks.stand_in import stand_in
from benchmarks.visitor import Visitor
from correction import Problem
from tests.correction.assisted.scripted import ASTRAY, BAKERY, RIGHT
from tests.running import PASSWORD, fill, press

KEY = "sk-a-very-private-key"


def test_a_model_is_tested_saved_used_and_left_out_of_a_backup(page, server, tmp_path):
    teacher = Visitor(server.url).make_first_account()
    _, assignment = teacher.set_paper([Problem(BAKERY, answer="800")])
    teacher.upload(assignment, [("Amara", 1, ASTRAY.replace(" | ", "\n"))])
    page.goto(f"{server.url}school/model/?kind=vllm")
    fill(page, Username="ms-okafor", Password=PASSWORD)
    press(page, "Sign in")
    with stand_in(lambda _: RIGHT) as model:
        fill(page, Address="https://api.one.example/v1", API_key=KEY, Solutions_at_once="0")
        expect(page.get_by_text("leaves the school, over the internet")).to_be_visible()
        fill(page, Address=model.url)
        press(page, "Test")
        expect(page.get_by_text("greater than or equal to 1")).to_be_visible()
        fill(page, Solutions_at_once="2")
        press(page, "Test")
        expect(page.get_by_text("of the 3 examples")).to_be_visible()
        press(page, "Save")
        wait_until(lambda: server.count("marking_referral WHERE status = 'corrected'"))
        assert {request["authorization"] for request in model.requests} == {f"Bearer {KEY}"}

        server.run("backup", backup := tmp_path / "backup.zip").check_returncode()
        with ZipFile(backup) as archive:
            assert KEY.encode() not in archive.read("stepmend.sqlite3")
        assert "Enter it again" in server.run("restore", backup, "--replace").stdout
        wait_until(lambda: not server.count("workers_heartbeat WHERE queue = 'model'"))
    teacher.send_form("/sign-in/", username="ms-okafor", password=PASSWORD)
    assert "must be entered again" in teacher.get("/school/model/").text
    assert KEY not in server.log.read_text()
