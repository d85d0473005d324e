"""A log that holds no names and no work."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    """It gives an exception's type and place but not its message, which can quote anything."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, trace = ei
        return f"{''.join(traceback.format_tb(trace))}{kind.__module__}.{kind.__qualname__}"
