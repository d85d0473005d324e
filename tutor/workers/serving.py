"""What a worker process does. It is imported before Django is set up, so models come later."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import django
from django import db

from tutor import memory, storage

if TYPE_CHECKING:
    from tutor.language_model.plan import Plan

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2
UNANSWERED = "The database is not answering. Trying again shortly."


def spawn(serve: Callable[..., None], *arguments: object) -> BaseProcess:
    """The arguments go down a pipe, so a key among them is in no list of processes."""
    context = multiprocessing.get_context("spawn")
    # Unpacking them imports the engine, which is too slow to come before Ctrl-C is ignored.
    worker = context.Process(target=_work, args=(serve, pickle.dumps(arguments)), name=uuid4().hex)
    worker.start()
    return worker


def _work(serve: Callable[..., None], arguments: bytes) -> None:
    # Ctrl-C reaches every process of a terminal. The parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # Pages come first.
    memory.collect_seldom()
    django.setup()
    serve(*pickle.loads(arguments))


def serve_checks() -> None:
    from tutor.marking.broker import QUEUE

    # The solo and thread pools are among the few that work on Windows.
    _consume(QUEUE, pool_cls="solo")


def serve_model(plan: "Plan") -> None:
    """Its threads mostly wait for the model, and they share one copy of a local one."""
    from tutor.assignments import model_drafts
    from tutor.marking.broker import MODEL_QUEUE
    from tutor.marking.tasks import open_desk
    from tutor.scans import transcribing
    from tutor.stacks import reading

    desk = open_desk(assistant := plan.assistant())
    for sweep in [desk.sweep] + [transcribing.sweep, reading.sweep] * assistant.can_see:
        keep_doing(sweep, SWEEP_SECONDS)
    keep_doing(lambda: model_drafts.sweep(assistant), SWEEP_SECONDS)
    _consume(MODEL_QUEUE, pool_cls="threads", concurrency=assistant.at_once)


def serve_trial(trial_id: int, plan: "Plan") -> None:
    from tutor.language_model import trials

    attempt(lambda: trials.run(trial_id, plan))


def _consume(queue: str, **pool: Any) -> None:
    from tutor.marking.tasks import correct

    # Celery's own start-up would claim Ctrl-C and print its banner over the address.
    correct.app.WorkController(
        queues=[queue], without_gossip=True, without_mingle=True, without_heartbeat=True, **pool
    ).start()


def keep_doing(chore: Callable[[], object], seconds: float) -> None:
    """Do it now and again in a thread, for as long as this process lives, whatever goes wrong."""

    def loop() -> None:
        while True:
            attempt(chore)
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()


def attempt(chore: Callable[[], object]) -> None:
    if storage.is_lost():
        logger.warning(storage.LOST)
        return
    db.close_old_connections()
    try:
        chore()
    except db.OperationalError as error:
        is_full = storage.cause_of(error) == storage.FULL
        logger.warning(storage.FULL if is_full else UNANSWERED)
    except Exception:
        logger.exception("A regular chore failed. Trying again shortly.")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
