"""Equations and inequalities."""

from correction.domains.domain import Domain
from correction.domains.equations import causes, endpoints, formulas, misconceptions

DOMAIN = Domain(
    examiners=[endpoints.examine],
    misconceptions=misconceptions.ENTRIES,
    formulas=formulas.ENTRIES,
    causes=causes.ENTRIES,
)
