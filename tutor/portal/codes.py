"""Students' personal codes: making, replacing and recognising them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from tutor.classes.models import Enrolment, SchoolClass
from tutor.portal.models import ALPHABET, CODE_LENGTH, Code
from tutor.portal.refusals import Rate, RefusedError

TOO_MANY = "That was too many wrong codes."
BY_BROWSER = Rate("browser", 10, 60, TOO_MANY)
BY_TARGET = Rate("target", 5, 300, TOO_MANY)
"""A class shares one address, so wrong tries there are counted by the code's first four characters.
Nobody is locked out by a classmate's mistakes, and the other eight can be guessed only slowly."""


def of_class(school_class: SchoolClass) -> QuerySet[Code]:
    return Code.objects.filter(enrolment__school_class=school_class, enrolment__left_on=None)


def issue(school_class: SchoolClass) -> list[Code]:
    """Everyone's, in the roster's order. Those who have none get one."""
    lacking = school_class.enrolments.filter(left_on=None, code=None)
    Code.objects.bulk_create([Code(enrolment=each) for each in lacking], ignore_conflicts=True)
    found = of_class(school_class).select_related("enrolment__student")
    codes = list(found.order_by("enrolment__student__folded_name", "enrolment"))
    school_class.tell_apart(each.enrolment.student for each in codes)
    return codes


@transaction.atomic
def replace(school_class: SchoolClass, codes: QuerySet[Code]) -> int:
    """This signs their owners out everywhere."""
    count = codes.count()
    codes.delete()
    issue(school_class)
    return count


def expose(classes: Iterable[SchoolClass]) -> None:
    """They have lost a teacher, so their pages offer to replace the codes."""
    Code.objects.filter(enrolment__school_class__in=classes).update(is_exposed=True)


def carry_over(old: Enrolment, new: Enrolment) -> None:
    """A student who changes class keeps their slip, unless that would let in another teacher."""
    outsiders = set(old.school_class.teachers.all()) - set(new.school_class.teachers.all())
    if not (outsiders or Code.objects.filter(enrolment=new).exists()):
        Code.objects.filter(enrolment=old).update(enrolment=new)


def as_stored(typed: str) -> str:
    return "".join(each for each in typed[:100].upper() if each.isalnum())


def recognise(typed: str, address: str, browser: str) -> Code:
    secret = as_stored(typed)
    if len(secret) != CODE_LENGTH or not set(secret) <= set(ALPHABET):
        raise RefusedError(
            f"Your code has {CODE_LENGTH} letters and digits, and never O, 0, I, L or 1. "
            "Look at your slip again.",
            400,
        )
    tries = {BY_BROWSER: browser, BY_TARGET: f"{address}:{secret[:4]}"}
    for rate, who in tries.items():
        rate.check(who)
    if code := Code.objects.filter(secret=secret, enrolment__left_on=None).first():
        return code
    for rate, who in tries.items():
        rate.count(who)
    raise RefusedError("That code is not right. Check your slip, or ask your teacher.", 400)
