import errno
import shutil
from collections import namedtuple
from io import StringIO

import pytest
from django.core.files.storage import FileSystemStorage
from django.core.management import CommandError, call_command
from django.db import connection

from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import photo
from tutor import storage
from tutor.backups import copying
from tutor.intake import storing
from tutor.intake.plans import work
from tutor.marking.models import Job, Submission
from tutor.scans.models import Scan

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It limits SQLite's file.")


def refused(preview):
    preview.client.raise_request_exception = False
    return preview._post({**preview.page.fields, "confirm": ""})


@on_sqlite
def test_an_import_that_does_not_fit_names_the_disk_and_claims_nothing(
    transactional_db, client, assignment
):
    rows = (f"00{n % 3 + 1},1,{n} {'x' * 2000}" for n in range(200))
    preview = Preview(client, "upload-work", assignment, "\n".join(["id,problem,solution", *rows]))
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count=1")  # That is, no more than it has.
        try:
            response = refused(preview)
        finally:
            cursor.execute("PRAGMA max_page_count=1000000")
    assert (response.status_code, "is full" in response.text) == (503, True)
    assert "Added" not in client.get(assignment.get_absolute_url()).text
    assert not Submission.objects.exists()


def test_scans_that_do_not_fit_leave_no_files(client, assignment, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT, save = tmp_path, FileSystemStorage._save

    def save_until_full(files, name, content):
        is_full = any(tmp_path.rglob("*.jpg"))
        name = save(files, name, content)
        if is_full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return name

    monkeypatch.setattr(FileSystemStorage, "_save", save_until_full)
    files = {f"{n}.jpg": photo(colour=(n * 50, 0, 0)) for n in range(3)}
    assert "is full" in refused(Preview(client, "upload-work", assignment, files)).text
    assert (list(tmp_path.rglob("*.jpg")), Scan.objects.count()) == ([], 0)


def test_a_full_disk_is_named_on_every_page_and_in_health(client, teacher, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(0))
    health = client.get("/health/")
    assert (health.status_code, "is full" in health.json()["trouble"]) == (503, True)
    assert "is full" in client.get("/").text


def test_a_backup_that_does_not_fit_names_the_disk_and_leaves_no_file(
    transactional_db, tmp_path, monkeypatch
):
    migrate = copying.migrate_copy

    def migrate_into_too_little(wanted):
        copying.connections[copying.COPY].cursor().execute("PRAGMA max_page_count=2")
        return migrate(wanted)

    monkeypatch.setattr(copying, "migrate_copy", migrate_into_too_little)
    with pytest.raises(CommandError, match="the disk is full"):
        call_command("backup", tmp_path, stdout=StringIO())
    assert list(tmp_path.iterdir()) == []


@on_sqlite
def test_nothing_is_taken_once_the_database_has_been_replaced(
    client, teacher, settings, tmp_path, request
):
    settings.DATABASE_FILE = file = tmp_path / "stepmend.sqlite3"
    file.touch()
    storage.first_identity.cache_clear()
    request.addfinalizer(storage.first_identity.cache_clear)
    assert client.get("/").status_code == 200
    lost = file.rename(tmp_path / "lost")
    shutil.copy(lost, file)
    assert client.post("/classes/new/", {"name": "9B"}).status_code == 503
    assert "start it again" in client.get("/health/").json()["trouble"]
    assert not teacher.classes.exists()


def test_a_long_import_that_stops_between_its_parts_says_so_and_can_be_finished(
    client, assignment, monkeypatch
):
    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(work, "AT_ONCE", 2)
    rows = ["id,problem,solution", *(f"00{n},{x},x = {n}" for x in "12" for n in "123")]
    preview = Preview(client, "upload-work", assignment, "\n".join(rows))
    with monkeypatch.context() as patch:
        patch.setattr(storing.time, "sleep", fill_the_disk)
        said = refused(preview).text
    assert ("Added 2 solutions of a longer list" in said, "is full" in said) == (True, True)
    assert Submission.objects.count() == Job.objects.count() == 2
    assert preview.refused().confirm() == "Added 4 solutions. 2 were already here."
    undo_last(client, assignment.school_class)
    assert Submission.objects.count() == 2
