"""Number as it is taught: fractions, powers, percentages, ratio, bounds and measures."""

from correction.domains.domain import Domain
from correction.domains.number import arithmetic, causes, formulas, fractions, powers

DOMAIN = Domain(
    misconceptions=(*arithmetic.ENTRIES, *fractions.ENTRIES, *powers.ENTRIES),
    formulas=formulas.ENTRIES,
    causes=causes.ENTRIES,
)
