"""Is each number worked out, and the answer above all, and not just written in?"""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from correction.checking.derivation import Fact
from correction.checking.meaning import is_label
from correction.expressions.tree import Expr, Op, is_equation
from correction.mending.gate.rereading import Reread, is_a_result
from correction.mending.provenance import Reader, amounts_in, is_among, values_in
from correction.mending.replay.amounts import is_amount
from correction.reading.digits import sizes_in
from correction.reading.phrases import topic
from correction.records.result import Change, CorrectedLine, Verdict

ALIKE = 0.5
"""With this share of its characters kept, a line has been mended and not replaced."""


def has_a_number_from_nowhere(read: Reread) -> bool:
    """A right solution may vouch for a value on the way, but the answer must be worked out."""
    task = read.original.task
    reader = Reader(read.derivation, {x for value in read.known for x in values_in(value)})
    keys = {x for key in task.keys[:1] if key.expr for x in values_in(key.expr)}
    true = {abs(x) for x in task.world.results}
    for fact in read.derivation.facts:
        line = read.lines[fact.step]
        if fact.step < read.first_change:
            reader.skim(fact)
            continue
        if line.change is Change.FIXED and _only_states(fact) and not _is_a_slip(read, line):
            stated = (x for x in amounts_in(fact.result) if is_among(x, keys))
            if not all(reader.follows(x, fact.claim.expr, in_the_head=False) for x in stated):
                return True
        for amount in reader.read(fact):
            is_vouched = is_among(amount, true) and not is_among(amount, keys)
            is_added = line.change is Change.ADDED and not is_among(amount, keys)
            if is_vouched or is_added or _is_shown(read, fact) or _was_new(read, line, amount):
                continue
            if line.source is None or amount not in _independent_numbers(read, line.source):
                return True
    return False


def is_unearned(read: Reread) -> bool:
    return _leaps_to_the_answer(read) or (
        has_a_number_from_nowhere(read) and not _is_parallel(read)
    )


def _is_parallel(read: Reread) -> bool:
    """A true value is put into one line, and the later ones change only in their numbers.

    Their working is then the student's own, whether or not it can be followed.
    """
    task, own = read.original.task, [line.text for line in read.original.lines]
    texts, first = [line.text for line in read.lines], read.first_change
    if [re.sub(r"[\d.,\s]", "", x) for x in own] != [re.sub(r"[\d.,\s]", "", x) for x in texts]:
        return False
    new = sizes_in(texts[first]) - sizes_in(own[first])
    true = {abs(x) for x in task.world.results} | sizes_in(task.text)
    keys = sizes_in(" ".join(key.text for key in task.keys))
    return first < len(own) - 1 and bool(new - keys) and new <= true


def _leaps_to_the_answer(read: Reread) -> bool:
    """The first new line gives the answer with no sum, and is not the student's own last line."""
    original = read.original
    new = [n for n, line in enumerate(read.lines) if line.change is not Change.KEPT]
    if not new or any(map(_works_something_out, read.derivation.facts_of(new[0]))):
        return False
    line, last = read.lines[new[0]], len(original.lines) - 1
    old = "" if line.source is None else original.lines[line.source].text
    if new == [len(read.lines) - 1] and line.source is not None:
        is_alike = SequenceMatcher(None, old, line.text).ratio() >= ALIKE
        return not (read.first_change == last and is_alike)
    return any(_states(line.text, key.text) for key in original.task.keys)


def _works_something_out(fact: Fact) -> bool:
    sides = fact.claim.expr.args if is_equation(fact.claim.expr) else ()
    return fact.continues or sum(not is_label(side) for side in sides) > 1


def _states(line: str, key: str) -> bool:
    """Whether it says all that the key does, and little else."""
    numbers, words = sizes_in(key), topic(key)
    is_all_there = numbers <= sizes_in(line) and words <= topic(line)
    return bool(numbers or words) and is_all_there and len(line) < 1.5 * len(key) + 8


def _only_states(fact: Fact) -> bool:
    is_named = is_equation(fact.expr) and len(fact.expr.args) == 2 and is_label(fact.start)
    return (fact.is_mention or is_named) and is_amount(fact.result)


def _is_a_slip(read: Reread, line: CorrectedLine) -> bool:
    """Whether the student's own line was shown to be false, so that its true value is known."""
    facts = () if line.source is None else read.original.facts_of(line.source)
    return any(fact.finding.link or fact.continues for fact in facts)


def _is_shown(read: Reread, fact: Fact) -> bool:
    """Whether it is algebra that the checker followed."""
    if read.original.task.is_formal and not is_amount(fact.result):
        return fact.finding.verdict is Verdict.RIGHT or bool(fact.result.symbols)
    is_algebra = bool(fact.result.symbols) or (
        fact.start.op is not Op.SYMBOL and bool(fact.start.symbols)
    )
    return (
        is_algebra
        and (read.original.task.is_formal or read.lines[fact.step].change is Change.ADDED)
        and not fact.is_mention
    )


def _was_new(read: Reread, line: CorrectedLine, amount: Expr) -> bool:
    """Whether a line that stays begins with a number that owes nothing to the lines above."""
    if line.change is not Change.KEPT or line.source is None:
        return False
    above = (x for f in read.original.facts if 0 <= f.step < line.source for x in values_in(f.expr))
    sums = (f.start for f in read.original.facts_of(line.source) if not f.is_mention)
    return any(amount in amounts_in(x) and x.args for x in sums) and not is_among(amount, above)


def _independent_numbers(read: Reread, step: int) -> list[Expr]:
    """Those of a line that the student took from nowhere too, unless they may be the mistake."""
    own = _unexplained(read, step)
    new = (n for n, _, source in read.changed() if source == step)
    starts = [x for n in new for f in read.derivation.facts_of(n) for x in amounts_in(f.start)]
    olds = [x for f in read.original.facts_of(step) for x in amounts_in(f.start)]
    return own if step != read.blamed or starts == olds else []


def _unexplained(read: Reread, step: int) -> list[Expr]:
    reader = Reader(read.original)
    for fact in read.original.facts:
        if 0 <= fact.step < step:
            reader.skim(fact)
    return [
        x
        for fact in read.original.facts_of(step)
        for x in reader.read(fact)
        if not is_a_result(fact) or x != fact.result.core
    ]
