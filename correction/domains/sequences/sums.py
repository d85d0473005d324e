"""The value of a sum in sigma notation."""

import re
from fractions import Fraction

from correction.algebra.values import value_of
from correction.checking.by_domains import Worth, written
from correction.checking.derivation import Derivation
from correction.expressions.terms import is_sum
from correction.expressions.tree import ONE, Expr, Op
from correction.records.budget import spend

SIGMA = re.compile(r"\\sum(?:\\limits)?_\{\s*([a-z])\s*=\s*(\d{1,3})\s*\}\^\{?(\d{1,3})\}?")


def worth(_: Derivation, side: Expr) -> Worth | None:
    words = [node for node in side.walk() if node.op is Op.WORD]
    # Nothing says whether the 3 of Σr + 3 is added once or each time.
    if len(words) != 1 or is_sum(side) or not (sigma := SIGMA.fullmatch(words[0].text)):
        return None
    body = side.rewrite(lambda node: ONE if node is words[0] else None)
    places = range(int(sigma[2]), int(sigma[3]) + 1)
    spend(len(places))
    terms = [value_of(body, {sigma[1]: Fraction(n)}) for n in places]
    if not terms or None in terms:
        return None
    total = float(sum(filter(None, terms)))
    return Worth((total,), written(total))
