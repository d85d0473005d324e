from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from tutor.intake.choices import Choices
from tutor.intake.files.uploads import received
from tutor.intake.formats.rosters import Roster
from tutor.intake.formats.spoiling import spoiled_remark
from tutor.intake.formats.work import UploadedWork
from tutor.intake.reading import Reading
from tutor.intake.troubles import Omission, Trouble, UnreadableError
from tutor.management.files import FileCommand


class Command(FileCommand):
    help = "Print what an import would read from a file, one line of JSON a row."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["roster", "work"])
        parser.add_argument("file", metavar="FILE", help="- is standard input, read as CSV")

    def handle(self, *args: Any, kind: str, file: str, **options: Any) -> None:
        try:
            with self.open(file) as source:
                reading = Reading(received([(Path(file).name, source)]), Choices({}))
            if kind == "roster":
                self._print_roster(reading.roster())
            else:
                self._print_work(reading.work())
        except UnreadableError as error:
            raise CommandError(error) from error

    def _print_roster(self, roster: Roster) -> None:
        keys = ("name", "student_id", "email", "section")
        for where, person in roster.people.items():
            if where in roster.of_unknown_role:
                self.note(
                    f"{where} would be asked about. It does not say if {person} is a student."
                )
            else:
                self.print_row({key: getattr(person, key) for key in keys})
        self._remark(*roster.troubles)
        self._list(roster.omissions)

    def _print_work(self, work: UploadedWork) -> None:
        for piece in work.pieces:
            question = piece.question
            if piece.is_spoiled:
                self._remark(Trouble(piece.where, spoiled_remark(piece.text)))
            elif piece.text or not question.column:
                label = question.column and (question.label or str(question.column))
                problem = label or question.written or None
                self.print_row(
                    {"student": str(piece.author), "problem": problem, "text": piece.text}
                )
        for script in work.scripts:
            self.note(f"{script.where} would be kept as pages, for you to type or confirm.")
        self._remark(*work.troubles)
        self._list(work.omissions)

    def _list(self, omissions: list[Omission]) -> None:
        for each in omissions:
            self.note(f"{each.where}: “{each.text}” would be left out. {each.reason}".lstrip(": "))

    def _remark(self, *troubles: Trouble) -> None:
        for trouble in troubles:
            fate = "would be left out" if trouble.is_left_out else "needs a look"
            self.note(f"{trouble.where} {fate}. {trouble.reason}")
