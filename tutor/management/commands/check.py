import time
from io import BytesIO
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import check
from PIL import Image, ImageDraw

from correction import ModelError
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
        if not (assistant := assistant_for(options["model"])):
            self.stdout.write("No language model is set, and none is needed.")
            return
        start = time.monotonic()
        try:
            reply = assistant.check()
            seen = assistant.transcribe(_test_page()) if assistant.can_see else None
        except ModelError as error:
            raise CommandError(f"{error} {error.__cause__ or ''}".strip()) from error
        seconds = time.monotonic() - start
        self.stdout.write(f"{assistant.name} answered 7 times 8 in {seconds:.1f} s: {reply!r}")
        if seen is not None:
            self.stdout.write(f"The vision model read a picture of {SLIP} as {seen!r}")


def _test_page() -> bytes:
    page, file = Image.new("RGB", (512, 256), "white"), BytesIO()
    ImageDraw.Draw(page).text((40, 90), SLIP, "black", font_size=64)
    page.save(file, "JPEG")
    return file.getvalue()
