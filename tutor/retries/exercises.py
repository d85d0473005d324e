"""A fresh question for each student's mistake, with numbers of its own and a checked answer."""

from collections.abc import Sequence

from django.db import transaction

import correction
from correction import Basis, Status
from tutor.guarding import digest
from tutor.marking.models import Submission
from tutor.retries.models import Exercise
from tutor.retries.verdicts import Told

TRIES = 2


def exercise_for(mistaken: Submission) -> Exercise | None:
    """It is made once, and again only if the problem or the mistake changes before it is tried."""
    problem, mistake = mistaken.problem, mistaken.output.get("misconception")
    origin = digest(problem.statement, mistake)
    found = Exercise.objects.filter(submission=mistaken.pk).first()
    if not found or (found.origin != origin and not found.tries):
        # A part that builds on another cannot be set alone.
        alone = correction.Problem("") if problem.uses.all() else problem.for_engine()
        fresh = correction.practice(alone, mistaken.steps, misconception=mistake, seed=mistaken.pk)
        fresh = None if fresh and _is_on_the_paper(fresh, mistaken) else fresh
        made = {"question": fresh.text if fresh else "", "answer": (fresh and fresh.answer) or ""}
        found, _ = Exercise.objects.update_or_create(
            submission_id=mistaken.pk, defaults={"origin": origin, **made}
        )
    return found if found.question else None


def is_open(exercise: Exercise) -> bool:
    verdicts = [each["verdict"] for each in exercise.tries]
    return len(verdicts) < TRIES and Told.RIGHT not in verdicts


def try_it(exercise: Exercise, steps: Sequence[str]) -> None:
    """These problems are ones that the engine solves for itself, so it needs no worker."""
    problem = correction.Problem(exercise.question, answer=exercise.answer)
    result = correction.correct(problem, steps, is_confirmed=True)
    verdict, first_wrong = Told.FOR_THE_TEACHER, None
    if result.basis is Basis.PROVED:
        verdict = Told.RIGHT if result.status is Status.CORRECT else Told.WRONG
        first_wrong = result.first_wrong
    elif result.status is Status.FLAGGED and not result.has_working:
        verdict = Told.WRONG  # There is no step to prove wrong, but the answer is not the answer.
    with transaction.atomic():
        for now in Exercise.objects.select_for_update().filter(pk=exercise.pk):
            if is_open(now) and list(steps) not in (each["steps"] for each in now.tries):
                now.tries.append({"steps": steps, "verdict": verdict, "first_wrong": first_wrong})
                now.save(update_fields=["tries"])


def _is_on_the_paper(fresh: correction.Problem, mistaken: Submission) -> bool:
    """Its answer would then be a key."""
    texts = mistaken.assignment.paper.problems.values_list("text", flat=True)
    return "".join(fresh.text.split()) in {"".join(text.split()) for text in texts}
