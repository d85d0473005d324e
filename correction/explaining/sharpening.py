"""Say what a wrong step did and what it should have done, from the evidence against it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from correction.algebra.numerals import numeral, standard_form
from correction.algebra.values import tidy
from correction.checking.by_world import agree
from correction.checking.derivation import Diagnosis, Fact
from correction.evidence.case import COMMON, Case, Instance
from correction.evidence.contrast import DO, DOES
from correction.evidence.differences import in_words
from correction.evidence.edits import SIGNS, Kind, plain
from correction.evidence.quantities import value_in
from correction.evidence.replaying import Change
from correction.expressions.tree import Expr, is_numeral
from correction.expressions.writing import show
from correction.reading.phrases import topic
from correction.records.result import ErrorType

CREDIBLE = 0.15
"""A known mistake is not named if its type is less likely than this."""
FAINT = 0.35
"""No more particular type is given on less than this."""
CLEAR = 0.5
"""The type that the checks give a false line gives way only to one as likely as this."""
ALIKE = 0.75
"""A line of a right solution this like the student's is about the same thing."""
RELATED = 0.45
LONGEST_CLAIM, LONGEST_QUOTATION = 70, 160


def sharpened(
    case: Case, step: int, found: Diagnosis | None, types: Mapping[ErrorType, float], mended: str
) -> Diagnosis:
    """`found` is what the checks and the search made of it, and `mended` the line put right."""
    if found and (found.misconception or found.error_type is ErrorType.FORM):
        return found
    is_false = any(fact.step == step for fact in case.derivation.mistakes)
    known = [x for x in case.instances if x.step == step and _is_credible(case, x, types)]
    if known := [x for x in known if not (is_false and x.values)]:
        return _named(case, [x for x in known if x.cause is known[0].cause])
    is_last = step == len(case.derivation.lines) - 1
    kinds = [kind for kind in types if is_last or kind is not ErrorType.INCOMPLETE]
    if case.derivation.task.has_figure:  # A number that the text lacks may be in the diagram.
        kinds.remove(ErrorType.MISREAD)
    kind = max(kinds, key=types.__getitem__)
    kind = kind if types[kind] > FAINT else ErrorType.LOGICAL
    if found and not found.is_vague:
        # That a line is false does not say why. Any other definite sentence does.
        is_open = is_false and found.error_type not in (ErrorType.UNITS, ErrorType.MISREAD)
        is_retyped = is_open and types[kind] > CLEAR and kind is not ErrorType.INCOMPLETE
        return replace(found, error_type=kind) if is_retyped and found.error_type else found
    if kind is ErrorType.INCOMPLETE:
        return stopping_short(case, Diagnosis(kind, "The working stops before the answer."))
    cause = _by_change(case, step)
    sentence = cause or _beside_the_true_line(case, step, mended)
    if found and is_false and not sentence:
        return replace(found, error_type=kind)
    sentence = sentence or _by_comparison(case, step)
    said = sentence or _by_place(case, step)
    return Diagnosis(kind, said, is_vague=not sentence, only_compares=not cause)


def stopping_short(case: Case, found: Diagnosis) -> Diagnosis:
    pairs = case.counterparts
    if not (pairs and pairs.missed and pairs.missed[-1].step == len(pairs.right.lines) - 1):
        return found
    ending = f"{_source(case).capitalize()} goes on to {_quoted(case, pairs.missed[-1])}."
    return replace(found, explanation=f"{found.explanation} {ending}")


def _is_credible(case: Case, instance: Instance, types: Mapping[ErrorType, float]) -> bool:
    cause = instance.cause
    if not instance.values or (instance.gives_the_key and not (cause.is_easily_met and case.guide)):
        return True
    is_borne_out = instance.gives_the_key or not cause.is_easily_met
    return is_borne_out and types[cause.error_type] > CREDIBLE


def _named(case: Case, instances: list[Instance]) -> Diagnosis:
    """A missing factor of 60 fits any number in a product, so only a guide can say which."""
    cause, options = instances[0].cause, {x.values for x in instances if x.values}
    if len(options) > 1:
        written = set[float]().union(*case.written)
        options = {
            (a, b)
            for a, b in options
            if case.is_true(b) and b not in written | COMMON and not case.is_true(a)
        }
    own, true = map(_number, min(options)) if len(options) == 1 else ("", "")
    ending = f": this needs {true}, not {own}" if own else ""
    return Diagnosis(cause.error_type, f"{cause.truth}{ending}.", cause.id)


def _by_change(case: Case, step: int) -> str | None:
    """Only a change with a reason behind it, since some reach the key by chance."""
    changes = [x for x in case.changes if x.quantity.step == step and _has_a_reason(case, x)]
    change = min(changes, key=lambda x: x.kind is not Kind.OPERAND, default=None)
    if change is None or change.quantity.sum is None:
        return None
    own, edit = plain(change.quantity.sum), change.edit
    if change.kind is Kind.OPERAND:
        new = _written(change.true)
        true = own.rewrite(lambda x: new if is_numeral(x) and value_in(x) == change.own else None)
        return f"This needs {_number(change.true)}, not {_number(change.own)}: {show(true)}."
    if change.more:
        op, value = change.more
        true = Expr(op, (own, _written(value)), SIGNS[op])
        return f"This leaves out the {_number(value)}: it should be {show(true)}."
    if not edit:
        return None
    contrast = f"{show(plain(edit.result))}, not {show(own)}."
    if edit.old and edit.new and change.kind is Kind.OPERATION and edit.old.op in DOES:
        return f"This {DOES[edit.old.op]} where it should {DO[edit.new.op]}: {contrast}"
    return f"This should be {contrast}"


def _has_a_reason(case: Case, change: Change) -> bool:
    """A right solution has the same numbers in one sum. With none, no other change works."""
    if not case.guide:
        others = [
            x for x in case.changes if x.quantity is change.quantity and x.kind is not Kind.WHOLE
        ]
        return others == [change]
    kept = (
        set(change.quantity.operands)
        - {change.own}
        - set(change.edit.values[:1] if change.edit else ())
    )
    new = (
        {change.true}
        if change.kind is Kind.OPERAND
        else set(change.more[1:] if change.more else ())
    )
    return change.kind is not Kind.WHOLE and any(
        quantity.gives(change.result)
        and all(any(agree(x, y) for y in quantity.operands) for x in kept | new)
        for quantity in case.guide.quantities
    )


def _beside_the_true_line(case: Case, step: int, mended: str) -> str | None:
    pair = case.counterparts.of(step) if case.counterparts else None
    if pair and pair.likeness >= ALIKE:
        true = _quoted(case, pair.true)
        what = in_words(pair.own.claim.expr, pair.true.claim.expr)
        start = f"{what} It" if what else "This"
        return f"{start} has {_claim(case, pair.own)}, where {_source(case)} has {true}."
    # A mended sentence may no longer say what its sum does.
    is_bare = mended and len(topic(mended)) < 2
    return f"This should be “{mended.strip().rstrip('.')}”." if is_bare else None


def _by_comparison(case: Case, step: int) -> str | None:
    pairs = case.counterparts
    if not (pairs and pairs.missed):
        return None
    pair = pairs.of(step)
    true = _quoted(case, pair.true if pair and pair.likeness >= RELATED else pairs.missed[0])
    line = case.derivation.lines[step].text.strip().rstrip(".")
    own = f"“{line}”" if len(line) <= LONGEST_CLAIM else "this step"
    return f"The mistake most likely starts with {own}. Compare {_source(case)}: {true}."


def _by_place(case: Case, step: int) -> str:
    key = "".join(each.text.strip().rstrip(".") for each in case.derivation.task.keys[:1])
    if step == len(case.derivation.lines) - 1 and key:
        return f"This does not lead to the answer, which is “{key}”."
    return "The answer is wrong, and the mistake most likely starts on this line."


def _source(case: Case) -> str:
    return str(case.guide.author) if case.guide else ""


def _claim(case: Case, fact: Fact) -> str:
    line = case.derivation.lines[fact.step].text.strip().rstrip(".")
    claim = case.derivation.lines[fact.step].text[slice(*fact.claim.span)].strip()
    return f"“{line if len(line) <= LONGEST_CLAIM else claim}”"


def _quoted(case: Case, fact: Fact) -> str:
    """The teacher's own line. Of a classmate's, only the mathematics."""
    line = case.guide.derivation.lines[fact.step].text.strip().rstrip(".") if case.guide else ""
    is_quotable = case.guide and case.guide.is_quotable and len(line) <= LONGEST_QUOTATION
    return f"“{line}”" if is_quotable else show(plain(fact.claim.expr))


def _written(value: float) -> Expr:
    is_ordinary = not value or 1e-4 <= abs(value) < 1e10
    return numeral(tidy(value), decimals=True) if is_ordinary else standard_form(value)


def _number(value: float) -> str:
    return show(_written(value))
