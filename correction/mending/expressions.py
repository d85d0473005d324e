"""Give an expression another value while keeping as much of its shape as possible."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import exact_places, has_decimals, in_decimals, like, numeral
from correction.algebra.roots import degree, roots
from correction.algebra.sampling import ratio, same, sample_point, sampled
from correction.algebra.symbolic import cancelled, collected, expanded, factorised
from correction.algebra.values import Value, magnitude, tidy
from correction.checking.answers.forms import in_lowest_terms
from correction.expressions.terms import (
    Term,
    factors,
    is_sum,
    open_terms,
    pieces,
    product_of,
    sum_of,
    term,
    terms,
    total,
    unsigned,
)
from correction.expressions.tree import (
    ONE,
    ZERO,
    Expr,
    Op,
    div,
    is_numeral,
    mul,
    neg,
    number,
    numbers,
    sub,
    symbol,
)
from correction.mending.distance import distance
from correction.mending.matching import Pairing, are_alike, pairings, spread
from correction.mending.methods import METHODS, one_step_on, over_same_denominator

HOLE = "□"
MOST_HOLES = 10
UNWORKED = 5.5
"""What it costs to hand back the source unchanged, as if the student had taken no step."""
RECOGNISED = -20
"""The reward for the result of a method that the student was plainly using."""
LEAP = 1
"""What it costs to go straight to a number, where the student was still showing their working."""
GUESSWORK = 2.5
"""What it costs to change a number only because that makes the total right."""


def fit(shown: Expr, source: Expr, *, decimals: bool = False) -> Expr:
    """An expression equal to `source`, as near to `shown` as can be found."""
    if same(shown, source):
        return shown
    decimals = decimals or has_decimals(shown, source)
    value = None if source.symbols or source.has(Op.PLUS_MINUS) else sampled(source)
    if is_numeral(shown) and value is not None:
        return _as_number(shown, source, tidy(value), decimals=decimals)
    if value is not None and (power := _as_a_power(shown, value)):
        return power
    if shown.op in (Op.GROUP, Op.QUANTITY) and shown.text not in ("%", "½", "+"):
        return shown.with_args([fit(shown.args[0], source, decimals=decimals)])
    if monomial := _rescaled(shown, source, decimals=decimals):
        return monomial
    if kept := _around_copied_brackets(shown, source.bare):
        return kept
    options = _Fitter(shown, source.bare, decimals=decimals).options()

    def cost_of(extra: float, option: Expr) -> float:
        unworked = option.fresh() == source.bare.fresh() and _is_worked(shown, source)
        leaps = is_numeral(option) and not is_numeral(shown)
        unworked |= shown.calls("sqrt") and shown.op is Op.DIV and _is_less_reduced(option, shown)
        return extra + distance(shown, option) + UNWORKED * unworked + LEAP * leaps

    sound = [option for option in options if _equal(option[1], source, decimals=decimals)]
    return min(sound, key=lambda option: cost_of(*option))[1] if sound else source.fresh()


def _as_a_power(shown: Expr, value: Value) -> Expr | None:
    """2⁷ as 2¹², and not as 4096."""
    is_plain = shown.op is Op.POW and all(is_numeral(part.bare) for part in shown.args)
    base = sampled(shown.args[0]) if is_plain else None
    if base is None or base <= 1 or not 0 < value < 1e100:
        return None
    exponent = round(math.log(value, base))
    return shown.with_args([shown.args[0], number(exponent)]) if base**exponent == value else None


def _around_copied_brackets(shown: Expr, source: Expr) -> Expr | None:
    """The slip is not in a bracket that was only copied down, so that stays as it is."""
    ours, theirs = terms(shown), terms(source)
    plain = {x.signed.fresh() for x in ours} & {x.signed.fresh() for x in theirs}
    copied = {x for x in plain if x.has(Op.GROUP) and x.symbols}
    worked, left = ([x for x in each if x.signed.fresh() not in copied] for each in (ours, theirs))
    if not (copied and worked and left):
        return None
    place = ours.index(worked[0])
    after = [x for x in ours[place:] if x not in worked]
    return total([*ours[:place], *terms(fit(total(worked), total(left))), *after])


def _is_worked(shown: Expr, source: Expr) -> bool:
    """Whether the student did more to the source than copy it with one slip."""
    return distance(shown, source.bare) > 1


def _is_less_reduced(option: Expr, shown: Expr) -> bool:
    return not is_sum(shown.args[1].bare) and in_lowest_terms(shown) and not in_lowest_terms(option)


def _rescaled(shown: Expr, source: Expr, *, decimals: bool) -> Expr | None:
    """3x as 5x: the commonest mend of all needs no search."""
    first, *rest = factors(shown)
    plain = all(
        part.op in (Op.SYMBOL, Op.POW) and not part.has(Op.GROUP) for part in rest or [first]
    )
    if not plain or not shown.has(Op.SYMBOL) or first.op not in (Op.NUMBER, Op.SYMBOL):
        return None
    letters = product_of(rest) if first.op is Op.NUMBER else shown
    scale = tidy(ratio(source, letters) or 0.0)
    if not scale or not _is_neat(scale, decimals=decimals):
        return None
    size = (
        letters
        if magnitude(scale) == 1
        else product_of([numeral(magnitude(scale), decimals=True), *factors(letters)])
    )
    return neg(size) if scale < 0 else size


def _is_neat(value: Value, *, decimals: bool) -> bool:
    count = exact_places(value)
    return count == 0 or (decimals and count is not None)


def _equal(option: Expr, source: Expr, *, decimals: bool) -> bool:
    if same(option, source):
        return True
    ours, theirs = sampled(option), sampled(source)
    rounded = decimals and has_decimals(option) and ours is not None and theirs is not None
    return rounded and math.isclose(ours or 0, theirs or 0, rel_tol=5e-3)


def _as_number(shown: Expr, source: Expr, value: Value, *, decimals: bool) -> Expr:
    if isinstance(value, float) and not decimals and shown.op is not Op.QUANTITY:
        exact = expanded(source)
        if exact and all(node.op is not Op.CALL or node.text == "sqrt" for node in exact.walk()):
            return exact
    if shown.op is Op.DIV and (uncancelled := _multiplied_out(source.bare)):
        top, bottom = (int(part.value) for part in numbers(shown))
        only_the_top = is_sum(source.bare.args[0].bare) and bottom == numbers(uncancelled)[1].value
        if math.gcd(top, bottom) > 1 or only_the_top:
            return uncancelled
    return over_same_denominator(shown, source) or like(shown, value, decimals=decimals)


def _multiplied_out(source: Expr) -> Expr | None:
    """5/12 × 4/11 as 20/132, and (7 + 9)/4 as 16/4."""
    parts = [part.bare for part in factors(source)]
    if source.op is Op.DIV and source.args[0].op is Op.MUL:
        parts = [*(part.bare for part in factors(source.args[0])), div(ONE, source.args[1])]
    if not any(part.op is Op.DIV for part in parts):
        return None
    pairs = [part.args if part.op is Op.DIV else (part, ONE) for part in parts]
    top, bottom = (math.prod(sampled(pair[n]) or 0 for pair in pairs) for n in (0, 1))
    whole = all(isinstance(x, Fraction) and x.denominator == 1 for x in (top, bottom))
    return div(number(int(top)), number(int(bottom))) if whole and bottom > 1 else None


def tidied(source: Expr, *, decimals: bool) -> Expr:
    simple = collected(source) or source.fresh()
    return in_decimals(simple) if decimals else simple


def fit_term(shown: Term, target: Expr | None, *, decimals: bool) -> list[Term]:
    """The term, or terms, that take the place of one that should have equalled `target`."""
    if target is None or (same(target, ZERO) and shown.body.symbols):
        return []
    if shown.joint is Op.PLUS_MINUS:
        sizes = [node.args[0] for node in target.walk() if node.op is Op.PLUS_MINUS]
        return (
            [Term(fit(shown.body, sizes[0]), shown.joint, shown.layout)]
            if sizes
            else [term(target.fresh())]
        )
    body = shown.body
    if body.op is Op.GROUP or (shown.layout and unsigned(body)[0]):
        # The student keeps signs inside brackets, as in 5 - (-3), so the sign before them stays.
        wanted = neg(target) if shown.joint is Op.SUB else target
        return [Term(fit(body, wanted, decimals=decimals), shown.joint, shown.layout)]
    body = unsigned(body)[1]
    scale = ratio(target, body)
    negative = scale < 0 if scale is not None else unsigned(tidied(target, decimals=False))[0]
    new = fit(body, neg(target) if negative else target, decimals=decimals)
    joint = Op.SUB if negative else Op.ADD
    if is_sum(new) or unsigned(new)[0]:
        return [term(neg(part) if negative else part) for part in open_terms(new)]
    return [Term(new, joint, shown.layout if joint is shown.joint else None)]


def with_missing(written: list[Term], missing: Sequence[Expr], *, decimals: bool) -> list[Term]:
    """Put back terms that were dropped: into a like term if there is one, or else in order."""
    written = list(written)
    for part in missing:
        kin = [
            n
            for n, own in enumerate(written)
            if are_alike(own.signed, part) and is_numeral(factors(own.body)[0])
        ]
        if len(kin) == 1:
            whole = sum_of([written[kin[0]].signed, part])
            written[kin[0] : kin[0] + 1] = fit_term(written[kin[0]], whole, decimals=decimals)
        else:
            lower = (n for n, own in enumerate(written) if _rank(own.body) < _rank(part))
            written.insert(next(lower, len(written)), term(tidied(part, decimals=decimals)))
    return written


def _rank(expr: Expr) -> int:
    return sum(degree(expr, name) or 1 for name in expr.symbols)


def refitted(
    written: Sequence[Term], pairing: Pairing, start: int = 0, *, decimals: bool
) -> list[Term]:
    """Apply a pairing to the terms that stand at `start` and after in it."""
    return [
        new
        for n, own in enumerate(written, start)
        for new in (
            fit_term(own, pairing.targets[n], decimals=decimals) if n in pairing.targets else [own]
        )
    ]


class _Fitter:
    def __init__(self, shown: Expr, source: Expr, *, decimals: bool) -> None:
        self.shown = shown
        self.source = source
        self.decimals = decimals

    def fit(self, shown: Expr, source: Expr) -> Expr:
        return fit(shown, source, decimals=self.decimals)

    def options(self) -> Iterator[tuple[float, Expr]]:
        """Candidates, each with a cost that is added to its distance from what was shown."""
        for method in METHODS:
            yield from ((RECOGNISED, option) for option in method(self.shown, self.source))
        yield from ((-1, option) for option in self.part_by_part(self.source))
        if is_sum(self.shown):
            yield from ((0, option) for option in self.term_by_term())
        yield from ((0.5, option) for option in self.in_the_same_form())
        yield from ((1, option) for option in one_step_on(self.source, decimals=self.decimals))
        yield from self.one_change()

    def part_by_part(self, source: Expr) -> Iterator[Expr]:
        shown = self.shown
        if shown.op is Op.NEG and (shown.symbols or not source.symbols):
            inner = self.fit(shown.args[0], neg(source))
            yield unsigned(inner)[1] if unsigned(inner)[0] else shown.with_args([inner])
        elif (
            shown.op is Op.MUL
            and source.op is Op.MUL
            and len(factors(shown)) == len(factors(source))
        ):
            ours, theirs = factors(shown), factors(source)
            for order in (theirs, theirs[::-1]):
                new = iter([self.fit(a, b) for a, b in zip(ours, order, strict=True)])
                yield _with_factors(shown, new)
        elif shown.op is source.op and len(shown.args) == len(source.args) and not is_sum(shown):
            if shown.args and (shown.op is not Op.CALL or shown.text == source.text):
                parts = list(map(self.fit, shown.args, source.args))
                yield shown.with_args(
                    list(map(_unbracketed, parts)) if shown.text == "/" else parts
                )
        elif shown.op is Op.DIV and source.op is Op.MUL and source.args[1].bare.op is Op.DIV:
            top, bottom = source.args[1].bare.args
            if not same(bottom, shown.args[1]):
                yield from self.part_by_part(div(mul(source.args[0], top), bottom))
        elif source.op is Op.NEG and shown.op in (Op.MUL, Op.DIV) and source.args[0].op is shown.op:
            first, second = source.args[0].args
            yield from self.part_by_part(source.args[0].with_args([neg(first), second]))

    def term_by_term(self) -> Iterator[Expr]:
        written = terms(self.shown)
        shown = [own.signed for own in written]
        plain = [own.signed for own in terms(self.source)]
        tried: list[list[Expr]] = []
        for parts in (plain, open_terms(self.source), spread(self.source)):
            if parts not in tried:
                tried.append(parts)
                for pairing in pairings(shown, parts):
                    new = refitted(written, pairing, decimals=self.decimals)
                    if len(new) + len(pairing.missing) == len(parts) and not pairing.targets:
                        for n in pairing.missing:
                            new.insert(n, term(parts[n].fresh()))
                        yield total([own if own.layout else term(own.signed) for own in new])
                    else:
                        yield total(
                            with_missing(
                                new, [parts[n] for n in pairing.missing], decimals=self.decimals
                            )
                        )

    def in_the_same_form(self) -> Iterator[Expr]:
        """Factorised if that was factorised, one fraction if that was, and so on."""
        body = unsigned(self.shown)[1]
        bases = [f.args[0] if f.op is Op.POW else f for f in factors(body)]
        if body.op in (Op.MUL, Op.POW) and any(is_sum(base.bare) for base in bases):
            forms = [factorised(self.source)]
        elif any(part.op is Op.DIV and part.args[1].symbols for part in (body, self.source)):
            forms = [cancelled(self.source), factorised(self.source)]
        else:
            forms = [expanded(self.source)]
        for form in filter(None, forms):
            form = in_decimals(form) if self.decimals and not form.calls("ln", "log") else form
            if not is_sum(form) and form != self.source:
                yield from self.part_by_part(form)
            yield form

    def one_change(self) -> Iterator[tuple[float, Expr]]:
        """Change one sign, or solve for one number."""
        shown = self.shown
        supported = [sampled(part) for part in pieces(self.source)[1:] if not part.symbols]
        sites = [
            (path, node) for path, node in shown.paths() if node.op in (Op.NUMBER, Op.ADD, Op.SUB)
        ]
        for path, node in sites if len(sites) <= 2 * MOST_HOLES else ():
            if node.op is not Op.NUMBER:
                yield 0.5, shown.put(path, Expr(Op.SUB if node.op is Op.ADD else Op.ADD, node.args))
                continue
            for value in self.solutions(shown.put(path, symbol(HOLE))):
                if self.is_plausible(node, value, supported):
                    guesses = (node.value in supported) + (value not in supported)
                    yield GUESSWORK * guesses + 0.1, shown.put(path, numeral(value, decimals=True))

    def is_plausible(self, old: Expr, value: Value, supported: list[Value | None]) -> bool:
        """Whether the student might have meant this value, and it is not merely made to fit."""
        if value <= 0 or not _is_neat(value, decimals=self.decimals):
            return False
        if self.shown.symbols:
            return value != 1
        rest = {n.value for n in numbers(self.shown) if n is not old}
        digits = numeral(value, decimals=True).text
        near = sum(a != b for a, b in zip_longest(old.text[::-1], digits[::-1])) == 1
        return value in supported or (
            near and old.value not in supported and rest <= set(supported)
        )

    def solutions(self, holed: Expr) -> list[Value]:
        point = sample_point(holed.symbols - {HOLE} | self.source.symbols, 0)
        exponent = any(node.op is Op.POW and HOLE in node.args[1].symbols for node in holed.walk())
        if exponent or any(node.op is Op.CALL and HOLE in node.symbols for node in holed.walk()):
            near = {int(n.value) + step for n in numbers(self.shown) for step in (-2, -1, 1, 2)}
            tries = sorted({*range(1, 25), *near}) if exponent else ()
            return [
                Fraction(n) for n in tries if same(holed.substitute({HOLE: number(n)}), self.source)
            ]
        with suppress(NoValueError):
            found = roots(sub(holed, self.source), HOLE, point, None) or []
            return [tidy(float(x)) if holed.has(Op.CALL) else tidy(x) for x in found]
        return []


def _unbracketed(part: Expr) -> Expr:
    """12/(2 × 3) is mended to 12/6, and not to 12/(6)."""
    return part.bare if part.text == "(" and not part.span and not part.bare.args else part


def _with_factors(product: Expr, new: Iterator[Expr]) -> Expr:
    if product.op is not Op.MUL:
        return next(new)
    left, right = (_with_factors(arg, new) for arg in product.args)
    return right if left == ONE and not product.text else product.with_args([left, right])
