"""Deciding which student a row means. A match that is not certain is never made."""

from collections import defaultdict
from collections.abc import Iterable

from tutor.classes.models import Student
from tutor.intake.names import name_key
from tutor.intake.rosters import RosterRow
from tutor.intake.tables import UnreadableError


class Register:
    """Some students, found by name, email address or student ID."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        self._by_id: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            self.add(student)

    def add(self, student: Student) -> None:
        for name in filter(None, (student.name, student.roster_name)):
            self._by_name[name_key(name)].add(student)
        for identifier in filter(None, (student.school_id, student.email)):
            self._by_id[identifier.casefold()].add(student)

    def author(self, written: str) -> Student:
        """The one student whom a row of work names."""
        found = self._by_name[name_key(written)] | self._by_id[written.casefold()]
        if not found:
            raise UnreadableError(f"“{written}” is not on this class's roster.")
        if len(found) > 1:
            raise UnreadableError(
                f"“{written}” fits {len(found)} students. Put a student ID or email in its place."
            )
        return found.pop()

    def identified(self, row: RosterRow) -> Student | None:
        """The student with this name and this ID or email. An ID alone may be a seat number."""
        found = self._namesakes(row) & self._holders(row)
        return found.pop() if len(found) == 1 else None

    def listed(self, row: RosterRow) -> Student | None:
        """The student whom a roster's row repeats, or None if it is a newcomer."""
        if student := self.identified(row):
            return student
        if holders := self._holders(row):
            holder = min(student.name for student in holders)
            raise UnreadableError(f"{row.name} has the same student ID or email as {holder}.")
        found = self._namesakes(row)
        if len(found) > 1:
            raise UnreadableError(
                f"{len(found)} students are already called {row.name}, and this may be either."
            )
        return found.pop() if found else None

    def _holders(self, row: RosterRow) -> set[Student]:
        identifiers = filter(None, (row.student_id, row.email))
        return {student for each in identifiers for student in self._by_id[each.casefold()]}

    def _namesakes(self, row: RosterRow) -> set[Student]:
        """Students of this name whom the row's ID, or failing that its email, does not rule out."""
        return {each for each in self._by_name[name_key(row.name)] if _may_be(each, row)}


def _may_be(student: Student, row: RosterRow) -> bool:
    for stored, written in ((student.school_id, row.student_id), (student.email, row.email)):
        if stored and written:
            # A spreadsheet turns 00123 into 123, and that makes nobody a new person.
            return stored.casefold().lstrip("0") == written.casefold().lstrip("0")
    return True
