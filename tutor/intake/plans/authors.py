"""Whose each piece of work is. Where that is not certain, the teacher is asked."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutor.classes.models import Enrolment, Student
from tutor.intake.choices import Ask, Choices
from tutor.intake.formats.people import Person
from tutor.intake.plans.classes import NEW, Classes, Group
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.matching import Match, learn, new_student

LISTED = 80
"""A class of more than this is not offered whole for each question."""
A_CLASS = 3
"""This many names from another class show that the file covers it. Fewer can be namesakes."""


@dataclass(eq=False)
class Author:
    person: Person
    group: Group
    student: Student | None = None
    ask: Ask | None = None
    reason: str = ""

    @property
    def is_new(self) -> bool:
        return self.ask is not None and self.ask.value == NEW

    @property
    def is_known(self) -> bool:
        return self.is_new or self.student is not None


class Authors:
    def __init__(self, classes: Classes, people: Iterable[Person], choices: Choices) -> None:
        self._classes, self._choices = classes, choices
        self._matches = {
            person: (group, group.register.match(person))
            for person in dict.fromkeys(people)
            if (group := classes.of(person))
        }
        self._elsewhere = {
            person: classes.known_elsewhere(person, group)
            for person, (group, match) in self._matches.items()
            if not match.student
        }
        self._covered = Counter(group for found in self._elsewhere.values() for group, _ in found)
        self._authors: dict[tuple[Person, str], Author] = {}
        self._enrolled: dict[tuple[Group, Person], Student] = {}

    def of(self, person: Person, where: str, unanswered: str = "Choose…") -> Author | None:
        """None where their section is left out."""
        if person not in self._matches:
            return None
        # Two rows with a name that two students share need not be by the same one.
        is_shared = len(self._matches[person][1].doubtful) > 1 or not str(person)
        key = person, where * is_shared
        if key not in self._authors:
            self._authors[key] = self._found(person) or self._asked(key, unanswered)
        return self._authors[key]

    def stored(self, author: Author, ledger: Ledger) -> Student | None:
        """Their student, who is made and enrolled if need be."""
        person, group = author.person, author.group
        key = group, replace(person, name=person.name and person.name.casefold())
        if author.student:
            learn(author.student, person, ledger, is_told=author.ask is not None)
        elif author.is_new and key not in self._enrolled:
            student = self._enrolled[key] = ledger.add(new_student(person))
            section, school_class = person.section or "", group.stored(ledger)
            ledger.add(Enrolment(student=student, school_class=school_class, section=section))
        return author.student or (self._enrolled[key] if author.is_new else None)

    def _found(self, person: Person) -> Author | None:
        group, match = self._matches[person]
        if match.student:
            return Author(person, group, match.student)
        if len(found := self._elsewhere[person]) == 1 and not match.doubtful:
            [(other, match)] = found
            is_covered = self._covered[other] >= A_CLASS and not group.register.resembling(person)
            if is_covered or not match.is_by_name:
                return Author(person, other, match.student)
        return None

    def _asked(self, key: tuple[Person, str], unanswered: str) -> Author:
        person = key[0]
        group, match = self._matches[person]
        likely = [(group, each) for each in match.doubtful or group.register.resembling(person)]
        likely += [(other, m.student) for other, m in self._elsewhere[person] if m.student]
        roster = [each for each in group.register.students if each in group.current]
        offered = {
            f"{g.school_class.pk}-{student.pk}": (g, student)
            for g, student in (*likely, *((group, s) for s in roster if len(roster) <= LISTED))
        }
        options = {
            value: student.full_label + f", in {g}" * (g != group)
            for value, (g, student) in offered.items()
        }
        is_named = bool(person.name or person.email or person.student_id)
        options = {"": unanswered, **options} | ({NEW: "A new student"} if str(person) else {})
        # With nobody on the roster, there is nobody to be taken for.
        default = NEW if is_named and not (roster or likely) else ""
        ask = self._choices.ask(("author", key), str(person) or key[1], options, default)
        group, student = offered.get(ask.value, (group, None))
        return Author(person, group, student, ask, "" if default else _reason(match, likely))


def _reason(match: Match, likely: list[tuple[Group, Student]]) -> str:
    if len(match.doubtful) > 1:
        return f"This fits {len(match.doubtful)} students."
    return f"Is this {likely[0][1]}?" if likely else "Nobody on the roster fits this."
