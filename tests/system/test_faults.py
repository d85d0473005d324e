"""Faults, against real processes: `start` on its own files, and `web` and `worker` on servers."""

import os
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
import redis
from celery import Celery

from benchmarks.deployment import ROOT, Deployment, wait_until
from benchmarks.services import redis_server
from benchmarks.visitor import Visitor
from correction import Problem

SABOTEUR = (sys.executable, Path(__file__).with_name("saboteur.py"))
PROBLEM = Problem("Solve 3(x - 2) = 12", answer="x = 6")
RIGHT, WRONG = "3x - 6 = 12\nx = 6", "3x - 2 = 12\nx = 14/3"
NAMES = ("Amara Quist", "Bruno Vance", "Cyrus Webb", "Divya Young")
WHOLE = ["correct", "corrected", "corrected", "correct"]


class School(Deployment):
    redis = postgresql = None

    def open(self, port="0"):
        if self.redis:
            self.launch("web", "--port", port)
            self.launch("worker", STEPMEND_DATA_DIR=str(self.folder / "another machine"))
        else:
            self.launch("start", "--port", port, "--workers", "1")

    def flush_queue(self):
        if self.redis:
            with redis.from_url(self.redis.url) as broker:
                broker.flushall()
        else:
            with closing(sqlite3.connect(self.folder / "data/queue.sqlite3")) as queue, queue:
                queue.execute("DELETE FROM kombu_message")


class Lesson:
    """Four solutions. The first is decided, and the worker is held in the middle of the second."""

    def __init__(self, school, teacher, second=f"PAUSE\n{WRONG}"):
        self.school, self.teacher, self.gate = school, teacher, school.folder / "gate"
        self.school_class, self.assignment = teacher.set_paper([PROBLEM])
        self.page = f"/assignments/{self.assignment}/"
        teacher.upload(self.assignment, [(NAMES[0], 1, RIGHT)])
        wait_until(school.is_idle)
        teacher.send_form(f"/solutions/{self.column('s.id')[0]}/", comment="Well set out")
        (school.folder / "armed").touch()
        works = zip(NAMES[1:], [1] * 3, [second, WRONG, f"Here goes\n{RIGHT}"], strict=True)
        teacher.upload(self.assignment, works)
        if "PAUSE" in second:
            wait_until(self.gate.exists)

    def column(self, name):
        joins = (
            f"LEFT JOIN marking_{x} {x[0]} ON {x[0]}.submission_id = s.id"
            for x in ("result", "job", "decision")
        )
        rows = self.school.rows(
            f"SELECT {name} FROM marking_submission s {' '.join(joins)} "
            f"WHERE assignment_id = {self.assignment} ORDER BY s.id"
        )
        return [value for (value,) in rows]

    def ending(self):
        """How each solution ends, with a row for each result, once the worker is let go."""
        self.gate.unlink(missing_ok=True)
        wait_until(self.school.is_idle)
        assert self.column("d.comment")[0] == "Well set out"
        assert "Checking has finished" in self.teacher.get(self.page).text
        return self.column("coalesce(j.state, r.status)")


KINDS = [pytest.param(x, marks=pytest.mark.xdist_group(x)) for x in ("embedded", "servers")]


@pytest.fixture(scope="module", params=KINDS)
def school(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("school"), {"PYTHONPATH": str(ROOT)}
    with School(folder, settings, SABOTEUR) as school, redis_server() as broker:
        if request.param == "servers":
            school.redis, school.postgresql = broker, request.getfixturevalue("postgresql")
            settings |= {"REDIS_URL": broker.url, "DATABASE_URL": school.postgresql.new_database()}
        school.open()
        yield school


@pytest.fixture(scope="module")
def teacher(school):
    return Visitor(school.url).make_first_account()


@pytest.fixture
def lesson(school, teacher):
    lesson = Lesson(school, teacher)
    yield lesson
    lesson.gate.unlink(missing_ok=True)
    print(school.log.read_text())


def test_files_stand_in_only_for_servers_that_are_not_there(school, teacher):
    assert teacher.get("/status/").text.count("A worker on") == 1
    files = {file.name for file in school.folder.glob("*/*.sqlite3")}
    assert files == (set() if school.redis else {"queue.sqlite3", "stepmend.sqlite3"})


def test_a_worker_is_killed_in_the_middle_of_a_search(lesson):
    os.kill(int(lesson.gate.read_text()), signal.SIGKILL)
    assert lesson.ending() == WHOLE


def test_the_queue_is_flushed(lesson, school):
    school.flush_queue()
    assert lesson.ending() == WHOLE


def test_the_queue_is_down_during_an_upload(lesson, school, teacher):
    def rename(old, new):
        with closing(sqlite3.connect(school.folder / "data/queue.sqlite3")) as queue:
            queue.execute(f"ALTER TABLE {old} RENAME TO {new}")

    school.redis.stop() if school.redis else rename("kombu_message", "gone")
    try:
        teacher.upload(lesson.assignment, [("Edwin Zane", 1, "3x = 18\nx = 6")])
        health = teacher.http.get("/health/")
    finally:
        school.redis.start() if school.redis else rename("gone", "kombu_message")
    assert (health.status_code, health.json()["queue"]) == (503, False)
    assert lesson.ending() == [*WHOLE, "correct"]


def test_the_database_is_restarted(lesson, school, teacher):
    if school.postgresql:
        school.postgresql.stop()
        try:
            lesson.gate.unlink()
            wait_until(lambda: "was interrupted" in school.log.read_text())
            for asker in (Visitor(school.url), teacher):
                health = asker.http.get("/health/")
                assert (health.status_code, health.json()["database"]) == (503, False)
        finally:
            school.postgresql.start()
    else:  # SQLite is in the processes, so this is a power cut.
        school.kill()
        school.open(str(teacher.http.base_url.port))
    assert lesson.ending() == WHOLE
    assert teacher.get("/health/").json() == {"database": True, "queue": True, "workers": True}


def test_every_job_is_delivered_twice(lesson, school):
    url = school.redis.url if school.redis else f"sqla+sqlite:///{school.folder}/data/queue.sqlite3"
    with Celery(broker=url, set_as_current=False, fixups=[]) as sender:
        for job in filter(None, lesson.column("j.id")):
            sender.send_task("stepmend.correct", args=[job], queue="stepmend")
    assert lesson.ending() == WHOLE


def test_the_key_is_edited_during_a_run(lesson, teacher):
    edit = f"{lesson.page}problems/{lesson.column('s.problem_id')[0]}/edit/"
    teacher.send_form(edit, text="Solve 3x - 2 = 12", answer="x = 14/3")
    assert [status == "correct" for status in lesson.ending()] == [False, True, True, False]


def test_the_class_is_deleted_during_a_run(lesson, school, teacher):
    teacher.post(f"/classes/{lesson.school_class}/delete/")
    lesson.gate.unlink()
    assert Lesson(school, teacher).ending() == WHOLE
    assert lesson.column("s.id") == []


def test_a_class_is_deleted_while_work_is_being_imported_into_it(school, teacher):
    school_class, assignment = teacher.set_paper([PROBLEM])
    works = [(f"Pupil {n}", 1, "x = 6") for n in range(300)]
    confirming, hooks = Event(), teacher.http.event_hooks["request"]
    hooks.append(lambda request: b"confirm" in request.read() and confirming.set())
    with ThreadPoolExecutor() as threads:
        importing = threads.submit(teacher.upload, assignment, works)
        assert confirming.wait(90)
        hooks.clear()
        time.sleep(0.15)  # Any order must do. This is only the likeliest to be a bad one.
        teacher.post(f"/classes/{school_class}/delete/")
    assert "500" not in str(importing.exception())[:40]
    assert school.count("classes_student WHERE name LIKE 'Pupil%'") == 0


def test_a_solution_that_kills_every_worker_fails_alone(school, teacher):
    lesson = Lesson(school, teacher, second="POISON")
    assert lesson.ending() == ["correct", "failed", "corrected", "correct"]
    assert "Try again" in teacher.get(lesson.page).text

    school.rows("UPDATE marking_submission SET steps = '[\"x = 6\"]' WHERE text = 'POISON'")
    teacher.post(f"{lesson.page}retry/")
    assert lesson.ending()[1] == "correct"


def test_the_log_has_an_errors_place_but_no_name_or_work(school, teacher):
    assert Lesson(school, teacher, second=f"CRASH\n{WRONG}").ending()[1] == "failed"
    Visitor(school.url).send_form("/sign-in/", username="Amara", password="wrong")
    log = school.log.read_text()
    assert "saboteur.py" in log
    assert "ValueError" in log
    assert [x for x in (*" ".join(NAMES).split(), "3x", "Well set out") if x in log] == []
