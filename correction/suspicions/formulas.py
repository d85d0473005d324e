"""Recognise a misremembered formula, in its letters or with the numbers put in."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from correction.algebra.numerals import has_decimals
from correction.algebra.roots import degree
from correction.algebra.sampling import ratio, same, sampled
from correction.algebra.solved import lettered_coefficients
from correction.algebra.truth import difference
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Diagnosis, Fact
from correction.checking.meaning import is_named_function
from correction.checking.origins import calculations, numerals
from correction.checking.solution import Checked
from correction.expressions.terms import factors, is_sum, side_by_side
from correction.expressions.tree import (
    LAST_RESULT,
    ZERO,
    Expr,
    Op,
    Path,
    div,
    is_equation,
    is_numeral,
    numbers,
    symbol,
)
from correction.expressions.writing import show
from correction.mending.expressions import fit
from correction.records.result import ErrorType
from correction.rules.catalogue import FORMULAS
from correction.rules.formula import CONFUSED_RATIOS, Formula
from correction.suspicions.instances import is_instance, is_key, readings
from correction.suspicions.suspicion import Suspicion

MOST_READINGS = 4
MOST_CALCULATIONS = 12


@lru_cache(maxsize=64)
def cued(problem: str) -> tuple[Formula, ...]:
    return tuple(formula for formula in FORMULAS if formula.is_cued(problem))


def fits_a_formula(derivation: Derivation, fact: Fact, side: Expr) -> bool:
    """Whether a calculation is a formula that the problem calls for, rightly remembered."""
    formulas = cued(derivation.task.text)
    return any(is_instance(derivation, fact, side, formula) for formula in formulas)


def _diagnosis(formula: Formula, right: Expr, wrong: Expr) -> Diagnosis:
    opening = f"{formula.because}:" if formula.because else f"{formula.name} is"
    sentence = f"{opening} {show(side_by_side(right))}, not {show(side_by_side(wrong))}."
    return Diagnosis(formula.error_type, sentence, formula.id)


def misquoted(checked: Checked) -> Iterator[Suspicion]:
    """A formula in its usual letters, or in words with those initials, that is not the formula."""
    derivation = checked.derivation
    if checked.outcome.arrival is Arrival.REACHED:
        return
    yield from _discriminants(derivation)
    for fact in derivation.facts:
        written = fact.claim.expr
        sides = written.args[1:] if written.op is Op.CHAIN and is_equation(written) else ()
        for n, side in enumerate(sides, 1):
            for formula in _misquoted_in(derivation, written.args[0], side):
                right = _in_letters_of(side, formula)
                remedy = _with_numbers_redone(derivation, fact, written.put((n,), right), formula)
                diagnosis = _diagnosis(formula, right, side)
                firm = not _is_another_formula(written.args[0], side)
                yield Suspicion(fact, diagnosis, remedy, firm=firm, cost=0, words=formula.words)


def _misquoted_in(derivation: Derivation, subject: Expr, side: Expr) -> Iterator[Formula]:
    lettered = _by_initials(side)
    rivals = [
        formula
        for formula in cued(derivation.task.text)
        if not formula.because and formula.may_be_written_in(lettered.symbols)
    ]
    if side.args and not any(same(lettered, formula.right) for formula in rivals):
        for formula in rivals:
            if any(same(lettered, s) for s in formula.wrong) and _may_name(subject, formula):
                yield formula


def _is_another_formula(subject: Expr, side: Expr) -> bool:
    """V = πr²h is no cone's volume, but the student may have a use for a cylinder's."""
    namesakes = (formula for formula in FORMULAS if formula.equation.args[0] == subject.fresh())
    return any(same(_by_initials(side), formula.right) for formula in namesakes)


def _by_initials(side: Expr) -> Expr:
    return side.rewrite(lambda node: symbol(node.text[0]) if node.op is Op.WORD else None)


def _in_letters_of(side: Expr, formula: Formula) -> Expr:
    """The formula with the student's words for its letters, and no more × signs than they use."""
    words = {node.text[0]: node for node in side.walk() if node.op is Op.WORD}
    signed = any(node.op is Op.MUL and node.text for node in side.walk())
    right = formula.right.substitute(words)
    return right if signed else side_by_side(right)


def _discriminants(derivation: Derivation) -> Iterator[Suspicion]:
    """A condition on the unknown coefficient of a quadratic, set up with a slip of b² - 4ac."""
    formula = next(formula for formula in FORMULAS if formula.id == "discriminant")
    quadratics = [
        given
        for given in (*derivation.task.givens, *derivation.task.definitions)
        if given.text == "=" and len(given.symbols) == 2 and degree(difference(given), "x") == 2
    ]
    if len(quadratics) != 1 or not (letters := lettered_coefficients(difference(quadratics[0]))):
        return
    right = formula.right.substitute(letters)
    for fact in derivation.facts:
        written = fact.claim.expr
        if written.op is not Op.CHAIN or written.args[-1] != ZERO or written.args[2:]:
            continue
        side = written.args[0]
        for slip in formula.wrong if side.symbols and ratio(side, right) is None else ():
            if same(side, slip.substitute(letters)) and slip.symbols == formula.right.symbols:
                remedy = written.put((0,), fit(side, right))
                diagnosis = _diagnosis(formula, formula.right, slip)
                yield Suspicion(fact, diagnosis, remedy, firm=True, cost=0)


def _may_name(first: Expr, formula: Formula) -> bool:
    """Whether the left side may be what the formula gives. a = F/m is no misquoted F = ma."""
    subject = formula.equation.args[0]
    if is_named_function(first):
        return True
    return (
        first.op in (Op.WORD, Op.SYMBOL)
        and subject.op is Op.SYMBOL
        and not first.symbols & formula.right.symbols
    ) or same(first, subject)


def _with_numbers_redone(
    derivation: Derivation, fact: Fact, remedy: Expr, formula: Formula, after: Path = ()
) -> Expr:
    for other, path, side in calculations(derivation):
        if other is fact and path > after and (found := readings(derivation, fact, side, formula)):
            return remedy.put(path, _shaped(side, found[0][0]))
    return remedy


def misapplied(checked: Checked) -> Iterator[Suspicion]:
    """A calculation that is a slip of a formula, for some choice of the numbers at hand."""
    derivation = checked.derivation
    if checked.outcome.arrival is Arrival.REACHED:
        return
    sites = list(islice(calculations(derivation), MOST_CALCULATIONS))
    for formula in cued(derivation.task.text):
        used_rightly: list[Expr] = []
        for fact, path, side in sites:
            if fact.start in used_rightly or not _may_be_about(derivation, fact, side, formula):
                continue
            if fact.start.op is Op.SYMBOL and is_instance(derivation, fact, side, formula):
                used_rightly += [] if is_numeral(side) or formula.because else [fact.start]
            yield from _misapplied_at(checked, fact, path, formula)


def _may_be_about(derivation: Derivation, fact: Fact, side: Expr, formula: Formula) -> bool:
    """A number that is only repeated or copied is no use of a formula, unless the words say so."""
    line = derivation.lines[fact.step].text
    if formula.is_ruled_out_by(line) or formula.is_described_by(line):
        return not formula.is_ruled_out_by(line)
    if side.core.op is Op.NUMBER and side.core.value in derivation.task.numbers:
        return False
    earlier = (other.result for other in derivation.facts if other.step < fact.step)
    repeated = is_numeral(side) and any(same(side, result) for result in earlier)
    one_step = bool(formula.because) and len(formula.right.symbols) == 1
    return one_step or not (repeated and (fact.is_mention or fact.finding.fault))


def _misapplied_at(
    checked: Checked, fact: Fact, path: Path, formula: Formula
) -> Iterator[Suspicion]:
    derivation, written = checked.derivation, fact.claim.expr
    side, multiple = written.at(path), _multiple_of_unknown(written, formula)
    found = readings(derivation, fact, div(side, multiple) if multiple else side, formula)
    described = formula.is_described_by(derivation.lines[fact.step].text)
    # The search tries a doubt only on work that has no other mistake after it.
    blocked = any(mistake.step >= fact.step for mistake in derivation.mistakes)
    for right, wrong in found[:MOST_READINGS]:
        if any(same(wrong, x) for x in formula.right.walk()) and _is_finished(
            derivation, fact, right
        ):
            continue
        if multiple:
            remedy = written.put((0, 0), fit(multiple, right.args[1]))
            diagnosis = _diagnosis(formula, right.args[1].bare, multiple)
        else:
            remedy = _requoted(written.put(path, _shaped(side, right)), path, formula, wrong)
            pair = (right, side) if formula.because else (formula.right, wrong)
            diagnosis = _diagnosis(formula, *pair)
        if path[1:] and path[-1] == 0:
            remedy = _with_numbers_redone(derivation, fact, remedy, formula, after=path)
        evident = described or (blocked and not is_numeral(side) and is_key(derivation, right))
        firm = checked.outcome.arrival is Arrival.MISSED and evident and len(found) == 1
        yield Suspicion(fact, diagnosis, remedy, firm, words=formula.words)


def _is_finished(derivation: Derivation, fact: Fact, right: Expr) -> bool:
    """Whether a later line does the rest of the formula, as √25 does after 3² + 4² = 25."""
    later = (side for other, _, side in calculations(derivation) if other.step > fact.step)
    running = (other.start for other in derivation.facts if other.step == fact.step + 1)
    so_far = {Expr(Op.WORD, text=LAST_RESULT): fact.result}
    return any(same(side.rewrite(so_far.get), right) for side in (*later, *running))


def _multiple_of_unknown(written: Expr, formula: Formula) -> Expr | None:
    """The 4 of 4d = 46 - 10, where the formula gives d as a quotient."""
    if written.op is not Op.CHAIN or formula.right.op is not Op.DIV:
        return None
    *before, letter = factors(written.args[0])
    named = letter.fresh() == formula.equation.args[0]
    return before[0] if named and len(before) == 1 and is_numeral(before[0]) else None


def _requoted(remedy: Expr, path: Path, formula: Formula, slip: Expr) -> Expr:
    """The letters of F = ma = 50 × 1.2 are mended with its numbers."""
    sides = remedy.args[: path[0]] if path else ()
    for n, side in enumerate(sides):
        if n and side.symbols and same(side, slip):
            return remedy.put((n,), _in_letters_of(side, formula))
    return remedy


def _shaped(shown: Expr, right: Expr) -> Expr:
    """The right calculation, in the student's layout where it has the same parts."""
    if is_numeral(shown):
        return _in_place_of_number(shown, right)
    products = {shown.op, right.op} <= {Op.MUL, Op.DIV} and all(map(is_numeral, shown.args))
    if products and is_numeral(right.args[0]) and not right.has(Op.POW, Op.CALL):
        layout = shown if shown.op is right.op else right
        return layout.with_args(list(map(fit, shown.args, right.args)))
    two_signed = shown.has(Op.PLUS_MINUS) and shown.op is right.op
    if two_signed or (is_sum(shown) and is_sum(right)):
        return fit(shown, right)
    return _with_own_results(shown, right)


def _in_place_of_number(shown: Expr, right: Expr) -> Expr:
    """A student who did the sum in their head is shown it only where it is worth seeing."""
    if shown.op is right.op is Op.DIV:
        return shown.with_args(list(map(fit, shown.args, right.args)))
    exact, count = isinstance(sampled(right), Fraction), len(numbers(right))
    easy = exact and count <= 3 and (not right.has(Op.POW, Op.CALL) or not has_decimals(right))
    if easy or shown.op is Op.QUANTITY or count > 4:
        return fit(shown, right, decimals=shown.op is not Op.DIV)
    return right


def _with_own_results(shown: Expr, right: Expr) -> Expr:
    """Where the student wrote 0.7 for 1 - 0.3, so does the correction."""
    own = numerals(shown)

    def worked(node: Expr) -> Expr | None:
        fitting = (number for number in own if is_sum(node.bare) and same(node, number))
        return next((number.fresh() for number in fitting), None)

    return right.rewrite(worked)


def confused_ratio(checked: Checked) -> Iterator[Suspicion]:
    """Sine, cosine or tangent in an equation that sets a triangle up, in place of another."""
    missed = checked.outcome.arrival is Arrival.MISSED
    for fact in checked.derivation.facts if missed else ():
        written = fact.claim.expr
        ratios = [(path, node) for path, node in written.paths() if node.text in CONFUSED_RATIOS]
        if len(ratios) != 1 or not fact.finding.sets_up or not written.has(Op.DIV):
            continue
        ((path, node),) = ratios
        for other in CONFUSED_RATIOS[node.text]:
            right, wrong = other.rstrip("°"), node.text.rstrip("°")
            sentence = f"These two sides are related by {right}, not {wrong}."
            remedy = written.put(path, Expr(Op.CALL, node.args, other))
            diagnosis = Diagnosis(ErrorType.FORMULA_MISUSE, sentence)
            yield Suspicion(fact, diagnosis, remedy, words=((wrong, right),))
