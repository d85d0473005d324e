from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from tutor.intake.rosters import read_roster
from tutor.intake.tables import UnreadableError, decode
from tutor.intake.work import read_work
from tutor.management.files import FileCommand


class Command(FileCommand):
    help = "Print what an import would read from a CSV file, one line of JSON a row."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["roster", "work"])
        parser.add_argument("file", metavar="FILE", help="- is standard input")

    def handle(self, *args: Any, kind: str, file: str, **options: Any) -> None:
        try:
            with self.open(file) as source:
                text = decode(source)
            reading = read_roster(text) if kind == "roster" else read_work(text)
        except UnreadableError as error:
            raise CommandError(error) from error
        for row in reading.rows.values():
            self.print_row(asdict(row))
        for trouble in reading.troubles:
            self.note(f"Row {trouble.row} would be left out. {trouble.reason}")
