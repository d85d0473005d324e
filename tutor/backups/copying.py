"""Copying a school's rows from one database to another, of either kind."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField, Model

LIVE, COPY = DEFAULT_DB_ALIAS, "copy"
Migration = tuple[str, str]
Table = type[Model]
LEFT_OUT = {
    "workers.heartbeat", "language_model.attendant", "language_model.apikey",
    "language_model.trial", "portal.visit",
}  # fmt: skip
"""What is true only of running processes and browsers, and whatever can hold a model's API key."""


@contextmanager
def sqlite_copy(file: Path) -> Iterator[None]:
    """While this is open, the file is the database COPY."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[COPY] = DatabaseWrapper(settings.DATABASES[LIVE] | options, COPY)
    try:
        yield
    finally:
        connections[COPY].close()
        del connections[COPY]


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the live database as it was at one moment, and hold nobody up."""
    live = connections[LIVE]
    is_sqlite = live.vendor == "sqlite"
    with live.cursor() as cursor:
        # Not `atomic`, which on our SQLite takes the write lock.
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        live.close()


def applied(alias: str) -> set[Migration]:
    return set(MigrationLoader(connections[alias]).applied_migrations)


def known() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def migrate_copy(wanted: Collection[Migration]) -> list[Table]:
    """Give the copy these migrations, and return its tables that hold the school's data."""
    executor = MigrationExecutor(connections[COPY])
    targets = executor.loader.graph.leaf_nodes()
    plan = [x for x in executor.migration_plan(targets) if (x[0].app_label, x[0].name) in wanted]
    models = executor.migrate(targets, plan).apps.get_models(include_auto_created=True)
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("tutor.")}
    return [x for x in models if _labels(x) <= ours and x._meta.label_lower not in LEFT_OUT]


def copy_rows(tables: list[Table], source: str, target: str) -> None:
    """In place of the target's own, all at once or not at all."""
    into = connections[target]
    names = [table._meta.db_table for table in tables]
    with transaction.atomic(target):
        into.ops.execute_sql_flush(into.ops.sql_flush(no_style(), names, allow_cascade=True))
        for table in tables:
            rows = table._base_manager.order_by("pk").using(source).iterator(500)
            while batch := list(islice(rows, 500)):
                table._base_manager.using(target).bulk_create(batch)
        for name in names:
            # An import remembers the keys that it made, so a deleted row's must never be reused.
            _set_last_key(target, name, max(_last_key(x, name) for x in (source, target)))


def files_in(tables: list[Table], alias: str) -> set[str]:
    return {
        name
        for table in tables
        for field in table._meta.fields
        if isinstance(field, FileField)
        for name in table._base_manager.using(alias).values_list(field.name, flat=True)
        if name
    }


def _labels(table: Table) -> set[str]:
    related = (field.related_model for field in table._meta.fields)
    return {each._meta.app_label for each in (table, *related) if isinstance(each, type)}


def _last_key(alias: str, table: str) -> int:
    query = {
        "sqlite": "SELECT max(seq) FROM sqlite_sequence WHERE name = %s",
        "postgresql": "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')::regclass)",
    }
    with connections[alias].cursor() as cursor:
        cursor.execute(query[connections[alias].vendor], [table])
        return int(cursor.fetchone()[0] or 0)


def _set_last_key(alias: str, table: str, key: int) -> None:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, key])
        elif key:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, key])
