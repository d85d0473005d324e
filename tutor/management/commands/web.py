import errno
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from waitress.server import create_server

from tutor import deletion, sharing, web
from tutor.accounts.links import welcome_link
from tutor.management.running import number_from, prepare_storage, until_stopped
from tutor.privacy import retention
from tutor.workers.serving import keep_doing

LOCAL = "127.0.0.1"
BEHIND_A_PROXY = {
    "trusted_proxy": "*",
    "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
}


class Command(BaseCommand):
    help = "Serve the pages until Ctrl-C. Solutions wait until a worker runs too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default=LOCAL, help=f"{LOCAL} by default; any other needs STEPMEND_URL")
        add("--port", type=number_from(0, 65535), default=8000, help="0 takes any free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with until_stopped():
            listener = _listen(host, port)
            prepare_storage()
            with self.workers(**options):
                proxy: dict[str, Any] = BEHIND_A_PROXY if settings.IS_BEHIND_HTTPS else {}
                server = create_server(web.application(), sockets=[listener], threads=8, **proxy)
                for chore in (
                    sharing.separate_strangers,
                    retention.enforce,
                    deletion.empty_the_journal,
                ):
                    keep_doing(chore, seconds=3600)
                self._announce(f"http://{host}:{listener.getsockname()[1]}/")
                server.run()

    @contextmanager
    def workers(self, **options: Any) -> Iterator[None]:
        yield

    def _announce(self, address: str) -> None:
        public = f" behind {settings.SITE_URL}/" if settings.SITE_URL else ""
        self.stdout.write(f"Stepmend is running at {address}{public}")
        if link := welcome_link():
            self.stdout.write(f"Make the administrator's account at {link}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop.")


def _listen(host: str, port: int) -> socket.socket:
    if host not in (LOCAL, "localhost") and not settings.SITE_URL:
        raise CommandError("To serve other computers, set STEPMEND_URL to the address they use.")
    try:
        # Waitress's own socket asks for SO_REUSEADDR, which on Windows would share a busy port.
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise CommandError(f"Check --host and --port. {error.strerror}.") from error
        advice = "Stepmend may be running already. Choose another with --port."
        raise CommandError(f"Port {port} is not free. {advice}") from error
