"""Take a wrong claim back to what the true rule gives, where a false rule is recognised in it."""

from __future__ import annotations

from correction.checking.meaning import meaning
from correction.derivation.expr import Expr, Op, is_statement
from correction.derivation.graph import Derivation, Fact
from correction.diagnosis.recognition import recognise
from correction.mending.expressions import fit
from correction.mending.relations import fit_statement
from correction.result import Verdict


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
        paths = [path for path, node in written.paths() if node == slip.shown and len(path) < 2]
        return written.put(paths[-1], fit(slip.shown, right)) if paths else None
    if slip.shown != written or written.op is not right.op:
        return None
    if written.op is Op.CHAIN and written.calls("log", "ln", "sin", "cos", "tan"):
        return min(fit_statement(written, right), key=lambda option: option[0], default=(0, None))[
            1
        ]
    return None
