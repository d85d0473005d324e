from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tutor.accounts.models import teachers_called
from tutor.audit import log
from tutor.management.running import update_database


class Command(BaseCommand):
    help = "Make a teacher an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        update_database()
        if len(found := teachers_called(username)) != 1:
            raise CommandError(f"No teacher has the username {username}.")
        [teacher] = found
        if not teacher.is_active:
            teacher.sign_out_everywhere()
        teacher.is_administrator = teacher.is_active = True
        teacher.save()
        log.note(None, f"Made {username} an administrator")
        self.stdout.write(f"{username} is an administrator.")
