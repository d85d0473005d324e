"""How a command is told which language model to use."""

import os
from argparse import ArgumentParser

from django.core.management import CommandError

from correction import Assistant, ModelError
from tutor.language_model import environment


def add_model_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--model", metavar="none|URL|hf:NAME", help="STEPMEND_MODEL by default")


def assistant_for(model: str | None) -> Assistant | None:
    try:
        return environment.assistant(model)
    except ModelError as error:
        raise CommandError(error) from error


def choose_model(model: str | None) -> None:
    """Check the settings, and pass them on to the workers that this process starts."""
    if model:
        os.environ[environment.MODEL] = model
    assistant_for(model)
