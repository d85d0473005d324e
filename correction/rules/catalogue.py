"""Every misconception and formula that a domain has registered."""

from types import MappingProxyType

from correction.rules.formula import Formula
from correction.rules.misconception import Misconception

CATALOGUE: list[Misconception] = []
"""Where two entries explain a line, the earlier one names it."""
FORMULAS: list[Formula] = []
NAMES = {"comparison-reversed": 'Reversing a comparison such as "fewer than"'}
"""What a teacher calls each mistake, by its id."""
HINTS = {"comparison-reversed": "Which of the two is the larger? Does your line say the same?"}
MISCONCEPTIONS = MappingProxyType(NAMES)
MISCONCEPTION_HINTS = MappingProxyType(HINTS)
