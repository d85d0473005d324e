"""What the commands that keep running share."""

import signal
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import kombu.exceptions
from django import db
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command

from tutor import storage
from tutor.marking import broker

_ADVISORY_LOCK = int.from_bytes(b"stepmend")


def number_from(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= (value := int(text)) <= most:
            raise ArgumentTypeError(f"give a number from {least} to {most}")
        return value

    return number


@contextmanager
def until_stopped() -> Iterator[None]:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def open_database() -> None:
    try:
        db.connection.ensure_connection()
    except db.OperationalError as error:
        if storage.cause_of(error) == storage.FULL:
            raise CommandError(storage.FULL) from error
        raise CommandError(f"The database cannot be opened. Check DATABASE_URL. {error}") from error


def update_database() -> None:
    open_database()
    with _alone():
        call_command("migrate", interactive=False, verbosity=0)


def prepare_storage() -> None:
    update_database()
    try:
        with _alone():
            broker.connect()
    except kombu.exceptions.OperationalError as error:
        raise CommandError(f"Redis cannot be reached. Check REDIS_URL. {error}") from error


@contextmanager
def _alone() -> Iterator[None]:
    """A web server and its workers often start together."""
    with (settings.DATA_DIR / "start.lock").open("wb") as file:
        locks.lock(file, locks.LOCK_EX)
        if db.connection.vendor == "postgresql":
            with db.connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            db.connection.close()  # This lets go of the advisory lock.
