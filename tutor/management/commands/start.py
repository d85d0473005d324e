import socket
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from waitress.server import create_server

from tutor import web
from tutor.management.model_option import add_model_argument, choose_model
from tutor.management.running import exact_worker, model_worker, prepare_storage, until_stopped

HOST = "127.0.0.1"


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
        add_model_argument(parser)

    def handle(self, *args: Any, port: int, model: str | None, **options: Any) -> None:
        has_model = choose_model(model)
        with until_stopped():
            server = _listen(port)
            prepare_storage()
            with exact_worker(), model_worker() if has_model else nullcontext():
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
    return create_server(web.application(), sockets=[listener], threads=8)
