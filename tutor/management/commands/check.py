import time
from io import BytesIO
from typing import Any

from django import db
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.management.commands import check
from PIL import Image, ImageDraw

from correction import ModelError
from tutor.language_model import choosing, environment
from tutor.language_model.plan import Plan
from tutor.management.model_option import add_model_argument, assistant_for

SLIP = "7 x 8 = 54"
"""It is wrong, to show whether the model mends what it reads."""


class Command(check.Command):
    help = "Check the settings, and test the language model with a real request."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_model_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        assistant = assistant_for(options["model"])
        saved = None if options["model"] or environment.model() else _saved()
        try:
            if not (assistant := saved.assistant() if saved else assistant):
                self.stdout.write("No language model is set, and none is needed.")
                return
            start = time.monotonic()
            reply = assistant.check()
            seen = assistant.transcribe(_test_page()) if assistant.can_see else None
        except ModelError as error:
            # A server's own words can quote the key, and a stored one is never shown again.
            cause = None if saved and saved.api_key else error.__cause__
            raise CommandError(f"{error} {cause or ''}".strip()) from None
        seconds = time.monotonic() - start
        self.stdout.write(f"{assistant.name} answered 7 times 8 in {seconds:.1f} s: {reply!r}")
        if seen is not None:
            self.stdout.write(f"The vision model read a picture of {SLIP} as {seen!r}")


def _saved() -> Plan | None:
    """What was chosen under School. There may be no database yet, and this must not make one."""
    if db.connection.vendor == "sqlite" and not settings.DATABASE_FILE.exists():
        return None
    try:
        return choosing.saved_plan()
    except db.Error:
        return None


def _test_page() -> bytes:
    page, file = Image.new("RGB", (512, 256), "white"), BytesIO()
    ImageDraw.Draw(page).text((40, 90), SLIP, "black", font_size=64)
    page.save(file, "JPEG")
    return file.getvalue()
