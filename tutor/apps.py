import logging
import os
from difflib import get_close_matches
from typing import Any

from django.apps import AppConfig
from django.core import checks

from tutor.language_model.environment import VARIABLES

KNOWN = ("STEPMEND_DATA_DIR", "STEPMEND_URL", "STEPMEND_VLLM_PORT", "STEPMEND_MODEL", *VARIABLES)


class TutorConfig(AppConfig):
    name = "tutor"

    def ready(self) -> None:
        logging.captureWarnings(True)  # A spreadsheet's warnings quote its cells.
        checks.register(misspelled_settings)


def misspelled_settings(**_: Any) -> list[checks.CheckMessage]:
    return [
        checks.Warning(
            f"{name} is not a setting, so it does nothing.",
            hint=f"Did you mean {get_close_matches(name, KNOWN, cutoff=0)[0]}?",
            id="stepmend.W001",
        )
        for name in os.environ
        if name.startswith("STEPMEND_") and name not in KNOWN
    ]
