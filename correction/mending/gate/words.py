"""Do its words still fit its mathematics?"""

from __future__ import annotations

import re

from correction.algebra.floats import estimate
from correction.checking.answers.values import scalars
from correction.language.cues import MISGIVING, NEVER_NEGATIVE
from correction.language.operations import no_longer_done
from correction.language.rewording import other_choice
from correction.language.verdicts import verdicts_in
from correction.mending.gate.rereading import Reread, words_of
from correction.records.result import Change

NO_SOLUTION = re.compile(r"\bno (?:real )?(?:solution|root)s?\W*$", re.IGNORECASE)
ROUNDS_TO = re.compile(r"\bround\w* (?:off )?to\b", re.IGNORECASE)
ASIDE = re.compile(r"\((?:[^()\s]+ ){3,}[^()\s]+\)\s*$")


def has_stale_words(read: Reread) -> bool:
    for n, _, source in read.changed():
        old, new = read.original.lines[source], read.derivation.lines[n]
        words = words_of(read.derivation, n)
        if n and read.lines[n - 1].change is Change.KEPT and _is_a_remark(read, n - 1):
            words += " " + read.lines[n - 1].text
        if read.lines[n].change is Change.FIXED and ASIDE.search(words):
            return True
        if no_longer_done(words, *([claim.expr for claim in x.claims] for x in (old, new))):
            return True
    wanted = dict(read.original.task.keys[0].verdicts) if read.original.task.keys else {}
    last, task = read.lines[-1], read.original.task
    if last.source is not None and any(
        other_choice(last.text, task.text, x.text) for x in task.keys[:1]
    ):
        return True
    for line in read.lines[read.first_change :]:
        said = verdicts_in(line.text) if line.source is not None else {}
        is_at_odds = any(set(said[q]) - set(wanted[q]) for q in said.keys() & wanted)
        gives_up = NO_SOLUTION.search(line.text) and not any(
            NO_SOLUTION.search(x.text) for x in task.keys
        )
        if (
            is_at_odds
            or (line.source == len(read.original.lines) - 1 and gives_up and line is not last)
            or (line.source is not None and MISGIVING.search(line.text))
        ):
            return True
    return False


def _is_a_remark(read: Reread, step: int) -> bool:
    return all(fact.is_mention for fact in read.derivation.facts_of(step))


def rejects_what_is_gone(read: Reread) -> bool:
    """It still says that a value cannot be negative, and none now is."""
    later = range(read.first_change, len(read.lines))
    own = (read.lines[n].text for n in later if read.lines[n].source is not None)
    values = (x for n in later for f in read.derivation.facts_of(n) for x in scalars(f.expr))
    return any(map(NEVER_NEGATIVE.search, own)) and not any(estimate(x) < 0 for x in values)


def misnames_its_rounding(read: Reread) -> bool:
    """10.86 may have to be rounded down, but it does not round to 10."""
    for n in (n for n, line, _ in read.changed() if ROUNDS_TO.search(line.text)):
        above = (estimate(f.result) for f in read.derivation.facts if f.step < n)
        before, after = [x for x in above if x % 1 > 0][-1:], read.derivation.facts_of(n)[-1:]
        if any(0.5 < abs(x - estimate(fact.result)) < 1 for x in before for fact in after):
            return True
    return False
