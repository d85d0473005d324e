"""The catalogue. Where two entries explain a line, the earlier one names it."""

from correction.rules.misconceptions import (
    brackets,
    calculus,
    equations,
    fractions,
    functions,
    number,
    powers,
)

CATALOGUE = tuple(
    entry
    for topic in (brackets, number, fractions, powers, functions, calculus, equations)
    for entry in topic.ENTRIES
)
