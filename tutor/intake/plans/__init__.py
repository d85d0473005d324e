"""What an import would do, worked out from what was read and from the teacher's answers.

A plan changes nothing until its `store` is called, so the preview and the import cannot differ.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tutor.assignments.models import Assignment
from tutor.intake.plans.ledger import Ledger
from tutor.intake.troubles import Omission, Trouble


class Progress(NamedTuple):
    summary: str
    """What has been done, in a sentence or two."""
    is_whole: bool = True


class Plan(Protocol):
    template: str
    troubles: list[Trouble]
    omissions: list[Omission]
    assignment: Assignment | None

    @property
    def changes_problems(self) -> bool: ...

    def store(self, ledger: Ledger) -> Iterator[Progress]:
        """Carry it out, pausing wherever what has been done so far can be committed."""
