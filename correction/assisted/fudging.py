"""Spot a repair that leaves the mistake where it is, and bends a later sum to reach the answer."""

from __future__ import annotations

from correction.algebra.floats import estimate
from correction.evidence.case import Case
from correction.evidence.repairs.kinship import Kinship
from correction.evidence.standing import Standing
from correction.evidence.targets import Targets
from correction.evidence.working import Working
from correction.expressions.tree import Op, is_equation, numbers
from correction.mending.gate.rereading import Reread
from correction.mending.provenance import signed_values
from correction.reading.digits import sizes_in
from correction.records.result import Change, Verdict

SOME, LIKELY = 0.15, 0.5
USUAL = frozenset({0, 1, 2, 10, 60, 90, 100, 180, 360, 1000})


def is_fudged(case: Case, read: Reread, doubt: float) -> bool:
    """`doubt` is the ranking's chance that the mistake is above the first line that changes."""
    if doubt > SOME and case.guide and _brings_in_a_value(read):
        return True
    if read.original.task.is_formal or not Working(read.derivation).is_arithmetic:
        return False
    if _loses_a_sign(read):
        return True
    if case.guide is None:
        return _swaps_a_given(read)
    return doubt > LIKELY and _builds_on_a_stray(case, read)


def _brings_in_a_value(read: Reread) -> bool:
    """The first new line starts from a number that is the worked solution's, and not from above."""
    task, first = read.original.task, read.first_change
    above = " ".join((task.text, *(line.text for line in read.original.lines[: first + 1])))
    known = sizes_in(above) | task.sizes | USUAL
    for fact in read.derivation.facts_of(first)[:1]:
        sides = fact.claim.expr.args if is_equation(fact.claim.expr) else (fact.claim.expr,)
        is_worked_out = fact.continues and fact.finding.verdict is Verdict.RIGHT
        for side in [side for side in sides if numbers(side)][: not is_worked_out]:
            return not {float(x.value) for x in numbers(side) if x.value < 1e100} <= known
    return False


def _builds_on_a_stray(case: Case, read: Reread) -> bool:
    """A model that has seen the answer proves nothing by reaching it.

    So where it keeps a value that no right solution has, its sums must come to the same in general.
    """
    is_kept = Standing.FOREIGN in case.standings.of_steps[: read.first_change]
    if not (is_kept and case.guide and case.guide.is_arithmetic):
        return False
    return not Kinship(Targets(read.derivation), case.guide.targets).ends_alike()


def _loses_a_sign(read: Reread) -> bool:
    """A changed sum comes out negative, and a later one goes on as though it had not."""
    facts = read.derivation.facts
    return any(
        -value in signed_values(later.start) and value not in signed_values(later.start)
        for n, fact in enumerate(facts)
        if read.lines[fact.step].change is Change.FIXED and (value := estimate(fact.result)) < 0
        for later in facts[n + 1 : n + 2]
        if not later.is_mention and later.start.args and later.start.core.op is not Op.SUB
    )


def _swaps_a_given(read: Reread) -> bool:
    """A number of the problem's has gone, and one that nothing accounts for has come."""
    given = read.original.task.sizes
    own = sizes_in(" ".join(line.text for line in read.original.lines))
    sums = [q for q in Working(read.derivation).quantities if q.is_worked]
    strange = {x for q in sums for x in q.operands} - given - own - {q.stated for q in sums}
    lost = (given & own) - sizes_in(" ".join(line.text for line in read.lines))
    shares = {abs(round(y, 9)) for x in lost for y in (x / 100, 1 - x / 100, 1 + x / 100, x / 2)}
    return bool(lost and strange - shares)
