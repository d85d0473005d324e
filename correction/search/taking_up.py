"""The last way to mend: keep the student's true lines, and go on as the worked solution does."""

from __future__ import annotations

from correction.algebra.sampling import same
from correction.checking.accounts import add_step
from correction.checking.answers.forms import is_worked_out
from correction.checking.by_world import agree, is_equivalent, sizes
from correction.checking.claims import add_line
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.checking.solution import conclude
from correction.evidence.guide import Author, Guide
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
    first = found.first_wrong
    if guide is None or first is None or guide.derivation.mistakes:
        return None
    worked = guide.derivation
    stops_short = first == len(original.lines) - 1 and table.of_steps[first] is Standing.TRUE
    count = first + (stops_short and not _is_false(original, first))
    kept = [fact for fact in original.facts if 0 <= fact.step < count]
    if any(standing > Standing.TRUE for standing in table.of_steps[:count]):
        return None
    reached = [n for n in range(len(worked.lines)) if _has_line(kept, worked, n)]
    rest = [
        n for n in range(len(worked.lines)) if n not in reached and _is_needed(worked, n, reached)
    ]
    if not reached or not rest:
        return None
    derivation, entries = Derivation(original.task), []
    for step, line in enumerate(original.lines[:count]):
        derivation = add_line(derivation, line)
        entries.append(Entry(line.text, Change.KEPT, step))
    for n in rest:
        derivation = add_step(derivation, worked.lines[n].text)
        entries.append(Entry(worked.lines[n].text, Change.ADDED, None, cost=BORROWING))
    entries += [Entry(None, None, step) for step in range(count, len(original.lines))]
    ending = conclude(derivation)
    draft = Draft(derivation, len(original.lines), tuple(entries))
    return (
        Attempt((draft,), ending)
        if ending.is_sound and not _has_dead_ends(draft, guide, count)
        else None
    )


def _has_dead_ends(draft: Draft, guide: Guide, kept: int) -> bool:
    return any(quantity.step < kept for quantity in dead_ends(Working(draft.derivation), guide))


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
