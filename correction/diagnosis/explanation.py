"""The type of a mistake, and one plain sentence on what went wrong."""

from __future__ import annotations

from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import has_decimals, like
from correction.algebra.roots import edges
from correction.algebra.sampling import same, sampled
from correction.algebra.solutions import compare
from correction.algebra.solved import exactly
from correction.algebra.truth import holds
from correction.algebra.units import in_si, is_conversion, unit, unit_names
from correction.algebra.values import Point
from correction.checking.answers.values import same_value, scalars
from correction.checking.calculations import indefinite_integrals
from correction.checking.derivation import Derivation, Diagnosis, Fact, Fault
from correction.checking.meaning import meaning
from correction.diagnosis.recognition import Slip, before, recognise, slips
from correction.expressions.terms import is_sum, open_terms, pieces, terms, unsigned
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    is_statement,
    neg,
    numbers,
    power,
    relate,
    symbol,
)
from correction.expressions.writing import show
from correction.mending.chains import antiderivatives
from correction.mending.expressions import fit, tidied
from correction.mending.matching import unexplained
from correction.mending.relations import fit_statement
from correction.reading.task import Task
from correction.records.result import ErrorType
from correction.rules.catalogue import CATALOGUE
from correction.rules.misconception import Use


def diagnose(derivation: Derivation, fact: Fact, mended: Fact | None) -> Diagnosis:
    """`mended` is the same claim in the correction, if there is one."""
    return (
        fact.finding.diagnosis
        or _by_misconception(derivation, fact, mended)
        or _by_unscaled_numerator(fact)
        or _by_fault(derivation, fact)
        or _by_comparison(derivation, fact, mended)
    )


def _by_misconception(derivation: Derivation, fact: Fact, mended: Fact | None) -> Diagnosis | None:
    if not (recognised := recognise(derivation, fact)):
        return None
    slip, use = recognised
    rule = use.misconception
    if not is_statement(use.sites[0].node):
        return Diagnosis(rule.error_type, by_rule(derivation, use), rule.id)
    right = meaning(derivation, use.undone)
    if options := list(fit_statement(slip.shown, right)):
        right = min(options, key=lambda option: option[0])[1]
    if mended and mended.condition:
        # Where lines had to be put in between, the mended line is not what the premise gives.
        right = mended.condition if mended.step <= fact.step else slip.premise
    outcome = (
        "does not give" if right.fresh() == slip.premise.fresh() else f"gives {show(right)}, not"
    )
    sentence = f"{rule.truth}: {show(slip.premise)} {outcome} {show(slip.shown)}."
    return Diagnosis(rule.error_type, sentence, rule.id)


def _by_unscaled_numerator(fact: Fact) -> Diagnosis | None:
    """1/4 as 1/12. No pattern can give this one, since the new denominator is a free choice."""
    link = fact.finding.link
    if link is None or link.op is not Op.CHAIN or link.symbols:
        return None
    olds, news = (open_terms(side) for side in (link.args[0], link.args[-1]))
    for old, new in zip(olds, news, strict=True) if len(olds) == len(news) else ():
        if not all(is_numeral(part) and unsigned(part)[1].op is Op.DIV for part in (old, new)):
            continue
        (top, bottom), (new_top, new_bottom) = ([n.value for n in numbers(f)] for f in (old, new))
        if top == new_top and 0 < bottom < new_bottom and new_bottom % bottom == 0:
            rule = next(rule for rule in CATALOGUE if rule.id == "numerators-not-scaled")
            right = f"{top * new_bottom / bottom}/{new_bottom}"
            sentence = f"{rule.truth}: {top}/{bottom} is {right}, not {top}/{new_bottom}."
            return Diagnosis(rule.error_type, sentence, rule.id)
    return None


def _by_fault(derivation: Derivation, fact: Fact) -> Diagnosis | None:
    finding, task = fact.finding, derivation.task
    match finding.fault:
        case Fault.WRONG_FORM if task.form:
            sentence = f"The value is right, but the question asks for it {task.form.phrase}."
            return Diagnosis(ErrorType.FORM, sentence)
        case Fault.WRONG_UNIT if key := task.keys[0].expr:
            wanted, given = unit_names(key)[-1], unit_names(fact.result)[-1]
            sentence = f"The number is right, but its unit should be {wanted}, not {given}."
            return Diagnosis(ErrorType.UNITS, sentence)
        case Fault.LOSES if finding.witness:
            root = _values(finding.witness)
            source = "the problem" if fact is derivation.mistakes[0] else "the line before"
            sentence = f"This line loses a solution: {root} satisfies {source} too."
            return Diagnosis(ErrorType.LOGICAL, sentence)
        case Fault.GAINS if finding.witness and (limit := _limit_broken(task, finding.witness)):
            sentence = f"{_values(finding.witness)} is ruled out by {show(limit)}."
            return Diagnosis(ErrorType.LOGICAL, sentence)
        case Fault.GAINS if finding.witness and _can_gain_roots(derivation, fact):
            root = _values(finding.witness)
            sentence = (
                f"{root} does not satisfy the original problem, so it must be rejected."
                if finding.link and is_equation(finding.link)
                else f"This line lets in {root}, which does not satisfy the problem."
            )
            return Diagnosis(ErrorType.LOGICAL, sentence)
        case Fault.MISSTATED:
            sentence = (
                f"The answer given, {show(fact.result)}, is not what the problem works out to."
            )
            return Diagnosis(
                ErrorType.MISREAD if derivation.facts[0] is not fact else None, sentence
            )
    return None


def _limit_broken(task: Task, point: Point) -> Expr | None:
    limits = (limit for limit in task.domain if limit.symbols <= point.keys())
    return next((limit for limit in limits if not holds(limit, point)), None)


def _can_gain_roots(derivation: Derivation, fact: Fact) -> bool:
    """Whether the working had a function or a denominator that can let in a false root."""
    last = before(derivation, fact).last_condition
    sources = (last,) if last and not is_equation(last) else derivation.task.givens
    return any(edges(source, name) for source in sources for name in source.symbols)


def _values(point: Point) -> str:
    values = (relate(symbol(name), exactly(value)) for name, value in sorted(point.items()))
    return " and ".join(map(show, values))


def by_rule(derivation: Derivation, use: Use) -> str:
    site = use.sites[0]
    start = site.node if not site.rest else site.part(use.before)
    decimals = has_decimals(start)
    mixed = [node for node in start.walk() if node.op is Op.MIXED]

    def neat(shape: str) -> Expr:
        part = meaning(derivation, site.part(shape))
        if part.op is Op.POW and part.args[0].bare.op is Op.NUMBER and start.args[0].has(Op.POW):
            return power(part.args[0], tidied(part.args[1], decimals=decimals))
        if mixed and not part.symbols:
            return fit(mixed[0], part)
        return part if part.has(Op.PLUS_MINUS) else tidied(part, decimals=decimals)

    right, wrong = neat(use.right), neat(use.wrong)
    if use.right == use.before and not is_numeral(right):
        return f"{use.misconception.truth}: {show(start)} is not {show(wrong)}."
    return f"{use.misconception.truth}: {show(start)} is {show(right)}, not {show(wrong)}."


def _narrowed(old: Expr, new: Expr) -> tuple[Expr, Expr]:
    """The smallest parts, with their signs, that hold all of the difference."""
    if is_sum(old) and is_sum(new):
        pairs = [(a.signed, b.signed) for a, b in zip(terms(old), terms(new), strict=False)]
        aligned = len(terms(old)) == len(terms(new))
    else:
        pairs = list(zip(old.args, new.args, strict=False))
        whole = (
            is_numeral(old)
            or old.op is Op.NEG
            or (old.op is Op.MUL and not old.text and not old.has(Op.GROUP))
            or old.op is Op.POW
        )
        aligned = (
            old.op is new.op
            and old.text == new.text
            and len(old.args) == len(new.args)
            and (not whole or old.op is Op.GROUP)
        )
    differing = [(a, b) for a, b in pairs if a.fresh() != b.fresh()]
    return _narrowed(*differing[0]) if aligned and len(differing) == 1 else (old.bare, new.bare)


def _by_comparison(derivation: Derivation, fact: Fact, mended: Fact | None) -> Diagnosis:
    slip = next(slips(derivation, fact), None)
    if slip is None:
        return Diagnosis(
            ErrorType.LOGICAL, "This line does not follow from the ones before it.", is_vague=True
        )
    slip = _above_the_line(slip)
    premise, shown = meaning(derivation, slip.premise), slip.shown
    if is_statement(shown):
        right = (mended.condition or mended.expr) if mended else None
    elif is_conversion(premise, shown) and (size := sampled(in_si(premise))) is not None:
        true = like(shown, size / unit(unit_names(shown)[-1]).size, decimals=True)
        sentence = f"{show(premise)} is {show(true)}, not {show(shown)}."
        return Diagnosis(ErrorType.UNITS, sentence)
    elif indefinite_integrals(premise):
        right = fit(shown, antiderivatives(premise, shown))
    elif premise.op is Op.SYMBOL or shown.symbols > premise.symbols:
        return Diagnosis(ErrorType.COMPUTATIONAL, f"{show(premise)} is not {show(shown)}.")
    else:
        right = fit(shown, premise)
    if right is None or right.fresh() == shown.fresh():
        witness = fact.finding.witness if fact.finding.fault is Fault.CONTRADICTS else None
        telling = witness and witness.keys() <= shown.symbols and len(witness) == 1
        where = f": it is false when {_values(witness)}" if witness and telling else ""
        sentence = f"{show(shown)} does not follow from {show(premise)}{where}."
        return Diagnosis(ErrorType.COMPUTATIONAL, sentence, is_vague=True)
    return _by_changed_part(premise, shown, right) or _by_whole_line(slip, premise, right)


def _above_the_line(slip: Slip) -> Slip:
    """Where a denominator with letters in it is only copied down, the slip is in the numerator."""
    old, new = slip.premise.bare, slip.shown.bare
    if old.op is new.op is Op.DIV and old.args[1].symbols and same(old.args[1], new.args[1]):
        return Slip(old.args[0].bare, new.args[0].bare)
    return slip


def _changed_part(premise: Expr, shown: Expr, right: Expr) -> tuple[Expr, Expr]:
    """Without a minus sign that was only copied down."""
    old, new = _narrowed(shown, right)
    if old.op is new.op is Op.NEG:
        size = new.args[0]
        if any(same(part, size) and part.fresh() != size.fresh() for part in pieces(premise)):
            return old.args[0], size
    return old, new


def _by_changed_part(premise: Expr, shown: Expr, right: Expr) -> Diagnosis | None:
    """Point at the part of the premise that was miscopied, left out or wrongly worked out."""
    old, new = _changed_part(premise, shown, right)
    parts = [
        part
        for whole in ([] if is_statement(new) else pieces(premise))
        for part in scalars(whole)
        if same_value(new, part) and bool(part.symbols) == bool(new.symbols)
    ]
    copied = premise.fresh() == right.fresh() and len(numbers(old)) == len(numbers(new)) > 0
    if copied and parts and not is_numeral(premise) and not same(old, neg(new)):
        return Diagnosis(ErrorType.MISREAD, f"{show(new)} was copied as {show(old)}.")
    wrong, missing = unexplained(open_terms(old), open_terms(new))
    worked = [
        part
        for part in parts
        if part.fresh() != new.fresh()
        and part.bare.args
        and (part.op is Op.DIV or not is_numeral(part))
    ]
    if is_sum(new) and len(open_terms(new)) == len(open_terms(old)) + 1 and not wrong and missing:
        sentence = f"The term {show(open_terms(new)[missing[0]])} has been left out."
    elif not premise.symbols and not is_statement(shown) and not is_numeral(new):
        true, got = (tidied(side, decimals=has_decimals(premise)) for side in (premise, shown))
        if show(true.bare) == show(premise.bare):
            return None
        own = "not" if show(shown.bare) == show(got) else f"but {show(shown.bare)} is"
        sentence = f"{show(premise.bare)} is {show(true)}, {own} {show(got)}."
    elif worked and not is_numeral(shown):
        sentence = (
            f"{min((show(p.bare) for p in worked), key=len)} is {show(new)}, not {show(old)}."
        )
    elif not is_statement(shown) and not is_numeral(shown) and _is_term_of(new, premise):
        sentence = f"{show(new)} has turned into {show(old)}."
    else:
        return None
    return Diagnosis(ErrorType.COMPUTATIONAL, sentence)


def _is_term_of(part: Expr, whole: Expr) -> bool:
    return any(same(part, own) or same(neg(part), own) for own in open_terms(whole))


def _gives(premise: Expr, line: Expr) -> bool:
    with suppress(NoValueError):
        found = compare([premise], line)
        follows = found.implied if found.sampled else bool(found.shared)
        return follows and is_equation(premise) <= is_equation(line)
    return False


def _by_whole_line(slip: Slip, premise: Expr, right: Expr) -> Diagnosis:
    shown = slip.shown
    if not is_statement(shown):
        start = slip.premise.bare
        truth = "" if show(start) == show(right.bare) else f"{show(right.bare)}, "
        return Diagnosis(
            ErrorType.COMPUTATIONAL, f"{show(start)} is {truth}not {show(shown.bare)}."
        )
    rearranged = (right.op, right.text, len(right.args)) == (shown.op, shown.text, len(shown.args))
    kind = ErrorType.COMPUTATIONAL if rearranged else ErrorType.LOGICAL
    if premise.fresh() == right.fresh():
        old, new = _changed_part(premise, shown, right)
        return Diagnosis(kind, f"{show(new)} has turned into {show(old)}.", is_vague=True)
    source = f"{show(premise)} gives" if _gives(premise, right) else "The working so far gives"
    return Diagnosis(kind, f"{source} {show(right)}, not {show(shown)}.")
