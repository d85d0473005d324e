"""Limits, derivatives and integrals."""

from correction.domains.calculus import (
    antiderivatives,
    causes,
    formulas,
    goals,
    implicit,
    integrals,
    limits,
    misconceptions,
    notation,
)
from correction.domains.domain import Domain

DOMAIN = Domain(
    spellings=notation.SPELLINGS,
    goals=[goals.in_words],
    operators={"integral": integrals.definite, "between": integrals.definite},
    values=[limits.worth],
    referees=[implicit.referee],
    suspicions=[antiderivatives.false_antiderivative],
    misconceptions=misconceptions.ENTRIES,
    formulas=formulas.ENTRIES,
    causes=causes.ENTRIES,
)
