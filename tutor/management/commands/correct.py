from argparse import ArgumentParser
from typing import Any

from correction.rows import correct_rows
from tutor.management.files import FileCommand
from tutor.management.model_option import add_model_argument, assistant_for

PROGRESS_EVERY = 100


class Command(FileCommand):
    help = "Correct the solutions in a JSON Lines file, and print one line of JSON for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_model_argument(parser)
        parser.add_argument("file", metavar="FILE", help="- is standard input")

    def handle(self, *args: Any, model: str | None, file: str, **options: Any) -> None:
        assistant, done = assistant_for(model), 0
        with self.open(file) as lines:
            for done, row in enumerate(correct_rows(lines, assistant), start=1):
                self.print_row(row)
                if done % PROGRESS_EVERY == 0:
                    self.note(f"{done:,} rows so far")
        self.note(f"Done: {done:,} {'row' if done == 1 else 'rows'}.")
