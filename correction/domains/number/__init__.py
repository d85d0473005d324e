"""Number as it is taught: fractions, powers, percentages, ratio, bounds and measures."""

from correction.domains.domain import Domain
from correction.domains.number import arithmetic, best_buy, causes, formulas, fractions, powers

DOMAIN = Domain(
    examiners=[best_buy.examine],
    misconceptions=(*arithmetic.ENTRIES, *fractions.ENTRIES, *powers.ENTRIES),
    formulas=formulas.ENTRIES,
    causes=causes.ENTRIES,
)
