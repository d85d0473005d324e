"""The value of a limit, found by going very near to it."""

import math
import re
from fractions import Fraction

from correction.algebra.sampling import sample_point
from correction.algebra.values import tidy, value_of
from correction.checking.by_domains import Worth, written
from correction.checking.derivation import Derivation
from correction.expressions.terms import is_sum
from correction.expressions.tree import ONE, Expr, Op

TENDING = re.compile(
    r"(?<![A-Za-z])([a-zθ]) ?(?:-+>|→|\\to|\\rightarrow|approaches|tends to) ?"
    r"(-|−|negative )?(\d{1,3}(?![\d./^⁺⁻+π-])|∞|\\?inf)"
)
NEAR, FAR = Fraction(1, 10**4), Fraction(10**6)
SLACK = 1e-3


def worth(derivation: Derivation, side: Expr) -> Worth | None:
    signs = [n for n in side.walk() if n.op is Op.WORD and n.text.lstrip("\\").startswith("lim")]
    if len(signs) != 1 or is_sum(side) or not side.args:
        return None
    said = (signs[0].text, *(x.text for x in reversed(derivation.lines)), derivation.task.text)
    tending = next(filter(None, map(TENDING.search, said)), None)
    body = side.rewrite(lambda node: ONE if node is signs[0] else None)
    if not tending or any("°" in node.text for node in body.walk()):
        return None
    name, sign = tending[1], -1 if tending[2] else 1
    letters = body.symbols - {name}
    if tending[3].isdecimal():
        ways = [[sign * int(tending[3]) + way * NEAR * n for n in (1, 2)] for way in (1, -1)]
    else:
        ways = [[sign * FAR / n for n in (1, 2)]]
    ends = []
    for places in ways:
        near, further = (value_of(body, sample_point(letters, 0) | {name: x}) for x in places)
        if (
            near is None
            or further is None
            or not math.isclose(near, further, rel_tol=0.01, abs_tol=0.01)
        ):
            return None
        ends.append(float(2 * near - further))  # This takes off most of what is left to go.
    if not math.isclose(ends[0], ends[-1], rel_tol=SLACK, abs_tol=SLACK):
        return None
    return Worth(
        (ends[0],), "" if letters else written(float(tidy(round(ends[0], 4)))), SLACK, letters
    )
