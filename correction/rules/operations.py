"""Valid operations on equations. Each is applied to a premise to see what a line should have said.

An operation takes a premise and the student's line, and gives the result in no particular layout,
or nothing where that line does not look like its work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from correction.algebra.roots import degree
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solved import coefficients
from correction.algebra.symbolic import cancelled, collected, expanded, factorised
from correction.algebra.truth import difference
from correction.expressions.terms import factors, is_sum, open_terms, product_of, sum_of, unsigned
from correction.expressions.tree import (
    FLIPPED,
    ONE,
    TWO,
    ZERO,
    Expr,
    Op,
    add,
    call,
    div,
    either,
    equate,
    is_equation,
    mul,
    neg,
    number,
    power,
    relate,
    sub,
    symbol,
)

Operation = Callable[[Expr, Expr], Iterator[Expr]]


def _quadratic(premise: Expr) -> tuple[Expr, Fraction, Fraction, Fraction] | None:
    if len(premise.symbols) != 1 or not (
        found := coefficients(difference(premise), *premise.symbols)
    ):
        return None
    return (symbol(*premise.symbols), *found) if found[0] else None


def _bases(product: Expr) -> list[Expr]:
    parts = factors(unsigned(product.bare)[1])
    return [(part.args[0] if part.op is Op.POW else part).bare for part in parts if part.symbols]


def _is_factorised(side: Expr) -> bool:
    return side.op in (Op.MUL, Op.POW, Op.NEG) and any(map(is_sum, _bases(side)))


def clear_denominators(premise: Expr, shown: Expr) -> Iterator[Expr]:
    bottoms = {
        node.args[1].bare.fresh()
        for node in premise.walk()
        if node.op is Op.DIV and node.args[1].symbols
    }
    if (
        not bottoms
        or any(node.op is Op.DIV and node.args[1].symbols for node in shown.walk())
        or not is_equation(premise)
    ):
        return
    common = product_of(sorted(bottoms, key=repr))

    def cleared(part: Expr) -> Expr:
        return collected(mul(part, common)) or mul(part, common)

    yield equate(sum_of([cleared(part) for part in open_terms(side)]) for side in premise.args)


def multiply_by_the_square(premise: Expr, shown: Expr) -> Iterator[Expr]:
    """An inequality is cleared of a denominator whose sign is not known."""
    left, right = (side.bare for side in premise.args)
    cleared = shown.op is Op.CHAIN and not is_equation(shown) and not shown.has(Op.DIV)
    if left.op is Op.DIV and left.args[1].symbols and cleared and not is_equation(premise):
        top, bottom = (part.bare.fresh() for part in left.args)
        if any(same(side, top) for side in shown.args):
            squared = ZERO if right == ZERO else mul(right.fresh(), power(bottom, TWO), "")
            yield relate(mul(top, bottom, ""), squared, premise.text)


def square_both_sides(premise: Expr, shown: Expr) -> Iterator[Expr]:
    roots = [
        part
        for side in premise.args
        for part in open_terms(side)
        if part.calls("sqrt") and part.symbols
    ]
    if len(roots) == 1 and not shown.calls("sqrt") and is_equation(premise):
        rest = [
            part
            for part in open_terms(difference(premise))
            if not (part.calls("sqrt") and part.symbols)
        ]
        if inside := collected(power(roots[0], TWO)):
            yield relate(inside, power(collected(neg(sum_of(rest))) or ZERO, TWO))


def undo_logarithm(premise: Expr, shown: Expr) -> Iterator[Expr]:
    left, right = (side.bare for side in premise.args)
    if left.op is Op.CALL and left.text in ("log", "ln") and not shown.calls("log", "ln"):
        base = left.args[1] if left.args[1:] else symbol("e") if left.text == "ln" else number(10)
        yield relate(
            left.args[0].bare,
            right.args[0].bare if right.text == left.text else power(base, right),
            premise.text,
        )


def equate_exponents(premise: Expr, shown: Expr) -> Iterator[Expr]:
    left, right = (side.bare for side in premise.args)
    if (
        left.op is Op.POW
        and not left.args[0].symbols
        and is_equation(premise)
        and not shown.has(Op.POW)
    ):
        if right.op is Op.POW and same(left.args[0], right.args[0]):
            yield relate(left.args[1].bare, right.args[1].bare)
        elif shown.calls("ln", "log"):
            name = "ln" if shown.calls("ln") else "log"
            yield relate(left.args[1].bare, div(call(name, right), call(name, left.args[0])))


def factorise(premise: Expr, shown: Expr) -> Iterator[Expr]:
    if shown.op is Op.CHAIN and ZERO in shown.args and any(map(_is_factorised, shown.args)):
        whole = factorised(difference(premise))
        negative, product = unsigned(whole or ZERO)
        if whole and _is_factorised(product):
            sign = FLIPPED[premise.text] if negative else premise.text
            for kept in (factors(product), [f for f in factors(product) if f.symbols]):
                yield (
                    relate(product_of(kept), ZERO, sign)
                    if shown.args[1] == ZERO
                    else relate(ZERO, product_of(kept), FLIPPED[sign])
                )


def zero_product(premise: Expr, shown: Expr) -> Iterator[Expr]:
    unsolved = shown.op is Op.OR and any(
        option.args[0].op is not Op.SYMBOL for option in shown.args
    )
    whole = factorised(difference(premise)) if unsolved and is_equation(premise) else None
    if whole and len(bases := _bases(whole)) > 1:
        yield either([relate(base, ZERO) for base in bases])


def take_one_factor(premise: Expr, shown: Expr) -> Iterator[Expr]:
    """x + 2 = 0 under a product of brackets, where that is not already one of them."""
    if premise.text != "=" or shown.text != "=" or not premise.args[1] == shown.args[1] == ZERO:
        return
    bases = _bases(premise.args[0]) if _is_factorised(premise.args[0]) else []
    own = shown.args[0]
    if bases[1:] and is_sum(own) and degree(own, min(premise.symbols)) == 1:
        yield from (relate(b, ZERO) for b in bases if not any(same(own, b) for b in bases))


def complete_the_square(premise: Expr, shown: Expr) -> Iterator[Expr]:
    quadratic = _quadratic(premise)
    if (
        not quadratic
        or shown.op is not Op.CHAIN
        or (ZERO in shown.args and not is_sum(shown.args[0]))
    ):
        return
    x, a, b, c = quadratic
    shift, rest = b / (2 * a), b * b / (4 * a * a) - c / a
    square = power(sum_of([x, number(shift)]), TWO)
    sign = premise.text if a > 0 else FLIPPED[premise.text]
    first = open_terms(shown.args[0])[0].bare
    written = coefficients(shown.args[0], x.text)
    if first.op is Op.POW and is_sum(first.args[0].bare) and not is_sum(shown.args[0]):
        yield relate(square, number(rest), sign)
    elif first.op is Op.POW and is_sum(first.args[0].bare):
        yield relate(sum_of([square, number(-shift * shift), number(c / a)]), ZERO, sign)
    elif (
        written
        and written[2]
        and written[1] ** 2 == 4 * written[0] * written[2]
        and ZERO not in shown.args
    ):
        yield relate(
            expanded(square) or square, sum_of([number(-c / a), number(shift * shift)]), sign
        )


def _is_square(side: Expr) -> bool:
    return side.op is Op.POW and bool(side.symbols) and sampled(side.args[1]) == 2


def take_square_roots(premise: Expr, shown: Expr) -> Iterator[Expr]:
    right, left = sorted((side.bare for side in premise.args), key=_is_square)
    if not _is_square(left) or left.symbols & right.symbols or not is_equation(premise):
        return
    if right.symbols:
        lone = shown.args[0] == left.args[0]
        yield from [relate(left.args[0], call("sqrt", right))] if lone else []
        return
    root = call("sqrt", collected(right) or right)
    base, size = left.args[0].bare, expanded(root) or root
    if shown.op is Op.OR:
        yield either([relate(base, size), relate(base, neg(size))])
    elif shown.has(Op.PLUS_MINUS):
        yield relate(
            base,
            Expr(Op.PLUS_MINUS, (root if shown.calls("sqrt") and size.calls("sqrt") else size,)),
        )
    elif degree(difference(shown), min(premise.symbols)) == 1:
        yield relate(base, root)


def quadratic_formula(premise: Expr, shown: Expr) -> Iterator[Expr]:
    quadratic = _quadratic(premise)
    if quadratic and shown.has(Op.PLUS_MINUS) and shown.has(Op.DIV):
        x, *signed = quadratic
        a, b, c = (number(k if signed[0] > 0 else -k) for k in signed)
        root = call("sqrt", sub(power(b, TWO), mul(mul(number(4), a), c)))
        yield relate(x, div(Expr(Op.PLUS_MINUS, (neg(b), root)), mul(TWO, a)))


def open_absolute_value(premise: Expr, shown: Expr) -> Iterator[Expr]:
    left, right = (side.bare for side in premise.args)
    if left.op is Op.CALL and left.text == "abs" and not shown.calls("abs"):
        inside, sign = left.args[0], premise.text
        if sign in "<≤":
            yield Expr(Op.CHAIN, (neg(right), inside, right), sign * 2)
        if shown.has(Op.PLUS_MINUS):
            yield relate(inside, Expr(Op.PLUS_MINUS, (right,)), sign)
        options = [relate(inside, right, sign), relate(inside, neg(right), FLIPPED[sign])]
        if shown.op is Op.OR:
            yield either(options)
        elif shown.fresh() not in [option.fresh() for option in options]:
            yield from options


def restore_cases(premise: Expr, shown: Expr) -> Iterator[Expr]:
    """A line that takes one case of several, with the others put beside it."""
    equations = shown.op is Op.CHAIN and is_equation(shown) and is_equation(premise)
    if not equations or not (collected(difference(shown)) or shown).symbols:
        return
    both_signs = shown.with_args([*shown.args[:-1], Expr(Op.PLUS_MINUS, shown.args[-1:])])
    if shown.args[0].op is not Op.SYMBOL:
        signed = (
            *take_square_roots(premise, both_signs),
            *open_absolute_value(premise, both_signs),
        )
        yield from (option for option in signed if option.has(Op.PLUS_MINUS))
    # Dividing through by something that can be zero leaves that case to be dealt with.
    lost = cancelled(div(difference(premise), difference(shown)))
    if lost and lost.symbols and not any(n.op is Op.DIV and n.args[1].symbols for n in lost.walk()):
        yield either([*(relate(base, ZERO) for base in _bases(factorised(lost) or lost)), shown])
    elif (
        shown.args[-1] == ZERO
        and not _is_factorised(shown.args[0])
        and degree(shown.args[0], min(premise.symbols)) == 1
    ):
        yield from zero_product(premise, either([shown, shown]))


def take_from_both_sides(premise: Expr, shown: Expr) -> Iterator[Expr]:
    """One term is taken from a side, in part, and the same must go from the other."""
    if shown.op is not Op.CHAIN or len(shown.args) != 2 or not all(map(is_sum, shown.args)):
        return
    if (
        len(premise.symbols) != 1
        or not all(map(is_sum, premise.args))
        or any(map(same, premise.args, shown.args))
    ):
        return
    taken = collected(sub(premise.args[0], shown.args[0]))
    if taken and not is_sum(taken) and (right := collected(sub(premise.args[1], taken))):
        yield relate(shown.args[0].fresh(), right, premise.text)


OPERATIONS: tuple[Operation, ...] = (
    clear_denominators, multiply_by_the_square, square_both_sides, undo_logarithm,
    equate_exponents, factorise, zero_product, complete_the_square, take_square_roots,
    quadratic_formula, open_absolute_value, take_one_factor, take_from_both_sides,
)  # fmt: skip


def substitute(premise: Expr, other: Expr, name: str) -> Expr | None:
    """One equation with an unknown replaced by what another says it is."""
    lone = [other.args[1 - n] for n, side in enumerate(other.args) if side.bare == symbol(name)]
    if not lone or name in lone[0].symbols or name not in premise.symbols:
        return None
    return premise.substitute({name: lone[0].fresh()})


def eliminate(premise: Expr, other: Expr, name: str) -> Expr | None:
    """The sum of the smallest multiples of two equations in which an unknown cancels."""
    slopes = [
        sub(d.substitute({name: ONE}), d.substitute({name: ZERO}))
        for d in map(difference, (premise, other))
    ]
    if any(degree(difference(e), name) != 1 for e in (premise, other)) or not isinstance(
        k := ratio(*slopes), Fraction
    ):
        return None
    scaled = [
        [mul(number(m), side) if m != 1 else side for side in e.args]
        for m, e in ((k.denominator, premise), (-k.numerator, other))
    ]
    return relate(add(scaled[0][0], scaled[1][0]), add(scaled[0][1], scaled[1][1]))
