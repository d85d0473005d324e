"""Proof by algebra."""

from correction.domains.domain import Domain
from correction.domains.proof import arguments

DOMAIN = Domain(examiners=[arguments.examine], causes=arguments.CAUSES)
