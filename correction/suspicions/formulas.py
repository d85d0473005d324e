"""Recognise a misremembered formula, in its letters or with the numbers put in."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, permutations
from math import isclose

from correction.algebra.numerals import has_decimals, numeral
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import coefficients
from correction.algebra.truth import difference
from correction.algebra.values import SIGN, Value, magnitude, value_of
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import same_value, scalars
from correction.checking.informal import SET_UP
from correction.checking.meaning import is_named_function
from correction.checking.origins import numerals, yields
from correction.checking.solution import Checked
from correction.derivation.expr import Expr, Op, Path, is_equation, is_numeral, numbers, symbol
from correction.derivation.graph import Derivation, Diagnosis, Fact, Origin
from correction.derivation.terms import factors, is_sum, pieces
from correction.derivation.writing import show
from correction.mending.distance import distance
from correction.mending.expressions import fit
from correction.result import ErrorType
from correction.rules.formula import CONFUSED_RATIOS, Formula
from correction.rules.formulas import FORMULAS
from correction.suspicions.suspicion import Suspicion, calculations

Binding = dict[str, Expr]

MOST_READINGS = 4
MOST_VALUES = 7
MOST_BINDINGS = 900
MOST_CALCULATIONS = 12


def cued(derivation: Derivation) -> list[Formula]:
    return [formula for formula in FORMULAS if formula.is_cued(derivation.task.text)]


def _diagnosis(formula: Formula, right: Expr, wrong: Expr) -> Diagnosis:
    if formula.because:
        return Diagnosis(
            formula.error_type, f"{formula.because}: {show(right)}, not {show(wrong)}.", formula.id
        )
    return Diagnosis(
        formula.error_type, f"{formula.name} is {show(right)}, not {show(wrong)}.", formula.id
    )


def misquoted(checked: Checked) -> Iterator[Suspicion]:
    """A formula in its usual letters, or in words with those initials, that is not the formula."""
    formulas = [formula for formula in cued(checked.derivation) if not formula.because]
    for fact in checked.derivation.facts if checked.outcome.arrival is not Arrival.REACHED else ():
        written = fact.claim.expr
        for n, side in enumerate(
            written.args if written.op is Op.CHAIN and is_equation(written) else ()
        ):
            names = {
                node.text[0] if node.op is Op.WORD else node.text: node
                for node in side.walk()
                if node.op in (Op.WORD, Op.SYMBOL)
            }
            lettered = side.rewrite(
                lambda node: symbol(node.text[0]) if node.op is Op.WORD else None
            )
            rivals = [
                f
                for f in formulas
                if lettered.symbols
                in (f.right.symbols, *(slip.symbols for slip in f.wrong if len(slip.symbols) > 1))
            ]
            others = [f for f in FORMULAS if f.equation.args[0] == written.args[0].fresh()]
            if not n or not side.args or any(same(lettered, f.right) for f in (*rivals, *others)):
                continue
            for formula in rivals:
                if any(same(lettered, slip) for slip in formula.wrong) and _names_its_subject(
                    written.args[0], formula
                ):
                    right = _shaped(side, formula.right.substitute(names))
                    remedy = _with_numbers_redone(
                        checked.derivation, fact, written.put((n,), right), formula
                    )
                    yield Suspicion(
                        fact,
                        _diagnosis(formula, right, side),
                        remedy,
                        firm=True,
                        cost=0,
                        words=formula.words,
                    )


def _names_its_subject(first: Expr, formula: Formula) -> bool:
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
        if other is fact and path > after and (found := _readings(derivation, fact, side, formula)):
            return remedy.put(path, _shaped(side, found[0][0]))
    return remedy


def misapplied(checked: Checked) -> Iterator[Suspicion]:
    """A calculation that is a slip of a formula, for some choice of the numbers at hand."""
    derivation = checked.derivation
    formulas = cued(derivation) if checked.outcome.arrival is not Arrival.REACHED else []
    for fact, path, side in islice(calculations(derivation), MOST_CALCULATIONS):
        for formula in formulas:
            line = derivation.lines[fact.step].text
            described = formula.is_described_by(line)
            repeated = is_numeral(side) and any(
                same(side, f.result) for f in derivation.facts if f.step < fact.step
            )
            one_step = formula.because and len(formula.right.symbols) == 1
            copied = side.core.op is Op.NUMBER and side.core.value in derivation.task.numbers
            if (
                formula.is_ruled_out_by(line)
                or (
                    repeated
                    and (fact.is_mention or fact.finding.fault)
                    and not (described or one_step)
                )
                or (copied and not described)
            ):
                continue
            found = _readings(derivation, fact, side, formula)
            for right, wrong in found[:MOST_READINGS]:
                remedy = fact.claim.expr.put(path, _shaped(side, right))
                if path[1:] and path[-1] == 0:
                    remedy = _with_numbers_redone(derivation, fact, remedy, formula, after=path)
                shown = (right, side) if formula.because else (formula.right, wrong)
                firm = checked.outcome.arrival is Arrival.MISSED and described and len(found) == 1
                yield Suspicion(
                    fact, _diagnosis(formula, *shown), remedy, firm, words=formula.words
                )


def _readings(
    derivation: Derivation, fact: Fact, side: Expr, formula: Formula
) -> list[tuple[Expr, Expr]]:
    """One misuse for each value that the formula might have given, the most plainly seen first."""
    misuses = sorted(
        _misuses(derivation, fact, side, formula),
        key=lambda m: (not _is_key(derivation, m[0]), distance(side, m[0])),
    )
    found: dict[Value | None, tuple[Expr, Expr]] = {}
    for right, wrong in misuses:
        found.setdefault(sampled(right), (right, wrong))
    return list(found.values())


def _is_key(derivation: Derivation, value: Expr) -> bool:
    keys = [part for key in derivation.task.keys if key.expr for part in scalars(key.expr)]
    return any(same_value(key, value, rounded_key=True) or same_value(value, key) for key in keys)


def fits_a_formula(derivation: Derivation, fact: Fact, side: Expr) -> bool:
    """Whether a calculation is a formula that the problem calls for, rightly remembered."""
    return any(
        True
        for formula in cued(derivation)
        for _ in _bindings(derivation, fact, side, formula.right, formula.right.symbols)
    )


def _misuses(
    derivation: Derivation, fact: Fact, side: Expr, formula: Formula
) -> Iterator[tuple[Expr, Expr]]:
    """The formula with the numbers put in, and the slip that the side is an instance of."""
    for slip in formula.wrong:
        for binding in _bindings(derivation, fact, side, slip, formula.right.symbols):
            right = formula.right.substitute(binding)
            value = sampled(right)
            if value is None or same(right, side):
                continue
            # A lone number fits too many things, unless the same numbers rightly used give the key.
            if len(numbers(side)) > 1 or len(binding) < 2 or _is_key(derivation, right):
                yield right, slip


def _signed(expr: Expr) -> list[Expr]:
    """The numerals of a tree, each with its own minus sign if it has one."""
    if is_numeral(expr):
        inner = expr.core.args[0] if expr.core.text == "%" else expr.core
        return [inner.fresh(), *(inner.args if inner.op is Op.DIV else ())]
    return [found for arg in expr.args for found in _signed(arg)]


def _at_hand(derivation: Derivation, fact: Fact, side: Expr) -> list[Expr]:
    task = derivation.task
    before = derivation.facts[: derivation.facts.index(fact)]
    earlier = [x for other in before for x in yields(other)]
    results = [
        other.result.core.fresh()
        for other in before
        if is_numeral(other.result) and not other.is_mention
    ]
    given = [found for mention in task.mentions for found in _signed(mention)]
    for equation in (
        task.givens[:1] if side.has(Op.PLUS_MINUS, Op.POW) and len(task.unknowns) == 1 else ()
    ):
        if found := equation.op is Op.CHAIN and coefficients(difference(equation), *task.unknowns):
            return [numeral(k, decimals=True) for k in found]
    known = {*task.numbers, *earlier}
    own = [n for n in _signed(side) if abs(sampled(n) or 0) in known]
    options = [
        *own,
        *reversed(results[-3:]),
        *given,
        *(numeral(x, decimals=True) for x in task.numbers),
        *_signed(side)[is_numeral(side) :],
    ]
    distinct = {sampled(option): option for option in reversed(options)}
    return sorted(distinct.values(), key=options.index)[:MOST_VALUES]


def _choices(derivation: Derivation, fact: Fact, side: Expr, names: list[str]) -> Iterator[Binding]:
    """Coordinates come from the problem's points. Other letters may be any number at hand."""
    points = [
        m.fresh().args
        for mention in derivation.task.mentions
        for m in mention.walk()
        if m.op is Op.TUPLE and len(m.args) == 2
    ]
    if "x_1" in names:
        for first, second in permutations(points[:4], 2):
            yield dict(zip(("x_1", "y_1", "x_2", "y_2"), (*first, *second), strict=True))
            yield from [{"x_1": first[1], "x_2": second[1]}] if len(names) == 2 else []
        return
    for chosen in islice(permutations(_at_hand(derivation, fact, side), len(names)), MOST_BINDINGS):
        yield dict(zip(names, chosen, strict=True))


def _bindings(
    derivation: Derivation, fact: Fact, side: Expr, shape: Expr, names: frozenset[str]
) -> Iterator[Binding]:
    """Values for the letters that make the shape equal the side, and account for its numbers."""
    target = sampled(side)
    if target is None or shape.has(Op.PLUS_MINUS) != side.has(Op.PLUS_MINUS):
        return
    tolerance = 5e-3 if has_decimals(side) and is_numeral(side) else 1e-4
    results = (
        [] if is_numeral(side) else [s.value for s in fact.sources if s.origin is Origin.CLAIM]
    )
    for binding in _choices(derivation, fact, side, sorted(names)):
        point = {name: float(sampled(value) or 0) for name, value in binding.items()}
        result = value_of(shape, {**point, SIGN: 1.0})
        if result is not None and isclose(result, target, rel_tol=tolerance):
            parts = [*results, *(sampled(part) or 0 for part in pieces(shape.substitute(binding)))]
            if all(_is_accounted_for(written, parts) for written in numerals(side)):
                yield binding


def _is_accounted_for(written: Expr, parts: list[Value]) -> bool:
    value = sampled(written) or 0
    if any(
        isclose(magnitude(part), scale * value, rel_tol=5e-3)
        for part in parts
        for scale in (1, 100)
    ):
        return True
    return written.op is Op.DIV and all(_is_accounted_for(arg, parts) for arg in written.args)


def _shaped(shown: Expr, right: Expr) -> Expr:
    """The right calculation, in the student's layout where it has the same parts."""
    if is_numeral(shown) and shown.op is right.op is Op.DIV and not right.symbols:
        return shown.with_args(
            [fit(old, new) for old, new in zip(shown.args, right.args, strict=True)]
        )
    if is_numeral(shown):
        simple = (
            isinstance(sampled(right), Fraction)
            and len(numbers(right)) <= 3
            and not right.has(Op.POW, Op.CALL)
        )
        return (
            fit(shown, right, decimals=shown.op is not Op.DIV)
            if simple or shown.op is Op.QUANTITY or len(numbers(right)) > 4
            else right
        )
    if (
        {shown.op, right.op} <= {Op.MUL, Op.DIV}
        and all(map(is_numeral, shown.args))
        and not right.has(Op.POW, Op.CALL)
        and len(factors(right)) < 3
        and not right.symbols
    ):
        return right.with_args(
            [fit(old, new) for old, new in zip(shown.args, right.args, strict=True)]
        )
    if shown.has(Op.PLUS_MINUS) and not shown.symbols and shown.op is right.op:
        return fit(shown, right)
    alike = is_sum(shown) and is_sum(right) and not right.symbols
    return fit(shown, right) if alike and not shown.has(Op.WORD) else right


def confused_ratio(checked: Checked) -> Iterator[Suspicion]:
    """Sine, cosine or tangent in an equation that sets a triangle up, in place of another."""
    missed = checked.outcome.arrival is Arrival.MISSED
    for fact in checked.derivation.facts if missed else ():
        written = fact.claim.expr
        ratios = [(path, node) for path, node in written.paths() if node.text in CONFUSED_RATIOS]
        if len(ratios) != 1 or fact.finding.reason != SET_UP.reason or not written.has(Op.DIV):
            continue
        ((path, node),) = ratios
        for other in CONFUSED_RATIOS[node.text]:
            right, wrong = other.rstrip("°"), node.text.rstrip("°")
            sentence = f"These two sides are related by {right}, not {wrong}."
            remedy = written.put(path, Expr(Op.CALL, node.args, other))
            diagnosis = Diagnosis(ErrorType.FORMULA_MISUSE, sentence)
            yield Suspicion(fact, diagnosis, remedy, words=((wrong, right),))
