"""Check the links of a chain that need no premises: sums, and identities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from correction.algebra.bounds import UndecidedError
from correction.algebra.numerals import places
from correction.algebra.sampling import identical, same, sampled
from correction.algebra.symbolic import differentiated
from correction.algebra.truth import EXACT, Rounding, holds
from correction.algebra.units import in_si, is_conversion, unit, unit_names
from correction.algebra.values import magnitude, value_of, variants
from correction.checking.derivation import Derivation
from correction.checking.labels import counts_parts, opens_with_a_label
from correction.checking.meaning import is_opaque
from correction.checking.rounding import rounding_in
from correction.expressions.tree import (
    EQUALITIES,
    Expr,
    Op,
    call,
    equate,
    is_numeral,
    mul,
    number,
    numbers,
    relate,
    symbols_in,
)
from correction.expressions.writing import PLAIN, write
from correction.language.units import SMALL_MONEY
from correction.reading.claim import Cue
from correction.reading.task import Goal


@dataclass(frozen=True)
class Calculations:
    conditions: tuple[Expr, ...] = ()
    """The links that are true only for some values of their symbols."""
    false: Expr | None = None
    """The first link that is true for none."""
    verified: bool = False
    undecided: bool = False
    rounded: frozenset[str] = frozenset()


def readable_links(derivation: Derivation, chain: Expr, cues: Cue) -> list[Expr]:
    """The links between the sides that stand for a value, passing over labels and words."""
    sides, signs = list(chain.args), list(chain.text)
    usable = [not is_opaque(side) for side in sides]
    usable[0] &= not opens_with_a_label(derivation, chain, cues)
    usable[0] &= not (sides[0].op is Op.SYMBOL and indefinite_integrals(chain))
    if derivation.task.is_formal:
        # A formula quoted in letters of its own, such as b² - 4ac, cannot be held to anything.
        known = symbols_in((*derivation.known, *derivation.task.mentions))
        usable = [
            ok and (len(side.symbols - known) < 2 or _only_letters(sides, known))
            for ok, side in zip(usable, sides, strict=True)
        ]
    kept = [n for n, ok in enumerate(usable) if ok]
    found = []
    for a, b in pairwise(kept):
        between = set(signs[a:b])
        sign = "≈" if between == EQUALITIES else (between - EQUALITIES or between).pop()
        if len(between - EQUALITIES) < 2 and not (a and counts_parts(sides[a], sides[b])):
            found.append(relate(sides[a], sides[b], sign))
    return found


def _only_letters(sides: list[Expr], known: frozenset[str]) -> bool:
    return all(side.symbols and not side.symbols & known for side in sides)


def check_calculations(derivation: Derivation, chain: Expr, cues: Cue) -> Calculations:
    found = Calculations()
    all_links = readable_links(derivation, chain, cues)
    for n, link in enumerate(all_links):
        rounding = rounding_in(
            replace(derivation, rounded=derivation.rounded | found.rounded), link, cues
        )
        try:
            truth = _is_identity(derivation, link) if link.symbols else _is_true(link, chain, EXACT)
            truth = truth or _changes_unit(derivation, link, EXACT)
            if not truth and (
                _is_about_true(link, chain, rounding) or _changes_unit(derivation, link, rounding)
            ):
                truth = True
                found = replace(
                    found, rounded=found.rounded | {text for text, _ in rounding.margins}
                )
        except UndecidedError:
            found = replace(found, undecided=True)
            continue
        last = n + 1 == len(all_links)
        if truth:
            found = replace(found, verified=True)
        elif link.symbols and not indefinite_integrals(link):
            found = replace(found, conditions=(*found.conditions, link))
        elif runs_on(link) and (not last or derivation.task.goal is not Goal.REWRITE):
            ended = [
                relate(c.args[0], link.args[1], c.text) if c.args[0].symbols else c
                for c in found.conditions
            ]
            found = replace(found, conditions=tuple(ended))
        elif _is_doubtful(derivation, link, cues, first=link.args[0] is chain.args[0], last=last):
            found = replace(found, undecided=True)
        elif not found.false:
            found = replace(found, false=link)
    if (
        len(found.conditions) == 1
        and len(set(unit_names(chain))) > 1
        and not chain.args[-1].symbols
        and not found.false
    ):
        # After P = 1.5 kW = 1500 W, the letter stands for the converted number.
        found = replace(found, conditions=(relate(found.conditions[0].args[0], chain.args[-1]),))
    return found


def _is_identity(derivation: Derivation, link: Expr) -> bool:
    if link.text not in EQUALITIES or link.has(Op.LIST):
        return False
    integrals = indefinite_integrals(link)
    if integrals or (link.symbols & {*"CcKk"} and is_antiderivative(derivation)):
        variables = [node.args[1] for node in integrals]
        variable, *others = set(variables) if variables else [is_antiderivative(derivation)]
        sides = (side.rewrite(_inside_bars) for side in link.args)
        left, right = (differentiated(side, variable) for side in sides)
        if others or not (variable and left and right) or len(link.symbols - variable.symbols) > 1:
            raise UndecidedError
        if (left.symbols | right.symbols) - variable.symbols:
            raise UndecidedError
        return same(left, right)
    answer = identical(*link.args)
    if answer is None and link.calls("integral", "between"):
        raise UndecidedError
    return bool(answer)


def _inside_bars(node: Expr) -> Expr | None:
    """ln|u| has the derivative of ln u."""
    barred = node.op is Op.CALL and node.text == "ln" and node.args[0].bare.text == "abs"
    return call("ln", node.args[0].bare.args[0]) if barred else None


def indefinite_integrals(expr: Expr) -> list[Expr]:
    return [node for node in expr.walk() if node.text == "integral" and not node.args[2:]]


def is_antiderivative(derivation: Derivation) -> Expr | None:
    """The variable, if the task is an indefinite integral."""
    subject = derivation.task.subject
    return (
        subject.args[1] if subject and subject.text == "integral" and not subject.args[2:] else None
    )


def _is_about_true(link: Expr, chain: Expr, rounding: Rounding) -> bool:
    if not link.symbols:
        return _is_true(link, chain, rounding)
    if (
        link.args[0].symbols != link.args[1].symbols
        or link.text not in EQUALITIES
        or not rounding.margins
    ):
        return False
    points = [dict.fromkeys(link.symbols, Fraction(x)) for x in (1, 2, 97)]
    return len(link.symbols) == 1 and all(holds(link, point, rounding) for point in points)


def _is_true(link: Expr, chain: Expr, rounding: Rounding) -> bool:
    left, right = link.args
    if right.has(Op.PLUS_MINUS, Op.LIST) and left.has(Op.PLUS_MINUS):
        return all(holds(relate(left, one, link.text), {}, rounding) for one in variants(right))
    if any(sampled(side) is None for side in link.args if not side.has(Op.LIST)):
        # Whether 1/0 = ∞ is a mistake is for the teacher to say.
        raise UndecidedError
    if link.text not in EQUALITIES:
        return holds(link, {}, rounding)
    if is_conversion(left, right):
        return holds(in_si(link), {}, rounding)
    return any(holds(reading, {}, rounding) for reading in _readings(link, chain))


def _readings(link: Expr, chain: Expr) -> Iterator[Expr]:
    """The link as written, then with the liberties that students take with %, ° and units."""
    yield link
    left, right = link.args
    texts = {node.text for node in link.walk() if node.op is Op.QUANTITY}
    if (
        "%" in texts
        and is_numeral(left)
        and is_numeral(right)
        and left.op is not Op.DIV
        and len(chain.args) == 2
    ):
        return
    if "%" in texts:
        plain = [side.rewrite(lambda n: n.args[0] if n.text == "%" else None) for side in link.args]
        yield from (relate(plain[0], right), relate(left, plain[1]), equate(plain))
    elif any(node.text == "%" for node in chain.walk()):
        yield from (relate(mul(left, number(100)), right), relate(left, mul(right, number(100))))
    if "°" in texts or link.calls("arcsin", "arccos", "arctan", "arcsin°", "arccos°", "arctan°"):
        degree = Expr(Op.DIV, (Expr(Op.SYMBOL, text="π"), number(180)), "/")
        yield from (relate(mul(left, degree), right), relate(left, mul(right, degree)))
    if unit_names(link) and len(set(names := unit_names(chain))) + (not unit_names(right)) > 1:
        closing = number(unit(names[-1]).size)
        yield in_si(link)
        yield equate(in_si(side) if unit_names(side) else mul(side, closing) for side in link.args)


def _changes_unit(derivation: Derivation, link: Expr, rounding: Rounding) -> bool:
    """3 × 250 = 0.75 kg: a bare sum may be in SI units, or the problem's, and its result not."""
    left, right = link.args
    if link.symbols or link.text not in EQUALITIES or unit_names(left) or not is_numeral(right):
        return False
    sizes = []
    if names := unit_names(right):
        own = unit(names[0])
        others = map(unit, derivation.task.dialect.units - {"%", "°"})
        sizes = [own.size, *(own.size / u.size for u in others if u.dimension == own.dimension)]
    elif (left.op is Op.QUANTITY or not is_numeral(left)) and SMALL_MONEY.search(
        derivation.task.text + "".join(write(side, PLAIN) for side in link.args)
    ):
        sizes = [Fraction(100), Fraction(1, 100)] if right.op is Op.QUANTITY else []
    return any(holds(relate(left, mul(right, number(size))), {}, rounding) for size in sizes)


def runs_on(link: Expr) -> bool:
    """3 + 4 = 7 × 2 = 14: the second side takes the first one's value and goes on."""
    left, right = link.args
    value = value_of(left)
    worked = not is_numeral(left) or left.core.op is Op.DIV
    if link.text not in EQUALITIES or not worked or value is None:
        return False
    if is_numeral(right):
        return not is_numeral(left) and right.op is Op.DIV and value_of(right.args[0]) == value
    while right.op in (Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.POW):
        right = right.args[0]
        margins = ((n.text, Fraction(1, 10 ** places(n))) for n in numbers(right) if places(n))
        plain = is_numeral(right) or (right.op is Op.MUL and not right.text)
        if (
            plain
            and right.op is not Op.GROUP
            and holds(relate(left, right), {}, Rounding(tuple(margins)))
        ):
            return True
    return False


def _is_doubtful(derivation: Derivation, link: Expr, cues: Cue, *, first: bool, last: bool) -> bool:
    """Whether a false link may be our misreading, or false on purpose."""
    if (
        (first and Cue.CUT_BEFORE in cues)
        or (last and Cue.CUT_AFTER in cues)
        or Cue.CUT_BEFORE | Cue.CUT_AFTER in cues
    ):
        return True
    if link.text == "≈" and not is_numeral(link.args[1]):
        return True
    open_ended = derivation.task.goal is Goal.OPEN
    if cues & (Cue.DENIED | Cue.SUPPOSED) and (not open_ended or link.text not in EQUALITIES):
        return True
    # 7 ÷ 2 = 4 buses: only the story says which way to round.
    left, right = (value_of(side) for side in link.args)
    if left is None or right is None or link.args[0].bare.op is not Op.DIV:
        return False
    counted = right > 1 and right % 1 == 0 and magnitude(left - right) < 1
    return counted and open_ended and Cue.IN_PROSE in cues
