from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from tutor import storage
from tutor.backups.archive import BackupError, back_up
from tutor.management.running import open_database


class Command(BaseCommand):
    help = "Write the database and the uploads to one zip. Stepmend can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder to put a dated one in")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if path.is_dir():
            path /= f"stepmend-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
        if path.exists():
            raise CommandError(f"{path} exists already. Give a new name, or a folder.")
        open_database()
        try:
            missing = back_up(path)
        except BackupError as error:
            raise CommandError(error) from error
        except Exception as error:  # A full disk comes in many guises, from files and from SQLite.
            if storage.cause_of(error) == storage.FULL:
                raise CommandError(f"{path} cannot be written: the disk is full.") from error
            if isinstance(error, OSError):
                raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
            raise
        if missing:
            raise CommandError(
                f"Wrote {path}, but without {len(missing)} of the uploads. "
                "Run this with the web server's data folder."
            )
        self.stdout.write(f"Wrote {path}")
