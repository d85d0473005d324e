"""Is this part of a student's answer the same as that part of the key?"""

from __future__ import annotations

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, has_decimals, places
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solutions import compare
from correction.algebra.truth import Rounding, difference
from correction.algebra.values import close
from correction.checking.answers.amounts import Match, same_amount
from correction.checking.answers.offers import Part
from correction.checking.by_world import is_equivalent
from correction.checking.meaning import is_named_function, is_opaque
from correction.expressions.terms import open_terms, product_of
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
from correction.language.demands import REARRANGED, TEMPLATE
from correction.reading.task import Task

TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))? ?([apAP])?")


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
        return Match.YES if _meanings(given) & _meanings(key) else Match.NO
    ratios = [side.op is Op.RATIO or side.text == ":" for side in (given, key)]
    if Op.TUPLE in (given.op, key.op) or ratios[1] or given.op is Op.RATIO:
        return _same_in_order(given, key, task)
    if given.symbols or key.symbols:
        return Match.YES if _same_expression(given, key, task) else Match.NO
    return same_amount(given, key, task)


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


def _meanings(word: Expr) -> set[str]:
    """A time of day has many spellings, and 4:05 may be in either half of the day."""
    if not (time := TIME.match(word.text) if word.op is Op.WORD else None):
        return {word.text.lower()}
    halves = (time[3] or "").lower() or ("p" if int(time[1]) > 12 else "ap")
    return {f"{int(time[1]) % 12}:{time[2] or '00'}{half}" for half in halves}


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
    laid_out = TEMPLATE.search(task.text) or REARRANGED.search(task.text)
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
