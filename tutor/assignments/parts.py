"""The parts of a question: the opening that they share, and the answers that they hand on."""

from collections.abc import Iterable

from tutor.assignments.labels import label_key, question_of
from tutor.assignments.models import Paper, Problem, Stem


class Parts:
    """A paper's problems, read once, and which of them build on which."""

    def __init__(self, paper: Paper) -> None:
        problems = paper.problems.select_related("stem").prefetch_related("uses", "pictures")
        self.problems = {problem.pk: problem for problem in problems}

    def before(self, problem: Problem) -> list[Problem]:
        """Every part that this one builds on, directly or not, each after those that it uses."""
        seen, ordered = {problem.pk}, []

        def visit(pk: int) -> None:
            for used in self.problems[pk].uses.all():
                if used.pk not in seen:
                    seen.add(used.pk)
                    visit(used.pk)
                    ordered.append(self.problems[used.pk])

        visit(problem.pk)
        return ordered

    def of_question(self, label: str) -> list[Problem]:
        question = question_of(label)
        return [each for each in self.problems.values() if question_of(each.label) == question]

    def preceding(self, label: str) -> Problem | None:
        """The part that comes just before this label in its question."""
        parts = {label_key(part.label): part for part in self.of_question(label)}
        earlier = [key for key in parts if key < label_key(label)]
        return parts[max(earlier)] if earlier else None


def stem_of(parts: Iterable[Problem]) -> Stem | None:
    return next((part.stem for part in parts if part.stem), None)


def share_stem(problem: Problem, text: str) -> None:
    """Make this the opening of every part of the problem's question."""
    paper = problem.paper
    parts = Parts(paper).of_question(problem.label)
    # The problem's own stem may be left over from the question that its old label put it in.
    fresh = Stem(paper=paper, image=problem.stem.image if problem.stem else "")
    stem = stem_of(part for part in parts if part != problem) or fresh
    stem.text = text
    stem.save()
    paper.problems.filter(pk__in=[part.pk for part in parts]).update(stem=stem)
    discard_idle_stems(paper)


def put_with_its_question(problem: Problem) -> None:
    """A late 2c goes after 2b, and a late 2a before it, wherever those are."""
    parts = Parts(problem.paper)
    order = [each for each in parts.problems.values() if each != problem]
    if before := parts.preceding(problem.label):
        order.insert(order.index(before) + 1, problem)
    elif others := [each for each in parts.of_question(problem.label) if each != problem]:
        order.insert(order.index(others[0]), problem)
    else:
        return
    _renumber(order)


def move(problem: Problem, places: int) -> None:
    order = list(problem.paper.problems.all())
    at = order.index(problem)
    order.insert(max(at + places, 0), order.pop(at))
    _renumber(order)


def _renumber(order: list[Problem]) -> None:
    for position, problem in enumerate(order, start=1):
        problem.position = position
    Problem.objects.bulk_update(order, ["position"])


def discard_idle_stems(paper: Paper) -> None:
    (paper.stems.filter(parts=None) | paper.stems.filter(text="", image="")).delete()
