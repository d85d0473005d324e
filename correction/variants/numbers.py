"""Other numbers for a problem's text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import product
from math import isqrt
from random import Random

from correction.algebra.numerals import decimal, like, places
from correction.algebra.sampling import sampled
from correction.algebra.values import Value, tidy
from correction.expressions.tree import Expr, Op, is_statement, number, numbers
from correction.expressions.writing import PLAIN, write
from correction.reading.lines import read
from correction.reading.task import Task

Change = dict[Fraction, Fraction]
MOST_CHANGED = 4
SAID_WITH_A_VOWEL = re.compile(r"8|1[18](?!\d)")


def written_numbers(task: Task) -> list[Expr]:
    """Those in plain digits, each with its span in the text."""
    found = (n for claim in read(task.text, task.dialect).claims for n in numbers(claim.expr))
    return [n for n in found if n.span and task.text[slice(*n.span)][-1:].isdecimal()]


def changes(written: Collection[Expr], seed: int) -> Iterator[Change]:
    """Ways to change these numbers that keep which is the larger, with most changed first."""
    random = Random(seed)
    by_value = {each.value: each for each in written}
    varied = random.sample(sorted(by_value), min(len(by_value), MOST_CHANGED))
    fixed = {value: value for value in by_value}
    options = list(product(*(_near(by_value[value]) for value in varied)))
    random.shuffle(options)
    options.sort(key=lambda new: sum(a == b for a, b in zip(varied, new, strict=True)))
    for new in options[:-1]:
        change = fixed | dict(zip(varied, new, strict=True))
        in_order = [change[value] for value in sorted(change)]
        if in_order == sorted(set(in_order)):
            yield change


def _near(written: Expr) -> list[Fraction]:
    """A round number stays round, and a square can stay a square."""
    value = written.value
    rounds = (step for step in (1000, 100, 10, 5) if value % step == 0 and value > 2 * step)
    step = next(rounds, Fraction(1, 10 ** places(written)))
    near = {value + n * step for n in range(-4, 6)}
    if (root := isqrt(int(value))) ** 2 == value:
        near |= {Fraction((root + n) ** 2) for n in (-1, 1, 2)}
    return sorted(x for x in near if value / 3 < x < 3 * value and x != 1)


def changed(expr: Expr, change: Change) -> Expr:
    return expr.rewrite(
        lambda n: number(change[n.value]) if n.op is Op.NUMBER and n.value in change else None
    )


def values_within(expr: Expr, change: Change) -> Iterator[tuple[Value, Value]]:
    """Each calculation in it, before and after. One that loses its value is given as 0."""
    for part in expr.walk():
        if part.args and not (part.symbols or is_statement(part)) and (old := sampled(part)):
            yield tidy(old), tidy(sampled(changed(part, change)) or Fraction(0))


def have_one_sign(old: Value, new: Value) -> bool:
    return bool(new) and (old > 0) == (new > 0)


def renumbered(text: str, written: Collection[Expr], change: Change) -> str:
    for each in sorted(written, key=lambda each: each.span or (), reverse=True):
        if each.span and (new := change.get(each.value, each.value)) != each.value:
            shown = decimal(new, places(each)) if places(each) else like(each, new, decimals=True)
            start, digits = text[: each.span[0]], write(shown, PLAIN)
            article = "n" * bool(SAID_WITH_A_VOWEL.match(digits))
            start = re.sub(r"\b([Aa])n?( \W?)$", rf"\1{article}\2", start)
            text = start + digits + text[each.span[1] :]
    return text
