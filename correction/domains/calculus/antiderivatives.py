"""An antiderivative is checked by differentiating it."""

import re
from collections.abc import Iterator

from correction.algebra.sampling import same
from correction.algebra.symbolic import differentiated, integrated
from correction.checking.derivation import Diagnosis
from correction.checking.solution import Checked
from correction.expressions.writing import show
from correction.mending.expressions import fit
from correction.records.result import ErrorType
from correction.suspicions.suspicion import Suspicion

ANTIDERIVATIVE = re.compile(r"antiderivative|integrat", re.IGNORECASE)


def false_antiderivative(checked: Checked) -> Iterator[Suspicion]:
    """An F(x), or an antiderivative so called, that does not differentiate to the integrand."""
    subject = checked.derivation.task.subject
    if not subject or subject.text != "integral":
        return
    body, variable = subject.args[:2]
    for fact in checked.derivation.facts:
        named = fact.start.text == "F" or ANTIDERIVATIVE.search(fact.claim.lead + fact.start.text)
        offered = fact.result.symbols == variable.symbols and not fact.result.calls("integral")
        slope = differentiated(fact.result, variable) if named and offered else None
        if slope and not same(slope, body) and not same(fact.result, body):
            right = integrated(body, variable)
            remedy = right and fact.claim.expr.rewrite({fact.result: fit(fact.result, right)}.get)
            sentence = (
                f"Differentiating {show(fact.result)} gives {show(slope)}, not {show(body.bare)}."
            )
            diagnosis = Diagnosis(ErrorType.FORMULA_MISUSE, sentence)
            yield Suspicion(fact, diagnosis, remedy, firm=True, cost=0)
