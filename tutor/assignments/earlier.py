"""Searching the problems that a teacher has set before, with how their classes did."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of

MOST_SHOWN = 30
MOST_WORDS = 10
_SEARCHED = ("text", "stem__text", "image_facts", "topic", "paper__title")


@dataclass(frozen=True)
class Showing:
    school_class: str
    right: int
    judged: int


def search(problems: QuerySet[Problem], words: str, topic: str) -> QuerySet[Problem]:
    """Those with every word, the latest paper first."""
    for word in words.split()[:MOST_WORDS]:
        anywhere = Q()
        for name in _SEARCHED:
            anywhere |= Q(**{f"{name}__icontains": word})
        problems = problems.filter(anywhere)
    found = problems.filter(topic=topic) if topic else problems
    return found.order_by("-paper_id", "position", "pk")


def topics_of(problems: QuerySet[Problem]) -> list[str]:
    topics = problems.exclude(topic="").order_by().values_list("topic", flat=True).distinct()
    return sorted(topics, key=str.casefold)


def with_showings(
    problems: QuerySet[Problem], teacher: Teacher
) -> list[tuple[Problem, list[Showing]]]:
    """Only the teacher's own classes are counted, though others may share the paper."""
    shown = list(problems.select_related("stem", "paper").prefetch_related("pictures")[:MOST_SHOWN])
    work = Submission.objects.filter(
        problem__in=shown, counts=True, assignment__school_class__teachers=teacher
    ).select_related("assignment__school_class", "problem", "job", "result__referral", "decision")
    judged: dict[int, Counter[str]] = defaultdict(Counter)
    right: dict[int, Counter[str]] = defaultdict(Counter)
    for each in work:
        if (outcome := outcome_of(each)).is_judged:
            name = each.assignment.school_class.name
            judged[each.problem_id][name] += 1
            right[each.problem_id][name] += not outcome.is_mistake
    return [
        (x, [Showing(name, right[x.pk][name], n) for name, n in sorted(judged[x.pk].items())])
        for x in shown
    ]
