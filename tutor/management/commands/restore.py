from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django import db
from django.core.management import BaseCommand, CommandError

from tutor import sharing
from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.backups.archive import BackupError, restore
from tutor.language_model import choosing
from tutor.management.running import update_database


class Command(BaseCommand):
    help = "Put a backup's data into this Stepmend, on either database. It can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete the data that is here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        update_database()
        if Teacher.objects.exists() and not replace:
            raise CommandError("There is data here already. To lose it, add --replace.")
        try:
            restore(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be restored: {error.strerror}.") from error
        except db.Error as error:
            raise CommandError(f"Nothing was changed, as the database refused: {error}") from error
        except BackupError as error:
            raise CommandError(error) from error
        sharing.separate_strangers()
        log.note(None, "Restored a backup")
        self.stdout.write(f"Restored {file}. Everyone must sign in again.")
        if choosing.lacks_its_key():
            self.stdout.write(
                "A backup does not hold the language model's API key. Enter it again under School."
            )
        invited = [
            str(x) for x in Teacher.objects.filter(is_active=True) if not x.has_usable_password()
        ]
        if invited:
            self.stdout.write(
                "A backup does not hold the key that signs invitations, so links made before may "
                f"no longer work. Under School, get new ones for: {', '.join(invited)}."
            )
