"""Test: a worker has a model mend the examples, and the page watches the row fill.

It is a worker's job because a laptop needs minutes, and because an address such as 127.0.0.1 must
work from where the students' solutions will be sent.
"""

import logging
import socket
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

import correction
from tutor import leases
from tutor.language_model import environment
from tutor.language_model.examples import EXAMPLES
from tutor.language_model.models import Trial
from tutor.language_model.plan import Plan

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=1)
"""A key that was tested and never saved goes after this."""
State = Trial.State


@transaction.atomic
def ask(trial: Trial) -> None:
    clear()
    trial.save()


def clear() -> None:
    Trial.objects.all().delete()


def claim() -> tuple[Trial, Plan] | None:
    """The trial that waits, if it is of a model that this process would use."""
    if not (trial := Trial.objects.last()):
        return None
    row, model = Trial.objects.filter(pk=trial.pk), environment.model()
    if trial.asked_at < timezone.now() - KEPT_FOR:
        row.delete()
    is_ours = model is None if trial.kind else environment.names_a_model()
    if not (is_ours and trial.state == State.OPEN):
        return None
    if not leases.claim(row, State.OPEN, LEASE, host=socket.gethostname()):
        return None
    plan = trial.plan(trial.secret)
    return trial, replace(plan, model=model, at_once=None) if model else plan


def renew(trial_id: int) -> bool:
    """False once it has ended, or been cleared."""
    running = Trial.objects.filter(pk=trial_id, state=State.RUNNING)
    leases.extend(running, LEASE)
    return running.exists()


def fail(trial_id: int, trouble: str = leases.BROKE) -> None:
    running = Trial.objects.filter(pk=trial_id, state=State.RUNNING)
    running.update(state=State.FAILED, trouble=trouble)


def run(trial_id: int, plan: Plan) -> None:
    row, results = Trial.objects.filter(pk=trial_id), []
    try:
        assistant = plan.assistant()
        assistant.check()  # It also loads the model, which would otherwise spoil the timing.
        row.update(has_answered=True)
        for problem, steps in EXAMPLES:
            output = correction.correct(problem, steps, model=assistant).as_json()
            results.append({"problem": problem.text, "steps": steps, "output": output})
            row.update(results=results)
        row.update(state=State.DONE)
    except correction.ModelError as error:
        fail(trial_id, str(error))
    except Exception:
        logger.exception("The model's test could not be done.")
        fail(trial_id)
