"""Vary a word problem, and get its answer by doing a right solution's sums on the new numbers.

That is sound only if the sums show every use of a number. So a number is left alone wherever
another in the solution could have been made from it in the writer's head.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, permutations

from correction.algebra.numerals import decimal, exact_places, like, places
from correction.algebra.sampling import sampled
from correction.algebra.values import Value, close
from correction.brief import check, tasks_of
from correction.checking.origins import CONSTANTS
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, numbers
from correction.expressions.writing import PLAIN, write
from correction.reading.task import Task
from correction.records.budget import check_clock
from correction.records.problem import Problem
from correction.variants.numbers import (
    Change,
    changed,
    changes,
    have_one_sign,
    renumbered,
    values_within,
    written_numbers,
)

TRIES = 1500
COUNTABLE = 12
"""A smaller number may be a count of the things that the problem lists."""


def replayed_variant(
    problem: Problem, steps: Sequence[str], mended: Sequence[str], seed: int
) -> Problem | None:
    task = tasks_of(problem)[0]
    key = task.keys[0].expr if task.keys else None
    if task.options or not key or not is_numeral(key):
        return None
    solutions = [check(problem, lines) for lines in (problem.reference, mended) if lines]
    sums = (_sums(Working(each.derivation)) for each in solutions if each.is_sound)
    right = [each[0] for each in sums if len(each) == 1 and _is_accounted_for(each[0], task)]
    if not right:
        return None
    old = sampled(right[0])
    wrong = [x for x in _sums(Working(check(problem, steps).derivation))[:1] if sampled(x) != old]
    written = _free_numbers(task, right)
    # A percentage may stand in the sums as a decimal.
    shares = [n.value for n in written if n.value / 100 not in task.numbers]
    for change in islice(changes(written, seed), TRIES):
        check_clock()
        change |= {x / 100: change[x] / 100 for x in shares if x / 100 not in CONSTANTS - {0.5}}
        values = [_replayed(whole, change) for whole in right]
        if (new := values[0]) is None or old is None or close(new, old):
            continue
        agreed = all(value is not None and close(value, new) for value in values)
        shows = all(sampled(changed(whole, change)) != new for whole in wrong)
        if agreed and shows and (answer := _like_key(key, old, new)):
            text = renumbered(problem.text, written, change)
            return Problem(text, answer=answer, form=problem.form)
    return None


def _sums(working: Working) -> list[Expr]:
    """The answer from the problem's numbers up, in each way that the working can be read."""
    return working.expansions.get(working.last, []) if working.last else []


def _is_accounted_for(whole: Expr, task: Task) -> bool:
    """Whether it uses every number in the problem, and no other but constants."""
    given, used = set(task.numbers), {n.value for n in numbers(whole)}
    used |= {100 * value for value in used if 100 * value in given}
    known = given | {value / 100 for value in given} | CONSTANTS
    return used <= known and {n.value for n in written_numbers(task)} <= used


def _free_numbers(task: Task, sums: Sequence[Expr]) -> list[Expr]:
    """Each number of the problem is used, so one that is used only once is no coincidence."""
    given = task.numbers
    uses = [Counter(n.value for n in numbers(whole)) for whole in sums]
    doubted = {x for each in uses for x, count in each.items() if x not in given or count > 1}
    fixed = {1, 2, *(x for x in doubted if x in CONSTANTS or x < COUNTABLE)}
    fixed |= {x for x in given if given.count(x) > 1}
    for a, b in permutations({*given, Fraction(100)} - {0}, 2):
        made = {a + b, a - b} if 100 in (a, b) else {a + b, a - b, a * b, a / b}
        if made & (doubted - {a, b}):
            fixed |= {a, b}
    fractions = (n for m in task.mentions for n in m.walk() if n.op in (Op.DIV, Op.MIXED))
    fixed |= {n.value for fraction in fractions for n in numbers(fraction)}
    return [n for n in written_numbers(task) if n.value not in fixed]


def _replayed(whole: Expr, change: Change) -> Value | None:
    """None unless the values keep their signs and their order, and are no longer to write.

    In another order the story may call for other sums: there may be too few to go round.
    """
    pairs: list[tuple[Value, Value]] = [*change.items()]
    for old, new in values_within(whole, change):
        had, has = exact_places(old), exact_places(new)
        is_longer = had is not None and (has is None or has > (had and max(had, 2)))
        if is_longer or not have_one_sign(old, new):
            return None
        if any((old < a, old > a) != (new < b, new > b) for a, b in pairs):
            return None
        pairs.append((old, new))
    return sampled(changed(whole, change))


def _like_key(key: Expr, old: Value, new: Value) -> str | None:
    """With the key's unit and rounding. None where the last sum is not yet the answer."""
    if (stated := sampled(key)) is not None and close(stated, old):
        return write(like(key, new, decimals=key.core.op is Op.NUMBER), PLAIN)
    digits = numbers(key)[0]
    scales = (1, 100) if key.text == "%" else (1,)
    fitting = [x for x in scales if decimal(old * x, places(digits)).value == digits.value]
    if not fitting:
        return None
    rounded = decimal(new * fitting[0], places(digits))
    return write(key.rewrite(lambda n: rounded if n is digits else None), PLAIN)
