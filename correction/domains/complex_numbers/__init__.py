"""Complex numbers."""

from correction.domains.complex_numbers import values
from correction.domains.domain import Domain

DOMAIN = Domain(values=[values.worth])
