"""Whose each piece of work is. The teacher can change any match, and is asked about the unsure."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tutor.classes.models import Enrolment, Student
from tutor.folding import words_of
from tutor.intake.choices import Ask, Choices
from tutor.intake.formats.people import Person
from tutor.intake.plans.classes import LEAVE_OUT, NEW, Classes, Group
from tutor.intake.plans.ledger import Ledger, hashed
from tutor.intake.plans.matching import Match, id_key, learn, new_student

LISTED = 80
"""A class of more than this is not offered whole for each question."""
A_CLASS = 3
"""This many names from another class show that the file covers it. Fewer can be namesakes."""


@dataclass(eq=False)
class Author:
    person: Person
    group: Group
    student: Student | None
    ask: Ask
    reason: str = ""
    """Why the teacher must be asked."""
    is_told: bool = False
    """Whether the teacher said who this is, where the roster could not."""
    is_overruled: bool = False
    """Whether the teacher chose someone other than the student whom it fits."""

    @property
    def is_new(self) -> bool:
        return self.ask.value == NEW

    @property
    def is_left_out(self) -> bool:
        return self.ask.value == LEAVE_OUT

    @property
    def is_known(self) -> bool:
        return self.is_new or self.student is not None


class Authors:
    def __init__(
        self, classes: Classes, people: Iterable[Person], choices: Choices, given: Mapping[str, int]
    ) -> None:
        """`given` is whom the teacher chose in earlier imports, by a hash of whom they named."""
        self._classes, self._choices, self._given = classes, choices, given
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
        self._new_ids: dict[str, Person] = {}
        self._enrolled: dict[tuple[Group, Person], Student] = {}

    def of(self, person: Person, where: str, unanswered: str = "Choose…") -> Author | None:
        """None where their section is left out."""
        if person not in self._matches:
            return None
        # Two rows with a name that two students share need not be by the same one.
        is_shared = len(self._matches[person][1].doubtful) > 1 or not str(person)
        key = person, where * is_shared
        if key not in self._authors:
            self._authors[key] = self._asked(key, unanswered)
        return self._authors[key]

    def stored(self, author: Author, ledger: Ledger) -> Student | None:
        """Their student, who is made and enrolled if need be."""
        person, group = author.person, author.group
        key = group, replace(person, name=person.name and person.name.casefold())
        if author.student:
            # What fits one student must not be learned of another.
            learn(
                author.student,
                Person() if author.is_overruled else person,
                ledger,
                is_told=author.is_told,
            )
            ledger.meet(Enrolment, group.enrolments.get(author.student.pk, ()))
        elif author.is_new and key not in self._enrolled:
            student = self._enrolled[key] = ledger.add(new_student(person))
            section, school_class = person.section or "", group.stored(ledger)
            ledger.add(Enrolment(student=student, school_class=school_class, section=section))
        stored = author.student or (self._enrolled[key] if author.is_new else None)
        if stored and (author.is_overruled or hashed(repr(person)) in self._given):
            ledger.matches[hashed(repr(person))] = stored.pk
        return stored

    def _found(self, person: Person) -> tuple[Group, Student] | None:
        group, match = self._matches[person]
        if match.student:
            return group, match.student
        if len(found := self._elsewhere[person]) == 1 and not match.doubtful:
            [(other, match)] = found
            is_covered = self._covered[other] >= A_CLASS and not group.register.resembling(person)
            if match.student and (is_covered or not match.is_by_name):
                return other, match.student
        return None

    def _likely(self, person: Person) -> list[tuple[Group, Student]]:
        group, match = self._matches[person]
        likely = [(group, each) for each in match.doubtful or group.register.resembling(person)]
        return likely + [(other, m.student) for other, m in self._elsewhere[person] if m.student]

    def _asked(self, key: tuple[Person, str], unanswered: str) -> Author:
        person = key[0]
        (group, match), found = self._matches[person], self._found(person)
        likely = [found] if found else self._likely(person)
        given_to = self._given.get(hashed(repr(person)))
        given = [each for each in group.roster if each.pk == given_to] if given_to else []
        roster = group.roster if len(group.roster) <= LISTED else given
        offered = {
            f"{g.school_class.pk}-{x.pk}": (g, x)
            for g, x in (*likely, *((group, x) for x in roster))
        }
        options = {
            value: student.full_label + f", in {g}" * (g != group)
            for value, (g, student) in offered.items()
        }
        is_taken = any(id_key(person) and id_key(x) == id_key(person) for _, x in likely)
        new = {NEW: "A new student" + ", with the same ID" * is_taken} if str(person) else {}
        options |= new | {LEAVE_OUT: "Leave out"}
        fitting = default = next(iter(offered), "")
        reason = ""
        if not found:
            default, reason = self._default(person, match, likely, has_roster=bool(group.roster))
        elif given and given[0] != found[1]:
            default, reason = "", f"Last time, you gave their work to {given[0]}."
        options = options if found and default else {"": unanswered} | options
        ask = self._choices.ask(("author", key), str(person) or key[1], options, default)
        group, student = offered.get(ask.value, (group, None))
        return Author(
            person, group, student, ask, reason, not found, bool(found) and ask.value != fitting
        )

    def _default(
        self, person: Person, match: Match, likely: list[tuple[Group, Student]], *, has_roster: bool
    ) -> tuple[str, str]:
        """For someone who fits no student for certain: the answer, or else why there is none."""
        if len(match.doubtful) > 1:
            return "", f"This fits {len(match.doubtful)} students."
        if likely:
            is_taken = id_key(person) and id_key(person) == id_key(likely[0][1])
            return "", f"Is this {likely[0][1]}{', who has this ID' * bool(is_taken)}?"
        first = self._new_ids.setdefault(id_key(person), person) if id_key(person) else person
        if words_of(first.name or "") != words_of(person.name or ""):
            return "", f"{first} has the same ID."
        if has_roster or not (person.name or person.email or person.student_id):
            return "", "Nobody on the roster fits this."
        return NEW, ""  # With nobody on the roster, there is nobody to be taken for.
