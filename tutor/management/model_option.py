"""How a command is told which language model to use."""

import os
from argparse import ArgumentParser

from django.core.management import CommandError

from correction import Assistant, ModelError
from tutor import language_model


def add_model_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", metavar="none|URL|hf:NAME", help="STEPMEND_MODEL by default, or else none"
    )


def assistant_for(model: str | None) -> Assistant | None:
    try:
        return language_model.assistant(model)
    except ModelError as error:
        raise CommandError(error) from error


def choose_model(model: str | None) -> bool:
    """Check the settings, and pass them on to the workers that this process starts."""
    if model:
        os.environ["STEPMEND_MODEL"] = model
    return assistant_for(model) is not None
