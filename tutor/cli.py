"""The `stepmend` command."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from tutor import data_folder, memory

# These store nothing, so they run without settings, a database or a data folder.
STATELESS_COMMANDS = ("correct", "evaluate", "preview", "train")


def main() -> None:
    memory.collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

    command = sys.argv[1] if len(sys.argv) > 1 else None
    if command in STATELESS_COMMANDS:
        load_command_class("tutor", command).run_from_argv(sys.argv)
        return

    os.environ["DJANGO_SETTINGS_MODULE"] = "tutor.settings"
    try:
        data_folder.prepare()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
