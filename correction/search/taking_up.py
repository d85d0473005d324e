"""The last way to mend: keep the student's true lines, and go on as the worked solution does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import takewhile

from correction.algebra.floats import estimate
from correction.algebra.sampling import same
from correction.checking.accounts import add_step
from correction.checking.answers.forms import is_worked_out
from correction.checking.answers.values import scalars
from correction.checking.by_world import (
    agree,
    by_name,
    has_value,
    is_equivalent,
    is_given_value,
    sizes,
)
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.meaning import is_label
from correction.checking.solution import conclude
from correction.evidence.case import Case
from correction.evidence.guide import Author, Guide
from correction.evidence.standing import Standing, is_telling
from correction.expressions.tree import (
    Expr,
    Op,
    is_numeral,
    is_statement,
    numbers,
    symbols_in,
)
from correction.language.cues import ARGUES
from correction.language.operations import operations_said
from correction.mending.provenance import signed_values
from correction.mending.replay.amounts import is_amount
from correction.mending.replay.ledger import Ledger
from correction.reading.phrases import announces, passes_judgement
from correction.records.result import Change, Verdict
from correction.search.borrowing import BORROWING, in_own_signs
from correction.search.draft import Entry
from correction.search.sketch import Sketch
from correction.search.stopping import stops_short


def takings_up(case: Case, start: Sketch, blamed: int) -> Iterator[tuple[Entry, ...]]:
    """Only where the student has got somewhere that the worked solution also goes."""
    guide = next((each for each in case.guides if each.author is Author.TEACHER), None)
    if guide is None or guide.derivation.mistakes:
        return
    original, worked = case.derivation, guide.derivation
    if start.position == blamed == len(start.entries) and stops_short(case, blamed):
        yield from takings_up(case, start.keeping(), blamed)
    start = _without_its_plan(_without_strays(case, start) if case.is_a_story else start)
    kept = reduce(add_step, start.texts, Derivation(original.task)).facts
    steps = range(len(worked.lines))
    had = {x.value for fact in kept if fact.step >= 0 for x in numbers(fact.expr)}
    opening = takewhile(lambda n: _has_nothing_new(worked, n, had), steps[:-1])
    reached = sorted({*opening, *(n for n in steps[:-1] if _has_line(kept, worked, n))})
    rest = [n for n in steps if n not in reached and _is_needed(worked, n, reached)]
    rest = [n for n in rest if n == steps[-1] or not _only_renames(original, worked, n, had)]
    if len(rest) == 1 and all(map(_only_gives, worked.facts_of(rest[0]))):
        rest = [*(n for n in steps[: rest[0]] if _adds_something(kept, worked, n)), *rest]
    if not rest or not (reached or any(_is_of_use(original, fact) for fact in kept)):
        return
    if rest[0] == 0 and start.position > blamed and not stops_short(case, blamed):
        return  # The mended lines lead nowhere, and the worked solution would start again.
    later = [
        n
        for n in range(max(start.position, blamed + 1), len(original.lines))
        if case.standings.of_steps[n] is Standing.TRUE
    ]
    entries = list(start.entries)
    for n in rest:
        entries += _formula_for(case, entries, blamed, worked.facts_of(n)[:1])
        own = next((k for k in later if _has_line(original.facts_of(k), worked, n)), None)
        if own is None and not _is_written(kept, worked, n):
            text = in_own_signs(original, worked.lines[n].text)
            if n - 1 not in rest and not _goes_on_from(kept, worked, n):
                text = text.lstrip("= ")
            entries.append(Entry(text, Change.ADDED, None, cost=BORROWING))
        elif own is not None and all(
            entry.source is None or entry.source < own for entry in entries
        ):
            entries.append(Entry(original.lines[own].text, Change.KEPT, own))
    closing = [
        e for e in _closing(case, guide) if all((x.source or 0) < (e.source or 0) for x in entries)
    ]
    if closing:
        is_bare = all(_only_states(fact) for fact in worked.facts_of(rest[-1])) and len(rest) > 1
        yield with_the_rest_dropped(original, [*entries[: -1 if is_bare else None], *closing])
    yield with_the_rest_dropped(original, entries)


def _formula_for(
    case: Case, entries: Sequence[Entry], blamed: int, theirs: Sequence[Fact]
) -> list[Entry]:
    """A true formula of the student's, from below the mistake, that the next line fills in."""
    original = case.derivation
    start = max([blamed, *(entry.source or 0 for entry in entries)]) + 1
    names = {f.start.fresh() for f in theirs if not symbols_in(f.expr.args[1:])}
    for n in range(start, len(original.lines)):
        facts = original.facts_of(n)
        is_true = all(f.finding.rule in (Rule.FORMULA, Rule.CALCULATION) for f in facts)
        if facts and is_true and facts[-1].result.symbols and facts[-1].start.fresh() in names:
            return [Entry(original.lines[n].text, Change.KEPT, n)]
    return []


def _only_renames(original: Derivation, worked: Derivation, step: int, had: set[Fraction]) -> bool:
    """Whether it gives values that the student has, under a letter that they never use."""
    facts = worked.facts_of(step)
    own = symbols_in((*original.task.mentions, *(fact.expr for fact in original.facts)))
    stated = all(is_worked_out(x) and not x.symbols for f in facts for x in scalars(f.expr))
    values = {x.value for fact in facts for x in numbers(fact.expr)}
    return (
        stated and bool(values) and values <= had and bool(symbols_in(f.expr for f in facts) - own)
    )


def _goes_on_from(kept: Sequence[Fact], worked: Derivation, step: int) -> bool:
    """Whether an equals sign at the start of a line would be true after the student's last."""
    return any(same(a.result, b.result) for a in kept[-1:] for b in worked.facts_of(step)[:1])


def _adds_something(kept: Sequence[Fact], worked: Derivation, step: int) -> bool:
    own = {x for fact in kept for x in signed_values(fact.expr)}
    theirs = {x for fact in worked.facts_of(step) for x in signed_values(fact.expr)}
    return not (theirs <= own or _has_line(kept, worked, step))


def _only_gives(fact: Fact) -> bool:
    """Whether it is a result with none of its working."""
    claim = fact.claim.expr
    sides = claim.args[is_label(claim.args[0]) :] if claim.op is Op.CHAIN else (claim,)
    return len(sides) == 1 and (
        bool(sides[0].symbols) or all(map(is_worked_out, scalars(sides[0])))
    )


def _only_states(fact: Fact) -> bool:
    return is_amount(fact.expr) and not fact.continues


def _is_of_use(original: Derivation, fact: Fact) -> bool:
    world, condition = original.task.world, fact.condition
    is_true = has_value(world, fact.result) or bool(condition and by_name(world, condition))
    is_formula = len(fact.expr.symbols) > 1 and fact.finding.verdict is Verdict.RIGHT
    return is_formula or (
        is_true and not (fact.is_mention and is_given_value(original.task, fact.result))
    )


def _without_strays(case: Case, start: Sketch) -> Sketch:
    """The worked solution has no use for a line that is not in it, right or wrong."""
    standings, is_astray, entries = case.standings.of_steps, False, list[Entry]()
    for entry in start.entries:
        standing = Standing.TRUE
        if entry.change is Change.KEPT and entry.source is not None:
            standing = standings[entry.source]
        is_astray = standing >= Standing.FOREIGN or (is_astray and standing is not Standing.TRUE)
        entries += [] if is_astray else [entry]
    return replace(start, entries=tuple(entries))


def _without_its_plan(start: Sketch) -> Sketch:
    """Words just before the wrong step that say what it will do go with it."""
    last = start.entries[-1] if start.entries else None
    if last is None or last.change is not Change.KEPT or last.source is None:
        return start
    is_words = not any(
        is_statement(f.expr) or f.expr.size > 2 for f in start.original.facts_of(last.source)
    )
    text = last.text or ""
    is_plan = is_words and (announces(text) or operations_said(text)) and not start.is_finished
    return replace(start, entries=start.entries[:-1]) if is_plan else start


def _closing(case: Case, guide: Guide) -> list[Entry]:
    """The student's last lines, where they only give the answer in words, with the right one."""
    original, answer = case.derivation, case.checked.outcome.answer
    true = conclude(guide.derivation).outcome.answer
    if not (answer and true and is_amount(answer) and is_amount(true)):
        return []
    steps = list(
        takewhile(
            lambda n: _only_answers(original, n, answer), reversed(range(len(original.lines)))
        )
    )
    sketch = Sketch(
        original,
        Ledger(original.task).with_side(answer, true),
        (),
        min(steps, default=len(original.lines)),
    )
    return [entry for entry in sketch.rolled_out()[-1].entries if entry.change is Change.RECOMPUTED]


def _only_answers(original: Derivation, step: int, answer: Expr) -> bool:
    facts, text = original.facts_of(step), original.lines[step].text
    is_bare = all(fact.is_mention and is_amount(fact.expr) for fact in facts)
    is_reasoned = (
        ARGUES.search(text, 9)
        or operations_said(text)
        or passes_judgement(text)
        or " times " in text
    )
    has_words = len(text.split()) > 2
    return is_bare and has_words and not is_reasoned and any(same(f.expr, answer) for f in facts)


def with_the_rest_dropped(original: Derivation, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    left = set(range(len(original.lines))) - {entry.source for entry in entries}
    return (*entries, *(Entry(None, None, step) for step in sorted(left)))


def _has_line(kept: Sequence[Fact], worked: Derivation, step: int) -> bool:
    """Whether the student has all that a line of the worked solution ends with."""
    theirs = [fact for fact in worked.facts_of(step) if fact.expr.args or numbers(fact.expr)]
    new = [fact for fact in theirs if not is_given_value(worked.task, fact.result)]
    ending = [fact for fact in theirs[-1:] if fact in new]
    theirs = [f for f in theirs if not f.is_mention or f in ending] or new or theirs[-1:]
    return bool(theirs) and all(any(_says_the_same(own, fact) for own in kept) for fact in theirs)


def _has_nothing_new(worked: Derivation, step: int, had: set[Fraction]) -> bool:
    written = {x.value for fact in worked.facts_of(step) for x in numbers(fact.expr)}
    is_negative = any(estimate(fact.result) < 0 for fact in worked.facts_of(step))
    return len(written - {1, 2}) > 1 and written <= had | {1, 2} and not is_negative


def _is_written(kept: Sequence[Fact], worked: Derivation, step: int) -> bool:
    own = {fact.expr.fresh() for fact in kept}
    theirs = [fact for fact in worked.facts_of(step) if not fact.is_mention]
    return bool(theirs) and all(fact.expr.fresh() in own for fact in theirs)


def _says_the_same(own: Fact, other: Fact) -> bool:
    if own.expr.fresh() == other.expr.fresh():
        return True
    if other.condition and not is_label(other.start):
        alike = own.condition and is_equivalent(own.condition, other.condition)
        return bool(alike) and own.expr.size <= other.expr.size + 1
    ours, theirs = own.result, other.result
    if ours.core.fresh() == theirs.core.fresh() and (ours.core.args or other.is_mention):
        return True
    if ours.symbols or theirs.symbols:
        return bool(ours.args) and same(ours, theirs) and ours.size <= theirs.size + 2
    worked_out = is_worked_out(ours.core) or not is_worked_out(theirs.core)
    if not is_worked_out(theirs.core) and not is_worked_out(ours.core):
        return set(numbers(ours.fresh())) == set(numbers(theirs.fresh()))
    is_own = not own.is_mention or is_telling(own)
    return worked_out and is_own and any(agree(a, b) for a in sizes(ours) for b in sizes(theirs))


def _is_needed(worked: Derivation, step: int, reached: list[int]) -> bool:
    """A line that the student has passed is wanted only for a number that a later one uses."""
    if not reached or step > reached[-1]:
        return True
    results = {
        n.value
        for fact in worked.facts_of(step)
        if is_numeral(fact.result)
        for n in numbers(fact.result)
    }
    later = {
        n.value for fact in worked.facts if fact.step > reached[-1] for n in numbers(fact.expr)
    }
    is_worked = any(not is_amount(f.start) and not f.start.symbols for f in worked.facts_of(step))
    return bool(results & later - set(() if is_worked else worked.task.numbers))
