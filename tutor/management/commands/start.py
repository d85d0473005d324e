import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from tutor.management.commands import web
from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import number_from
from tutor.workers.supervising import check_workers, model_worker


class Command(web.Command):
    help = "Run the whole of Stepmend on this computer until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--workers",
            type=number_from(1, 256),
            default=min(2, os.cpu_count() or 1),
            help="how many solutions to check at a time; %(default)s by default",
        )
        add_model_argument(parser)

    @contextmanager
    def workers(self, **options: Any) -> Iterator[None]:
        model = choose_model(options["model"])
        with check_workers(options["workers"]), model_worker(model) if model else nullcontext():
            yield
