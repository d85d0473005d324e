"""Make each side of a chain equal the one before it again."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import decimal, has_decimals, numeral, places_for_figures
from correction.algebra.sampling import same, sampled
from correction.algebra.symbolic import integrated
from correction.algebra.units import in_si, is_conversion, unit, unit_names
from correction.algebra.values import Value, magnitude, variants
from correction.checking.answers.forms import meets
from correction.checking.calculations import check_calculations, indefinite_integrals, runs_on
from correction.checking.derivation import Derivation
from correction.checking.following import with_beliefs
from correction.checking.meaning import is_opaque, meaning
from correction.expressions.terms import open_terms, sum_of
from correction.expressions.tree import (
    EQUALITIES,
    Expr,
    Op,
    call,
    div,
    is_numeral,
    number,
    relate,
    symbol,
    symbols_in,
)
from correction.mending.expressions import fit
from correction.reading.claim import Cue
from correction.reading.task import Goal
from correction.records.forms import Shape


def settled(derivation: Derivation, statement: Expr, cues: Cue, *, identities: bool) -> Expr:
    """With `identities`, sides that have unknowns in them are made to agree as well."""
    if statement.op in (Op.AND, Op.OR):
        return statement.with_args(
            [settled(derivation, part, cues, identities=identities) for part in statement.args]
        )
    if statement.op is not Op.CHAIN:
        return statement
    sides = list(statement.args)
    before = None
    for n, side in enumerate(sides):
        if (
            n
            and side.op is Op.TUPLE
            and sides[n - 1].op is Op.TUPLE
            and len(side.args) == len(sides[n - 1].args)
        ):
            pairs = zip(side.args, sides[n - 1].args, strict=True)
            sides[n] = side.with_args([old if new.symbols else fit(old, new) for old, new in pairs])
        if is_opaque(meaning(derivation, side)):
            continue
        if before is not None and set(statement.text[before:n]) <= EQUALITIES:
            with suppress(NoValueError):
                running = n + 1 < len(sides) and runs_on(
                    meaning(derivation, relate(statement.args[before], side))
                )
                if not running and _is_broken(
                    derivation, statement.with_args(sides), before, n, cues, identities=identities
                ):
                    sides[n] = _side(
                        derivation, statement, sides[before], side, last=n + 1 == len(sides)
                    )
        before = n
    return _without_repeats(statement, sides)


def _is_broken(
    derivation: Derivation, chain: Expr, before: int, n: int, cues: Cue, *, identities: bool
) -> bool:
    whole = meaning(derivation, chain)
    link = meaning(derivation, relate(chain.args[before], chain.args[n], chain.text[n - 1]))
    if not link.symbols or indefinite_integrals(link):
        false = check_calculations(derivation, whole, cues).false
        return false is not None and false.args == link.args
    lone = link.args[0].op is Op.SYMBOL and not same(
        known_value(derivation, chain.args[before]), link.args[0]
    )
    worked = before > 0 and link.args[0].symbols >= link.args[1].symbols and link.args[1].symbols
    return bool((identities and (link.args[0].op is not Op.SYMBOL or lone)) or worked) and not same(
        *link.args
    )


def known_value(derivation: Derivation, side: Expr) -> Expr:
    """A side with what is known of its letters put in."""
    source = meaning(derivation, side)
    subject = derivation.task.subject
    free = (
        meaning(derivation, subject).symbols
        if subject and not derivation.task.givens
        else frozenset()
    )
    if source.symbols - free:
        given = {
            g.args[0].text: g.args[1]
            for g in (*derivation.task.givens, *derivation.task.definitions)
            if g.text == "=" and g.args[0].op is Op.SYMBOL
        }
        source = meaning(derivation, with_beliefs(derivation, source)[0]).substitute(given)
    return source


def _side(derivation: Derivation, chain: Expr, before: Expr, shown: Expr, *, last: bool) -> Expr:
    source = meaning(derivation, before, believed=not before.symbols)
    if source.symbols - shown.symbols:
        source = known_value(derivation, before)
    if source.symbols and not shown.symbols and _stands_for_a_number(derivation, before, source):
        return shown
    if shown.op is Op.LIST:
        values = variants(source)
        return (
            shown.with_args([fit(a, b) for a, b in zip(shown.args, values, strict=True)])
            if len(values) == len(shown.args)
            else shown
        )
    source = _in_terms_of(shown, antiderivatives(source, shown))
    fractions = any(node.op is Op.DIV and is_numeral(node) for node in chain.args)
    new = fit(
        shown,
        source,
        decimals=(derivation.task.goal is Goal.OPEN and not fractions) or has_decimals(shown),
    )
    value = None if source.symbols else sampled(source)
    if (
        last
        and isinstance(sampled(shown), float)
        and isinstance(value, Fraction)
        and not shown.has(Op.PLUS_MINUS)
    ):
        # √61 was as far as it would go, but √169 is not.
        return numeral(value, decimals=has_decimals(shown))
    final = last and has_decimals(shown) and meets(shown, derivation.task.form)
    return to_accuracy(derivation, new, value) if final and value else new


def _stands_for_a_number(derivation: Derivation, side: Expr, source: Expr) -> bool:
    """Whether a side is an unknown being solved for, or a formula quoted in letters of its own."""
    task = derivation.task
    determined = len(symbols_in(task.givens)) <= len(task.givens)
    unknown = determined and meaning(derivation, side).op is Op.SYMBOL
    return unknown or not source.symbols <= symbols_in(task.mentions)


def antiderivatives(source: Expr, shown: Expr) -> Expr:
    """The source with its integrals done, if the student had done theirs."""

    def done(node: Expr) -> Expr | None:
        if node.text != "integral" or not (found := integrated(*node.args[:2])):
            return None
        return call("between", found, *node.args[1:]) if node.args[2:] else found

    if shown.calls("integral") or not (indefinite_integrals(source) or shown.calls("between")):
        return source
    constants = [symbol(name) for name in shown.symbols & {"C", "c"} - source.symbols]
    return sum_of([*open_terms(source.rewrite(done)), *constants])


def _in_terms_of(shown: Expr, source: Expr) -> Expr:
    """The source's value in the unit that the student went on to."""
    if is_conversion(source, shown):
        return div(in_si(source), number(unit(unit_names(shown)[0]).size))
    hundredfold = any(node.op is Op.MUL and sampled(node.args[1]) == 100 for node in source.walk())
    if (
        shown.core.text == "%"
        and hundredfold
        and not any(node.text == "%" for node in source.walk())
    ):
        return div(source, number(100))
    return source


def to_accuracy(derivation: Derivation, shown: Expr, value: Value) -> Expr:
    """The numeral, rounded from the true value as the question asks."""
    form = derivation.task.form
    if not form or not form.is_accuracy or not is_numeral(shown):
        return shown
    scale = 100 if shown.core.text == "%" else 1
    count = (
        form.digits
        if form.shape is Shape.DECIMAL_PLACES
        else places_for_figures(value * scale, form.digits)
    )
    rounded = decimal(magnitude(value) * scale, count)
    return (
        shown.rewrite(lambda node: rounded if node.op is Op.NUMBER else None)
        if not shown.has(Op.DIV)
        else shown
    )


def _without_repeats(chain: Expr, sides: list[Expr]) -> Expr:
    """Mending can leave "= 23/20 = 23/20" where the student had cancelled a fraction."""
    for n in range(len(sides) - 1, 1, -1):
        twice = sides[n].bare.fresh() == sides[n - 1].bare.fresh()
        if twice and chain.args[n].bare.fresh() != chain.args[n - 1].bare.fresh():
            layout = chain.layout and chain.layout[: n - 1] + chain.layout[n:]
            chain = Expr(
                Op.CHAIN,
                chain.args[: n - 1] + chain.args[n:],
                chain.text[: n - 1] + chain.text[n:],
                layout=layout,
            )
            del sides[n - 1]
    return chain.with_args(sides)
