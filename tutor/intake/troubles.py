"""What can be wrong with an upload, in words for a teacher."""

from dataclasses import dataclass


class UnreadableError(Exception):
    """The whole upload, or one row or file of it, cannot be used. The message says why."""


@dataclass(frozen=True)
class Trouble:
    where: str
    """A row, counted as a spreadsheet shows it, or a file."""
    reason: str
    is_left_out: bool = True
    """Otherwise it goes in, but should be looked at."""
