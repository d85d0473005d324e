"""The gate: no correction is offered until its text has been read again, and found fit.

It is given the two solutions as text, and so shares nothing with whatever wrote the correction.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from correction.algebra.floats import estimate
from correction.algebra.numerals import has_decimals
from correction.algebra.values import variants
from correction.checking.answers.forms import is_worked_out
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.by_world import has_value, holds_roughly, is_contrary, is_given
from correction.checking.calculations import runs_on
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.checking.solution import Checked, check_as
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_equation, is_statement, numbers
from correction.language.cues import MISGIVING
from correction.language.demands import asks_for_rounding
from correction.language.operations import no_longer_done
from correction.language.rewording import other_choice
from correction.language.verdicts import verdicts_in
from correction.mending.forcing import is_forced
from correction.mending.provenance import Reader, amounts_in, is_among, signed_values, values_in
from correction.mending.replay.amounts import is_amount, last_place, regrouped
from correction.mending.replay.refitting import agree, change_of_unit
from correction.mending.replay.relations import is_outgrown
from correction.reading.claim import Cue, Line
from correction.reading.digits import digits_in
from correction.reading.task import Goal
from correction.records.result import Change, CorrectedLine, Verdict

CLOSING = 3
"""Each value of the answer is looked for in this many of the last claims."""
ASIDE = re.compile(r"\((?:[^()\s]+ ){3,}[^()\s]+\)\s*$")
UNASSERTED = Cue.SUPPOSED | Cue.CHECK | Cue.ASIDE
GARBLED = re.compile(r"[£$€]-|\(\)|[-+] ?[-+] ?[-+]|\bnan\b|\d{13}")


class Objection(StrEnum):
    UNSOUND = "It has a mistake, or does not reach the answer."
    UNCHANGED = "It keeps the wrong line."
    UNREAD = "A changed line cannot be read."
    FALSE = "A calculation is false."
    FORCED = "A number was chosen only to make a line true."
    STALE = "It keeps something that came of the mistake."
    FROM_NOWHERE = "It has a number that is not worked out."
    REPEATS = "It says the same thing twice."
    WORDS = "Its words no longer fit its mathematics."
    FORM = "Its answer is not in the form or to the accuracy that was asked for."


def is_sound(ending: Checked | None) -> bool:
    """Whether a corrected solution passes every check that a student's own would have to."""
    if ending is None or ending.derivation.mistakes:
        return False
    task = ending.derivation.task
    nothing_to_miss = ending.outcome.arrival is Arrival.UNKNOWN and (
        task.goal is Goal.PROVE or not (task.is_formal or task.keys)
    )
    return ending.outcome.arrival is Arrival.REACHED or nothing_to_miss


@dataclass(frozen=True)
class Gate:
    original: Derivation
    lines: Sequence[CorrectedLine]
    blamed: int | None
    """The step that must not stay as it was. None for work that only stops short."""
    known: Iterable[Expr] = ()
    """Values that need no working here: the answers to earlier parts."""

    @cached_property
    def ending(self) -> Checked:
        return check_as(self.original.task, [line.text for line in self.lines])

    @cached_property
    def objection(self) -> Objection | None:
        tests = (
            (Objection.UNCHANGED, self._keeps_the_wrong_line),
            (Objection.UNSOUND, lambda: not is_sound(self.ending)),
            (
                Objection.UNCHANGED,
                lambda: self._first_change == len(self.original.lines) == len(self.lines),
            ),
            (Objection.UNREAD, self._has_an_unread_line),
            (Objection.FALSE, self._has_a_false_sum),
            (Objection.FALSE, self._rounds_to_fit),
            (Objection.FALSE, self._has_a_contrary_line),
            (Objection.FALSE, self._contradicts_itself),
            (Objection.FORCED, self._has_a_forced_line),
            (Objection.REPEATS, self._repeats),
            (Objection.WORDS, self._has_stale_words),
            (Objection.FORM, self._lacks_the_form),
            (Objection.STALE, lambda: bool(list(self._dead_ends()))),
            (Objection.STALE, lambda: bool(list(self._outgrown_formulas()))),
            (Objection.STALE, self._ends_on_a_void_value),
            (Objection.STALE, self._uses_a_void_value),
            (Objection.FROM_NOWHERE, self._has_a_number_from_nowhere),
        )
        return next((objection for objection, test in tests if test()), None)

    @property
    def _derivation(self) -> Derivation:
        return self.ending.derivation

    @cached_property
    def _first_change(self) -> int:
        is_same = (x.change is Change.KEPT and x.source == n for n, x in enumerate(self.lines))
        return next((n for n, same in enumerate(is_same) if not same), len(self.lines))

    def _changed(self) -> Iterator[tuple[int, CorrectedLine, int]]:
        """Each of the student's lines that was rewritten: its place, itself and its source."""
        for n, line in enumerate(self.lines):
            if line.source is not None and line.change is not Change.KEPT:
                yield n, line, line.source

    def _keeps_the_wrong_line(self) -> bool:
        if self.blamed is None:
            return False
        wrong = self.original.lines[self.blamed].text
        return any(line.source == self.blamed and line.text == wrong for line in self.lines)

    def _has_an_unread_line(self) -> bool:
        return any(
            self._derivation.lines[n].unread > (old := self.original.lines[source]).unread
            or (old.claims and not self._derivation.lines[n].claims)
            or _is_a_conversion(old) > _is_a_conversion(self._derivation.lines[n])
            or len(GARBLED.findall(line.text)) > len(GARBLED.findall(old.text))
            for n, line, source in self._changed()
        )

    def _has_a_false_sum(self) -> bool:
        """The checker lets a student's doubtful sum pass, but ours must be plainly true."""
        facts = (fact for n, _, _ in self._changed() for fact in self._derivation.facts_of(n))
        return any(
            not (
                agree(left, right)
                or change_of_unit(left, right)
                or runs_on(Expr(Op.CHAIN, (left, right), "="))
            )
            for fact in facts
            if is_equation(fact.expr) and fact.finding.verdict is not Verdict.RIGHT
            for left, right in pairwise(fact.expr.args)
            if not is_amount(left) or left.core.op is Op.DIV
            if not math.isnan(estimate(left) + estimate(right))
        )

    def _rounds_to_fit(self) -> bool:
        """The student's sum was exact and so is a short key, but ours only comes near it."""
        task, fact = self.original.task, self.ending.outcome.fact
        if not fact or asks_for_rounding(task.text) or not is_amount(fact.result):
            return False
        source = self.lines[fact.step].source
        own = [] if source is None else self.original.facts_of(source)[-1:]
        is_short = float(f"{estimate(fact.result):.2g}") == estimate(fact.result)
        return is_short and any(_gap(x) < 1e-9 for x in own) and 2e-3 < _gap(fact) < 0.1

    def _has_a_contrary_line(self) -> bool:
        """An equation in one letter that does not hold at that letter's true value."""
        facts = (f for f in self._derivation.facts if f.step >= self._first_change)
        return any(
            self.lines[fact.step].source is not None and is_contrary(self.original.task, fact)
            for fact in facts
        )

    def _contradicts_itself(self) -> bool:
        """An equation in one letter that fails at each value that the correction finds for it."""
        facts = [f for f in self._derivation.facts if not f.claim.cues & UNASSERTED]
        found: dict[str, list[float]] = {}
        for part in (part for fact in facts for part in fact.expr.walk() if is_equation(part)):
            if part.op is Op.CHAIN and part.args[0].op is Op.SYMBOL and not part.args[-1].symbols:
                found.setdefault(part.args[0].text, []).extend(
                    map(estimate, variants(part.args[-1]))
                )
        for fact in facts:
            shown, is_own = fact.condition, self.lines[fact.step].source is not None
            if is_own and shown and is_equation(shown) and _is_plain_equation(shown):
                name = min(shown.symbols)
                values = [*found.get(name, ()), *self.original.task.world.values_of(name)]
                if name in found and not any(holds_roughly(shown, {name: x}) for x in values):
                    return True
        return False

    def _has_a_forced_line(self) -> bool:
        for n, _, source in self._changed():
            ours, theirs = self._derivation.facts_of(n), self.original.facts_of(source)
            pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()
            if any(is_forced(self._derivation, new, old) for new, old in pairs):
                return True
        return False

    def _uses_a_void_value(self) -> bool:
        """A result that the mistake led to is still calculated with, though no line now gives it."""
        task, seen = self.original.task, set[float]()
        for fact in self._derivation.facts:
            written, source = signed_values(fact.expr), self.lines[fact.step].source
            is_checked = fact.continues and fact.finding.verdict is Verdict.RIGHT
            if source is not None and fact.step > self._first_change and not is_checked:
                old = [f for f in self.original.facts if self._first_change <= f.step < source]
                void = {estimate(f.result) for f in old if _is_a_result(f) and not f.is_mention}
                had = {x for f in self.original.facts_of(source) for x in signed_values(f.expr)}
                operands = written - {estimate(fact.result)} - seen - {0, 1, 2}
                if any(
                    not (x > 0 and is_given(task, x))
                    and x not in task.world.results
                    and -x not in task.numbers
                    for x in operands & void & had
                ):
                    return True
            seen |= written | set(values_in(fact.expr))
        return False

    def _repeats(self) -> bool:
        def repeats(derivation: Derivation, steps: Iterable[int]) -> int:
            return sum(
                _is_a_repeat(derivation, fact) for n in steps for fact in derivation.facts_of(n)
            )

        def is_all_repeated(step: int) -> bool:
            facts = [fact for fact in self._derivation.facts_of(step) if is_statement(fact.expr)]
            return repeats(self._derivation, [step]) >= len(facts)

        later = range(self._first_change, len(self.lines))
        new = (n for n in later if self.lines[n].source is not None or is_all_repeated(n))
        sources = (x.source for x in self.lines[self._first_change :] if x.source is not None)
        return repeats(self._derivation, new) > repeats(self.original, sources)

    def _has_stale_words(self) -> bool:
        for n, _, source in self._changed():
            old, new = self.original.lines[source], self._derivation.lines[n]
            words = _words(self._derivation, n)
            if n and self.lines[n - 1].change is Change.KEPT and self._is_a_remark(n - 1):
                words += " " + self.lines[n - 1].text
            if self.lines[n].change is Change.FIXED and ASIDE.search(words):
                return True
            if no_longer_done(words, *([claim.expr for claim in x.claims] for x in (old, new))):
                return True
        wanted = dict(self.original.task.keys[0].verdicts) if self.original.task.keys else {}
        last, task = self.lines[-1], self.original.task
        if last.source is not None and any(
            other_choice(last.text, task.text, x.text) for x in task.keys[:1]
        ):
            return True
        for line in self.lines[self._first_change :]:
            said = verdicts_in(line.text) if line.source is not None else {}
            is_at_odds = any(set(said[q]) - set(wanted[q]) for q in said.keys() & wanted)
            if is_at_odds or (line.source is not None and MISGIVING.search(line.text)):
                return True
        return False

    def _is_a_remark(self, step: int) -> bool:
        return all(fact.is_mention for fact in self._derivation.facts_of(step))

    def _was_in_decimals(self) -> bool:
        return has_decimals(*(fact.expr for fact in self.original.facts))

    def _is_newly_rounded(self) -> bool:
        fact = self.ending.outcome.fact
        is_exact = not (self._was_in_decimals() or asks_for_rounding(self.original.task.text))
        return bool(fact and is_exact and has_decimals(fact.result) and _gap(fact) > 1e-9)

    def _lacks_the_form(self) -> bool:
        """A student's answer may be finer than the key, or a decimal for a surd. Ours may not."""
        task, answer = self.original.task, self.ending.outcome.answer
        keys = [value for key in task.keys[:1] if key.expr for value in scalars(key.expr)]
        if task.is_formal and not keys and self._is_newly_rounded():
            return True
        if not (answer and keys) or task.key_disputed or self.ending.outcome.in_words:
            return False
        closing = [
            part
            for fact in self._derivation.facts[-CLOSING * len(keys) :]
            for piece in pieces(fact.expr)
            for part in (variants(piece) if piece.op is Op.PLUS_MINUS else [piece])
        ]
        is_strict = asks_for_rounding(task.text) or bool(task.form and task.form.is_accuracy)
        for key in (key for key in keys if not key.symbols):
            givens = [x for x in scalars(answer) if not x.symbols and agree(x.core, key.core)]
            for given in givens[:1]:
                is_rounded = is_amount(given) and not math.isclose(estimate(given), estimate(key))
                if is_rounded and not is_amount(key) and not self._was_in_decimals():
                    return True
                if (
                    is_amount(key)
                    and not is_amount(given)
                    and (has_decimals(key) or is_strict or not is_worked_out(given))
                ):
                    return True
                is_exact = any(
                    math.isclose(estimate(x), estimate(key))
                    for x in closing
                    if not (has_decimals(x) and key.core.op is Op.DIV and not is_worked_out(x))
                    if is_amount(x) or not last_place(key)
                )
                if (is_strict or not last_place(key)) and not is_exact:
                    return True
        return False

    @property
    def idle_steps(self) -> set[int]:
        """The student's steps that are objected to, and that it may be sound without."""
        if self.objection is Objection.STALE:
            return {*self._dead_ends(), *self._outgrown_formulas()} & {
                x.source for x in self.lines if x.change is Change.KEPT
            }
        repeated = (
            source
            for n, _, source in self._changed()
            if [_is_said_above(self._derivation, x) for x in self._derivation.facts_of(n)] == [True]
        )
        return set(repeated) if self.objection is Objection.REPEATS else set()

    def _dead_ends(self) -> Iterator[int]:
        """The student's steps with a result that no right solution has, and nothing now uses."""
        facts, task = self._derivation.facts, self.original.task
        for n, fact in enumerate(facts):
            source = self.lines[fact.step].source
            if source is None or not _is_a_result(fact) or fact is self.ending.outcome.fact:
                continue
            if has_value(task.world, fact.result) or is_given(task, estimate(fact.result)):
                continue
            is_a_sum = is_equation(fact.expr) and len(self._derivation.facts_of(fact.step)) == 1
            if (fact.step < self._first_change and not is_a_sum) or _is_used(fact, facts[n + 1 :]):
                continue
            old = [f for f in self.original.facts_of(source) if _is_a_result(f)]
            was_used = any(
                _is_used(f, self.original.facts[self.original.facts.index(f) + 1 :]) for f in old
            )
            is_last = source == len(self.original.lines) - 1
            if was_used or is_last or self.lines[fact.step].change is not Change.KEPT:
                yield source

    def _outgrown_formulas(self) -> Iterator[int]:
        """The steps with a formula that the student's numbers went into, and ours do not."""
        for n, line, source in self._changed():
            ours, theirs = self._derivation.facts_of(n), self.original.facts_of(source)
            if line.change is not Change.FIXED or len(ours) != 1 or len(theirs) != 1:
                continue
            above = self.lines[n - 1] if n and self.lines[n - 1].change is Change.KEPT else None
            formulas = [(source, side) for side in ours[0].claim.expr.args[1:2]]
            if above and above.source is not None:
                formulas += (
                    (above.source, x.result)
                    for x in self._derivation.facts_of(n - 1)[-1:]
                    if x.finding.verdict is not Verdict.RIGHT and is_label(x.start)
                )
            for step, formula in formulas:
                if is_outgrown(
                    self.original.task.world, formula, _sum_in(theirs[0]), _sum_in(ours[0])
                ):
                    yield step

    def _ends_on_a_void_value(self) -> bool:
        """Its last line still has a result that the mistake led to, where no check reads it."""
        if self.lines[-1].source is None:
            return False
        old = (f.result for f in self.original.facts if f.step >= self._first_change)
        new = {estimate(f.result) for f in self._derivation.facts}
        void = {estimate(x) for x in old if is_amount(x)} - new - self.original.task.world.results
        words = re.sub(r"\d ?(?:s\.?f|d\.?p)", "", _words(self._derivation, len(self.lines) - 1))
        return any(float(x) in void for x in digits_in(words))

    def _has_a_number_from_nowhere(self) -> bool:
        """A right solution may vouch for a value on the way, but the answer must be worked out."""
        task = self.original.task
        reader = Reader(self._derivation, {x for value in self.known for x in values_in(value)})
        keys = {x for key in task.keys[:1] if key.expr for x in values_in(key.expr)}
        true = {abs(x) for x in task.world.results}
        for fact in self._derivation.facts:
            line = self.lines[fact.step]
            if fact.step < self._first_change:
                reader.skim(fact)
                continue
            own = [] if line.source is None else self._independent_numbers(line.source)
            if line.change is Change.FIXED and _only_states(fact) and not self._is_a_slip(line):
                stated = (x for x in amounts_in(fact.result) if is_among(x, keys))
                if not all(reader.follows(x, fact.claim.expr, in_the_head=False) for x in stated):
                    return True
            for amount in reader.read(fact):
                is_vouched = is_among(amount, true) and not is_among(amount, keys)
                is_added = line.change is Change.ADDED and not is_among(amount, keys)
                if not (is_vouched or is_added or amount in own or self._is_shown(fact)):
                    return True
        return False

    def _is_a_slip(self, line: CorrectedLine) -> bool:
        """Whether the student's own line was shown to be false, so that its true value is known."""
        facts = () if line.source is None else self.original.facts_of(line.source)
        return any(fact.finding.link or fact.continues for fact in facts)

    def _is_shown(self, fact: Fact) -> bool:
        """Whether it is algebra that the checker followed."""
        if self.original.task.is_formal and not is_amount(fact.result):
            return fact.finding.verdict is Verdict.RIGHT or bool(fact.result.symbols)
        is_algebra = bool(fact.result.symbols) or (
            fact.start.op is not Op.SYMBOL and bool(fact.start.symbols)
        )
        return (
            is_algebra
            and (self.original.task.is_formal or self.lines[fact.step].change is Change.ADDED)
            and not fact.is_mention
        )

    def _independent_numbers(self, step: int) -> list[Expr]:
        """Those of a line that the student took from nowhere too, unless they may be the mistake."""
        own = [amount for source, amount in self._unexplained if source == step]
        new = (n for n, _, source in self._changed() if source == step)
        starts = [x for n in new for f in self._derivation.facts_of(n) for x in amounts_in(f.start)]
        olds = [x for f in self.original.facts_of(step) for x in amounts_in(f.start)]
        return own if step != self.blamed or starts == olds else []

    @cached_property
    def _unexplained(self) -> list[tuple[int, Expr]]:
        reader = Reader(self.original)
        facts = (fact for fact in self.original.facts if fact.step >= 0)
        return [
            (fact.step, x)
            for fact in facts
            for x in reader.read(fact)
            if not _is_a_result(fact) or x != fact.result.core
        ]


def _words(derivation: Derivation, step: int) -> str:
    line = derivation.lines[step]
    edges = [0, *(edge for claim in line.claims for edge in claim.span), len(line.text)]
    return " ".join(line.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _is_a_conversion(line: Line) -> bool:
    chains = (claim.expr for claim in line.claims if is_equation(claim.expr))
    return any(all(x.op is Op.QUANTITY and is_amount(x) for x in chain.args) for chain in chains)


def _sum_in(fact: Fact) -> Expr:
    claim = regrouped(fact.claim.expr)
    return next((x for x in claim.args if is_statement(claim) and not x.symbols), claim)


def _gap(fact: Fact) -> float:
    """Between its last two sides, as a share. nan unless it works something out."""
    sides = fact.expr.args[-2:] if is_equation(fact.expr) else (fact.expr, fact.expr)
    left, right = map(estimate, sides) if len(sides) == 2 else (math.nan, math.nan)
    return (
        math.nan
        if is_amount(sides[0]) and not sides[0].has(Op.DIV)
        else abs(left - right) / (abs(right) or 1)
    )


def _only_states(fact: Fact) -> bool:
    is_named = is_equation(fact.expr) and len(fact.expr.args) == 2 and is_label(fact.start)
    return (fact.is_mention or is_named) and is_amount(fact.result)


def _is_plain_equation(condition: Expr) -> bool:
    """In one letter and still to be solved, with no angle in it that has many values."""
    is_unsolved = condition.op is Op.CHAIN and all(x.op is not Op.SYMBOL for x in condition.args)
    is_plain = not condition.has(Op.CALL, Op.LIST, Op.PLUS_MINUS, Op.QUANTITY, Op.WORD, Op.TUPLE)
    return is_unsolved and is_plain and len(condition.symbols) == 1


def _is_a_repeat(derivation: Derivation, fact: Fact) -> bool:
    """A side that is the one before it, or an equation that an earlier line has."""
    if not is_statement(fact.expr):
        beside = (x for x in derivation.facts_of(fact.step) if x.claim.span < fact.claim.span)
        first = 0 if fact.expr.size > 6 else fact.step - 1
        earlier = (x for x in derivation.facts if first <= x.step < fact.step)
        return bool(fact.expr.core.args) and any(
            x.claim.expr.fresh() == fact.claim.expr.fresh() for x in (*beside, *earlier)
        )
    sides = [_marks(side.core) for side in fact.expr.args]
    earlier = (other for other in derivation.facts if 0 <= other.step < fact.step)
    said = [other.expr for other in earlier]
    said += derivation.task.givens if fact.step else ()
    return any(a == b for a, b in pairwise(sides)) or any(
        other.fresh() == fact.expr.fresh() for other in said
    )


def _is_said_above(derivation: Derivation, fact: Fact) -> bool:
    above = derivation.facts_of(fact.step - 1)[-1:]
    return any(_marks(x.claim.expr) == _marks(fact.claim.expr) for x in above)


def _marks(expr: Expr) -> list[tuple[int, str]]:
    """The same for two sides that differ only in the order of their parts."""
    return sorted((x.op.value, x.text) for x in expr.fresh().walk() if x.op is not Op.GROUP)


def _is_a_result(fact: Fact) -> bool:
    is_aside = fact.claim.cues & (Cue.ASIDE | Cue.CHECK | Cue.OPERAND)
    is_relation = is_statement(fact.expr) and not is_equation(fact.expr)
    is_named = not fact.start.symbols or fact.start.op is Op.SYMBOL
    return (
        is_named
        and bool(numbers(fact.result))
        and not (is_aside or is_relation or math.isnan(estimate(fact.result)))
    )


def _is_used(fact: Fact, later: Sequence[Fact]) -> bool:
    value = abs(estimate(fact.result))
    if fact.continues and any(
        is_among(x, [1 / (value or 1)]) for f in later[:1] for x in amounts_in(f.expr)
    ):
        return True
    if any(
        other.continues or (fact.start.symbols & other.expr.symbols and other.start != fact.start)
        for other in later[:1]
    ):
        return True
    written = (amount for other in later for amount in amounts_in(other.claim.expr))
    parts = (x for other in later for x in values_in(other.start))
    sums = [value + estimate(x.result) for x in later if is_amount(x.start) and x.expr.args]
    return any(is_among(x, [value], loosely=True) or estimate(x) in sums for x in written) or any(
        math.isclose(x, value) for x in parts
    )
