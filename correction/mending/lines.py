"""Rewrite a line claim by claim, and keep only the versions that pass the checks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from correction.algebra.units import unit_names
from correction.derivation.terms import pieces
from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same, sampled
from correction.algebra.solved import values_of
from correction.algebra.numerals import like
from correction.checking.claims import add_claim, add_step, continued
from correction.checking.meaning import is_opaque, meaning
from correction.checking.origins import numerals, yields
from correction.checking.outcome import asserted, option_for
from correction.derivation.claim import Claim, Cue, Line
from correction.derivation.expr import Expr, Op, is_equation, is_numeral, is_statement, numbers, relate, symbol
from correction.derivation.graph import Derivation, Fact, Fault, Origin
from correction.derivation.task import Goal
from correction.derivation.writing import write
from correction.mending.chains import settled, to_accuracy
from correction.mending.conditions import corrections
from correction.mending.distance import distance
from correction.mending.expressions import fit
from correction.mending.updates import Stale, Update, selections, stale_parts, updated, updates_between, worked_mentally
from correction.reading.habits import style_of
from correction.reading.wording import reworded, without_commentary
from correction.result import Verdict

NAMED = tuple(name + primes for name in "fghF" for primes in ("", "'", "''"))
BEAM = 4
MOST_TRIED = 14
AS_IDENTITY = 4
"""What it costs to suppose that an equation was meant as one expression rewritten."""


@dataclass(frozen=True)
class Version:
    """A line with some of its claims rewritten."""

    derivation: Derivation
    updates: tuple[Update, ...]
    exprs: tuple[Expr, ...] = ()
    cost: float = 0


@dataclass(frozen=True)
class Rewrite:
    text: str
    derivation: Derivation
    """With the new text read and checked as its last line."""
    updates: tuple[Update, ...]
    cost: float


def rewrites(
    derivation: Derivation,
    updates: tuple[Update, ...],
    original: Derivation,
    step: int,
    seeds: dict[int, Expr] | None = None,
    words: Sequence[tuple[str, str]] = (),
) -> Iterator[Rewrite]:
    """The sound versions of one of the student's lines, the least changed first.

    `seeds` gives a new beginning to claims that are true as they stand but should not be.
    """
    line = original.lines[step]
    versions = [Version(derivation, updates)]
    for index, fact in enumerate(original.facts_of(step)):
        seed = (seeds or {}).get(index)
        extended = [new for version in versions for new in _Claim(version, fact, line, seed).versions()]
        versions = sorted(extended, key=lambda version: version.cost)[:BEAM]
    seen = set()
    for version in versions:
        text = _written(line, version.exprs, [other.text for other in original.lines])
        if text != line.text and (seeds or any(fact.finding.fault for fact in original.facts_of(step))):
            text = without_commentary(text)
        text = reworded(text, words, [claim.expr for claim in line.claims], version.exprs)
        if text not in seen:
            seen.add(text)
            # What the teacher will read is what gets checked, not the trees that it came from.
            checked = add_step(derivation, text)
            if not checked.mistakes and checked.lines[-1].unread <= line.unread:
                yield Rewrite(text, checked, version.updates, version.cost)


def _written(line: Line, exprs: Sequence[Expr], others: Sequence[str]) -> str:
    text = line.text
    for claim, expr in reversed(list(zip(line.claims, exprs, strict=True))):
        if expr is not claim.expr:
            style = style_of(line.text, others, in_maths=Cue.IN_MATHS in claim.cues)
            text = text[: claim.span[0]] + write(expr, style) + text[claim.span[1] :]
    return text


class _Claim:
    """The ways to rewrite one claim, after the claims before it have been rewritten."""

    def __init__(self, version: Version, fact: Fact, line: Line, seed: Expr | None) -> None:
        self.version = version
        self.derivation = version.derivation
        self.fact = fact
        self.claim = fact.claim
        self.alone = len(line.claims) == 1 and not line.unread
        self.seed = seed

    def versions(self) -> list[Version]:
        found: list[Version] = []
        tried: set[Expr] = set()
        for afresh, options in ((False, self.with_new_values()), (True, self.worked_again())):
            ranked = sorted((o for o in options if not self.says_nothing_new(o[1])), key=lambda o: o[0])
            fresh = ((cost, expr) for cost, expr in ranked if expr not in tried and not tried.add(expr))  # type: ignore[func-returns-value]
            checked = (self.checked(cost, expr, afresh=afresh) for cost, expr in islice(fresh, MOST_TRIED))
            found += islice(filter(None, checked), BEAM - 1)
            if found and not self.needs_more(found):
                break
        return found

    def needs_more(self, found: list[Version]) -> bool:
        """Whether true is not enough: the claim lost a root or let one in, and still does."""
        finding = found[0].derivation.facts[-1].finding
        if not self.fact.tainted or self.fact.is_mention or self.fact.condition is None or self.seed:
            return False
        return finding.partial or finding.widened or found[0].cost - self.version.cost >= AS_IDENTITY

    def checked(self, cost: float, expr: Expr, *, afresh: bool) -> Version | None:
        derivation = add_claim(self.derivation, replace(self.claim, expr=expr), alone=self.alone)
        fact, was = derivation.facts[-1], self.fact.finding
        if fact.finding.verdict is Verdict.WRONG:
            return None
        if was.verdict is Verdict.WRONG and expr == self.claim.expr and not self.version.updates:
            return None
        unproved = fact.finding.verdict is Verdict.UNCHECKED and self.fact.condition and not self.seed and was.fault is not Fault.WRONG_UNIT
        if unproved and (afresh or was.verdict is Verdict.WRONG):
            return None
        cost += 4 * (self.fact.tainted and not fact.is_mention and (fact.finding.partial or (fact.finding.widened and self.fact.finding.fault is Fault.GAINS)))
        updates = (*self.version.updates, *updates_between(self.fact.expr, fact.expr))
        return Version(derivation, updates, (*self.version.exprs, expr), self.version.cost + cost)

    def says_nothing_new(self, expr: Expr) -> bool:
        if expr == self.claim.expr:
            return False
        earlier = [fact for fact in self.derivation.facts if Cue.ASIDE not in fact.claim.cues][-1:]
        said = [fact.expr if self.fact.expr is self.claim.expr else fact.result for fact in earlier]
        concludes = self.claim.cues & (Cue.CONCLUDED | Cue.IN_PROSE) or (self.fact.is_mention and self.fact.finding.fault is None)
        repeats = not concludes and any(expr.fresh() == other.fresh() for other in said)
        return repeats or (expr.op is Op.CHAIN and len(expr.args) == 2 and expr.args[0].bare.fresh() == expr.args[1].bare.fresh())

    def whole(self, expr: Expr) -> Expr:
        """The claim with the side that it goes on from, if it does."""
        if self.fact.expr is self.claim.expr:
            return expr
        return continued(self.derivation, replace(self.claim, expr=expr, opening=self.claim.opening or "="), alone=self.alone)

    def settle(self, expr: Expr, *, identities: bool) -> Expr:
        whole = self.whole(expr)
        done = settled(self.derivation, whole, self.claim.cues, identities=identities or whole is not expr)
        if whole is expr:
            return done
        sides = done.args[1:]
        if expr.op is Op.CHAIN and len(sides) == len(expr.args):
            return expr.with_args(sides)
        return sides[0] if len(sides) == 1 else Expr(Op.CHAIN, sides, done.text[1:])

    def with_new_values(self) -> Iterator[tuple[float, Expr]]:
        """The same operations on the corrected values."""
        expr = self.seed or self.claim.expr
        for cost, start in self.starts(expr):
            yield cost, self.settle(start, identities=False)
            if start.op is Op.CHAIN and start.symbols and self.fact.tainted:
                option = self.settle(start, identities=True)
                equation = self.derivation.task.goal in (Goal.SOLVE, Goal.OPEN) and start.args[0].op is not Op.SYMBOL and self.fact.finding.fault is not Fault.UNEQUAL
                if not equation:
                    yield cost + 0.5, option
                elif start.args[1].symbols and self.fact.finding.fault:
                    yield cost + AS_IDENTITY + distance(start, option), option
        yield from self.in_step_with_the_problem(expr)

    def in_step_with_the_problem(self, expr: Expr) -> Iterator[tuple[float, Expr]]:
        """An expression in a sentence that is nearly the problem's own was meant to be it."""
        subject = self.derivation.task.subject
        if not (subject and self.version.updates and self.fact.is_mention and expr.symbols and expr.args):
            return
        parts = [part for whole in (subject, *(f.expr for f in self.derivation.facts)) for part in pieces(whole)]
        if not any(same(expr, part) for part in parts):
            source = meaning(self.derivation, subject.args[0] if subject.op is Op.CHAIN else subject)
            if source.symbols == expr.symbols and distance(expr, new := fit(expr, source)) <= 3:
                yield -0.5, new

    def starts(self, expr: Expr) -> Iterator[tuple[float, Expr]]:
        if self.fact.expr is not self.claim.expr and not (self.seed or self.fact.start.symbols or is_opaque(self.fact.start)):
            yield 0, expr
            return
        if letter := self.option_letter(expr):
            yield 0, letter
            return
        remark = not is_statement(expr) and Cue.ASIDE in self.claim.cues
        updates = [update for update in self.version.updates if remark or not (update.inner and is_numeral(update.old))]
        equation = self.fact.condition is not None and self.derivation.task.is_formal
        stale = [part for part in stale_parts(expr, updates, fractions=not equation) if self.is_input(expr, part)]
        if any(part.update.new is None and not self.has_other_source(part) for part in stale):
            return
        stale = [part for part in stale if part.update.new]
        doubtful = [part for part in stale if self.has_other_source(part)]
        certain = [part for part in stale if part not in doubtful]
        for left, parts in selections([], stale) if equation else selections(certain, doubtful):
            # A number in an equation is worked out afresh, so an old value there may be chance.
            inner = any(part.update.inner for part in doubtful)
            wary = equation or not (self.fact.tainted or inner)
            yield (len(parts) - len(certain)) / 4 if wary else left / 4, updated(expr, parts)
        if not stale and self.version.updates and not equation:
            yield from self.unstated(expr)

    def is_input(self, expr: Expr, part: Stale) -> bool:
        """The later sides of a sum are worked out again, so only its first takes new values."""
        subject = self.derivation.task.subject
        quoted = {node.fresh() for node in subject.walk() if len(numbers(node)) > 1} if subject else set()
        if any(node.fresh() in quoted for path, node in expr.paths() if part.path[: len(path)] == path != part.path):
            return False
        if expr.op is not Op.CHAIN or not is_equation(expr):
            return True
        worked = (n for n, side in enumerate(expr.args) if not is_opaque(side) and side.op is not Op.SYMBOL and not (side.symbols and self.fact.condition))
        return part.path[0] <= next((n for n in worked if not expr.args[n].calls(*NAMED)), len(expr.args))

    def has_other_source(self, part: Stale) -> bool:
        """Whether the number may have come from the problem, or from a line that is unchanged."""
        value = sampled(part.update.old)
        if part.update.inner or value is None or part.update.old.symbols:
            return part.update.inner
        standing = [x for fact in self.derivation.facts if not fact.is_mention for x in yields(fact)]
        return abs(value) in (*self.derivation.task.numbers, *standing, 1, 2, 100)

    def unstated(self, expr: Expr) -> Iterator[tuple[float, Expr]]:
        """Numbers that the student worked out in their head from a value that has changed."""
        task = self.derivation.task
        unknown = {source.value for source in self.fact.sources if source.origin in (Origin.UNKNOWN, Origin.CONSTANT)}
        others = [*task.numbers, *(x for fact in self.derivation.facts[-6:] for x in yields(fact))]
        for path, node in expr.paths():
            if node.op is Op.NUMBER and node.value in unknown and self.is_input(expr, Stale(path, node, Update(node, node))):
                solved = list(self.solved_values(node)) if not is_statement(expr) else []
                redone = dict.fromkeys(worked_mentally(node, self.version.updates, others))
                yield from ((-0.5, expr.put(path, new)) for new in solved)
                yield from ((0.75 if node.value > 2 else 2, expr.put(path, new)) for new in list(redone)[:2])

    def solved_values(self, numeral: Expr) -> Iterator[Expr]:
        """"Ben has 10" after "4b = 40": the root of the last equation, said in words."""
        last = next((fact.condition for fact in reversed(self.derivation.facts) if fact.condition), None)
        if last and len(last.symbols) == 1 and is_equation(last):
            with suppress(NoValueError):
                values = values_of(self.derivation.known, *last.symbols) or []
                yield from (like(numeral, value, decimals=True) for value in values if len(values) == 1)

    def option_letter(self, expr: Expr) -> Expr | None:
        letters = dict(self.derivation.task.options)
        for path, node in expr.paths():
            if node.op is Op.SYMBOL and node.text in letters and (not is_statement(expr) or is_opaque(expr)):
                answers = (option_for(self.derivation, fact.expr) for fact in reversed(asserted(self.derivation)[-1:]))
                letter = next(answers, None)
                return expr.put(path, symbol(letter)) if letter and letter != node.text else None
        return None

    def worked_again(self) -> Iterator[tuple[float, Expr]]:
        """The claim worked out afresh from what it should have followed from."""
        expr = self.seed or self.claim.expr
        if self.fact.expr is not self.claim.expr or self.fact.finding.fault is Fault.SUSPECTED:
            return
        if not is_statement(expr):
            yield from self.in_the_right_unit(expr) if self.fact.finding.fault is Fault.WRONG_UNIT else self.restated(expr)
            return
        if self.fact.finding.fault is Fault.UNGROUNDED:
            yield from self.restated(expr)
        if self.fact.finding.fault is Fault.WRONG_UNIT:
            yield from self.in_the_right_unit(expr)
        if expr.op is Op.CHAIN and is_equation(expr) and len(expr.args) > 2:
            pair = next((n for n in range(len(expr.args) - 1) if not any(is_opaque(s) or s.symbols - self.known_names() for s in expr.args[n : n + 2])), 0)
            for cost, option in corrections(self.derivation, relate(*expr.args[pair : pair + 2])):
                named = expr.args[pair].op is Op.SYMBOL and option.args[0] != expr.args[pair]
                if option.op is Op.CHAIN and len(option.args) == 2 and not named:
                    sides = [*expr.args[:pair], *option.args, *expr.args[pair + 2 :]]
                    yield cost, self.settle(expr.with_args(sides), identities=False)
            return
        for cost, option in corrections(self.derivation, expr):
            yield cost, self.rounded(option)

    def in_the_right_unit(self, expr: Expr) -> Iterator[tuple[float, Expr]]:
        key = self.derivation.task.keys[0].expr
        sites = [(path, node) for path, node in expr.paths() if unit_names(node) and node.op is Op.QUANTITY]
        if key and sites:
            path, node = sites[-1]
            yield 1, expr.put(path, Expr(Op.QUANTITY, node.args, unit_names(key)[-1]))

    def known_names(self) -> frozenset[str]:
        return frozenset[str]().union(*(part.symbols for part in self.derivation.known))

    def rounded(self, statement: Expr) -> Expr:
        """An answer in decimals is given to the accuracy that the question asks for."""
        if not is_equation(statement) or len(statement.symbols) != 1:
            return statement
        try:
            values = values_of(self.derivation.known, *statement.symbols) or []
        except NoValueError:
            return statement

        def redone(chain: Expr) -> Expr | None:
            if chain.op is not Op.CHAIN or chain.args[0].op is not Op.SYMBOL or not values:
                return None
            shown = sampled(chain.args[-1])
            if shown is None or not any("." in n.text for n in numbers(chain.args[-1])):
                return None
            true = min(values, key=lambda value: abs(value - shown))
            from correction.algebra.numerals import decimal
            return chain.with_args([*chain.args[:-1], to_accuracy(self.derivation, chain.args[-1], decimal(true, 12))])

        return statement.rewrite(redone)

    def restated(self, expr: Expr) -> Iterator[tuple[float, Expr]]:
        """A value that should have been the problem's own expression, or the last result."""
        task = self.derivation.task
        if self.fact.finding.fault not in (Fault.MISSTATED, Fault.UNGROUNDED):
            return
        sources = [fact.result for fact in asserted(self.derivation)[-1:]] if self.derivation.facts else []
        if task.subject and task.goal is Goal.REWRITE:
            sources.append(meaning(self.derivation, task.subject))
        for source in sources:
            if expr.op is not Op.CHAIN:
                yield 1, fit(expr, source)
                continue
            n = next((n for n, side in enumerate(expr.args) if not is_opaque(side) and not side.calls(*NAMED) and side.symbols <= source.symbols), 0)
            sides = [*expr.args[:n], fit(expr.args[n], source), *expr.args[n + 1 :]]
            yield 1 + (source is not sources[-1]), self.settle(expr.with_args(sides), identities=True)
