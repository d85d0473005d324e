"""Do again what the student did on each line, with the corrected values and in their notation.

How a line was made is found from the student's own values: which earlier result each number
copies, which side each works out, which equation each rearranges. Nothing here checks a line.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from correction.algebra.sampling import same
from correction.checking.answers.values import scalars
from correction.checking.by_world import has_value
from correction.checking.derivation import Derivation, Fact
from correction.expressions.tree import Expr, is_statement, numbers
from correction.language.operations import operations_said
from correction.mending.replay.amounts import is_amount, regrouped
from correction.mending.replay.claims import BEAM, Replayer
from correction.mending.replay.ledger import Ledger
from correction.reading.claim import Cue
from correction.reading.phrases import topic
from correction.reading.task import Goal
from correction.records.budget import spend

FOREIGN = 0.7
"""Where a number may have come from two places, the one that leads to a true value is likelier."""


@dataclass(frozen=True)
class Replayed:
    ledger: Ledger
    exprs: tuple[Expr, ...] = ()
    """One for each claim of the line."""
    cost: float = 0
    only_repeats: bool = False
    """Whether the line has come to say no more than the one before it."""


def replayed(
    ledger: Ledger, original: Derivation, step: int, seeds: Mapping[int, Expr] | None = None
) -> list[Replayed]:
    """The versions of one line, the likeliest first. `seeds` put some of its claims right."""
    keys = [key.expr for key in original.task.keys[:1] if key.expr]
    answers = [value for key in keys for value in scalars(key)]
    closing = max((fact.step for fact in original.facts), default=step)
    versions = [Replayed(ledger)]
    for index, fact in enumerate(original.facts_of(step)):
        spend(4 * fact.expr.size)
        if quotes_the_problem(original, fact) or _is_a_note(ledger, fact):
            versions = [replace(x, exprs=(*x.exprs, fact.claim.expr)) for x in versions]
            continue
        is_closing = step == closing or len(answers) > 1
        replayer = Replayer(fact, answers if is_closing else (), original.task.goal is Goal.REWRITE)
        extended = [
            Replayed(
                after, (*version.exprs, expr), version.cost + cost + FOREIGN * _is_foreign(after)
            )
            for version in versions
            for cost, expr, after in replayer.versions(version.ledger, (seeds or {}).get(index))
        ]
        versions = sorted(extended, key=lambda version: version.cost)[:BEAM]
    return [
        replace(each, only_repeats=_only_repeats(ledger, original, step, each)) for each in versions
    ]


def quotes_the_problem(original: Derivation, fact: Fact) -> bool:
    """Whether it is a number in a sentence that the problem has too, beside the same word."""
    written = [n for n in numbers(fact.expr) if n.span]
    if not (fact.is_mention and len(written) == 1 and written[0].span):
        return False
    text, (start, end) = original.lines[fact.step].text, written[0].span
    before, after = (
        re.search(r"[a-z]{4,} \W?$", text[:start]),
        re.match(r"%? [a-z]{3,}", text[end:]),
    )
    phrases = [before and before[0] + text[start:end], after and text[start:end] + after[0]]
    is_last = fact.step == max(x.step for x in original.facts)
    found = (
        re.search(rf"(?<![\w.]){re.escape(x)}(?!\d)", original.task.text) for x in phrases if x
    )
    return not is_last and any(found)


def _is_a_note(ledger: Ledger, fact: Fact) -> bool:
    """A number in an aside, such as (divided by -4), that is no result of the student's."""
    is_aside = Cue.ASIDE in fact.claim.cues and is_amount(fact.expr)
    beside = (x.old for x in ledger.pairs if not x.is_part)
    is_an_operand = bool(operations_said(fact.claim.lead))
    return is_aside and (is_an_operand or not any(same(x, fact.expr) for x in beside))


def _only_repeats(before: Ledger, original: Derivation, step: int, version: Replayed) -> bool:
    line = original.lines[step]
    if len(line.claims) != 1 or len(topic(line.text)) > 1:
        return False
    old, new = regrouped(line.claims[0].expr), version.exprs[0]
    earlier = before.relations if is_statement(new) else before.pairs
    is_bare = is_statement(new) or new.core is new or not is_amount(new)
    if not is_statement(new) and new.symbols and step == len(original.lines) - 1:
        # The student went on to something shorter, and there is now nothing shorter to go on to.
        shorter = (p for p in earlier[-1:] if old.size < p.old.size and same(old, p.old))
        if any(new.size >= pair.new.size and same(new, pair.new) for pair in shorter):
            return True
    return any(
        is_bare
        and pair.new.core.fresh() == new.core.fresh()
        and pair.old.core.fresh() != old.core.fresh()
        for pair in earlier[-1:]
    )


def _is_foreign(ledger: Ledger) -> bool:
    """Whether what the work has now come to is in no right solution."""
    world, results = ledger.task.world, [pair.new for pair in ledger.pairs[-1:]]
    return not all(has_value(world, result) for result in results)


def entered(ledger: Ledger, facts: Iterable[Fact]) -> Ledger:
    """With some more claims in it as they stand."""
    for fact in facts:
        ledger = Replayer(fact).versions(ledger, regrouped(fact.claim.expr))[0][2]
    return ledger
