"""What a teacher calls each misconception, and the hint for it, by id."""

from types import MappingProxyType

from correction.rules.formulas import FORMULAS
from correction.rules.misconceptions import CATALOGUE

MISCONCEPTIONS = MappingProxyType(
    {"comparison-reversed": 'Reversing a comparison such as "fewer than"'}
    | {rule.id: rule.name for rule in CATALOGUE}
    | {formula.id: formula.mistake for formula in FORMULAS}
)
HINTS = {rule.id: rule.hint for rule in CATALOGUE} | {
    formula.id: formula.hint for formula in FORMULAS
}
