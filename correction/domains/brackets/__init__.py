"""Expanding, factorising and collecting terms."""

from correction.domains.brackets import misconceptions
from correction.domains.domain import Domain

DOMAIN = Domain(misconceptions=misconceptions.ENTRIES)
