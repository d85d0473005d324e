"""What the teacher tells the engine about a question."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Problem:
    text: str
    _: KW_ONLY
    answer: str | None = None
    """The key."""
    alternatives: Sequence[str] = ()
    """Other answers that the teacher accepts."""
    reference: Sequence[str] = ()
    """The teacher's worked solution, a step an item."""
