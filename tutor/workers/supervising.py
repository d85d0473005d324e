"""Keeping worker processes alive and supplied. Each is a process, so a search never slows a page.

Any number of supervisors can run, on any machines. They share nothing but the database and broker.
"""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.process import BaseProcess

from django.db.models import Q
from django.utils import timezone

import correction
from tutor import leases
from tutor.language_model.plan import Plan
from tutor.marking import arrivals, broker, dispatch, jobs, referrals, upgrading
from tutor.marking.models import Submission
from tutor.scans.models import Scan
from tutor.stacks import queueing
from tutor.stacks.models import Cutout
from tutor.workers.models import SILENCE, Heartbeat, checkers
from tutor.workers.serving import SWEEP_SECONDS, attempt, serve_checks, serve_model, spawn

logger = logging.getLogger(__name__)


@contextmanager
def check_workers(processes: int) -> Iterator[None]:
    with Supervisor(Heartbeat.Queue.CHECKS, partial(spawn, serve_checks)).running(processes):
        yield


@contextmanager
def model_worker(plan: Plan) -> Iterator[None]:
    """A new start may mean a mended setting, so what failed is tried again.

    An upgrade also needs a new start, and that must send nothing to the model again.
    """
    referrals.retry(Submission.objects.filter(result__engine_version=correction.VERSION))
    leases.retry(Scan.objects.all())
    leases.retry(Cutout.objects.all())
    referrals.queue_again()
    start = partial(spawn, serve_model, plan)
    with Supervisor(Heartbeat.Queue.MODEL, start, plan.label).running(1):
        yield


@contextmanager
def every_sweep(chore: Callable[[], object]) -> Iterator[None]:
    stopping = threading.Event()

    def loop() -> None:
        while not stopping.wait(SWEEP_SECONDS):
            chore()

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(SWEEP_SECONDS)


@dataclass
class Supervisor:
    queue: Heartbeat.Queue
    start: Callable[[], BaseProcess]
    model: str = ""
    _workers: list[BaseProcess] = field(default_factory=list)
    _dead: list[str] = field(default_factory=list)
    """Until the database has been told."""

    @contextmanager
    def running(self, processes: int) -> Iterator[None]:
        def supervise() -> None:
            self._replace_the_dead()
            attempt(self._look_over)

        self._workers = [self.start() for _ in range(processes)]
        try:
            with every_sweep(supervise):
                attempt(self._look_over)
                yield
        finally:
            for worker in self._workers:
                worker.kill()
                worker.join()
            attempt(self._sign_off)

    def _replace_the_dead(self) -> None:
        for n, worker in enumerate(self._workers):
            if not worker.is_alive():
                logger.warning("A worker has died. Starting another.")
                self._dead.append(worker.name)
                self._workers[n] = self.start()

    def _look_over(self) -> None:
        now = timezone.now()
        same = {"host": socket.gethostname(), "queue": self.queue, "model": self.model}
        Heartbeat.objects.bulk_create(
            [Heartbeat(name=worker.name, **same) for worker in self._workers],
            update_conflicts=True,
            unique_fields=["name"],
            update_fields=["seen_at"],
        )
        Heartbeat.objects.filter(Q(name__in=self._dead) | Q(seen_at__lt=now - SILENCE)).delete()
        self._dead.clear()
        if self.queue is Heartbeat.Queue.CHECKS:
            jobs.take_back(alive=checkers().values_list("name", flat=True))
            arrivals.sweep()
            dispatch.sweep()
            queueing.sweep()
            broker.forget_delivered()
            upgrading.sweep()

    def _sign_off(self) -> None:
        names = [worker.name for worker in self._workers]
        jobs.hand_back(names)
        Heartbeat.objects.filter(name__in=names).delete()
