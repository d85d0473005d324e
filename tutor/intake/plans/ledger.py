"""A note of every record that an import makes, changes or finds already there."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, TypeVar

from django.core.files.storage import default_storage
from django.db.models import Model

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Alias, Enrolment, SchoolClass, Student

M = TypeVar("M", bound=Model)
EDITABLE: dict[type[Model], Sequence[str]] = {
    SchoolClass: ["name", "teachers"],
    Student: Alias.FIELDS,
    Enrolment: ["section", "left_on"],
    Assignment: ["paper__title", "set_on"],
    Problem: [
        "label", "stem__text", "text", "image_facts", "uses__label", "answer", "alternatives",
        "required_form", "reference", "topic", "marks", "mark_points", "needs_working",
        "teacher_marked",
    ],
}  # fmt: skip


@dataclass
class Ledger:
    made: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    changed: list[tuple[str, int, str, Any, str]] = field(default_factory=list)
    met: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    matches: dict[str, int] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)

    @contextmanager
    def files_removed_on_failure(self) -> Iterator[None]:
        """A transaction that is rolled back leaves its files behind, whole or not."""
        try:
            yield
        except BaseException:
            for name in self.files:
                default_storage.delete(name)
            raise

    def note(self, *records: Model) -> None:
        for record in records:
            self.made[record._meta.label].append(record.pk)

    def meet(self, model: type[Model], pks: Iterable[int]) -> None:
        """The file holds these too, so undoing the import that made them must leave them."""
        self.met[model._meta.label].update(pks)

    def confirm(self, record: Model, names: Iterable[str]) -> None:
        """The file gives these fields, so undoing an import that gave them before leaves them."""
        for name in names:
            self.met[f"{record._meta.label}.{name}"].add(record.pk)

    def stamps(self) -> dict[str, dict[str, str]]:
        labels = {model._meta.label: model for model in EDITABLE}
        return {x: stamps_of(labels[x], pks) for x, pks in self.made.items() if x in labels}

    def add(self, record: M) -> M:
        """Save it, if it is new."""
        if record.pk is None:
            record.save()
            self.note(record)
        else:
            self.meet(type(record), [record.pk])
        return record

    def change(self, record: Model, name: str, value: Any) -> None:
        if (before := getattr(record, name)) != value:
            self.changed.append((record._meta.label, record.pk, name, before, hashed(value)))
            setattr(record, name, value)
            record.save(update_fields=[name])

    def count(self, model: type[Model]) -> int:
        return len(self.made.get(model._meta.label, ()))


def stamps_of(
    model: type[Model], pks: Collection[int], instead: Mapping[tuple[int, str], Any] = {}
) -> dict[str, str]:
    """For each record, a hash of all that a teacher can edit. Other models have none.

    `instead` has values, by key and field, to take in place of those that are stored.
    """
    rows: dict[str, list[str]] = defaultdict(list)
    if fields := EDITABLE.get(model):
        for pk, *values in model._default_manager.filter(pk__in=pks).values_list("pk", *fields):
            named = zip(fields, values, strict=True)
            rows[str(pk)].append(str([instead.get((pk, name), x) for name, x in named]))
    return {pk: hashed(sorted(values)) for pk, values in rows.items()}


def hashed(value: Any) -> str:
    """So that a deleted student's details do not live on here."""
    return sha256(str(value).encode()).hexdigest()[:16]
