"""What the commands that run workers share."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import kombu.exceptions
from django import db
from django.core.management import CommandError, call_command

from tutor.marking import broker, jobs, referrals
from tutor.marking.models import Submission
from tutor.scans import transcribing
from tutor.scans.models import Scan
from tutor.worker import SWEEP_SECONDS, Worker, serve_exact_queue, serve_model_queue

logger = logging.getLogger(__name__)


@contextmanager
def until_stopped() -> Iterator[None]:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def prepare_storage() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except db.OperationalError as error:
        raise CommandError(f"The database cannot be opened. Check DATABASE_URL. {error}") from error
    try:
        broker.connect()
    except kombu.exceptions.OperationalError as error:
        raise CommandError(f"Redis cannot be reached. Check REDIS_URL. {error}") from error


@contextmanager
def exact_worker() -> Iterator[None]:
    """Keep a worker alive and supplied with jobs."""

    def look_after(worker: Worker) -> None:
        # The solo pool has no time limit of its own, so this is the kill switch.
        if not worker.is_alive() or jobs.overdue().exists():
            logger.warning("The worker has died or is stuck. Starting another.")
            worker.replace()
            jobs.recall()
        jobs.sweep()
        broker.forget_delivered()

    jobs.recall()
    jobs.sweep()
    with _supervised(Worker(serve_exact_queue), look_after):
        yield


@contextmanager
def model_worker() -> Iterator[None]:
    """Keep a model worker alive. A new start may mean a mended setting, so it tries again."""

    def look_after(worker: Worker) -> None:
        if not worker.is_alive():
            logger.warning("The model worker has died. Starting another.")
            worker.replace()

    referrals.retry(Submission.objects.all())
    transcribing.retry(Scan.objects.all())
    with _supervised(Worker(serve_model_queue), look_after):
        yield


@contextmanager
def _supervised(worker: Worker, look_after: Callable[[Worker], None]) -> Iterator[None]:
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.wait(SWEEP_SECONDS):
            try:
                look_after(worker)
            except Exception:
                logger.exception("Waiting jobs could not be looked over. Trying again shortly.")
            finally:
                db.close_old_connections()

    supervisor = threading.Thread(target=supervise, daemon=True)
    try:
        supervisor.start()
        yield
    finally:
        stopping.set()
        supervisor.join(SWEEP_SECONDS)
        worker.stop()
