"""Find the misconception that reproduces a step which is already known to be wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import ratio, same
from correction.algebra.solutions import compare
from correction.algebra.truth import difference
from correction.checking.calculations import indefinite_integrals, is_antiderivative
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.meaning import meaning, termwise
from correction.expressions.terms import open_terms, pieces
from correction.expressions.tree import (
    ZERO,
    Expr,
    Op,
    call,
    is_equation,
    is_numeral,
    is_statement,
    links,
)
from correction.mending.chains import antiderivatives, known_value
from correction.mending.conditions import starting_points
from correction.mending.distance import distance
from correction.mending.matching import spread, unexplained
from correction.rules.catalogue import CATALOGUE
from correction.rules.misconception import Use
from correction.rules.operations import square_both_sides

LARGEST_PREMISE = 80
NEAREST_PREMISES = 2
SMALL_SUM = 3
"""The marks that change when 4 × 2 becomes 8. Further off, a likeness of layout means nothing."""


@dataclass(frozen=True)
class Slip:
    """A wrong result, and what it was made from."""

    premise: Expr
    shown: Expr


def before(derivation: Derivation, fact: Fact) -> Derivation:
    return replace(
        derivation,
        lines=derivation.lines[: fact.step],
        facts=derivation.facts[: derivation.facts.index(fact)],
    )


def slips(derivation: Derivation, fact: Fact) -> Iterator[Slip]:
    """The ways to see a wrong claim as one line made from another, the likeliest first."""
    link, earlier = fact.finding.link, before(derivation, fact)
    if link is None:
        return
    written = (
        [one for one in links(fact.expr) if meaning(earlier, one).args == link.args]
        if fact.expr.op is Op.CHAIN
        else []
    )
    sides = (written[0] if written else link).args
    rearranges = len(fact.expr.args) == 2 and not fact.continues and derivation.task.givens
    if fact.finding.fault not in (Fault.UNEQUAL, Fault.UNGROUNDED) or (
        fact.expr.op is Op.CHAIN and rearranges and link.symbols
    ):
        with suppress(NoValueError):
            ranked = sorted(starting_points(earlier, link), key=lambda found: found[0])
            for _, premise in ranked[: 1 if len(derivation.task.givens) < 2 else NEAREST_PREMISES]:
                yield from _from_statement(premise, link)
    if _is_one_equation(link):
        start = meaning(earlier, sides[0], differentiate=False)
        if start.text == "integral" and link.args[1].text == "between":
            yield Slip(termwise(call("integral", *start.args[:2])), link.args[1].args[0].bare)
            return
        if start.symbols - link.args[1].symbols and not start.calls("derivative", "integral"):
            start = known_value(earlier, start)
        yield Slip(termwise(start), link.args[1])


def _is_one_equation(statement: Expr) -> bool:
    return statement.op is Op.CHAIN and len(statement.args) == 2 and is_equation(statement)


def _from_statement(premise: Expr, shown: Expr) -> Iterator[Slip]:
    """The slip may be in one side alone, or in a line that the student did in their head."""
    if _is_one_equation(premise) and _is_one_equation(shown):
        (name, worked), (same_name, result) = premise.args, shown.args
        named = name.op is Op.SYMBOL and name == same_name
        if named and not (worked.symbols or is_numeral(worked) or worked.has(Op.PLUS_MINUS)):
            yield from [Slip(worked, result)] if is_numeral(result) else []
        yield from (Slip(squared, shown) for squared in square_both_sides(premise, shown))
    yield Slip(premise, shown)


def reproduces(derivation: Derivation, mistaken: Expr, shown: Expr) -> bool:
    mistaken = meaning(derivation, mistaken)
    if is_statement(mistaken) != is_statement(shown):
        return False
    if not is_statement(shown):
        if is_antiderivative(derivation) or indefinite_integrals(mistaken):
            shown = shown.substitute({"C": ZERO, "c": ZERO})
        return same(antiderivatives(mistaken, shown), shown)
    if is_equation(mistaken) != is_equation(shown):
        return False
    if (
        mistaken.op is shown.op is Op.CHAIN
        and not shown.has(Op.LIST, Op.PLUS_MINUS)
        and len(shown.args) == 2
    ):
        if ratio(difference(mistaken), difference(shown)) is None:
            return False
        if is_equation(shown):
            return True
    with suppress(NoValueError):
        return mistaken.symbols == shown.symbols and compare([mistaken], shown).equivalent
    return False


def recognise(derivation: Derivation, fact: Fact) -> tuple[Slip, Use] | None:
    for slip in slips(derivation, fact):
        if reproduces(derivation, slip.premise, slip.shown):
            return None
        if sum(1 for _ in slip.premise.walk()) > LARGEST_PREMISE:
            continue
        uses = (use for misconception in CATALOGUE for use in misconception.uses(slip.premise))
        fitting = [use for use in uses if reproduces(derivation, use.mistaken, slip.shown)]
        # Several false rules can give an equivalent line. The one that gives this very line wins.
        exact = [
            use for use in fitting if term_for_term(_given_by(derivation, use, slip), slip.shown)
        ]
        if not is_numeral(slip.shown):
            exact.sort(key=lambda use: min(distance(use.mistaken, slip.shown), SMALL_SUM + 1))
        loose = (use for use in fitting if _is_credible(use, slip))
        if use := next(chain(exact, loose), None):
            return slip, use
    return None


def _given_by(derivation: Derivation, use: Use, slip: Slip) -> Expr:
    return antiderivatives(meaning(derivation, use.mistaken), slip.shown)


def term_for_term(mistaken: Expr, shown: Expr) -> bool:
    if shown.op is Op.CHAIN and mistaken.op is Op.CHAIN and len(shown.args) == len(mistaken.args):
        return any(
            all(map(term_for_term, mistaken.args, sides))
            for sides in (shown.args, shown.args[::-1])
        )
    if is_statement(shown):
        return shown.op is mistaken.op
    if not same(mistaken, shown):
        return False
    ours = open_terms(shown)
    return not ours[1:] or any(
        not unexplained(ours, split(mistaken))[0] for split in (open_terms, spread)
    )


def _is_credible(use: Use, slip: Slip) -> bool:
    """Whether the student may have used the false rule and then gone on a little further."""
    node = use.sites[0].node
    if not is_statement(node):
        return bool(node.symbols) and not any(
            part.fresh() == node.fresh() for part in pieces(slip.shown)
        )
    return slip.shown.op is not Op.CHAIN or not any(
        same(a, b) for a in slip.premise.args for b in slip.shown.args
    )
