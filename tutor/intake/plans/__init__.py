"""What an import would do, worked out from what was read and from the teacher's answers.

A plan changes nothing until its `store` is called, so the preview and the import cannot differ.
"""

from typing import Protocol

from tutor.assignments.models import Assignment
from tutor.intake.plans.ledger import Ledger
from tutor.intake.troubles import Trouble


class Plan(Protocol):
    template: str
    troubles: list[Trouble]
    assignment: Assignment | None

    @property
    def changes_problems(self) -> bool: ...

    def store(self, ledger: Ledger) -> str:
        """Carry it out, and say in a sentence or two what was done."""
