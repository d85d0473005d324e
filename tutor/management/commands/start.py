import logging
import signal
import socket
import threading
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import kombu.exceptions
from django import db
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from tutor.marking import broker, jobs
from tutor.worker import Worker

logger = logging.getLogger(__name__)

HOST = "127.0.0.1"
SWEEP_SECONDS = 2


def port_number(text: str) -> int:
    if not 0 <= (port := int(text)) <= 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return port


class Command(BaseCommand):
    help = "Run Stepmend on this computer until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=port_number, default=8000, help="8000 by default; 0 takes any free one"
        )

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server = _listen(port)
            _prepare_storage()
            with _correcting():
                self.stdout.write(f"Stepmend is running at http://{HOST}:{server.effective_port}/")
                self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop.")
                server.run()


def _listen(port: int) -> Any:
    try:
        # Waitress's own socket asks for SO_REUSEADDR, which on Windows would share a busy port.
        listener = socket.create_server((HOST, port))
    except OSError as error:
        advice = "Stepmend may be running already. Choose another with --port."
        raise CommandError(f"Port {port} is not free. {advice}") from error
    return create_server(get_wsgi_application(), sockets=[listener], threads=8)


def _prepare_storage() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except db.OperationalError as error:
        raise CommandError(f"The database cannot be opened. Check DATABASE_URL. {error}") from error
    try:
        broker.connect()
    except kombu.exceptions.OperationalError as error:
        raise CommandError(f"Redis cannot be reached. Check REDIS_URL. {error}") from error


@contextmanager
def _correcting() -> Iterator[None]:
    """Keep a worker alive and supplied with jobs."""
    jobs.recall()
    jobs.sweep()
    worker, stopping = Worker(), threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(worker, stopping), daemon=True)
    try:
        supervisor.start()
        yield
    finally:
        stopping.set()
        supervisor.join(SWEEP_SECONDS)
        worker.stop()


def _supervise(worker: Worker, stopping: threading.Event) -> None:
    while not stopping.wait(SWEEP_SECONDS):
        try:
            # The solo pool has no time limit of its own, so this is the kill switch.
            if not worker.is_alive() or jobs.overdue().exists():
                logger.warning("The worker has died or is stuck. Starting another.")
                worker.replace()
                jobs.recall()
            jobs.sweep()
            broker.forget_delivered()
        except Exception:
            logger.exception("Waiting jobs could not be looked over. Trying again shortly.")
        finally:
            db.close_old_connections()
