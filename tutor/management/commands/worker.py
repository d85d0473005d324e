import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import number_from, prepare_storage, until_stopped
from tutor.workers.models import Heartbeat
from tutor.workers.supervising import check_workers, model_worker

Queue = Heartbeat.Queue


class Command(BaseCommand):
    help = "Serve a queue until Ctrl-C, beside a Stepmend that has the same storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--queue", choices=Queue.values, help="model where a model is set, or else checks")
        add("--processes", type=number_from(1, 256), default=1, help="for the checks; one a core")
        add_model_argument(parser)

    def handle(self, *args: Any, queue: str | None, processes: int, **options: Any) -> None:
        model = None if queue == Queue.CHECKS else choose_model(options["model"])
        if queue == Queue.MODEL and not model:
            raise CommandError("This worker needs a model. Give --model, or set STEPMEND_MODEL.")
        with until_stopped():
            prepare_storage()
            with model_worker(model) if model else check_workers(processes):
                kind = "model worker" if model else "worker"
                self.stdout.write(f"The {kind} is running. Press Ctrl-C to stop.")
                while True:
                    time.sleep(60)
