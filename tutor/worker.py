"""The Celery worker that `stepmend start` runs beside the web server."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess

import django


class Worker:
    """A worker in a process of its own, so that a long search never slows a page."""

    def __init__(self) -> None:
        self._process = _spawn()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def replace(self) -> None:
        self.stop()
        self._process = _spawn()

    def stop(self) -> None:
        """End it at once. Its job is still in the database, and will be done again."""
        self._process.kill()
        self._process.join()


def _spawn() -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_work, name="worker")
    process.start()
    return process


def _work() -> None:
    # Ctrl-C reaches every process of a terminal. The parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    from tutor.marking.tasks import correct

    # Celery's own start-up would claim Ctrl-C and print its banner over the address.
    # The solo pool is one of the few that work on Windows.
    worker = correct.app.WorkController(
        pool_cls="solo", without_gossip=True, without_mingle=True, without_heartbeat=True
    )
    worker.start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
