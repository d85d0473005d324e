import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tutor.management.commands import web
from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import number_from
from tutor.workers.attending import model_work
from tutor.workers.supervising import check_workers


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
        choose_model(options["model"])
        with check_workers(options["workers"]), model_work():
            yield
