"""What each step of a wrong solution shows, as named signs for the ranking to weigh."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from correction.algebra.sampling import same
from correction.checking.by_world import agree, has_value, sizes
from correction.checking.derivation import Origin
from correction.checking.meaning import is_label
from correction.evidence.case import COMMON, Case
from correction.evidence.departure import departure
from correction.evidence.differences import numbers_of, shape_of
from correction.evidence.edits import Kind
from correction.evidence.standing import Standing, is_telling
from correction.expressions.tree import Op, is_equation, is_numeral, numbers
from correction.language.cues import CONCLUDES
from correction.language.verdicts import verdicts_in
from correction.mending.provenance import signed_values
from correction.reading.phrases import names_an_operation, question_of, topic
from correction.reading.task import World
from correction.search.draft import Review
from correction.suspicions.suspicion import Suspicion

Signs = Iterator[tuple[str, Iterable[int]]]
"""Each sign's name, with the steps that show it."""
MARKS = re.compile(r"[a-z]{2,}|[<>≤≥±%°√π|!]")


def signs_of(case: Case, doubts: Sequence[Suspicion], first: Review) -> list[set[str]]:
    """For each step, its own signs and words, and how it stands to the other steps' signs."""
    lines = case.derivation.lines
    found: list[set[str]] = [set() for _ in lines]
    kinds = (
        _by_checks,
        _by_standing,
        _by_numbers,
        _by_comparison,
        _by_counterpart,
        _by_plan,
        _by_replay,
        _by_words,
    )
    for name, steps in chain(*(kind(case) for kind in kinds), _by_doubts(doubts, first)):
        if not (shown := sorted({n for n in steps if 0 <= n < len(lines)})):
            continue
        places = {
            "": shown,
            "first: ": shown[:1],
            "last: ": shown[-1:],
            "next: ": [n - 1 for n in shown if n],
            "previous: ": [n + 1 for n in shown if n + 1 < len(lines)],
            "earlier: ": range(shown[0] + 1, len(lines)),
            "later: ": range(shown[-1]),
        }
        for place, at in places.items():
            for step in at:
                found[step].add(place + name)
    task = case.derivation.task
    setting = {case.checked.outcome.arrival.name, task.goal.name, f"guided {bool(case.guides)}"}
    setting |= {"is a story"} if case.is_a_story else set()
    for n, line in enumerate(lines):
        found[n] |= setting | {f"line {min(n, 3)}", f"from the end {min(len(lines) - n, 4)}"}
        found[n] |= {f"says {word}" for word in words_in(line.text)}
    return found


def words_in(text: str) -> set[str]:
    return {word[:6] for word in MARKS.findall(re.sub(r"\\(?:left|right|text)", " ", text.lower()))}


def _by_checks(case: Case) -> Signs:
    for fact in case.derivation.facts:
        finding, step = fact.finding, [fact.step]
        if not (fact.expr.args or numbers(fact.expr)):
            continue
        yield f"is {finding.verdict}", step
        if finding.fault:
            yield f"fault {finding.fault.name} {finding.basis}", step
        if finding.rule:
            yield f"rule {finding.rule.name}", step
        yield "sets up", step * finding.sets_up
        yield "is one case", step * finding.partial
        yield "continues", step * fact.continues
        yield "is an inequality", step * (not fact.is_mention and not is_equation(fact.expr))
        yield "has letters", step * bool(fact.result.symbols)
        yield "only mentions", step * fact.is_mention
        yield from ((f"cue {cue.name}", step) for cue in fact.claim.cues)
        bare = fact.is_mention or (is_label(fact.start) and len(fact.expr.args) == 2)
        yield "only states a value", step * (bare and is_numeral(fact.result))
    answer = case.checked.outcome.fact
    yield "gives the answer", [answer.step] if answer else []


def _by_standing(case: Case) -> Signs:
    table, facts = case.standings, case.derivation.facts
    yield from ((f"stands {kind.name}", [n]) for n, kind in enumerate(table.of_steps))
    route = {len(facts) - 1}
    for n in reversed(range(len(facts))):
        route |= table.inputs(n) if n in route else set()
    astray = [n for n, standing in enumerate(table.of_facts) if standing >= Standing.FOREIGN]
    true = [
        f.step
        for f, s in zip(facts, table.of_facts, strict=True)
        if s is Standing.TRUE and is_telling(f)
    ]
    yield "is astray", (facts[n].step for n in astray)
    yield "is astray on the way to the answer", (facts[n].step for n in astray if n in route)
    yield (
        "is astray past all that is true",
        (facts[n].step for n in astray if facts[n].step > max(true, default=-1)),
    )
    yield "feeds the first astray", (facts[k].step for n in astray[:1] for k in table.inputs(n))
    yield "is on the way to the answer", (facts[n].step for n in route if n >= 0)
    yield "is true beyond chance", true
    made_up = (n for n in astray if any(s.origin is Origin.UNKNOWN for s in facts[n].sources))
    yield "has a number from nowhere", (facts[n].step for n in made_up)


def _by_numbers(case: Case) -> Signs:
    givens, guide = case.working.givens, case.guide
    theirs = {
        float(n.value)
        for f in (guide.derivation.facts if guide else ())
        for n in numbers(f.expr)
        if n.value < 1e100
    }
    seen = set[float]()
    for step, written in enumerate(case.written):
        new, later = written - seen - COMMON, set[float]().union(*case.written[step + 1 :])
        strange = {
            x for x in new - givens - theirs if not (case.is_true(x) or case.is_true(x / 100))
        }
        yield "brings in a given", [step] * bool(new & givens)
        yield "brings in a true number", [step] * bool(new - givens - strange)
        yield "brings in a strange number", [step] * bool(strange)
        yield "brings in a strange number that is used", [step] * bool(strange & later)
        yield "brings in a given that is not needed", [step] * bool(guide and new & givens - theirs)
        yield "brings in nothing", [step] * bool(written and not new)
        yield "uses the last given", [step] * bool(new & givens and givens - COMMON <= seen | new)
        seen |= written
    yield "a given is never used", [len(case.written) - 1] * bool(givens - COMMON - seen)
    signed = {x for f in (guide.derivation.facts if guide else ()) for x in signed_values(f.expr)}
    for fact in case.derivation.facts:
        own = signed_values(fact.expr)
        yield "lacks a minus sign", [fact.step] * any(-x in signed - own for x in own if x > 0)
        yield "has a minus sign of its own", [fact.step] * any(x < 0 for x in own - signed if guide)
        ends = fact.result.args if fact.result.op is Op.TUPLE else (fact.result,)
        for value in (x for end in ends for x in sizes(end)[:1] if x):
            is_off = not case.is_true(value)
            yield "has the wrong sign", [fact.step] * (is_off and case.is_true(-value))
            yield "is upside down", [fact.step] * (is_off and case.is_true(1 / value))
            yield (
                "comes to something untidy",
                [fact.step] * (is_off and not agree(round(value, 2), value)),
            )


def _by_comparison(case: Case) -> Signs:
    working, guide = case.working, case.guide
    for quantity in working.quantities:
        step = [quantity.step]
        yield "works something out", step * quantity.is_worked
        yield "is a dead end", step * (not working.users(quantity))
        yield (
            "uses only givens",
            step * (quantity.is_worked and set(quantity.operands) <= working.givens),
        )
        if quantity.sum:
            yield f"sum {quantity.sum.core.op.name}", step
        if guide and guide.last and quantity.is_worked:
            yield f"sum is borne out {guide.bears_out(working, quantity)}", step
            yield "sum is the guide's", step * guide.works_out(working, quantity)
            words = working.words(quantity)
            about = max(guide.quantities, key=lambda other: guide.likeness(words, other))
            if guide.likeness(words, about) > 0.3:
                yield f"has the value that its words call for {about.gives(quantity.value)}", step
            yield "has the answer", step * bool(guide.answer and guide.answer.gives(quantity.value))
    if guide and guide.last and working.last and (stray := departure(working, case.guides)):
        yield "departs", [stray.step]


def _by_counterpart(case: Case) -> Signs:
    if not (pairs := case.counterparts):
        return
    steps = range(len(case.written))
    found = {n: pair for n in steps if (pair := pairs.of(n))}
    yield "most like a missed line", sorted(found, key=lambda n: -found[n].likeness)[:1]
    yield "only the end is missed", steps[-1:] if len({f.step for f in pairs.missed}) < 2 else ()
    for n, pair in found.items():
        yield from ((f"like a missed line {x}", [n]) for x in (0.4, 0.8, 1.2) if pair.likeness > x)
        own, true = pair.own.claim.expr, pair.true.claim.expr
        if pair.likeness <= 0.4 or case.standings.of_steps[n] <= Standing.TRUE:
            continue
        yield "like the first missed line", [n] * (pair.true is pairs.missed[0])
        ours, theirs = numbers_of(own), numbers_of(true)
        yield f"shape of its counterpart {shape_of(own) == shape_of(true)}", [n]
        yield f"numbers of its counterpart {ours <= theirs} {theirs <= ours}", [n]
        for value in ours - theirs - COMMON if shape_of(own) == shape_of(true) else ():
            yield (
                "first has the number that differs",
                [k for k in steps if value in case.written[k]][:1],
            )
    right = [f for f in pairs.right.facts if f.start.op is Op.SYMBOL and not f.is_mention]
    for fact in case.derivation.facts:
        namesakes = [
            f.result
            for f in right
            if f.start == fact.start and bool(f.result.symbols) == bool(fact.result.symbols)
        ]
        if namesakes and not fact.is_mention:
            agrees = any(
                same(x, fact.result) or has_value(World(frozenset(sizes(x))), fact.result)
                for x in namesakes
            )
            yield f"agrees with its namesake {agrees} {bool(fact.result.symbols)}", [fact.step]


def _by_plan(case: Case) -> Signs:
    """A formula or a sentence that the line after it only carries out."""
    facts = [f for f in case.derivation.facts if f.step >= 0 and f.expr.args]
    shapes = [shape_of(f.claim.expr) for f in (case.guide.derivation.facts if case.guide else ())]
    for fact, following in pairwise(facts):
        shape = shape_of(fact.claim.expr)
        if (
            shape
            and (fact.result.symbols or fact.result.has(Op.WORD))
            and fact.step < following.step
        ):
            yield "is carried out", [fact.step] * (shape == shape_of(following.claim.expr))
            yield (
                "has a shape that the guide lacks",
                [fact.step] * bool(shapes and shape not in shapes),
            )
    for n, line in enumerate(case.derivation.lines):
        is_plan = all(claim.expr.op is not Op.CHAIN for claim in line.claims)
        yield "plans an operation", [n] * (is_plan and names_an_operation(line.text))
        yield "plans with a number", [n] * bool(is_plan and topic(line.text) and case.written[n])
        used = case.written[n] - case.working.givens - COMMON
        yield "hands on a number", [n] * any(used & later for later in case.written[n + 1 : n + 2])


def _by_replay(case: Case) -> Signs:
    for change in case.changes:
        step, is_true = change.quantity.step, case.is_true(change.result)
        is_last = change.quantity is case.replay.route[-1]
        yield f"change {change.kind.name}{' at the end' * is_last}", [step]
        yield "a change makes it true", [step] * (is_true and not is_last)
        if change.kind is Kind.OPERAND:
            yield "a given should be used", [step] * (change.true in case.working.givens)
            stated = case.first_statement_of(change.own, step)
            yield "states the number to be changed", [] if stated is None else [stated]
        elif change.more:
            is_unused = not any(change.more[1] in written for written in case.written)
            yield "an unused number is left out", [step] * is_unused
    for each in case.instances:
        yield f"known mistake {each.gives_the_key} {bool(each.values)}", [each.step]
        yield f"known mistake {each.cause.id}", [each.step]


def _by_words(case: Case) -> Signs:
    task, lines = case.derivation.task, case.derivation.lines
    right = " ".join(x.text for x in case.guide.derivation.lines) if case.guide else ""
    right += " ".join(key.text for key in task.keys)
    known, sides, asked = (
        topic(task.text + " " + right),
        verdicts_in(right),
        topic(question_of(task.text)),
    )
    for n, line in enumerate(lines):
        words, step = topic(line.text), [n]
        yield "is only words", step * (not line.claims)
        yield "is unread", step * line.unread
        yield "has several claims", step * (len(line.claims) > 1)
        yield "draws a conclusion", step * bool(CONCLUDES.search(line.text))
        yield "gives a reason", step * bool(len(words) > 1 and CONCLUDES.search(line.text, 6))
        yield "is a sentence", step * (len(words) > 2)
        yield "has words of its own", step * (len(words - known) > 1)
        yield "echoes the question", step * (2 * len(words & asked) > len(asked))
        said = verdicts_in(line.text)
        yield (
            "takes another side",
            step * any(set(said[q]) - set(sides[q]) for q in said.keys() & sides),
        )


def _by_doubts(doubts: Sequence[Suspicion], first: Review) -> Signs:
    yield "is suspected first", [] if first.first_wrong is None else [first.first_wrong]
    for fact in first.checked.derivation.mistakes[:1]:
        diagnosis = fact.finding.diagnosis
        yield "fits a misconception", [fact.step] * bool(diagnosis and diagnosis.misconception)
    for doubt in doubts:
        yield f"is doubted {doubt.firm} {doubt.is_named}", [doubt.fact.step]
