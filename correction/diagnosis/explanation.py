"""The type of a mistake, and one plain sentence on what went wrong."""

from __future__ import annotations

from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import same
from correction.algebra.solved import exactly
from correction.algebra.units import unit_names
from correction.algebra.values import Point
from correction.checking.answers.values import same_value, scalars
from correction.checking.meaning import meaning
from correction.derivation.expr import Expr, Op, is_equation, is_numeral, is_statement, neg, numbers
from correction.derivation.graph import Derivation, Diagnosis, Fact, Fault
from correction.derivation.terms import is_sum, open_terms, pieces, terms
from correction.derivation.writing import show
from correction.diagnosis.recognition import Slip, recognise, slips
from correction.mending.expressions import fit, tidied
from correction.mending.matching import unexplained
from correction.result import ErrorType
from correction.rules.misconception import Use


def diagnose(derivation: Derivation, fact: Fact, mended: Fact | None) -> Diagnosis:
    """`mended` is the same claim in the correction, if there is one."""
    finding, task = fact.finding, derivation.task
    if finding.diagnosis:
        return finding.diagnosis
    if recognised := recognise(derivation, fact):
        slip, use = recognised
        rule = use.misconception
        if is_statement(use.sites[0].node):
            right = (mended.condition if mended else None) or meaning(derivation, use.undone)
            outcome = (
                "does not give"
                if right.fresh() == slip.premise.fresh()
                else f"gives {show(right)}, not"
            )
            sentence = f"{rule.truth}: {show(slip.premise)} {outcome} {show(slip.shown)}."
        else:
            sentence = by_rule(derivation, use)
        return Diagnosis(rule.error_type, sentence, rule.id)
    match finding.fault:
        case Fault.WRONG_FORM if task.form:
            return Diagnosis(
                ErrorType.FORM,
                f"The value is right, but the question asks for it {task.form.phrase}.",
            )
        case Fault.WRONG_UNIT:
            wanted = unit_names(task.keys[0].expr)[-1] if task.keys[0].expr else ""
            return Diagnosis(
                ErrorType.UNITS,
                f"The number is right, but its unit should be {wanted}, not {unit_names(fact.result)[-1]}.",
            )
        case Fault.LOSES if finding.witness:
            return Diagnosis(
                ErrorType.LOGICAL,
                f"This line loses a solution: {_values(finding.witness)} satisfies the problem too.",
            )
        case Fault.GAINS if (
            finding.witness
            and (fact.finding.link and is_equation(fact.finding.link))
            and not _is_plain(derivation)
        ):
            return Diagnosis(
                ErrorType.LOGICAL,
                f"{_values(finding.witness)} does not satisfy the original problem, so it must be rejected.",
            )
        case Fault.GAINS if finding.witness and not _is_plain(derivation):
            return Diagnosis(
                ErrorType.LOGICAL,
                f"This line lets in {_values(finding.witness)}, which does not satisfy the problem.",
            )
        case Fault.MISSTATED:
            return Diagnosis(
                ErrorType.MISREAD if derivation.facts[0] is not fact else None,
                f"The answer given, {show(fact.result)}, is not what the problem works out to.",
            )
    slip = next(slips(derivation, fact), None)
    if slip is None:
        return Diagnosis(ErrorType.LOGICAL, "This line does not follow from the ones before it.")
    return _by_comparison(derivation, fact, slip, mended)


def _is_plain(derivation: Derivation) -> bool:
    """Whether the problem has nothing in it that can let in a false root."""
    return not any(
        node.op in (Op.CALL, Op.DIV) and node.args[-1].symbols
        for given in derivation.task.givens
        for node in given.walk()
    )


def _values(point: Point) -> str:
    return " and ".join(f"{name} = {show(exactly(value))}" for name, value in sorted(point.items()))


def by_rule(derivation: Derivation, use: Use) -> str:
    site = use.sites[0]
    start = site.node if not site.rest else site.part(use.before)
    decimals = has_decimals(start)

    def neat(shape: str) -> Expr:
        part = meaning(derivation, site.part(shape))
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


def _by_comparison(
    derivation: Derivation, fact: Fact, slip: Slip, mended: Fact | None
) -> Diagnosis:
    premise, shown = meaning(derivation, slip.premise), slip.shown
    if not is_statement(shown):
        right: Expr | None = fit(shown, premise)
        if (
            mended
            and mended.expr.op is Op.CHAIN
            and unit_names(shown)
            and unit_names(premise)
            and is_numeral(premise)
        ):
            return Diagnosis(
                ErrorType.UNITS, f"{show(premise)} is {show(mended.result)}, not {show(shown)}."
            )
    else:
        right = mended and (mended.condition or mended.expr)
    if not is_statement(shown) and (
        premise.op is Op.SYMBOL
        or (premise.symbols != shown.symbols and shown.symbols > premise.symbols)
    ):
        return Diagnosis(ErrorType.COMPUTATIONAL, f"{show(premise)} is not {show(shown)}.")
    if right is None or right.fresh() == shown.fresh():
        where = (
            f": it is false when {_values(fact.finding.witness)}"
            if fact.finding.witness and fact.finding.fault is Fault.CONTRADICTS
            else ""
        )
        return Diagnosis(
            ErrorType.COMPUTATIONAL, f"{show(shown)} does not follow from {show(premise)}{where}."
        )
    old, new = _narrowed(shown, right)
    if old.op is new.op is Op.NEG and any(
        same(part, new.args[0]) and part.fresh() != new.args[0].fresh() for part in pieces(premise)
    ):
        old, new = old.args[0], new.args[0]
    parts = (
        []
        if is_statement(new)
        else [
            part
            for whole in pieces(premise)
            for part in scalars(whole)
            if same_value(new, part) and bool(part.symbols) == bool(new.symbols)
        ]
    )
    worked = [
        part
        for part in parts
        if part.fresh() != new.fresh()
        and part.bare.args
        and (part.op is Op.DIV or not is_numeral(part))
    ]
    copied = (
        premise.fresh() == right.fresh()
        and not same(old, neg(new))
        and len(numbers(old)) == len(numbers(new)) > 0
    )
    if copied and parts:
        return Diagnosis(ErrorType.MISREAD, f"{show(new)} was copied as {show(old)}.")
    if is_sum(new) and len(open_terms(new)) == len(open_terms(old)) + 1:
        wrong, missing = unexplained(open_terms(old), open_terms(new))
        if not wrong and len(missing) == 1:
            return Diagnosis(
                ErrorType.COMPUTATIONAL,
                f"The term {show(open_terms(new)[missing[0]])} has been left out.",
            )
    if not premise.symbols and not is_statement(shown) and not is_numeral(new):
        values = [show(tidied(side, decimals=has_decimals(premise))) for side in (premise, shown)]
        return Diagnosis(
            ErrorType.COMPUTATIONAL,
            f"{show(premise.bare)} is {values[0]}, but {show(shown.bare)} is {values[1]}.",
        )
    if worked:
        part = min(worked, key=lambda part: len(show(part.bare)))
        return Diagnosis(
            ErrorType.COMPUTATIONAL, f"{show(part.bare)} is {show(new)}, not {show(old)}."
        )
    if parts and not is_statement(shown) and not is_numeral(shown):
        return Diagnosis(ErrorType.COMPUTATIONAL, f"{show(new)} has turned into {show(old)}.")
    if not is_statement(shown):
        return Diagnosis(
            ErrorType.COMPUTATIONAL,
            f"{show(slip.premise.bare)} is {show(right.bare)}, not {show(shown.bare)}.",
        )
    rearranged = (
        right.op is shown.op and right.text == shown.text and len(right.args) == len(shown.args)
    )
    kind = ErrorType.COMPUTATIONAL if rearranged else ErrorType.LOGICAL
    if premise.fresh() == right.fresh():
        return Diagnosis(kind, f"{show(new)} has turned into {show(old)}.")
    return Diagnosis(kind, f"{show(premise)} gives {show(right)}, not {show(shown)}.")
