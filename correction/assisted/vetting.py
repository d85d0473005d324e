"""Whether a model's correction may be offered, and whether all of it could be checked."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from correction.assisted.fudging import LIKELY, is_fudged
from correction.assisted.splicing import words_in
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.derivation import Derivation
from correction.diagnosis.explanation import diagnose
from correction.evidence.case import Case
from correction.evidence.standing import Standing, Standings
from correction.expressions.writing import show
from correction.mending.gate import Objection, idle_steps, objection_to, objection_to_a_models
from correction.mending.gate.rereading import Reread
from correction.reading.digits import sizes_in
from correction.reading.phrases import topic
from correction.records.budget import spend
from correction.records.result import Change, Verdict
from correction.search.draft import Attempt, Draft, Entry, Review
from correction.search.offering import lines_of
from correction.search.reward import wording_kept
from correction.search.vetting import DOUBTFUL

LEAST_WORDING = 0.4
SLIGHT = 0.9
"""With this much of the wording kept, there is little room for a false reason."""
PAIRS_A_UNIT = 2000
"""Of characters that are compared, for one unit of the budget's work."""
NOT_THEIRS = "It is not the student's method. Keep their lines, and change as little as you can."
GARBLED = "A sign is missing, or a bracket is left open."
SIDE_BY_SIDE = re.compile(r"\d (?!\d{3}\b)\d+(?![\d/a-z])")
NO_COMMENTS = "Write the lines as the student should have, with no remarks about the mistake."
FUDGED = "Its sums do not come from the problem. The mistake may be on an earlier line."
NO_CONCLUSION = "It does not end with a clear answer to the problem."
COMMENT = re.compile(
    r"\b(?:(?:in)?correct(?:ed|ly)?(?! to)|should|mistakes?|wrong|instead|the student)\b|\[\d+\]",
    re.IGNORECASE,
)
WRONG_ANSWER = "It does not reach the right answer. The mistake may be on an earlier line."


@dataclass(frozen=True)
class Offer:
    step: int
    """The one that it blames."""
    attempt: Attempt
    wording: float
    """The share of the student's that it keeps."""
    is_models_own: bool = False
    sentence: str = ""
    """What the model said of the mistake, if it wrote the repair."""
    account: Review | None = None
    """What the exact search said of it, if that did."""


@dataclass(frozen=True)
class Rejection:
    feedback: str
    """For the model. It never gives a value that the model has not written."""


@dataclass(frozen=True)
class Vetting:
    case: Case
    named: int
    """The step that the model called the first wrong one."""
    prior: Mapping[int, float]
    """The ranking's chance for each step, before the model was heard."""
    was_led: bool = False
    """Whether it had a hint or feedback. With tries enough, something slips past any gate."""

    def of(self, entries: Sequence[Entry]) -> Offer | Rejection:
        original = self.case.derivation
        entries = self._with_true_steps_kept(entries)
        step = _blamed(entries, self.named)
        if all(entry.change is Change.KEPT for entry in entries):
            return Rejection(Objection.UNCHANGED)
        if any(_comments(original, entry) for entry in entries):
            return Rejection(NO_COMMENTS)
        if any(_is_garbled(original, entry) for entry in entries):
            return Rejection(GARBLED)
        entries = _without(entries, {step - 1} if self._may_begin_above(entries, step) else set())
        read = self._read(entries, step)
        if idle := idle_steps(read, objection := objection_to_a_models(read)):
            step, entries = min(step, *idle), _without(entries, idle)
            objection = objection_to_a_models(read := self._read(entries, step))
        if objection:
            return Rejection(_feedback(read, objection))
        wording = wording_in(original, read.derivation)
        if feedback := self._fault(read, entries, wording):
            return Rejection(feedback)
        attempt = Attempt(
            (Draft(read.derivation, len(original.lines), tuple(entries)),), read.ending
        )
        # With nothing to compare with, a sum that is bent to make up for a mistake looks right.
        may_be_bent = self.case.guide is None and self._doubt_above(step) > LIKELY
        is_own = may_be_bent or not _was_all_checked(self.case, read)
        return Offer(step, attempt, wording, is_own)

    def _doubt_above(self, step: int) -> float:
        return sum(x for n, x in self.prior.items() if n < step) / sum(self.prior.values())

    def _read(self, entries: Sequence[Entry], step: int) -> Reread:
        is_kept = any(x.source == step and x.change is Change.KEPT for x in entries)
        return Reread(self.case.derivation, lines_of(entries), None if is_kept else step)

    def _with_true_steps_kept(self, entries: Sequence[Entry]) -> list[Entry]:
        """A model leaves lines out for no reason."""
        lines, standings = self.case.derivation.lines, self.case.standings.of_steps
        true = {n for n, x in enumerate(standings[:-1]) if x is Standing.TRUE and n != self.named}
        return [
            Entry(lines[x.source].text, Change.KEPT, x.source)
            if x.change is None and x.source is not None and x.source in true
            else x
            for x in entries
        ]

    def _may_begin_above(self, entries: Sequence[Entry], step: int) -> bool:
        """Above a rethought sum, a plan in words or an unchecked formula may be stale."""
        lines, above = self.case.derivation.lines, step - 1
        mended = [entry.text for entry in entries if entry.source == step and entry.text]
        if above < 0 or wording_kept([lines[step].text], mended) == 1:
            return False
        is_a_plan = not sizes_in(lines[above].text) and "=" not in lines[above].text
        is_doubted = self.was_led or self.prior.get(above, 0) > DOUBTFUL
        is_quoted = self.case.standings.of_steps[above] is Standing.QUOTED
        return is_doubted and (is_a_plan or is_quoted)

    def _keeps_the_wrong_answer(self, entries: Sequence[Entry]) -> bool:
        """The key may be found on an earlier line, though the student's last is still theirs."""
        checked, last = self.case.checked, entries[-1]
        answer, keys = checked.outcome.fact, checked.derivation.task.keys
        if not (answer and last.change is Change.KEPT and answer.step == last.source):
            return False
        known = sizes_in(" ".join((checked.derivation.task.text, *(key.text for key in keys))))
        is_missed = checked.outcome.arrival is Arrival.MISSED and not checked.outcome.in_words
        has_parts = any(len(scalars(key.expr)) > 1 for key in keys if key.expr)
        return is_missed and not (has_parts and sizes_in(show(answer.result)) <= known)

    def _fault(self, read: Reread, entries: Sequence[Entry], wording: float) -> str | None:
        outcome = read.ending.outcome
        kept = sum(line.change is Change.KEPT for line in read.lines)
        if wording < LEAST_WORDING and 2 * kept < len(read.original.lines):
            return NOT_THEIRS
        doubt = self._doubt_above(read.first_change)
        if is_fudged(self.case, read, doubt) or (self.was_led and doubt > LIKELY):
            return FUDGED
        is_cut_short = outcome.arrival is Arrival.UNKNOWN and entries[-1].change is None
        if is_cut_short or self._keeps_the_wrong_answer(entries):
            return NO_CONCLUSION
        is_slight = not outcome.in_words or wording >= SLIGHT
        is_checked = outcome.arrival is Arrival.REACHED and is_slight
        return NO_CONCLUSION if self.was_led and not is_checked else None


def _without(entries: Sequence[Entry], steps: set[int]) -> list[Entry]:
    return [Entry(None, None, x.source) if x.source in steps else x for x in entries]


def _blamed(entries: Sequence[Entry], named: int) -> int:
    """The first step that changes. Where lines are only added, the one that they stand beside."""
    changed = [x.source for x in entries if x.source is not None and x.change is not Change.KEPT]
    first = next((n for n, x in enumerate(entries) if x.change is not Change.KEPT), len(entries))
    last = max(x.source or 0 for x in entries)
    return named if first - 1 == named and not changed else min(changed, default=min(first, last))


def _comments(original: Derivation, entry: Entry) -> bool:
    old = "" if entry.source is None else original.lines[entry.source].text
    return len(COMMENT.findall(entry.text or "")) > len(COMMENT.findall(old))


def _is_garbled(original: Derivation, entry: Entry) -> bool:
    """An interval may open with one kind of bracket and close with the other."""
    text = "" if entry.change is Change.KEPT else entry.text or ""
    opened, closed = (sum(map(text.count, marks)) for marks in ("([", ")]"))
    old = "" if entry.source is None else original.lines[entry.source].text
    is_run_together = len(SIDE_BY_SIDE.findall(text)) > len(SIDE_BY_SIDE.findall(old))
    return is_run_together or opened > closed or text.count("{") != text.count("}")


def _feedback(read: Reread, objection: Objection) -> str:
    if objection is not Objection.UNSOUND:
        return objection
    slips = (
        fact for fact in read.derivation.mistakes if fact.finding.link and not fact.expr.symbols
    )
    return next((diagnose(read.derivation, x, None).explanation for x in slips), WRONG_ANSWER)


def wording_in(original: Derivation, mended: Derivation) -> float:
    old, new = ([line.text for line in each.lines] for each in (original, mended))
    spend(sum(map(len, old)) * sum(map(len, new)) // PAIRS_A_UNIT)
    return wording_kept(old, new)


def _was_all_checked(case: Case, read: Reread) -> bool:
    """No check can vouch for a word or a set-up that no right solution has."""
    if objection_to(read) or read.ending.outcome.arrival is not Arrival.REACHED:
        return False
    derivation = read.derivation
    worked = (x.text for guide in case.guides if guide.is_quotable for x in guide.derivation.lines)
    known = topic(" ".join(worked))
    standings = Standings(derivation, case.guides).of_steps
    for n, line in enumerate(read.lines):
        old = "" if line.source is None else read.original.lines[line.source].text
        facts = [fact for fact in derivation.facts_of(n) if not fact.is_mention]
        is_followed = all(fact.finding.verdict is Verdict.RIGHT for fact in facts)
        is_true = standings[n] is Standing.TRUE or (is_followed and standings[n] < Standing.QUOTED)
        has_new_words = topic(" ".join(words_in(line.text))) - topic(old) - known
        is_vouched_for = is_true and not (derivation.lines[n].unread or has_new_words)
        if line.change is not Change.KEPT and not is_vouched_for:
            return False
    return True
