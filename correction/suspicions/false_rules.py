"""Catch a false rule that happens to leave an equation's solution as it was."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from correction.algebra.sampling import ratio, same
from correction.algebra.truth import difference
from correction.checking.derivation import Derivation, Diagnosis
from correction.diagnosis.explanation import by_rule
from correction.diagnosis.recognition import term_for_term
from correction.expressions.tree import Expr, Path, is_statement
from correction.mending.expressions import fit
from correction.reading.task import Goal
from correction.rules.catalogue import CATALOGUE
from correction.rules.misconception import Use
from correction.rules.operations import square_both_sides
from correction.suspicions.suspicion import Suspicion


def lucky_step(derivation: Derivation) -> Suspicion | None:
    task = derivation.task
    if task.goal is not Goal.SOLVE or len(task.givens) != 1:
        return None
    premise = task.givens[0]
    for fact in takewhile(lambda fact: not fact.tainted, derivation.facts):
        line = fact.claim.expr
        if line != fact.condition or line.text != "=" or line.symbols != premise.symbols:
            continue
        for start, path in _starts(premise, line):
            shown = line.at(path)
            if use := _false_rule(start, shown):
                rule = use.misconception
                diagnosis = Diagnosis(rule.error_type, by_rule(derivation, use), rule.id)
                return Suspicion(
                    fact, diagnosis, line.put(path, _like(shown, use.undone)), firm=True
                )
        premise = line
    return None


def _starts(premise: Expr, line: Expr) -> Iterator[tuple[Expr, Path]]:
    """What a line that is no mere rearrangement may have been made from, and which part of it."""
    if premise.text != "=" or not line.args[0].args:
        return
    if ratio(difference(premise), difference(line)) is None:
        yield premise, ()
        yield from ((side, (1,)) for side in premise.args if same(side, line.args[0]))
        yield from ((squared, ()) for squared in square_both_sides(premise, line))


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
