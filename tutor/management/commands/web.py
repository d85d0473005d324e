import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from tutor import deletion, sharing, web
from tutor.accounts.links import welcome_link
from tutor.management.listening import listen, serve_students, server_on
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
        if host not in (LOCAL, "localhost") and not settings.SITE_URL:
            raise CommandError(
                "To serve other computers, set STEPMEND_URL to the address they use."
            )
        with until_stopped():
            listener = listen(host, port, "--host", "--port")
            shared = self.listen_for_students(port=port, **options)
            prepare_storage()
            with self.workers(**options):
                proxy: dict[str, Any] = BEHIND_A_PROXY if settings.IS_BEHIND_HTTPS else {}
                server = server_on(listener, application := web.application(), **proxy)
                if shared:
                    serve_students(shared, application)
                for chore in (
                    sharing.separate_strangers,
                    retention.enforce,
                    deletion.empty_the_journal,
                ):
                    keep_doing(chore, seconds=3600)
                self._announce(f"http://{host}:{listener.getsockname()[1]}/")
                server.run()

    def listen_for_students(self, **options: Any) -> socket.socket | None:
        return None

    @contextmanager
    def workers(self, **options: Any) -> Iterator[None]:
        yield

    def _announce(self, address: str) -> None:
        public = f" behind {settings.SITE_URL}/" if settings.SITE_URL else ""
        self.stdout.write(f"Stepmend is running at {address}{public}")
        if settings.SHARED_URL:
            self.stdout.write(f"Students on this network can reach it at {settings.SHARED_URL}/s/")
            self.stdout.write("What they send and see is not encrypted.")
        if link := welcome_link():
            self.stdout.write(f"Make the administrator's account at {link}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl-C to stop.")
