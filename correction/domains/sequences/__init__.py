"""Sequences and series."""

from correction.domains.domain import Domain
from correction.domains.sequences import causes, formulas, sums

DOMAIN = Domain(values=[sums.worth], formulas=formulas.ENTRIES, causes=causes.ENTRIES)
