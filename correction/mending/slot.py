"""One of the student's claims, in its new place in a corrected solution."""

from __future__ import annotations

from dataclasses import dataclass, replace

from correction.algebra.numerals import has_decimals, numeral
from correction.algebra.sampling import sampled
from correction.checking.answers.forms import is_worked_out
from correction.checking.continuation import continued
from correction.checking.derivation import Derivation, Fact
from correction.expressions.tree import Expr, Op, is_equation
from correction.mending.chains import settled
from correction.mending.updates import Update


@dataclass(frozen=True)
class Slot:
    derivation: Derivation
    """The corrected solution up to this claim."""
    updates: tuple[Update, ...]
    fact: Fact
    """The claim as it was judged in the student's own solution."""
    alone: bool
    """Whether it is the only claim in its line."""
    seed: Expr | None = None
    """A new beginning for the claim, where its mistake is already understood."""

    @property
    def expr(self) -> Expr:
        return self.seed or self.fact.claim.expr

    def settle(self, expr: Expr, *, identities: bool) -> Expr:
        """A version of the claim with each later side made to equal the one before it."""
        claim = self.fact.claim
        whole = expr
        if self.fact.continues and expr.op is not Op.TUPLE:
            going_on = replace(claim, expr=expr, opening=claim.opening or "=")
            whole = continued(self.derivation, going_on, alone=self.alone)
        if whole is expr:
            return self._finished(settled(self.derivation, expr, claim.cues, identities=identities))
        done = settled(self.derivation, whole, claim.cues, identities=True)
        sides = done.args[1:]
        if expr.op is Op.CHAIN and len(sides) == len(expr.args):
            return expr.with_args(sides)
        return sides[0] if len(sides) == 1 else Expr(Op.CHAIN, sides, done.text[1:])

    def _finished(self, chain: Expr) -> Expr:
        """√57 was as far as the student could go, but √169 is not."""
        if chain.op is not Op.CHAIN or not is_equation(chain) or not self.fact.result.calls("sqrt"):
            return chain
        last = chain.args[-1]
        if not is_worked_out(self.fact.result) or is_worked_out(last):
            return chain
        value = numeral(sampled(last) or 0, decimals=has_decimals(last))
        return Expr(Op.CHAIN, (*chain.args, value), chain.text + "=")
