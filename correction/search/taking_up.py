"""The last way to mend: keep the student's true lines, and go on as the worked solution does."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from correction.algebra.sampling import same
from correction.checking.accounts import add_step
from correction.checking.answers.forms import is_worked_out
from correction.checking.by_world import agree, is_equivalent, sizes
from correction.checking.claims import add_line
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.meaning import is_label
from correction.checking.solution import conclude
from correction.evidence.guide import SMALL, Author, Guide
from correction.evidence.standing import Standing, Standings, is_telling
from correction.evidence.working import Working
from correction.expressions.tree import is_numeral, numbers
from correction.records.result import Change, ErrorType
from correction.search.borrowing import BORROWING
from correction.search.coherence import dead_ends
from correction.search.draft import Attempt, Draft, Entry, Review


def taken_up(found: Review, table: Standings) -> Attempt | None:
    """Only where the student has got somewhere that the worked solution also goes."""
    original = found.checked.derivation
    guide = next((g for g in table.guides if g.author is Author.TEACHER), None)
    if guide is None or found.first_wrong is None or guide.derivation.mistakes:
        return None
    worked, count = guide.derivation, _lines_to_keep(original, found.first_wrong, table)
    kept = [fact for fact in original.facts if 0 <= fact.step < count]
    steps = range(len(worked.lines))
    reached = [n for n in steps if _has_line(kept, worked, n)]
    rest = [n for n in steps if n not in reached and _is_needed(worked, n, reached)]
    if not (reached and rest) or max(table.of_steps[:count]) > Standing.TRUE:
        return None
    draft = _joined(original, count, [worked.lines[n].text for n in rest])
    ending = conclude(draft.derivation)
    return (
        Attempt((draft,), ending) if ending.is_sound and _reads_well(draft, guide, count) else None
    )


def _lines_to_keep(original: Derivation, first_wrong: int, table: Standings) -> int:
    """A sentence or a formula just before the wrong step leads into it, and goes with it."""
    facts = original.facts_of(first_wrong)
    stops_short = first_wrong == len(original.lines) - 1 and not _is_false(original, first_wrong)
    if stops_short and table.of_steps[first_wrong] is Standing.TRUE:
        return first_wrong + all(len(fact.expr.symbols) < 2 for fact in facts)
    worked = (f.step for f in original.facts if f.step < first_wrong and _has_numbers_put_in(f))
    return max(worked, default=-1) + 1


def _has_numbers_put_in(fact: Fact) -> bool:
    return bool(numbers(fact.expr)) and fact.finding.rule is not Rule.FORMULA


def _joined(original: Derivation, count: int, added: list[str]) -> Draft:
    derivation = reduce(add_line, original.lines[:count], Derivation(original.task))
    entries = (
        *(Entry(line.text, Change.KEPT, n) for n, line in enumerate(original.lines[:count])),
        *(Entry(text, Change.ADDED, None, cost=BORROWING) for text in added),
        *(Entry(None, None, step) for step in range(count, len(original.lines))),
    )
    return Draft(reduce(add_step, added, derivation), len(original.lines), entries)


def _reads_well(draft: Draft, guide: Guide, kept: int) -> bool:
    """No kept sum leads nowhere, and no added one starts from a line that was left out."""
    if any(quantity.step < kept for quantity in dead_ends(Working(draft.derivation), guide)):
        return False
    ours = [set(_numbers_in(fact)) for fact in draft.derivation.facts]
    theirs = guide.derivation.facts
    for n, fact in enumerate(draft.derivation.facts):
        place = next((k for k, other in enumerate(theirs) if other.claim == fact.claim), 0)
        earlier = {value for other in theirs[:place] for value in _numbers_in(other)}
        known = set(draft.derivation.task.numbers).union(*ours[:n])
        if fact.step >= kept and any(value > SMALL for value in ours[n] & earlier - known):
            return False
    return True


def _numbers_in(fact: Fact) -> list[Fraction]:
    return [number.value for number in numbers(fact.claim.expr)]


def _is_false(derivation: Derivation, step: int) -> bool:
    """Whether it is faulted for more than being where the work ends."""
    diagnoses = (f.finding.diagnosis for f in derivation.mistakes if f.step == step)
    return any(not d or d.error_type is not ErrorType.INCOMPLETE for d in diagnoses)


def _has_line(kept: list[Fact], worked: Derivation, step: int) -> bool:
    """Whether the student has all that a line of the worked solution ends with."""
    theirs = [fact for fact in worked.facts_of(step) if fact.expr.args or numbers(fact.expr)]
    theirs = [fact for fact in theirs if not fact.is_mention] or theirs[-1:]
    return bool(theirs) and all(any(_says_the_same(own, fact) for own in kept) for fact in theirs)


def _says_the_same(own: Fact, other: Fact) -> bool:
    if other.condition and not is_label(other.start):
        alike = own.condition and is_equivalent(own.condition, other.condition)
        return bool(alike) and own.expr.size <= other.expr.size + 2
    ours, theirs = own.result, other.result
    if ours.symbols or theirs.symbols:
        return bool(ours.args) and same(ours, theirs) and ours.size <= theirs.size + 2
    worked_out = is_worked_out(ours.core) or not is_worked_out(theirs.core)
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
    return bool(results & later - set(worked.task.numbers))
