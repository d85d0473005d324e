"""Starting, changing and stopping the model worker as the setting changes, and running its test."""

import logging
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from uuid import uuid4

from django.utils import timezone

from correction import ModelError
from tutor.language_model import choosing, environment, trials
from tutor.language_model.models import Attendant
from tutor.language_model.plan import Plan
from tutor.workers.models import SILENCE
from tutor.workers.serving import attempt, serve_trial, spawn
from tutor.workers.supervising import every_sweep, model_worker

logger = logging.getLogger(__name__)


@contextmanager
def model_work() -> Iterator[None]:
    """With no model and no test, this runs no process."""
    attending = Attending()
    try:
        attempt(attending.look_over)
        with every_sweep(lambda: attempt(attending.look_over)):
            yield
    finally:
        attending.stop()


@dataclass
class Attending:
    _name: str = field(default_factory=lambda: uuid4().hex)
    _plan: Plan | None = None
    _trouble: str = ""
    _worker: ExitStack = field(default_factory=ExitStack)
    _trial: tuple[int, BaseProcess] | None = None
    _is_stopped: bool = False

    def look_over(self) -> None:
        if (wanted := choosing.wanted_plan()) != self._plan:
            self._change_to(wanted)
        self._watch_trial()
        here = {"host": socket.gethostname(), "variables": environment.described()}
        Attendant(name=self._name, trouble=self._trouble, **here).save()
        Attendant.objects.filter(seen_at__lt=timezone.now() - SILENCE).delete()

    def stop(self) -> None:
        self._is_stopped = True
        self._worker.close()
        self._end_trial()
        attempt(Attendant.objects.filter(name=self._name).delete)

    def _change_to(self, plan: Plan | None) -> None:
        self._worker.close()
        self._plan, self._trouble = None, _trouble_with(plan) if plan else ""
        if plan and not (self._trouble or self._is_stopped):
            self._worker.enter_context(model_worker(plan))
        self._plan = plan

    def _watch_trial(self) -> None:
        if self._trial:
            trial_id, process = self._trial
            if not process.is_alive():
                trials.fail(trial_id)
            if not trials.renew(trial_id):
                self._end_trial()
        if not (self._trial or self._is_stopped) and (claimed := trials.claim()):
            trial, plan = claimed
            self._trial = trial.pk, spawn(serve_trial, trial.pk, plan)

    def _end_trial(self) -> None:
        if self._trial:
            (_, process), self._trial = self._trial, None
            process.kill()
            process.join()


def _trouble_with(plan: Plan) -> str:
    """A worker that could not make its assistant would only die, again and again."""
    try:
        plan.assistant()
    except ModelError as error:
        return str(error)
    except Exception:
        logger.exception("The model's setting could not be used.")
        return "Check its address."
    return ""
