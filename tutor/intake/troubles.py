"""What can be wrong with an upload, and what of it is not imported, in words for a teacher.

Every reader keeps one rule: whatever was written in a file is either in what is imported, or is
listed in the preview with the reason, as a `Trouble` or an `Omission`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace


class UnreadableError(Exception):
    """The whole upload, or one row or file of it, cannot be used. The message says why."""


@dataclass(frozen=True)
class Trouble:
    where: str
    """A row, counted as a spreadsheet shows it, or a file."""
    reason: str
    is_left_out: bool = True
    """Otherwise it goes in, but should be looked at."""


@dataclass(frozen=True)
class Omission:
    """Text that is left out on purpose, such as a page number."""

    text: str
    reason: str
    where: str = ""


def placed(omissions: Iterable[Omission], where: str) -> list[Omission]:
    return [replace(each, where=where) for each in omissions if each.text.strip()]
