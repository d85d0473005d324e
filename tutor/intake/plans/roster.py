"""Importing a roster: add newcomers, double nobody, keep hand edits, and ask about leavers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils import timezone

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.intake.choices import Ask, Choices
from tutor.intake.formats.names import name_key
from tutor.intake.formats.people import Person
from tutor.intake.formats.rosters import Roster
from tutor.intake.plans import Progress
from tutor.intake.plans.authors import LISTED
from tutor.intake.plans.classes import LEAVE_OUT, NEW, Classes, Group
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.matching import Match, id_key, learn, new_student
from tutor.intake.plans.wording import counted, were
from tutor.intake.troubles import Trouble

AS_READ = "in"
LEAVING = {"": "Still in the class", "left": "Has left"}


@dataclass
class Row:
    where: str
    person: Person
    group: Group
    match: Match
    student: Student | None = None
    ask: Ask | None = None
    reason: str = ""
    change: Ask | None = None
    """For a row that is not asked about, what else can be done with it."""

    @property
    def is_left_out(self) -> bool:
        is_unanswered = self.ask is not None and not self.ask.value
        return is_unanswered or (self.change is not None and self.change.value == LEAVE_OUT)

    @property
    def is_here(self) -> bool:
        return self.student in self.group.current


class RosterPlan:
    template = "intake/roster_preview.html"
    assignment: Assignment | None = None
    changes_problems = False

    def __init__(
        self, roster: Roster, home: SchoolClass, teacher: Teacher, choices: Choices
    ) -> None:
        self.classes = Classes(home, teacher, roster.people.values(), choices)
        self.troubles, self.omissions = list(roster.troubles), roster.omissions
        self.rows = [
            Row(where, person, group, group.register.match(person))
            for where, person in roster.people.items()
            if (group := self.classes.of(person))
        ]
        self._choices = choices
        self._claimed: dict[tuple[Group, Student], Row] = {}
        self._firsts: dict[tuple[Group, Person], Row] = {}
        self._ids: dict[str, Row] = {}
        # A row with an ID has the better claim to a student than one with only their name.
        ranked = sorted(self.rows, key=lambda row: (not row.match.student, row.match.is_by_name))
        repeats = {row.where for row in ranked if not self._settle(row)}
        self.rows = [row for row in self.rows if row.where not in repeats]
        for row in (each for each in self.rows if not each.ask):
            self._offer_changes(row, is_doubtful=row.where in roster.of_unknown_role)
        groups = dict.fromkeys(row.group for row in self.rows)
        self.leavers = [
            (
                group,
                student,
                choices.ask(
                    ("leaver", group.school_class.pk, student.pk), student.full_label, LEAVING
                ),
            )
            for group in groups
            for student in group.register.students
            if student in group.current and (group, student) not in self._claimed
        ]

    @property
    def asked(self) -> list[Row]:
        return [row for row in self.rows if row.ask]

    @property
    def outlook(self) -> str:
        here = sum(row.is_here and not row.is_left_out for row in self.rows)
        new = sum(not (row.is_here or row.is_left_out) for row in self.rows)
        return f"This adds {counted(student=new)}.{f' {here:,} already here.' * bool(here)}"

    def store(self, ledger: Ledger) -> Iterator[Progress]:
        tally = Counter[str]()
        for row in self.rows:
            if row.is_left_out:
                tally["out"] += 1
                continue
            if row.student:
                is_overruled = row.change and row.change.value != AS_READ and row.match.student
                is_told = bool(row.ask or (row.change and row.change.value != AS_READ))
                learn(
                    row.student, Person() if is_overruled else row.person, ledger, is_told=is_told
                )
                ledger.meet(Enrolment, row.group.enrolments.get(row.student.pk, ()))
            tally["here"] += row.is_here
            if not row.is_here:
                student = ledger.add(row.student or new_student(row.person))
                school_class, section = row.group.stored(ledger), row.person.section or ""
                ledger.add(Enrolment(student=student, school_class=school_class, section=section))
        for group, student, ask in self.leavers:
            if ask.value:
                enrolment = student.enrolments.get(school_class=group.school_class, left_on=None)
                ledger.change(enrolment, "left_on", timezone.localdate())
                tally["left"] += 1
        added = counted(student=ledger.count(Enrolment), **{"class": ledger.count(SchoolClass)})
        filled = len({pk for label, pk, *_ in ledger.changed if label == Student._meta.label})
        yield Progress(
            f"Added {added}.{were(tally['here'], 'already here')}"
            f"{f' Filled in the missing details of {counted(student=filled)}.' * bool(filled)}"
            f"{were(tally['left'], 'marked as having left')}"
            f"{were(tally['out'] + sum(x.is_left_out for x in self.troubles), 'left out')}"
        )

    def _settle(self, row: Row) -> bool:
        """Decide whom a row means, or ask. False if it only repeats another row."""
        person, group, student = row.person, row.group, row.match.student
        same = replace(person, name=name_key(person.name or ""), section=None)
        first = self._firsts.setdefault((group, same), row)
        if first is not row and (person.student_id or person.email or person.canvas_id):
            self.troubles.append(Trouble(row.where, f"{person} is also in {first.where.lower()}."))
            return False
        holder = self._ids.setdefault(id_key(person), row) if id_key(person) else row
        if student and (group, student) not in self._claimed:
            row.student = student
            if not row.is_here:
                row.reason = "They have left this class."
                self._ask(row, {"": "Leave out", str(student.pk): "Put them back"}, [student])
        elif suspects := self._suspects(row):
            owner = next(
                (x for x in suspects if id_key(person) and id_key(x) == id_key(person)), None
            )
            row.reason = (
                f"{owner} has this ID."
                if owner
                else "This could be someone who is already on the roster."
            )
            options = {str(each.pk): f"The same as {each.full_label}" for each in suspects}
            self._ask(row, {"": "Choose…", **options, NEW: "A new student"}, suspects)
        elif holder is not row and holder.group is group:
            row.reason = f"{holder.person}, in {holder.where.lower()}, has the same ID."
            self._ask(row, {"": "Leave out", NEW: "Another student with that ID"}, [])
        elif first is not row:
            row.reason = f"The same name is in {first.where.lower()}."
            self._ask(row, {"": "Choose…", NEW: "Another student of that name"}, [])
        else:
            known = (match for _, match in self.classes.known_elsewhere(person, group))
            row.student = next((match.student for match in known if not match.is_by_name), None)
        if row.student and self._claimed.setdefault((group, row.student), row) is not row:
            self.troubles.append(Trouble(row.where, f"Another row is also {row.student}."))
            return False
        return True

    def _offer_changes(self, row: Row, *, is_doubtful: bool) -> None:
        is_renamed = row.student and row.student.name != row.person.name
        as_read = (
            "Already here" + f", as {row.student}" * bool(is_renamed)
            if row.is_here
            else f"Add to {row.group}"
        )
        others = {str(x.pk): x for x in row.group.roster[: LISTED + 1] if x != row.student}
        others = others if len(others) <= LISTED else {}
        options = {AS_READ: as_read, LEAVE_OUT: "Leave out"}
        if row.student:
            is_taken = bool(id_key(row.person)) and id_key(row.person) == id_key(row.student)
            options[NEW] = "A new student" + ", with the same ID" * is_taken
        options |= {key: f"The same as {each.full_label}" for key, each in others.items()}
        default = LEAVE_OUT if is_doubtful and not row.is_here else AS_READ
        about = (row.where, row.person, default)
        row.change = self._choices.ask(about, str(row.person), options, default)
        if row.change.value not in (AS_READ, LEAVE_OUT):
            row.student = others.get(row.change.value)

    def _suspects(self, row: Row) -> list[Student]:
        found = row.match.doubtful or row.group.register.resembling(row.person)
        return [student for student in found if (row.group, student) not in self._claimed]

    def _ask(self, row: Row, options: dict[str, str], students: list[Student]) -> None:
        ask = row.ask = self._choices.ask((row.where, row.person), str(row.person), options)
        row.student = next((each for each in students if str(each.pk) == ask.value), None)
