"""Keeping worker processes alive and supplied. Each is a process, so a search never slows a page.

Any number of supervisors can run, on any machines. They share nothing but the database and broker.
"""

import logging
import multiprocessing
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from uuid import uuid4

from django.db.models import Q
from django.utils import timezone

import correction
from tutor import leases
from tutor.marking import broker, dispatch, jobs, referrals, upgrading
from tutor.marking.models import Submission
from tutor.scans.models import Scan
from tutor.workers.models import SILENCE, Heartbeat, checkers
from tutor.workers.serving import SWEEP_SECONDS, attempt, work

logger = logging.getLogger(__name__)


@contextmanager
def check_workers(processes: int) -> Iterator[None]:
    with Supervisor(Heartbeat.Queue.CHECKS).running(processes):
        yield


@contextmanager
def model_worker(model: str) -> Iterator[None]:
    """A new start may mean a mended setting, so what failed is tried again.

    An upgrade also needs a new start, and that must send nothing to the model again.
    """
    referrals.retry(Submission.objects.filter(result__engine_version=correction.VERSION))
    leases.retry(Scan.objects.all())
    with Supervisor(Heartbeat.Queue.MODEL, model).running(1):
        yield


@dataclass
class Supervisor:
    queue: Heartbeat.Queue
    model: str = ""
    _workers: list[BaseProcess] = field(default_factory=list)
    _dead: list[str] = field(default_factory=list)
    """Until the database has been told."""

    @contextmanager
    def running(self, processes: int) -> Iterator[None]:
        stopping = threading.Event()

        def supervise() -> None:
            while not stopping.wait(SWEEP_SECONDS):
                self._replace_the_dead()
                attempt(self._look_over)

        thread = threading.Thread(target=supervise, daemon=True)
        self._workers = [self._spawn() for _ in range(processes)]
        try:
            thread.start()
            attempt(self._look_over)
            yield
        finally:
            stopping.set()
            thread.join(SWEEP_SECONDS)
            for worker in self._workers:
                worker.kill()
                worker.join()
            attempt(self._sign_off)

    def _spawn(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=work, args=(self.queue.value,), name=uuid4().hex)
        worker.start()
        return worker

    def _replace_the_dead(self) -> None:
        for n, worker in enumerate(self._workers):
            if not worker.is_alive():
                logger.warning("A worker has died. Starting another.")
                self._dead.append(worker.name)
                self._workers[n] = self._spawn()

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
            dispatch.sweep()
            broker.forget_delivered()
            upgrading.sweep()

    def _sign_off(self) -> None:
        names = [worker.name for worker in self._workers]
        jobs.hand_back(names)
        Heartbeat.objects.filter(name__in=names).delete()
