"""Backing up, restoring and really deleting, while Stepmend runs."""

import json
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

import correction
from benchmarks.deployment import Deployment, wait_until
from benchmarks.visitor import PASSWORD, Visitor
from tests.helpers import FILES

RELEASED = FILES / "backup-1.zip"
"""Made by the first release that had backups. Never remake it: add another beside it."""
TABLES = (
    "accounts_teacher", "classes_student", "classes_enrolment", "classes_schoolclass_teachers",
    "assignments_problem", "marking_submission", "marking_result", "marking_decision", "scans_page",
    "intake_import", "review_reversal",
)  # fmt: skip
REFERRALS = "SELECT id, state, opened_at FROM marking_referral"


def signed_in(school):
    teacher = Visitor(school.url)
    assert teacher.send_form("/sign-in/", username="ms-okafor", password=PASSWORD).url.path == "/"
    return teacher


def exported(teacher):
    archive = ZipFile(BytesIO(teacher.get("/school/students/1/export/").content))
    return json.loads(archive.read("student.json")), archive.read("pages/1.jpg")


def sizes(school):
    return [school.count(table) for table in TABLES]


def succeed(school, *arguments):
    done = school.run(*arguments)
    assert (done.returncode, done.stderr) == (0, "")


def is_rechecked(school):
    is_old = f"engine_version != '{correction.VERSION}'"
    return not school.count(f"marking_result WHERE {is_old}") and school.is_idle()


def kept(school):
    """What an upgrade must leave alone. With other hashes, old work would look like new."""
    queries = ("id, own_hash FROM marking_result", "status, output, comment FROM marking_decision")
    return [school.rows(f"SELECT {query} ORDER BY id") for query in queries]


@pytest.fixture
def laptop(tmp_path):
    """The released database, opened as a data folder, with no restore, and checked again."""
    with ZipFile(RELEASED) as archive, Deployment(tmp_path) as school:
        archive.extractall(tmp_path / "data")
        before, untouched = sizes(school), kept(school)
        referrals = set(school.rows(REFERRALS))
        assert not is_rechecked(school)
        school.launch("start", "--port", "0", "--workers", "1")
        wait_until(lambda: is_rechecked(school))
        assert (sizes(school), kept(school)) == (before, untouched)
        assert set(school.rows(REFERRALS)) <= referrals
        assert all(before)
        yield school


def test_a_school_moves_to_postgresql_and_back(laptop, tmp_path, postgres_url, redis_url):
    record, picture = exported(signed_in(laptop))
    assert record["submissions"][0]["decision"]["comment"] == "Multiply both terms"
    succeed(laptop, "backup", tmp_path / "a.zip")

    (folder := tmp_path / "server").mkdir()
    with Deployment(folder, {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}) as server:
        server.launch("start", "--port", "0", "--workers", "1")
        succeed(server, "restore", tmp_path / "a.zip")
        teacher = signed_in(server)
        assert (sizes(server), exported(teacher)) == (sizes(laptop), (record, picture))
        teacher.upload(1, [("Edwin Zane", 1, "3x = 18\nx = 6")])
        wait_until(server.is_idle)
        succeed(server, "backup", tmp_path / "b.zip")

        assert "add --replace" in laptop.run("restore", tmp_path / "b.zip").stderr
        succeed(laptop, "restore", tmp_path / "b.zip", "--replace")
        assert sizes(laptop) == sizes(server)
    assert exported(signed_in(laptop)) == (record, picture)


def test_a_deleted_student_is_in_no_file_and_comes_back_from_the_released_backup(laptop):
    def traces():
        files = [x for x in (laptop.folder / "data").rglob("*") if x.is_file()]
        words = (b"Quist", b"amara@", b"fourteen thirds", picture)
        return {word for word in words for file in files if word in file.read_bytes()}

    teacher = signed_in(laptop)
    _, picture = exported(teacher)
    assert len(traces()) == 4
    teacher.post("/school/students/1/delete/")
    assert traces() == set()

    succeed(laptop, "restore", RELEASED, "--replace")
    assert len(traces()) == 4
    wait_until(lambda: is_rechecked(laptop))
    assert teacher.get("/").url.path == "/sign-in/"


def test_a_bad_backup_changes_nothing(tmp_path):
    with ZipFile(RELEASED) as archive:
        database = Path(archive.extract("stepmend.sqlite3", tmp_path))
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE django_migrations SET name = '0099_later' WHERE app = 'audit'")
    with ZipFile(tmp_path / "later.zip", "w") as archive:
        archive.write(database, database.name)
    (tmp_path / "cut.zip").write_bytes(RELEASED.read_bytes()[:-500])

    school = Deployment(tmp_path)
    assert "damaged" in school.run("restore", tmp_path / "cut.zip").stderr
    assert "later Stepmend" in school.run("restore", tmp_path / "later.zip").stderr
    assert not any(sizes(school))
