import os
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from tutor.management.commands import web
from tutor.management.listening import address_to_share, listen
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
        parser.add_argument(
            "--share",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="also serve the students' pages to the local network, unencrypted",
        )
        parser.add_argument(
            "--share-port", type=number_from(0, 65535), help="the one after --port by default"
        )
        add_model_argument(parser)

    def listen_for_students(self, **options: Any) -> socket.socket | None:
        if options["share"] is None:
            if options["share_port"] is not None:
                raise CommandError("--share-port needs --share.")
            return None
        if settings.SITE_URL:
            raise CommandError(f"Leave out --share. Students can use {settings.SITE_URL}/s/.")
        following = options["port"] and options["port"] % 65535 + 1
        port = following if options["share_port"] is None else options["share_port"]
        return listen(address_to_share(options["share"]), port, "--share", "--share-port")

    @contextmanager
    def workers(self, **options: Any) -> Iterator[None]:
        choose_model(options["model"])
        with check_workers(options["workers"]), model_work():
            yield
