"""The app on a new SQLite database that is thrown away afterwards."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from tutor import data_folder, memory


@contextmanager
def scratch_app() -> Iterator[Path]:
    """Models can be imported only once this has been entered. It gives the data folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="tutor.settings", STEPMEND_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        memory.collect_seldom()
        data_folder.prepare()
        django.setup()
        call_command("migrate", verbosity=0)
        yield Path(folder)
