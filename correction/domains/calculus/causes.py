"""Mistakes in what is integrated, and between which limits."""

from collections.abc import Iterator

from correction.checking.solution import Checked
from correction.evidence.causes import Cause, saying
from correction.evidence.quantities import value_in
from correction.expressions.tree import Op
from correction.records.result import ErrorType


def _with_the_old_limits(checked: Checked) -> Iterator[int]:
    """An integral in u, between two of the problem's own numbers."""
    derivation = checked.derivation
    if not any(
        fact.start.text == "u" and fact.result.symbols == {"x"} for fact in derivation.facts
    ):
        return
    givens = set(map(float, derivation.task.numbers))
    for fact in derivation.facts:
        integrals = (n.args for n in fact.claim.expr.walk() if n.op is Op.CALL and n.args[3:])
        if any(x[1].text == "u" and {*map(value_in, x[2:])} <= givens for x in integrals):
            yield fact.step


ENTRIES = (
    Cause(
        "limits-not-changed",
        "Keeping the old limits after a substitution",
        truth="After a substitution, the limits must be values of the new variable",
        hint="Which variable do your limits belong to?",
        error_type=ErrorType.BOUNDING,
        cue=r"integra|∫|\\int",
        steps=_with_the_old_limits,
        is_decisive=True,
        example=(
            "Use u = x² + 1 to evaluate the integral of 2x(x² + 1)³ from x = 0 to x = 2.",
            "156",
            "u = x^2 + 1|\\int_0^2 u^3 du|= 4",
        ),
    ),
    Cause(
        "constant-acceleration-assumed",
        "Using a constant-acceleration formula when the acceleration varies",
        truth="The velocity is not linear in t, so the constant-acceleration formulas do not apply",
        hint="Is the acceleration constant here? What do you use when it is not?",
        error_type=ErrorType.FORMULA_MISUSE,
        cue=r"\bv(?:\(t\))? ?=[^.,]*t(?:²|³|\^)",
        steps=saying(r"suvat|\(u ?\+ ?v\)|\bu ?\+ ?at\b|\but ?\+"),
        is_decisive=True,
        example=(
            "A particle has velocity v = 3t² + 2. Find the distance that it goes from t "
            "= 0 to t = 3.",
            "33",
            "use suvat|(2 + 29)/2 × 3 = 46.5",
        ),
    ),
)
