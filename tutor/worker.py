"""The Celery workers: one for the exact checks, and one for the model queue."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django import db

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2


class Worker:
    """A worker in a process of its own, so that a long search never slows a page."""

    def __init__(self, serve: Callable[[], None]) -> None:
        self._serve = serve
        self._process = self._spawn()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def replace(self) -> None:
        self.stop()
        self._process = self._spawn()

    def stop(self) -> None:
        """End it at once. Its job is still in the database, and will be done again."""
        self._process.kill()
        self._process.join()

    def _spawn(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=_work, args=(self._serve,), name="worker")
        process.start()
        return process


def serve_exact_queue() -> None:
    from tutor.marking.broker import QUEUE

    # The solo and thread pools are among the few that work on Windows.
    _consume(QUEUE, pool_cls="solo")


def serve_model_queue() -> None:
    """Its threads mostly wait for the model, and they share one copy of a local one."""
    from tutor.marking.broker import MODEL_QUEUE
    from tutor.marking.tasks import desk
    from tutor.scans import transcribing

    assistant = desk().assistant
    for sweep in [desk().sweep] + [transcribing.sweep] * assistant.can_see:
        threading.Thread(target=_keep_sweeping, args=(sweep,), daemon=True).start()
    _consume(MODEL_QUEUE, pool_cls="threads", concurrency=assistant.at_once)


def _consume(queue: str, **pool: Any) -> None:
    from tutor.marking.tasks import correct

    # Celery's own start-up would claim Ctrl-C and print its banner over the address.
    correct.app.WorkController(
        queues=[queue], without_gossip=True, without_mingle=True, without_heartbeat=True, **pool
    ).start()


def _keep_sweeping(sweep: Callable[[], None]) -> None:
    while True:
        try:
            sweep()
        except Exception:
            logger.exception("The model queue could not be looked over. Trying again shortly.")
        db.close_old_connections()
        time.sleep(SWEEP_SECONDS)


def _work(serve: Callable[[], None]) -> None:
    # Ctrl-C reaches every process of a terminal. The parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    serve()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
