import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tutor.audit import log
from tutor.management.running import update_database
from tutor.privacy.corrections import approved


class Command(BaseCommand):
    help = "Print the corrections that teachers have approved, with no names, for `train`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=["corrections"])

    def handle(self, *args: Any, **options: Any) -> None:
        update_database()
        # Sorted, since the order of the records is that of a class list.
        rows = sorted({json.dumps(row, ensure_ascii=False) for row in approved()})
        log.note(None, f"Exported {len(rows)} corrections, with no names")
        for row in rows:
            self.stdout.write(row)
        self.stderr.write(f"Corrections exported: {len(rows):,}.", style_func=str)
