import time
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError

from tutor.language_model import environment
from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import number_from, prepare_storage, until_stopped
from tutor.workers.attending import model_work
from tutor.workers.models import Heartbeat
from tutor.workers.supervising import check_workers

Queue = Heartbeat.Queue


class Command(BaseCommand):
    help = "Serve the queues until Ctrl-C, beside a Stepmend that has the same storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--queue", choices=Queue.values, help="model where --model names one, or else both")
        add("--processes", type=number_from(1, 256), default=1, help="for the checks; one a core")
        add_model_argument(parser)

    def handle(self, *args: Any, queue: str | None, processes: int, **options: Any) -> None:
        if queue != Queue.CHECKS:
            choose_model(options["model"])
        if queue == Queue.MODEL and environment.model() == environment.NONE:
            raise CommandError("This worker needs a model, but --model or STEPMEND_MODEL is none.")
        queue = queue or (Queue.MODEL if environment.names_a_model() else None)
        with until_stopped():
            prepare_storage()
            with (
                nullcontext() if queue == Queue.MODEL else check_workers(processes),
                nullcontext() if queue == Queue.CHECKS else model_work(),
            ):
                kind = "model worker" if queue == Queue.MODEL else "worker"
                self.stdout.write(f"The {kind} is running. Press Ctrl-C to stop.")
                while True:
                    time.sleep(60)
