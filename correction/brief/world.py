"""Gather what is true of a problem from its statement, its key and a right solution."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same
from correction.algebra.solutions import solve
from correction.algebra.values import variants
from correction.checking.answers.values import scalars
from correction.checking.by_world import sizes
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_opaque, meaning
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, relate
from correction.language.demands import facts_named
from correction.reading.claim import Cue
from correction.reading.task import Task, World
from correction.records.result import Verdict

LARGEST_TREE = 60


def world_of(task: Task, worked: Derivation | None = None) -> World:
    keys = [key.expr for key in task.keys if key.expr and not task.key_disputed]
    facts = [f for f in (worked.facts if worked else ()) if not _is_passing(f)]
    start = worked or Derivation(task)
    stated = [
        form
        for expr in (
            *keys,
            *(s for key in task.keys for s in key.support),
            *(f.expr for f in facts),
        )
        for form in dict.fromkeys((expr, meaning(start, expr)))
    ]
    chains = [n for expr in (*stated, *task.mentions) for n in expr.walk() if n.op is Op.CHAIN]
    statements = [
        *(expr for expr in stated if expr.op in (Op.AND, Op.OR)),
        *(s for chain in chains for s in _statements(chain)),
    ]
    statements = [s for s in dict.fromkeys(statements) if s.symbols and not is_opaque(s)]
    parts = [part for expr in (*stated, *task.mentions) for part in _parts(expr)]
    letters = frozenset(_letters(task, statements, worked))
    given = task.sizes
    results = {x for expr in stated for part in _parts(expr) for x in sizes(part)} - given
    results |= {
        x
        for mention in task.mentions
        for p in _parts(mention)
        if not is_numeral(p)
        for x in sizes(p)
    }
    results |= {x for expr in stated for end in scalars(expr) for x in sizes(end)}
    said = " ".join((*(key.text for key in task.keys), *(line.text for line in start.lines)))
    return World(
        frozenset(results | {value for _, value in letters}),
        letters,
        tuple(dict.fromkeys(p.fresh() for p in parts if p.symbols and p.args and not is_opaque(p))),
        tuple(statements),
        facts_named(said),
    )


def _is_passing(fact: Fact) -> bool:
    return fact.finding.verdict is Verdict.WRONG or Cue.OPERAND in fact.claim.cues


def _parts(expr: Expr) -> list[Expr]:
    if expr.size > 2 * LARGEST_TREE:
        return []
    with suppress(NoValueError):
        return [one for part in pieces(expr) for one in variants(part)]
    return []


def _statements(chain: Expr) -> list[Expr]:
    """In a = b = c, the first side equals each of the others."""
    if not is_equation(chain):
        return [chain]
    first, *others = [side for side in chain.args if not is_opaque(side)] or chain.args
    pairs = [*((first, side) for side in others), *pairwise(others)]
    return [relate(a, b) for a, b in pairs if not same(a, b)]


def _letters(
    task: Task, statements: list[Expr], worked: Derivation | None
) -> Iterator[tuple[str, float]]:
    """Each value that a letter is given, or that the equations fix."""
    equations = [s for s in statements if is_equation(s) and s.size <= LARGEST_TREE]
    for equation in equations:
        first, last = equation.args[0], equation.args[-1]
        if equation.op is Op.CHAIN and first.op is Op.SYMBOL and first.symbols:
            yield from ((first.text, x) for value in scalars(last) for x in sizes(value))
        elif len(equation.symbols) == 1:
            yield from _solutions((equation, *task.domain))
    for key in task.keys[:1]:
        if key.expr and key.expr.op is Op.TUPLE and len(key.expr.args) <= 3:
            named = zip("xyz", key.expr.args, strict=False)
            yield from ((name, x) for name, value in named for x in sizes(value))
    if worked and worked.known and all(c.size <= LARGEST_TREE for c in worked.known):
        yield from _solutions(worked.known)


def _solutions(conditions: tuple[Expr, ...]) -> list[tuple[str, float]]:
    with suppress(NoValueError, OverflowError):
        found = solve(conditions)
        if not found.free:
            return [(name, float(x)) for point in found.points[:8] for name, x in point.items()]
    return []
