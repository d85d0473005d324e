"""Is this part of a student's answer the same as that part of the key?"""

from __future__ import annotations

import math
import re
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction
from itertools import permutations

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, has_decimals, places
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solutions import compare
from correction.algebra.truth import Rounding, difference
from correction.algebra.units import in_si, unit, unit_names
from correction.algebra.values import Value, close, magnitude
from correction.checking.answers.offers import Part
from correction.checking.by_world import is_equivalent
from correction.checking.meaning import is_named_function, is_opaque
from correction.expressions.terms import factors, open_terms, product_of, unsigned
from correction.expressions.tree import (
    FLIPPED,
    Expr,
    Op,
    div,
    is_statement,
    neg,
    numbers,
    relate,
    sub,
    symbol,
    symbols_in,
)
from correction.language.demands import TEMPLATE, asks_for_rounding
from correction.language.units import unit_named
from correction.reading.phrases import question_of
from correction.reading.task import Task

NEAR = 0.006
"""As a share: how far rounding on the way, or 9.8 for 9.81, can move an answer."""
TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))?")


class Match(IntEnum):
    NO = 0
    WRONG_UNIT = 1
    UNCONVERTED = 2
    """It is the right quantity, in another unit than the question asks for."""
    NEARLY = 3
    """Whether it is near enough is for the teacher to say."""
    YES = 4


def match(given: Part, wanted: Part, task: Task) -> Match:
    if wanted.is_range or given.is_range:
        return Match.YES if _same_range(given.value, wanted.value) else Match.NO
    if _is_curve(wanted) and (wanted.value.symbols or not wanted.name):
        return _same_curve(given, wanted, task)
    if wanted.statement and not wanted.is_solved and given.statement:
        return Match.YES if is_equivalent(given.statement, wanted.statement) else Match.NO
    of_a_function = given.statement and given.statement.args[0].op is Op.CALL and not wanted.name
    if not (given.is_solved or of_a_function or wanted.value.symbols):
        return Match.NO
    forms = (form for form in wanted.forms if form.symbols == wanted.value.symbols)
    return max(same_answer(given.value, value, task) for value in (wanted.value, *forms))


def same_answer(given: Expr, key: Expr, task: Task) -> Match:
    given, key = _flattened(given.bare), _flattened(key.bare)
    if key.op is Op.WORD or given.op is Op.WORD:
        return Match.YES if _plain_word(given) == _plain_word(key) else Match.NO
    ratios = [side.op is Op.RATIO or side.text == ":" for side in (given, key)]
    if Op.TUPLE in (given.op, key.op) or ratios[1] or given.op is Op.RATIO:
        return _same_in_order(given, key, task)
    if given.symbols or key.symbols:
        return Match.YES if _same_expression(given, key, task) else Match.NO
    return _same_quantity(given, key, task)


def _flattened(value: Expr) -> Expr:
    """A matrix or a vector as its entries, with any factor taken inside."""
    if value.op in (Op.MUL, Op.QUANTITY) and value.has(Op.TUPLE):
        *scale, last = value.args
        inner = _flattened(last.bare)
        if inner.op is Op.TUPLE and not any(part.has(Op.TUPLE) for part in scale):
            return Expr(Op.TUPLE, tuple(product_of([*scale, x]) for x in inner.args), inner.text)
    if value.op is Op.NEG and (inner := _flattened(value.args[0].bare)).op is Op.TUPLE:
        return Expr(Op.TUPLE, tuple(map(neg, inner.args)), inner.text)
    if value.op is Op.TUPLE and all(row.bare.op is Op.TUPLE for row in value.args):
        return Expr(Op.TUPLE, tuple(x for row in value.args for x in row.bare.args), "()")
    return value


def _plain_word(word: Expr) -> str:
    """A time of day has many spellings."""
    time = TIME.match(word.text) if word.op is Op.WORD else None
    return f"{int(time[1]) % 12}:{time[2] or '00'}" if time else word.text.lower()


def _same_in_order(given: Expr, key: Expr, task: Task) -> Match:
    if given.op is not key.op or len(given.args) != len(key.args):
        return Match.NO
    if key.op is Op.TUPLE and key.text in ("(]", "[)") and given.text != key.text:
        return Match.NO
    found = min(same_answer(a, b, task) for a, b in zip(given.args, key.args, strict=True))
    if found is Match.NO and key.op is not Op.TUPLE and not re.search("simpl|form", task.text):
        scales = [div(a, b) for a, b in zip(given.args, key.args, strict=True)]
        return Match.NEARLY if all(same(scales[0], scale) for scale in scales) else found
    return found


def _same_expression(given: Expr, key: Expr, task: Task) -> bool:
    """A letter that the problem does not have is the student's to choose."""
    given, key = (side.rewrite(_without_unit) for side in (given, key))
    if _about_equal(given, key):
        return True
    fixed = symbols_in(task.mentions) - {*"Ccn"}
    ours, theirs = (sorted(side.symbols - fixed - {"i"}) for side in (given, key))
    if not theirs or len(ours) != len(theirs) or len(ours) > 3:
        return False
    for order in permutations(theirs):
        renamed = given.substitute({a: symbol(b) for a, b in zip(ours, order, strict=True)})
        if _about_equal(renamed, key) or _same_family(renamed, key):
            return True
    return False


def _without_unit(node: Expr) -> Expr | None:
    return node.args[0] if node.op is Op.QUANTITY and node.text != "%" else None


def _about_equal(given: Expr, key: Expr) -> bool:
    if same(given, key) or given.symbols != key.symbols or not has_decimals(given, key):
        return same(given, key)
    pairs = [(sampled(given, n), sampled(key, n)) for n in range(3)]
    return all(
        a is not None and b is not None and math.isclose(a, b, rel_tol=4e-3) for a, b in pairs
    )


def _same_family(given: Expr, key: Expr) -> bool:
    """Two antiderivatives, each with its constant, may differ by a number."""
    if not any(term.text in "CcKk" and term.op is Op.SYMBOL for term in open_terms(key)):
        return False
    gaps = [sampled(sub(given, key), n) for n in range(3)]
    return all(gap is not None and gaps[0] is not None and close(gap, gaps[0]) for gap in gaps)


def _is_curve(part: Part) -> bool:
    return bool(part.statement and len(part.statement.symbols - {"i"}) > 1)


def _same_curve(given: Part, wanted: Part, task: Task) -> Match:
    assert wanted.statement
    key = relate(wanted.statement.args[0], wanted.value)
    if wanted.name and given.is_solved and _same_expression(given.value, wanted.value, task):
        return Match.YES
    if not given.statement or is_opaque(given.statement):
        return Match.NO
    if not is_equivalent(relate(given.statement.args[0], given.value), key):
        return Match.NO
    laid_out = TEMPLATE.search(task.text) or re.search(
        "subject|in terms of|solve|inverse", task.text, re.I
    )
    solved = given.name == wanted.name and given.name not in given.value.symbols
    return Match.NO if laid_out and not solved else Match.YES


def _same_range(given: Expr, key: Expr) -> bool:
    name = symbol(min(key.symbols or given.symbols or {"x"}))
    ours, theirs = (as_range(side, name) for side in (given, key))
    if not (ours and theirs):
        return False
    if len(ours.symbols) == 1 == len(theirs.symbols):
        ours = ours.substitute({min(ours.symbols): symbol(min(theirs.symbols))})
        margins = tuple(
            (n.text, Fraction(1, 2 * 10 ** places(n)))
            for n in numbers(ours)
            if figures(n) > 2 and places(n)
        )
        with suppress(NoValueError):
            return compare([theirs], ours, Rounding(margins)).equivalent
    if ours.op is theirs.op is Op.CHAIN and len(ours.text) == len(theirs.text) == 1:
        scale = ratio(difference(ours), difference(theirs))
        return bool(scale) and ours.text == (
            theirs.text if (scale or 0) > 0 else FLIPPED.get(theirs.text)
        )
    return ours.fresh() == theirs.fresh()


def as_range(expr: Expr, name: Expr) -> Expr | None:
    """An inequality, or an interval as one. f(x) > 2 is about a letter like any other."""
    if expr.op is Op.TUPLE and len(expr.args) == 2 and not expr.symbols:
        signs = ("≤" if expr.text[0] == "[" else "<") + ("≤" if expr.text[1] == "]" else "<")
        return Expr(Op.CHAIN, (expr.args[0], name, expr.args[1]), signs)
    if not is_statement(expr):
        return None
    return expr.rewrite(lambda n: symbol("y") if n.op is Op.WORD or is_named_function(n) else None)


def _same_quantity(given: Expr, key: Expr, task: Task) -> Match:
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
        return found if sampled(key) == sampled(given) or "percent" in task.text else Match.NO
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
    if re.search(r"[£$€]", written) and re.search(r"\b(?:p|c|pence|cents?)\b|¢", written):
        return max(_same_number(given, key, task, scale=Fraction(100) ** n) for n in (1, -1))
    names = unit_names(key)
    if names and not unit_names(given) and not _asks_for_unit(task, names[-1]):
        return min(_same_number(given, key, task, scale=_size_of_unit(key)), Match.NEARLY)
    signless = re.search(
        r"magnitude|decelera|retard|direction|down|left|loss|decreas|below",
        task.text + "".join(k.text for k in task.keys),
    )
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
    if inexact and key_step and gap <= key_step / 2 * (1 + 1e-9) and our_step < key_step:
        return Match.YES
    if demanded and key_step:
        return Match.NO
    money = "".join(key.layout or ())[:1] in ("£", "$", "€")
    coarse = our_figures >= 2 and our_step > key_step and gap <= our_step / 2 * (1 + 1e-9)
    if coarse and (inexact or not key_step or key_figures > 2) and not money:
        is_fine = places(numbers(given)[0]) or our_figures > 2 or (inexact and unit_names(key))
        return Match.YES if is_fine else Match.NEARLY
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
    endless = (x for x in task.world.results if step < 1 or round(x, 3) != x)
    if any(1e-9 * abs(value) < abs(x - value) <= step / 2 for x in endless):
        return True
    return (count > 2 and step < 1) or (count == 2 and key.has(Op.POW))
