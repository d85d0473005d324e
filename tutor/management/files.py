"""What the commands that read a file and print JSON Lines share."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError


class FileCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def open(self, name: str) -> BinaryIO:
        try:
            return sys.stdin.buffer if name == "-" else Path(name).open("rb")
        except OSError as error:
            raise CommandError(f"{name} cannot be read: {error.strerror}.") from error

    def print_row(self, row: Mapping[str, Any]) -> None:
        try:
            self.stdout.write(json.dumps(row, ensure_ascii=False))
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Leave nothing for exit to flush at it.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def note(self, text: str) -> None:
        self.stderr.write(text, style_func=str)
