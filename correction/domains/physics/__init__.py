"""Mechanics, circuits, waves and heat."""

from correction.domains.domain import Domain
from correction.domains.physics import causes, formulas

DOMAIN = Domain(formulas=formulas.ENTRIES, causes=causes.ENTRIES)
