from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.management.running import update_database


class Command(BaseCommand):
    help = "Make a teacher an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        update_database()
        teacher = Teacher.objects.filter(username=username)
        if not teacher.update(is_administrator=True, is_active=True):
            raise CommandError(f"No teacher has the username {username}.")
        log.note(None, f"Made {username} an administrator")
        self.stdout.write(f"{username} is an administrator.")
