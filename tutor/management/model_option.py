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


def choose_model(model: str | None) -> str | None:
    """Check the settings, pass them on to the workers that this process starts, and name it."""
    if model:
        os.environ["STEPMEND_MODEL"] = model
    if not assistant_for(model):
        return None
    # The server may be down, so it is not asked. Its URL may begin with a password.
    return os.environ.get("STEPMEND_MODEL_NAME") or os.environ["STEPMEND_MODEL"].split("@")[-1]
