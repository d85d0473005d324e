"""Is this number the key's, allowing for units and for rounding?"""

from __future__ import annotations

import re
from enum import IntEnum
from fractions import Fraction

from correction.algebra.numerals import figures, places
from correction.algebra.sampling import sampled
from correction.algebra.units import in_si, unit, unit_names
from correction.algebra.values import Value, close, magnitude
from correction.expressions.terms import factors, unsigned
from correction.expressions.tree import Expr, Op, neg, numbers
from correction.language.demands import PERCENTAGE, SIGNLESS, asks_for_rounding
from correction.language.units import unit_named
from correction.reading.phrases import question_of
from correction.reading.task import Task

NEAR = 0.006
"""As a share: how far rounding on the way, or 9.8 for 9.81, can move an answer."""

POUNDS, PENCE = re.compile("[£$€]"), re.compile(r"\b(?:p|c|pence|cents?)\b|¢")


class Match(IntEnum):
    NO = 0
    WRONG_UNIT = 1
    UNCONVERTED = 2
    """It is the right quantity, in another unit than the question asks for."""
    NEARLY = 3
    """Whether it is near enough is for the teacher to say."""
    YES = 4


def same_amount(given: Expr, key: Expr, task: Task) -> Match:
    if sampled(given) is None or sampled(key) is None:
        return Match.NO
    ours, theirs = unit_names(given), unit_names(key)
    if ours and theirs and ours != theirs:
        if unit(ours[-1]).dimension == unit(theirs[-1]).dimension:
            found = _same_number(given, key, task, scale=_size_of_unit(key), own=in_si(given))
            asked = found is Match.YES and _asks_for_unit(task, theirs[-1]) and len(theirs) == 1
            return Match.UNCONVERTED if asked else found
        return Match.WRONG_UNIT if _same_number(given, key, task) is Match.YES else Match.NO
    found = _same_number(given, key, task)
    if found is Match.YES and given.core.text == "%" and "%" not in task.text + key.core.text:
        return found if sampled(key) == sampled(given) or "percent" in task.text else Match.NEARLY
    if found is Match.YES and key.core.text == "%" != given.core.text:
        return Match.UNCONVERTED if PERCENTAGE.search(question_of(task.text)) else found
    return found or _in_another_guise(given, key, task)


def _size_of_unit(key: Expr) -> Value:
    whole, written = sampled(in_si(key)), sampled(key)
    return whole / written if whole and written else Fraction(1)


def _asks_for_unit(task: Task, name: str) -> bool:
    asked = re.findall(
        r"\b(?:in|into|to|many) (?:square |cubic )?([A-Za-zμΩ]+)", question_of(task.text)
    )
    first = re.split(r"[/^·]", name)[0]
    return any(unit_named(word) == first for word in asked)


def _in_another_guise(given: Expr, key: Expr, task: Task) -> Match:
    """A percentage without its sign, pence for pounds, or a bare number in another unit."""
    percent = [side.core.text == "%" for side in (given, key)]
    if percent[0] != percent[1]:
        plain = [side.core.args[0] if side.core.text == "%" else side for side in (given, key)]
        is_asked = percent[1] or "percent" in task.text.lower() or "%" in task.text
        return _same_number(plain[0], plain[1], task) if is_asked else Match.NO
    written = "".join(text for side in (given, key) for text in side.layout or ())
    if POUNDS.search(written) and PENCE.search(written):
        return max(_same_number(given, key, task, scale=Fraction(100) ** n) for n in (1, -1))
    if PENCE.search("".join(given.layout or ())) and POUNDS.search(task.text) and not key.args:
        return _same_number(given, key, task, scale=Fraction(100))
    names = unit_names(key)
    if names and not unit_names(given) and not _asks_for_unit(task, names[-1]):
        return min(_same_number(given, key, task, scale=_size_of_unit(key)), Match.NEARLY)
    signless = SIGNLESS.search(task.text + "".join(each.text for each in task.keys))
    return min(_same_number(neg(given), key, task), Match.NEARLY) if signless else Match.NO


def _same_number(
    given: Expr, key: Expr, task: Task, scale: Value = Fraction(1), own: Expr | None = None
) -> Match:
    """`scale` takes the key into the units of `own`, which is what was given, converted."""
    ours, theirs, written = sampled(own or given), sampled(key), sampled(given)
    if ours is None or theirs is None or magnitude(ours) > 1e100 or magnitude(theirs) > 1e100:
        return Match.NO
    theirs *= scale
    if close(ours, theirs):
        return Match.YES
    gap = magnitude(ours - theirs)
    our_step, our_figures = _precision(given)
    our_step *= magnitude(ours / written) if written else 1
    key_step, key_figures = _precision(key)
    key_step *= scale
    demanded = asks_for_rounding(task.text) or bool(task.form and task.form.is_accuracy)
    inexact = demanded or _is_rounded(key, task)
    finer = key_step and gap <= key_step / 2 * (1 + 1e-9) and our_step < key_step
    if finer and inexact:
        return Match.YES
    if finer and key_figures > 1 and not (task.is_formal or task.has_worked_solution):
        # Nothing shows whether this key is exact. A measurement seldom is.
        return Match.YES if unit_names(key) and key_step < 1 else Match.NEARLY
    if demanded and key_step:
        return Match.NO
    money = "".join(key.layout or ())[:1] in ("£", "$", "€")
    coarse = our_figures >= 2 and our_step > key_step and gap <= our_step / 2 * (1 + 1e-9)
    if coarse and (inexact or not key_step or key_figures > 2) and not money:
        is_fine = places(numbers(given)[0]) or our_figures > 2 or (inexact and unit_names(key))
        is_a_count = task.has_worked_solution and key_step >= 1 and not (inexact or unit_names(key))
        return Match.YES if is_fine else Match.NO if is_a_count else Match.NEARLY
    if money or gap > NEAR * magnitude(theirs) or not (inexact or not key_step) or our_figures < 3:
        return Match.NO
    return Match.YES if gap <= 1.5 * max(key_step, our_step) and key_figures > 2 else Match.NEARLY


def _precision(value: Expr) -> tuple[Value, int]:
    """What its last digit is worth, and how many figures it has. A fraction or a surd has 0."""
    body = unsigned(value.core.args[0] if value.core.text == "%" else value.core)[1].core
    first, *rest = factors(body)
    tens = all(part.core.op is Op.POW and part.core.args[0].text == "10" for part in rest)
    size = sampled(value)
    if first.op is not Op.NUMBER or not tens or not first.value or not size:
        return Fraction(0), 0
    zeros = 0 if places(first) else len(first.text) - len(first.text.rstrip("0"))
    zeros = min(zeros, max(figures(first) - 2, 0))
    step = Fraction(10) ** (zeros - places(first))
    return step * magnitude(size) / first.value, figures(first) - zeros


def _is_rounded(key: Expr, task: Task) -> bool:
    """Whether the key is a rounding: of what the worked solution comes to, or by its looks."""
    (step, count), value = _precision(key), float(sampled(key) or 0)
    if count == 1 and step >= 1:  # Some value on the way is nearly always within a half of it.
        return False
    # 42.7 N is as good as 43 N, but a count of days may have to be whole.
    is_measured = any(unit(x).dimension != unit("s").dimension for x in unit_names(key))
    endless = (x for x in task.world.results if step < 1 or is_measured or round(x, 3) != x)
    if any(1e-9 * abs(value) < abs(x - value) <= step / 2 * (1 + 1e-9) for x in endless):
        return True
    return (count > 2 and step < 1) or (count == 2 and key.has(Op.POW))
