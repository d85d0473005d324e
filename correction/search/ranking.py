"""The one ranking: which step is the first wrong one, where the checks alone cannot say.

Each step has some signs, and the step whose signs weigh most is blamed. The weights are in
ranking.json, and `benchmarks.ranking` fits them.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from pathlib import Path

from correction.checking.derivation import Derivation, Fault, Origin, Rule
from correction.checking.meaning import is_label
from correction.checking.solution import Checked
from correction.evidence.standing import Standing, Standings, is_telling
from correction.expressions.tree import is_numeral
from correction.language.cues import CONCLUDES
from correction.language.verdicts import verdicts_in
from correction.reading.phrases import topic
from correction.records.result import Basis, Verdict
from correction.search.draft import Review

WEIGHTS = Path(__file__).with_name("ranking.json")

Signs = Iterator[tuple[str, Iterable[int]]]
"""Each sign's name, with the steps that show it."""


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def likeliest(candidates: Mapping[int, set[str]]) -> int:
    weights = _weights()
    return max(
        candidates, key=lambda step: sum(weights.get(s, 0) for s in sorted(candidates[step]))
    )


def candidates(checked: Checked, repaired: Review, table: Standings) -> dict[int, set[str]]:
    """The steps that may be the first wrong one, with their signs.

    None comes after a line that is false, and none was itself shown to hold of the problem.
    """
    derivation = checked.derivation
    false = (f.step for f in derivation.mistakes if f.finding.basis is Basis.PROVED)
    last = next(false, len(derivation.lines) - 1)
    found: dict[int, set[str]] = {
        step: set() for step in range(last + 1) if step == last or not _is_cleared(derivation, step)
    }
    kinds = (
        _by_standing(table),
        _by_route(checked, table),
        _by_words(checked),
        _by_repair(checked, repaired),
    )
    for name, steps in chain(*kinds):
        for step in found.keys() & steps:
            found[step].add(name)
    return found


def _is_cleared(derivation: Derivation, step: int) -> bool:
    facts = [fact for fact in derivation.facts_of(step) if fact.expr.args]
    held = (
        f.finding.verdict is Verdict.RIGHT
        and not f.finding.partial
        and (
            f.finding.rule in (Rule.SOLUTIONS, Rule.PROPORTION)
            or f.continues
            or bool(f.expr.symbols)
        )
        for f in facts
    )
    return derivation.task.is_formal and bool(facts) and all(held)


def _by_standing(table: Standings) -> Signs:
    steps = table.of_steps
    where = {kind: [n for n, s in enumerate(steps) if s is kind] for kind in Standing}
    yield from ((f"is {kind.name.lower()}", found) for kind, found in where.items())
    astray = [n for n, standing in enumerate(steps) if standing >= Standing.FOREIGN]
    first = astray[0] if astray else len(steps)
    yield "first astray", astray[:1]
    yield "second astray", astray[1:2]
    yield "after one astray", range(first + 1, len(steps))
    yield (
        "leads into the first astray",
        [n - 1 for n in astray[:1] if n - 1 not in where[Standing.TRUE]],
    )
    yield "first contrary", where[Standing.CONTRARY][:1]
    yield "formula before any astray", [n for n in where[Standing.QUOTED] if n < first][:1]
    pairs = zip(table.derivation.facts, table.of_facts, strict=True)
    true = [f.step for f, s in pairs if s is Standing.TRUE is steps[f.step] and is_telling(f)]
    last_true = max(true, default=-1)
    since = [n for n in astray if n > last_true]
    yield "true beyond chance", true
    yield "before a true one", range(last_true)
    yield "next after the last true one", [last_true + 1]
    yield "first astray since the last true one", since[:1]
    yield "ends, with none astray", [len(steps) - 1] * (not astray)
    yield "ends on a true one", [len(steps) - 1] * (steps[-1] <= Standing.TRUE and not since)


def _by_route(checked: Checked, table: Standings) -> Signs:
    facts = checked.derivation.facts
    route = {len(facts) - 1}
    for n in reversed(range(len(facts))):
        route |= table.inputs(n) if n in route else set()
    astray = [n for n, standing in enumerate(table.of_facts) if standing >= Standing.FOREIGN]
    yield "first astray on the way to the answer", [facts[n].step for n in astray if n in route][:1]
    made_up = (n for n in astray if any(s.origin is Origin.UNKNOWN for s in facts[n].sources))
    yield "has a number from nowhere", [facts[n].step for n in made_up]
    yield (
        "only states a value",
        [
            facts[n].step
            for n in astray
            if is_numeral(facts[n].result)
            and len(facts[n].expr.args) < 3
            and (facts[n].is_mention or is_label(facts[n].start))
        ],
    )
    yield "opens the work", [0]
    yield "closes the work", [len(checked.derivation.lines) - 1]


def _by_words(checked: Checked) -> Signs:
    lines = list(enumerate(checked.derivation.lines))
    yield "is only words", [n for n, line in lines if not line.claims]
    yield "is unread", [n for n, line in lines if line.unread]
    yield "draws a conclusion", [n for n, line in lines if CONCLUDES.search(line.text)]
    yield (
        "gives a reason",
        [n for n, line in lines if len(topic(line.text)) > 1 and CONCLUDES.search(line.text, 6)],
    )
    verdicts = [n for n, line in lines if n and checked.outcome.in_words and verdicts_in(line.text)]
    yield "first gives the verdict", verdicts[:1]


def _by_repair(checked: Checked, repaired: Review) -> Signs:
    for fact in checked.derivation.mistakes[:1]:
        yield "is false" if fact.finding.basis is Basis.PROVED else "seems false", [fact.step]
        yield "is false in itself", [fact.step] * (fact.finding.fault is Fault.UNEQUAL)
    for fact in repaired.checked.derivation.mistakes[:1]:
        diagnosis = fact.finding.diagnosis
        yield "fits a misconception", [fact.step] * bool(diagnosis and diagnosis.misconception)
        if fact.finding.fault is not Fault.SUSPECTED:
            yield "mending it gives the answer", [fact.step] * bool(repaired.attempt)
        else:
            yield (
                "rethinking it gives the answer" if repaired.attempt else "is suspected",
                [fact.step],
            )
