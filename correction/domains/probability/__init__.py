"""Probability, counting and statistics."""

from correction.domains.domain import Domain
from correction.domains.probability import causes, distributions, formulas

DOMAIN = Domain(values=[distributions.worth], formulas=formulas.ENTRIES, causes=causes.ENTRIES)
