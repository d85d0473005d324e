"""Catch a false rule that happens to leave an equation's solution as it was."""

from __future__ import annotations

from correction.algebra.sampling import ratio, same
from correction.algebra.truth import difference
from correction.derivation.expr import Expr, is_statement
from correction.derivation.graph import Derivation, Diagnosis
from correction.derivation.task import Goal
from correction.diagnosis.explanation import by_rule
from correction.diagnosis.recognition import term_for_term
from correction.mending.expressions import fit
from correction.rules.misconception import Use
from correction.rules.misconceptions import CATALOGUE
from correction.suspicions.suspicion import Suspicion


def lucky_step(derivation: Derivation) -> Suspicion | None:
    task = derivation.task
    if task.goal is not Goal.SOLVE or len(task.givens) != 1 or derivation.mistakes:
        return None
    premise = task.givens[0]
    for fact in derivation.facts:
        line = None if fact.tainted else fact.condition
        if (
            line is None
            or line != fact.claim.expr
            or line.text != "="
            or line.symbols != premise.symbols
        ):
            continue
        if (
            premise.text == "="
            and ratio(difference(premise), difference(line)) is None
            and line.args[0].args
        ):
            # The line is the premise reworked, or one of its sides set equal to its rework.
            options = [
                (premise, line, ()),
                *((side, line.args[1], (1,)) for side in premise.args if same(side, line.args[0])),
            ]
            for start, shown, path in options:
                if use := _false_rule(start, shown):
                    rule = use.misconception
                    diagnosis = Diagnosis(rule.error_type, by_rule(derivation, use), rule.id)
                    return Suspicion(
                        fact, diagnosis, line.put(path, _like(shown, use.undone)), firm=True
                    )
        premise = line
    return None


def _false_rule(start: Expr, shown: Expr) -> Use | None:
    uses = (
        use for rule in CATALOGUE for use in rule.uses(start) if not is_statement(use.sites[0].node)
    )
    inexact = (
        use
        for use in uses
        if use.sites[0].node.symbols
        and not same(use.sites[0].part(use.wrong), use.sites[0].part(use.right))
    )
    return next((use for use in inexact if term_for_term(use.mistaken, shown)), None)


def _like(shown: Expr, right: Expr) -> Expr:
    if not is_statement(shown):
        return fit(shown, right)
    return shown.with_args(list(map(fit, shown.args, right.args)))
