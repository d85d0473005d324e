"""Writing a backup, and reading one back, while Stepmend runs."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django import db
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db import transaction

from tutor.backups import copying
from tutor.backups.copying import COPY, LIVE
from tutor.language_model import choosing

DATABASE, FILES = "stepmend.sqlite3", "files/"
TRIES = 3


class BackupError(Exception):
    pass


def back_up(destination: Path) -> set[str]:
    """Returns the names of any uploads that were not to be found."""
    if not copying.applied(LIVE):
        raise BackupError("There is nothing to back up. Check STEPMEND_DATA_DIR and DATABASE_URL.")
    _refuse_a_later_release(LIVE)
    # A page that is turned or deleted meanwhile is missing only from that try.
    for _ in range(TRIES):
        with TemporaryDirectory(dir=destination.parent) as name:
            draft = Path(name, "backup.zip")
            missing = _write(draft)
            draft.chmod(0o600)
            draft.replace(destination)
        if not missing:
            break
    return missing


def _write(draft: Path) -> set[str]:
    database, missing = draft.with_name(DATABASE), set()
    with copying.sqlite_copy(database):
        tables = copying.migrate_copy(copying.applied(LIVE))
        with copying.snapshot():
            copying.copy_rows(tables, LIVE, COPY)
        uploads = copying.files_in(tables, COPY)
    with ZipFile(draft, "w", strict_timestamps=False) as archive:
        for name in sorted(uploads):
            try:
                archive.write(default_storage.path(name), FILES + name)
            except FileNotFoundError:
                missing.add(name)
        archive.write(database, DATABASE, ZIP_DEFLATED)
    return missing


def restore(source: Path) -> None:
    """In place of what is there. If anything goes wrong, that stays."""
    with _opened(source) as archive:
        _refuse_a_later_release(COPY)
        tables = copying.migrate_copy(copying.known())
        before, after = copying.files_in(tables, LIVE), copying.files_in(tables, COPY)
        try:
            for name in after & {each.removeprefix(FILES) for each in archive.namelist()}:
                _extract(archive, FILES + name, Path(default_storage.path(name)))
            _replace_rows(tables)
        finally:
            for name in (before | after) - copying.files_in(tables, LIVE):
                default_storage.delete(name)


@contextmanager
def _opened(source: Path) -> Iterator[ZipFile]:
    advice = f"{source} is not a Stepmend backup, or it is damaged."
    try:
        with ZipFile(source) as archive, TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            if DATABASE not in archive.namelist() or archive.testzip():
                raise BackupError(advice)
            with copying.sqlite_copy(Path(archive.extract(DATABASE, folder))):
                if not copying.applied(COPY):
                    raise BackupError(advice)
                yield archive
    except (BadZipFile, zlib.error) as error:
        raise BackupError(advice) from error


def _extract(archive: ZipFile, member: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as content, path.open("wb") as file:
        shutil.copyfileobj(content, file)


def _replace_rows(tables: list[copying.Table], tries: int = TRIES) -> None:
    try:
        with transaction.atomic():
            copying.copy_rows(tables, COPY, LIVE)
            Session.objects.all().delete()  # Their keys may now be other teachers'.
            choosing.forget_keys()
    except db.OperationalError:  # Such as a deadlock with a worker.
        if tries == 1:
            raise
        _replace_rows(tables, tries - 1)


def _refuse_a_later_release(alias: str) -> None:
    if copying.applied(alias) - copying.known():
        raise BackupError("That data is from a later Stepmend. Upgrade this one first.")
