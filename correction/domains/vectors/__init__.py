"""Vectors and matrices."""

from correction.domains.domain import Domain
from correction.domains.vectors import values

DOMAIN = Domain(values=[values.worth])
