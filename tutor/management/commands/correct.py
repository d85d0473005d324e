from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from correction.rows import correct_rows
from tutor.management.files import FileCommand

PROGRESS_EVERY = 100


class Command(FileCommand):
    help = "Correct the solutions in a JSON Lines file, and print one line of JSON for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", default="none", help="only none is supported")
        parser.add_argument("file", metavar="FILE", help="- is standard input")

    def handle(self, *args: Any, model: str, file: str, **options: Any) -> None:
        if model != "none":
            raise CommandError("Language models are not supported yet. Use --model none.")
        done = 0
        with self.open(file) as lines:
            for done, row in enumerate(correct_rows(lines), start=1):
                self.print_row(row)
                if done % PROGRESS_EVERY == 0:
                    self.note(f"{done:,} rows so far")
        self.note(f"Done: {done:,} {'row' if done == 1 else 'rows'}.")
