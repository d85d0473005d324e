import faulthandler
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import current_process

from django import db

from correction import Assistant
from tutor.marking import jobs
from tutor.marking.broker import (
    CORRECT_TASK,
    READ_TASK,
    REFER_TASK,
    SORT_TASK,
    TRANSCRIBE_TASK,
    app,
)
from tutor.marking.referrals import Desk
from tutor.scans import transcribing
from tutor.stacks import reading

logger = logging.getLogger(__name__)


@app.task(name=CORRECT_TASK)
def correct(job_id: int) -> None:
    with _within_the_lease(f"Job {job_id}"):
        jobs.run(job_id, current_process().name)


@app.task(name=SORT_TASK)
def sort(stack_id: int) -> None:
    with _within_the_lease(f"Stack {stack_id}"):
        from tutor.stacks import sorting  # It loads OpenCV, which most workers never need.

        sorting.run(stack_id)


@contextmanager
def _within_the_lease(name: str) -> Iterator[None]:
    """A worker that hangs or loses the database ends, which frees its work for another."""
    # The solo pool has no time limit. This one holds even while a C library has the interpreter.
    faulthandler.dump_traceback_later(jobs.LEASE.total_seconds(), exit=True)
    try:
        db.close_old_connections()
        yield
    except Exception:
        logger.exception("%s was interrupted, and will be tried again.", name)
        os._exit(1)
    faulthandler.cancel_dump_traceback_later()


def open_desk(assistant: Assistant) -> Desk:
    """Give this process its model, before it serves the model queue."""
    app.conf.update(desk=Desk(assistant))
    return desk()


def desk() -> Desk:
    opened: Desk = app.conf["desk"]
    return opened


@app.task(name=REFER_TASK)
def refer(referral_id: int) -> None:
    with _in_a_thread():
        desk().run(referral_id)


@app.task(name=TRANSCRIBE_TASK)
def transcribe(scan_id: int) -> None:
    with _in_a_thread():
        transcribing.run(scan_id, desk().assistant)


@app.task(name=READ_TASK)
def read(cutout_id: int) -> None:
    with _in_a_thread():
        reading.run(cutout_id, desk().assistant)


@contextmanager
def _in_a_thread() -> Iterator[None]:
    try:
        yield
    except Exception:  # Celery's own report would quote the exception.
        logger.exception("A task on the model queue was interrupted, and will be tried again.")
    finally:
        db.connection.close()
