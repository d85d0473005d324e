"""Proof by algebra."""

from correction.domains.domain import Domain
from correction.domains.proof import arguments, cases

DOMAIN = Domain(referees=[cases.referee], examiners=[arguments.examine], causes=arguments.CAUSES)
