"""Take a wrong claim back to what the true rule gives, where a false rule is recognised in it."""

from __future__ import annotations

from correction.algebra.sampling import same
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import meaning
from correction.diagnosis.recognition import recognise
from correction.expressions.tree import Expr, Op, is_numeral, is_statement, numbers
from correction.mending.chains import antiderivatives
from correction.mending.expressions import fit
from correction.mending.relations import fit_statement
from correction.records.result import Verdict


def undoing(derivation: Derivation, step: int) -> dict[int, Expr]:
    """A new beginning for each such claim of a step, by its place in the line."""
    facts = enumerate(derivation.facts_of(step))
    found = {
        n: _undone(derivation, fact) for n, fact in facts if fact.finding.verdict is Verdict.WRONG
    }
    return {n: expr for n, expr in found.items() if expr}


def _undone(derivation: Derivation, fact: Fact) -> Expr | None:
    recognised = recognise(derivation, fact)
    if not recognised or recognised[1].right == recognised[1].before:
        return None
    slip, use = recognised
    right, written = meaning(derivation, use.undone), fact.claim.expr
    if not is_statement(slip.shown):
        right = antiderivatives(right, slip.shown)
        paths = [path for path, node in written.paths() if node == slip.shown and len(path) < 2]
        return written.put(paths[-1], _in_place_of(slip.shown, right)) if paths else None
    if slip.shown != written or not (written.op is right.op is Op.CHAIN) or written.args[2:]:
        return None
    mistaken = meaning(derivation, use.mistaken)
    if not is_statement(use.sites[0].node) and all(map(same, mistaken.args, written.args)):
        return written.with_args(list(map(fit, written.args, right.args)))
    if written.calls("log", "ln", "sin", "cos", "tan"):
        options = sorted(fit_statement(written, right), key=lambda option: option[0])
        return options[0][1] if options else None
    if same(written.args[0], right.args[0]) and _is_unworked(written.args[1]):
        return Expr(
            Op.CHAIN, (written.args[0], _in_place_of(written.args[1], right.args[1])), right.text
        )
    return None


def _is_unworked(side: Expr) -> bool:
    return not side.symbols and not is_numeral(side)


def _in_place_of(shown: Expr, right: Expr) -> Expr:
    """A student who wrote a sum out, as in x = 12 - 3, still shows one."""
    fitted = fit(shown, right)
    spelled_out = _is_unworked(shown) and len(numbers(shown)) == len(numbers(right))
    return right.fresh() if spelled_out and is_numeral(fitted) else fitted
