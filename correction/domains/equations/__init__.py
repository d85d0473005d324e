"""Equations and inequalities."""

from correction.domains.domain import Domain
from correction.domains.equations import causes, formulas, misconceptions

DOMAIN = Domain(
    misconceptions=misconceptions.ENTRIES, formulas=formulas.ENTRIES, causes=causes.ENTRIES
)
