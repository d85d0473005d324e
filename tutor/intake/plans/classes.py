"""Which of a teacher's classes each section of a file goes to."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tutor.accounts.models import Teacher
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.folding import words_of
from tutor.intake.choices import Ask, Choices
from tutor.intake.formats.people import Person
from tutor.intake.plans.ledger import Ledger
from tutor.intake.plans.matching import Match, Register

MOST_SECTIONS = 60
NEW, LEAVE_OUT = "new", "out"


@dataclass(eq=False)
class Group:
    """A class, which may not be stored yet."""

    school_class: SchoolClass
    teacher: Teacher

    def __str__(self) -> str:
        return self.school_class.name

    @cached_property
    def register(self) -> Register:
        """With those who have left: an export can still hold them."""
        return Register(Student.objects.filter(enrolments__school_class=self.school_class.pk or 0))

    @cached_property
    def current(self) -> set[Student]:
        return set(self.school_class.current_students()) if self.school_class.pk else set()

    @cached_property
    def roster(self) -> list[Student]:
        return [each for each in self.register.students if each in self.current]

    @cached_property
    def enrolments(self) -> dict[int, list[int]]:
        """The keys of each current student's."""
        found = Enrolment.objects.filter(school_class=self.school_class.pk or 0, left_on=None)
        return {student: [pk] for student, pk in found.values_list("student", "pk")}

    def stored(self, ledger: Ledger) -> SchoolClass:
        if not self.school_class.pk:
            ledger.add(self.school_class).teachers.add(self.teacher)
        return self.school_class


class Classes:
    def __init__(
        self, home: SchoolClass, teacher: Teacher, people: Iterable[Person], choices: Choices
    ) -> None:
        others = teacher.classes.filter(is_sample=home.is_sample).exclude(pk=home.pk)
        self.home, *self.others = (Group(each, teacher) for each in (home, *others))
        self.asks: list[Ask] = []
        self._of_section: dict[str | None, Group | None] = {}
        stored = {str(group.school_class.pk): group for group in (self.home, *self.others)}
        named = {"".join(words_of(str(group))): key for key, group in reversed(stored.items())}
        options = {key: str(group) for key, group in stored.items()}
        sections = sorted({person.section for person in people if person.section})
        for section in sections if 1 < len(sections) <= MOST_SECTIONS else ():
            default = named.get("".join(words_of(section)), str(home.pk))
            more = {NEW: f"A new class, {section}", LEAVE_OUT: "Leave out"}
            self.asks.append(
                ask := choices.ask(("section", section), section, options | more, default)
            )
            new = Group(SchoolClass(name=section), teacher) if ask.value == NEW else None
            self._of_section[section] = stored.get(ask.value, new)

    def of(self, person: Person) -> Group | None:
        """None where the teacher has left their section out."""
        return self._of_section.get(person.section, self.home)

    def known_elsewhere(self, person: Person, group: Group) -> list[tuple[Group, Match]]:
        """The teacher's other classes that now have this person."""
        matches = ((g, g.register.match(person)) for g in (self.home, *self.others) if g != group)
        return [(other, match) for other, match in matches if match.student in other.current]
