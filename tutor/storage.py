"""What can be wrong with the place where data is kept, in words for whoever must put it right."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from functools import cache

from django import db
from django.conf import settings

FULL = "The disk that holds Stepmend's data is full. Free some space on it."
LOST = (
    "Stepmend's data folder was moved, deleted or replaced while it was running. "
    "Stop Stepmend, put the folder or a backup in place, and start it again."
)
BUSY = "Stepmend is busy storing someone else's work. Try again in a moment."
LEAST_ROOM = 4 * 2**20
"""In bytes. With less, even a decision may not be stored."""
_POSTGRESQL_DISK_FULL = "53100"


def trouble() -> str | None:
    return LOST if is_lost() else FULL if _has_no_room() else None


def is_lost() -> bool:
    """An open SQLite file can be written to after it is deleted, and all of that would go at the
    next start. So the file must be the very one that this process began with."""
    return _identity() != first_identity() or not settings.DATA_DIR.is_dir()


@cache
def first_identity() -> tuple[int, int] | None:
    return _identity()


def cause_of(error: BaseException | None) -> str | None:
    """FULL or BUSY, if that is what this error comes down to."""
    for each in _chain(error):
        code = getattr(each, "sqlite_errorcode", 0) & 0xFF
        is_refused = (
            code == sqlite3.SQLITE_FULL
            or getattr(each, "sqlstate", None) == _POSTGRESQL_DISK_FULL
            or (isinstance(each, OSError) and each.errno in (errno.ENOSPC, errno.EDQUOT))
        )
        if is_refused or (isinstance(each, db.OperationalError) and _has_no_room()):
            return FULL
        if code == sqlite3.SQLITE_BUSY:
            return BUSY
    return None


def _identity() -> tuple[int, int] | None:
    if db.connection.vendor != "sqlite":
        return None
    try:
        found = settings.DATABASE_FILE.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _has_no_room() -> bool:
    return settings.DATA_DIR.is_dir() and shutil.disk_usage(settings.DATA_DIR).free < LEAST_ROOM


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Rolling back can fail too, and that hides the first error."""
    while error:
        yield error
        error = error.__cause__ or error.__context__
