"""Is an answer finished, and in the form that the question demands?"""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations

import sympy

from correction.algebra.numerals import figures, places
from correction.algebra.roots import degree
from correction.algebra.sampling import ratio, sampled
from correction.algebra.symbolic import cancelled, collected, factorised
from correction.algebra.values import magnitude
from correction.expressions.terms import factors, is_sum, open_terms, unsigned
from correction.expressions.tree import Expr, Op, is_numeral, numbers
from correction.records.forms import Form, Shape


def size(expr: Expr) -> int:
    return sum(not node.args for node in expr.walk())


def is_worked_out(answer: Expr) -> bool:
    """A rational value is not an answer until it is one number."""
    if answer.symbols:
        return not answer.calls("derivative", "integral")
    rational = isinstance(sampled(answer), Fraction) and not answer.has(Op.PLUS_MINUS)
    return not answer.calls("integral", "between") and (
        not rational or is_numeral(answer) or _is_power(answer)
    )


def _is_power(answer: Expr) -> bool:
    """2⁻⁹⁹ and 6 × 10⁻², which nobody is expected to write out."""
    last = factors(answer.core)[-1]
    value = sampled(answer)
    if last.op is not Op.POW or value is None or len(factors(answer.core)) > 2:
        return False
    return last.args[0].text == "10" or not Fraction(1, 1000) < magnitude(value) < 1000


def has_like_terms(answer: Expr) -> bool:
    parts = open_terms(answer)
    alike = (isinstance(ratio(a, b), Fraction) for a, b in combinations(parts[:20], 2))
    return any(alike)


def in_lowest_terms(answer: Expr) -> bool:
    return not any(map(_can_be_reduced, answer.walk()))


def _can_be_reduced(node: Expr) -> bool:
    if node.op is Op.DIV and is_numeral(node):
        top, bottom = (int(part.value) for part in numbers(node))
        return math.gcd(top, bottom) > 1 or bottom == 1
    if node.op is Op.DIV and node.args[0].calls("sqrt") and node.args[1].bare.op is Op.NUMBER:
        firsts = [factors(unsigned(part)[1])[0] for part in open_terms(node.args[0])]
        whole = all(first.op is Op.NUMBER and not places(first) for first in firsts)
        return whole and math.gcd(*(int(n.value) for n in (*firsts, node.args[1].bare))) > 1
    if node.op is Op.CALL and node.text == "sqrt" and (inner := node.args[0].bare).op is Op.NUMBER:
        return any(inner.value % (n * n) == 0 for n in range(2, 40))
    return False


def _is_simplest(answer: Expr) -> bool:
    if has_like_terms(answer) or not in_lowest_terms(answer):
        return False
    if not answer.symbols:
        return True
    body = unsigned(answer.bare)[1]
    if body.op is Op.DIV and (lowest := cancelled(body)):
        below = unsigned(lowest)[1].args[1] if unsigned(lowest)[1].op is Op.DIV else None
        for name in body.args[1].symbols:
            had, has = degree(body.args[1], name), degree(below, name) if below else 0
            if had is not None and has is not None and has < had:
                return False
    return is_sum(body) or size(collected(answer) or answer) + 1 >= size(answer)


def _brackets(answer: Expr) -> int:
    """How many factors that are sums, counting each as often as its power says."""
    count = 0
    for factor in factors(unsigned(answer.bare)[1]):
        base, times = (
            (factor.args[0], sampled(factor.args[1])) if factor.op is Op.POW else (factor, 1)
        )
        count += int(times or 1) if is_sum(base.bare) else 0
    return count


def _is_factorised(answer: Expr) -> bool:
    full = factorised(answer)
    if full is None or not answer.symbols or full.has(Op.DIV):
        return True
    sums = [f.args[0].bare if f.op is Op.POW else f.bare for f in factors(unsigned(answer.bare)[1])]
    irreducible = all(
        len(factors(unsigned(factorised(part) or part)[1])) == 1 for part in sums if is_sum(part)
    )
    return irreducible and _brackets(answer) >= _brackets(full)


def meets(answer: Expr, form: Form | None) -> bool:
    if form is None:
        return True
    body = unsigned(answer.core.args[0] if answer.core.text == "%" else answer.core)[1].bare
    value = sampled(body)
    match form.shape:
        case Shape.SIMPLEST:
            return _is_simplest(answer)
        case Shape.EXPANDED:
            bracketed = any(
                n.op in (Op.MUL, Op.POW)
                and any(is_sum(a.bare) and a.symbols for a in n.args[: 2 if n.op is Op.MUL else 1])
                for n in answer.walk()
            )
            return not bracketed and not has_like_terms(answer)
        case Shape.FACTORISED:
            return _is_factorised(answer)
        case Shape.SINGLE_FRACTION:
            return not is_sum(body) and sum(node.op is Op.DIV for node in body.walk()) <= 1
        case Shape.RATIONAL_DENOMINATOR:
            return not any(node.op is Op.DIV and node.args[1].calls("sqrt") for node in body.walk())
        case Shape.MIXED_NUMBER:
            return (
                (body.op is not Op.DIV or (value or 0) < 1)
                and "." not in body.text
                and in_lowest_terms(body)
            )
        case Shape.STANDARD_FORM:
            first, *rest = factors(body)
            return bool(body.symbols) or (
                len(rest) == 1 and rest[0].core.op is Op.POW and 1 <= (sampled(first) or 0) < 10
            )
        case Shape.DECIMAL_PLACES:
            return _stops_at(body, places(body), form.digits)
        case Shape.SIGNIFICANT_FIGURES:
            body = factors(body)[0]
            count = figures(body) if places(body) else len(body.text.strip("0"))
            return _stops_at(body, count, form.digits)
    return True


def _stops_at(body: Expr, count: int, wanted: int) -> bool:
    return bool(body.symbols) or (body.op is Op.NUMBER and count <= wanted)


def is_product_of_primes(answer: Expr) -> bool:
    bases = [f.args[0].bare if f.op is Op.POW else f.bare for f in factors(answer.bare)]
    whole = [int(base.value) for base in bases if base.op is Op.NUMBER and not places(base)]
    return len(whole) == len(bases) and all(n < 10**9 and sympy.isprime(n) for n in whole)
