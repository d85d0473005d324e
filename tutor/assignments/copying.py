"""Copies of problems, with their pictures and with what was remembered of them."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy

from django.db import transaction

from tutor.assignments.labels import label_key, question_of
from tutor.assignments.models import Paper, Problem, Stem
from tutor.assignments.parts import Parts
from tutor.pictures.adding import attach
from tutor.pictures.models import Picture
from tutor.review.remembering import copy_rules


def copy_belongings(source: Problem, new: Problem) -> dict[Picture, Picture]:
    copy_rules(source, new)
    return {each: attach(new, each.read(), each.alt) for each in source.pictures.all()}


@transaction.atomic
def add_copies(paper: Paper, chosen: Iterable[Problem]) -> list[Problem]:
    """Each question gets the next number. A part brings the parts that it builds on, and what
    the paper has already is not added again."""
    paper.take_turn()
    here, added = list(Parts(paper).problems.values()), list[Problem]()
    numbers = [int(x) for each in here if (x := question_of(each.label)).isdecimal()]
    number, position = max(numbers, default=0), max((x.position for x in here), default=0)
    held = set(map(_gist, here))
    for parts in _questions(chosen):
        if held.issuperset(map(_gist, parts)):
            continue
        number, copies = number + 1, dict[Problem, Problem]()
        opening = next((part.stem.text for part in parts if part.stem), None)
        stem = Stem.objects.create(paper=paper, text=opening) if opening else None
        for place, part in enumerate(parts):
            new = copies[part] = copy(part)
            new.pk, new._state.adding, new._prefetched_objects_cache = None, True, {}  # type: ignore[attr-defined]
            new.paper, new.stem, new.position = paper, stem, position + len(added) + 1
            new.label = f"{number}{_letter(place)}" if parts[1:] else str(number)
            new.save()
            copy_belongings(part, new)
            added.append(new)
        for part, new in copies.items():
            new.uses.set([copies[used] for used in part.uses.all()])
        held.update(map(_gist, parts))
    return added


def _questions(chosen: Iterable[Problem]) -> list[list[Problem]]:
    """The chosen parts of each, after any that they use. Those with a part in common are one."""
    papers: dict[int, Parts] = {}
    questions: dict[tuple[int, str], dict[int, Problem]] = defaultdict(dict)
    for each in chosen:
        parts = papers[each.paper_id] = papers.get(each.paper_id) or Parts(each.paper)
        wanted = [*parts.before(each), parts.problems[each.pk]]
        questions[each.paper_id, question_of(each.label)] |= {x.pk: x for x in wanted}
    joined: list[dict[int, Problem]] = []
    for question in questions.values():
        for other in [x for x in joined if x.keys() & question.keys()]:
            joined.remove(other)
            question.update(other)
        joined.append(question)
    return [sorted(x.values(), key=lambda part: part.position) for x in joined]


def _letter(place: int) -> str:
    return chr(ord("a") + place) if place < 26 else f"z({place - 24})"


def _gist(problem: Problem) -> tuple[str, ...]:
    wording = problem.statement or label_key(problem.label)
    return wording, problem.answer, *(each.digest for each in problem.pictures.all())
