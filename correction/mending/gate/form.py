"""Has its answer the form and the accuracy that were asked for?"""

from __future__ import annotations

import math

from correction.algebra.floats import estimate
from correction.algebra.numerals import has_decimals
from correction.algebra.units import unit_names
from correction.algebra.values import variants
from correction.checking.answers.forms import is_worked_out
from correction.checking.answers.values import scalars
from correction.expressions.terms import pieces
from correction.expressions.tree import Op
from correction.language.demands import asks_for_rounding
from correction.mending.gate.rereading import Reread
from correction.mending.gate.truth import gap
from correction.mending.replay.amounts import is_amount, last_place
from correction.mending.replay.refitting import agree
from correction.records.result import Change

CLOSING = 3
"""Each value of the answer is looked for in this many of the last claims."""


def lacks_the_form(read: Reread) -> bool:
    """A student's answer may be finer than the key, or a decimal for a surd. Ours may not."""
    task, answer = read.original.task, read.ending.outcome.answer
    keys = [value for key in task.keys[:1] if key.expr for value in scalars(key.expr)]
    if task.is_formal and not keys and _is_newly_rounded(read):
        return True
    if not (answer and keys) or task.key_disputed or read.ending.outcome.in_words:
        return False
    closing = [
        part
        for fact in read.derivation.facts[-CLOSING * len(keys) :]
        for piece in pieces(fact.expr)
        for part in (variants(piece) if piece.op is Op.PLUS_MINUS else [piece])
    ]
    is_strict = asks_for_rounding(task.text) or bool(task.form and task.form.is_accuracy)
    for key in (key for key in keys if not key.symbols):
        givens = [x for x in scalars(answer) if not x.symbols and agree(x.core, key.core)]
        for given in givens[:1]:
            is_rounded = is_amount(given) and not math.isclose(estimate(given), estimate(key))
            if is_rounded and not is_amount(key) and not _was_in_decimals(read):
                return True
            if (
                is_amount(key)
                and not is_amount(given)
                and (has_decimals(key) or is_strict or not is_worked_out(given))
            ):
                return True
            is_exact = any(
                math.isclose(estimate(x), estimate(key))
                for x in closing
                if not (has_decimals(x) and key.core.op is Op.DIV and not is_worked_out(x))
                if is_amount(x) or not last_place(key)
            )
            if (is_strict or not last_place(key)) and not is_exact:
                return True
    return False


def _was_in_decimals(read: Reread) -> bool:
    return has_decimals(*(fact.expr for fact in read.original.facts))


def _is_newly_rounded(read: Reread) -> bool:
    fact = read.ending.outcome.fact
    is_exact = not (_was_in_decimals(read) or asks_for_rounding(read.original.task.text))
    return bool(fact and is_exact and has_decimals(fact.result) and gap(fact) > 1e-9)


def loses_the_unit(read: Reread) -> bool:
    own, ours = (x.facts[-1:] for x in (read.original, read.derivation))
    is_rewritten = read.lines[-1].source == len(read.original.lines) - 1
    had, has = (any(unit_names(fact.expr) for fact in facts) for facts in (own, ours))
    is_wanted = any(key.expr and unit_names(key.expr) for key in read.original.task.keys[:1])
    return is_rewritten and is_wanted and had and not has


def is_left_unsimplified(read: Reread) -> bool:
    """The student tidied their answer up, and ours is much longer than both theirs and the key."""
    keys = [key.expr for key in read.original.task.keys[:1] if key.expr and key.expr.symbols]
    if read.lines[-1].change in (Change.KEPT, Change.ADDED):
        return False
    ends = zip(read.derivation.facts[-1:], read.original.facts[-1:], strict=False)
    return any(
        ours.result.size > 1.5 * max(key.size, theirs.result.size)
        for ours, theirs in ends
        for key in keys
    )


def approximations(read: Reread) -> set[int]:
    """The steps that have gained decimals, where the student and the key are both exact."""
    keys = [key.expr for key in read.original.task.keys[:1] if key.expr]
    is_exact = any(key.calls("sqrt") and not has_decimals(key) for key in keys)
    if not is_exact or _was_in_decimals(read):
        return set()
    return {
        source
        for n, _, source in read.changed()
        if has_decimals(*(fact.claim.expr for fact in read.derivation.facts_of(n)))
    }
