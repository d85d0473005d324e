"""Deciding which student a row or a file means. A match that is not certain is never made."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from django.db.models import QuerySet

from tutor.classes.models import Alias, Student
from tutor.folding import words_of
from tutor.intake.formats.names import name_key
from tutor.intake.formats.people import EMAIL, Person
from tutor.intake.plans.ledger import Ledger

IDENTIFIERS = ("canvas_id", "school_id", "email")
FORMER = "former"
LONGEST_NAME = 6
"""In words."""


@dataclass(frozen=True)
class Match:
    student: Student | None = None
    is_by_name: bool = False
    """Whether no ID or email backs it."""
    doubtful: tuple[Student, ...] = ()
    """Where there is no student, those whom it fits in part, or equally."""


class Register:
    """Some students, found by any name, ID or email that they have had."""

    def __init__(self, students: QuerySet[Student]) -> None:
        self.students = list(students.distinct().prefetch_related("aliases"))
        self._keys = {student: _keys_of(student) for student in self.students}
        self._index: dict[tuple[str, str], set[Student]] = defaultdict(set)
        for student, keys in self._keys.items():
            for entry in ((field, key) for field in keys for key in keys[field]):
                self._index[entry].add(student)
            for alias in (each for each in student.aliases.all() if each.is_former):
                self._index[FORMER, _key(alias.field, alias.value)].add(student)
            for words in map(words_of, keys["name"]):
                for turn in range(len(words)):
                    self._index["letters", "".join(words[turn:] + words[:turn])].add(student)
                    self._index["word", words[turn]].add(student)

    def match(self, person: Person) -> Match:
        stated = {field: _key(field, value) for field, value in _values(person).items()}
        namesakes = self._with("name", stated.get("name"))
        holders = [self._holders(field, stated.get(field)) for field in IDENTIFIERS]
        # A column headed "Student" can hold an ID or an email.
        holders += [self._holders(f, _key(f, person.name or "")) for f in ("school_id", "email")]
        if found := next(filter(None, holders), None):
            is_id_only = bool(holders[0] or holders[3] or holders[4]) or not person.name
            fitting = found & namesakes or {
                s for s in found if is_id_only or self._may_be(s, person)
            }
            return _only(fitting, found | namesakes)
        written = {*stated.values(), _key("email", person.name or "")}
        former = {
            x for x in self._formerly(written) if not (person.name and self._may_be(x, person))
        }
        if former and not namesakes:
            return Match(doubtful=tuple(sorted(former, key=_order)))
        if backed := self._formerly(written) - former:
            return _only(backed & namesakes or backed, backed | namesakes)
        if not person.name:
            namesakes = self._named_in(person.file_name or "")
        others = {s for s in namesakes if self._differs(s, stated, ("canvas_id", "school_id"))}
        possible = namesakes - others
        fitting = {s for s in possible if not self._differs(s, stated, ("email",))}
        return _only(fitting, possible, is_by_name=True)

    def resembling(self, person: Person) -> list[Student]:
        """Those with much the same name, the likeliest first."""
        words = words_of(person.name or (person.email or "").partition("@")[0] or str(person))
        words = words[: 2 * LONGEST_NAME]
        stated = {field: _key(field, value) for field, value in _values(person).items()}
        near = {student for word in words for student in self._with("word", word)}
        spellings: dict[str, list[Student]] = defaultdict(list)
        for student in near if len(self.students) > 100 else self.students:
            if not self._differs(student, stated, ("canvas_id", "school_id")):
                spellings[" ".join(sorted(words_of(student.name)))].append(student)
        close = get_close_matches(" ".join(sorted(words)), spellings, cutoff=0.8)
        partial = [
            s
            for s in sorted(near, key=_order)
            if not person.name or _is_within(words, words_of(s.name))
        ]
        allowed = [student for students in spellings.values() for student in students]
        found = [student for spelling in close for student in spellings[spelling]]
        return list(dict.fromkeys([*found, *(s for s in partial[:5] if s in allowed)]))

    def _with(self, field: str, key: str | None) -> set[Student]:
        return self._index.get((field, key or ""), set())

    def _holders(self, field: str, key: str | None) -> set[Student]:
        """Whoever has it now comes before whoever else it has stood for."""
        known = {
            x for x in self._with(field, key) if x not in self._index.get((FORMER, key or ""), ())
        }
        return {x for x in self._with(field, key) if _key(field, getattr(x, field)) == key} or known

    def _formerly(self, keys: Iterable[str]) -> set[Student]:
        return set().union(*(self._with(FORMER, key) for key in keys))

    def _named_in(self, file_name: str) -> set[Student]:
        words = words_of(file_name)
        runs = (
            words[n : n + size] for n in range(len(words)) for size in range(1, LONGEST_NAME + 1)
        )
        found = [self._with("letters", "".join(run)) for run in runs]
        found += [self._holders("email", email.casefold()) for email in EMAIL.findall(file_name)]
        # A short number is more often a page's or a problem's.
        ids = (part for part in file_name.split("/") if len(part) > 3)
        return set().union(*found, *(self._holders("school_id", _key("school_id", x)) for x in ids))

    def _may_be(self, student: Student, person: Person) -> bool:
        """An ID can be a seat number, and an email a parent's, so the name must not be another."""
        written = words_of(person.name or "")
        names = map(words_of, self._keys[student]["name"])
        return student.is_nameless or any(_is_within(written, name) for name in names)

    def _differs(self, student: Student, stated: dict[str, str], fields: Iterable[str]) -> bool:
        known = self._keys[student]
        return any(known[f] and f in stated and stated[f] not in known[f] for f in fields)


def new_student(person: Person) -> Student:
    name = str(person)[-200:]
    email = person.email or (name if EMAIL.fullmatch(name) else "")
    return Student(**_values(person) | {"name": name, "email": email})


def learn(student: Student, person: Person, ledger: Ledger, *, is_told: bool = False) -> None:
    """Fill in a student's gaps, but never one made by hand. If the teacher said that this is
    them, remember the rest, so as not to ask again."""
    known = _keys_of(student)
    ledger.meet(Student, [student.pk])
    stated = {_key(field, value) for field, value in _values(person).items()}
    for alias in student.aliases.all() if is_told else ():
        if alias.is_former and _key(alias.field, alias.value) in stated:
            ledger.change(alias, "is_former", False)
    for field, value in _values(person).items():
        is_gap = student.is_nameless if field == "name" else not getattr(student, field)
        if _key(field, value) in known[field]:
            continue
        if is_gap and not (field == "name" and _key("school_id", value) in known["school_id"]):
            ledger.change(student, field, value)
        elif is_told and (field != "name" or " " in value):  # Another Sam may yet join.
            ledger.add(Alias(student=student, field=field, value=value))


def _values(person: Person) -> dict[str, str]:
    values = (person.name, person.student_id, person.email, person.canvas_id)
    return {field: value for field, value in zip(Alias.FIELDS, values, strict=True) if value}


def _keys_of(student: Student) -> dict[str, set[str]]:
    values = [(field, getattr(student, field)) for field in Alias.FIELDS]
    values += [(alias.field, alias.value) for alias in student.aliases.all()]
    return {
        f: {_key(f, value) for field, value in values if field == f and value} for f in Alias.FIELDS
    }


def id_key(person: Person | Student) -> str:
    return _key(
        "school_id", (person.school_id if isinstance(person, Student) else person.student_id) or ""
    )


def _key(field: str, value: str) -> str:
    """A spreadsheet turns 00123 into 123, and that makes nobody a new person."""
    return name_key(value) if field == "name" else value.casefold().lstrip("0") or value


def _is_within(a: list[str], b: list[str]) -> bool:
    """Whether one name is the other, or short for it: Zoe, or Zoe O, for Zoe O'Neill."""

    def shortens(short: list[str], full: list[str]) -> bool:
        return bool(short) and all(w in full or any(w == x[0] for x in full) for w in short)

    return shortens(a, b) or shortens(b, a)


def _only(fitting: set[Student], doubtful: set[Student], is_by_name: bool = False) -> Match:
    if len(fitting) == 1:
        return Match(next(iter(fitting)), is_by_name)
    return Match(doubtful=tuple(sorted(doubtful, key=_order)))


def _order(student: Student) -> tuple[str, int]:
    return student.folded_name, student.pk
