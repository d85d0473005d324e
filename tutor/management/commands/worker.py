import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import model_worker, prepare_storage, until_stopped


class Command(BaseCommand):
    help = "Serve the model queue until Ctrl-C, beside a Stepmend that has the same storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_model_argument(parser)

    def handle(self, *args: Any, model: str | None, **options: Any) -> None:
        if not choose_model(model):
            raise CommandError("This worker needs a model. Give --model, or set STEPMEND_MODEL.")
        with until_stopped():
            prepare_storage()
            with model_worker():
                self.stdout.write("The model worker is running. Press Ctrl-C to stop.")
                while True:
                    time.sleep(60)
