"""The Celery app, on Redis or on a file of its own."""

import logging
import sqlite3
from contextlib import closing
from typing import Any

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from kombu.transport.sqlalchemy import Transport
from redis import RedisError
from sqlalchemy.exc import SQLAlchemyError

logger = logging.getLogger(__name__)

CORRECT_TASK = "stepmend.correct"
REFER_TASK = "stepmend.refer"
TRANSCRIBE_TASK = "stepmend.transcribe"
SORT_TASK = "stepmend.sort"
READ_TASK = "stepmend.read"
QUEUE = "stepmend"
MODEL_QUEUE = "stepmend-model"
_EMBEDDED = settings.DATA_DIR / "queue.sqlite3"
_UNREACHABLE = (OperationalError, RedisError, SQLAlchemyError)


def _open_embedded() -> sqlite3.Connection:
    # Messages can always be sent again, so none is worth waiting for the disk.
    database = sqlite3.connect(_EMBEDDED, timeout=30, check_same_thread=False)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
    return database


# Django's fix-up would import every page, and open a new database connection for each job.
app = Celery("stepmend", fixups=[])
app.conf.update(
    task_default_queue=QUEUE,
    task_routes={task: {"queue": MODEL_QUEUE} for task in (REFER_TASK, TRANSCRIBE_TASK, READ_TASK)},
    task_ignore_result=True,
    # A message that is lost is sent again from the database, so nothing here needs to insist.
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            "max_retries": 0,
            "socket_connect_timeout": 3,
            "socket_timeout": 10,
        },
        worker_prefetch_multiplier=1,
    )
else:
    # A student waits for a retry's verdict. As an option, this would be passed on to SQLAlchemy.
    Transport.polling_interval = 0.2
    app.conf.update(
        broker_url=f"sqla+sqlite:///{_EMBEDDED.name}",
        # A closed channel keeps its database connection until it is collected, so set no limit.
        broker_transport_options={"creator": _open_embedded, "max_overflow": -1},
        # With any limit on prefetching, this transport sleeps between one job and the next.
        worker_prefetch_multiplier=0,
    )


def connect() -> None:
    """Reach the broker, or raise OperationalError.

    This also makes the embedded broker's tables, which two processes must not race to do.
    """
    with app.connection_for_write() as connection:
        for queue in (QUEUE, MODEL_QUEUE):
            app.amqp.queues[queue].bind(connection.default_channel).declare()


def queue_length() -> int | None:
    """How many messages wait for the exact checks. None if the broker cannot be reached."""
    try:
        pool: Any = app.pool  # The stubs take it for the pool of producers.
        with pool.acquire(block=True) as connection:
            # A passive declaration would fail on Redis, where an empty queue does not exist.
            return int(connection.default_channel.queue_declare(QUEUE).message_count)
    except _UNREACHABLE:
        return None


def send(job_id: int, task: str = CORRECT_TASK) -> bool:
    """Tell the workers about a job. False means that the broker could not be reached."""
    try:
        app.send_task(task, args=[job_id])
    except _UNREACHABLE:
        logger.warning("The job queue cannot be reached, so corrections will wait.")
        return False
    return True


def send_all(job_ids: list[int], task: str = CORRECT_TASK) -> None:
    for job_id in job_ids:
        if not send(job_id, task):
            return


def forget_delivered() -> None:
    """Delete the messages that the embedded broker has handed out, which it keeps for ever."""
    if not settings.REDIS_URL:
        with closing(_open_embedded()) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")
