"""The solutions of a set of conditions, and how one more statement compares with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise, product

from correction.algebra.bounds import UndecidedError
from correction.algebra.roots import Window, boundaries, degree, distinct, roots
from correction.algebra.sampling import same, sample_value
from correction.algebra.truth import EXACT, Rounding, difference, holds
from correction.algebra.values import Point, Value, close, magnitude, value_of, variants
from correction.expressions.tree import (
    ONE,
    ZERO,
    Expr,
    Op,
    div,
    is_equation,
    links,
    sub,
    symbols_in,
)
from correction.records.budget import OutOfWorkError, budget, spend

MOST_POINTS = 64
MOST_NODES = 1500
MOST_WORK = 8000


@dataclass(frozen=True)
class Solutions:
    points: tuple[Point, ...]
    """Every solution, or where there are infinitely many, a sample."""
    free: frozenset[str]
    """The symbols whose values were sampled."""

    def values(self, name: str) -> list[Value]:
        return distinct(point[name] for point in self.points)


@dataclass(frozen=True)
class Comparison:
    shared: tuple[Point, ...]
    lost: tuple[Point, ...]
    """Solutions of the conditions at which the statement is false."""
    gained: tuple[Point, ...] = ()
    """Solutions of the statement alone. Known only where it has one unknown."""
    sampled: bool = False
    """Whether the conditions leave the statement's symbols free."""

    @property
    def implied(self) -> bool:
        return bool(self.shared) and not self.lost

    @property
    def equivalent(self) -> bool:
        return not self.lost and not self.gained


def bearing_on(names: frozenset[str], conditions: Sequence[Expr]) -> tuple[Expr, ...]:
    """The conditions that are tied to these names, directly or through one another."""
    while True:
        tied = tuple(condition for condition in conditions if condition.symbols & names)
        wider = names | symbols_in(tied)
        if wider == names:
            return tied
        names = wider


def window_of(conditions: Sequence[Expr]) -> Window | None:
    """The interval that a problem such as "for 0 ≤ x < 360" sets."""
    for condition in conditions:
        if condition.op is Op.CHAIN and len(condition.args) == 3 and not is_equation(condition):
            low, high = value_of(condition.args[0]), value_of(condition.args[2])
            if low is not None and high is not None and 0 < high - low < 1e4:
                return float(low), float(high)
    return None


def probes(cuts: Sequence[Value]) -> list[Value]:
    """Each cut, and a value from each stretch between and beyond them, whole where possible."""
    if not cuts:
        return [Fraction(0)]
    inside: list[Value] = [Fraction(int(cuts[0] // 1) - 1), Fraction(int(cuts[-1] // 1) + 2)]
    for a, b in pairwise(cuts):
        whole = Fraction(round((a + b) / 2))
        inside.append(
            whole if a < whole < b and not close(a, whole) and not close(b, whole) else (a + b) / 2
        )
    return sorted([*cuts, *inside])


def solve(conditions: tuple[Expr, ...], names: frozenset[str] = frozenset()) -> Solutions:
    """Points at which all the conditions hold, with a value for each of `names` as well."""
    found, work = _attempt(conditions, names)
    spend(work, once_for=(conditions, names))
    if found is None:
        raise UndecidedError
    return found


@lru_cache(maxsize=256)
def _attempt(conditions: tuple[Expr, ...], names: frozenset[str]) -> tuple[Solutions | None, int]:
    with budget(MOST_WORK) as spent:
        try:
            return _solve(conditions, names), spent()
        except (UndecidedError, OutOfWorkError):
            return None, spent()


def _solve(conditions: tuple[Expr, ...], names: frozenset[str]) -> Solutions:
    names = names | symbols_in(conditions)
    solver = _Solver(conditions)
    points: list[Point] = []
    for branch in islice(product(*map(_branches, conditions)), MOST_POINTS):
        zeros = [zero for part in branch for zero in part]
        for partial in solver.satisfy(zeros, {}):
            for point in solver.complete(partial, names):
                if point not in points and all(holds(c, point) for c in conditions):
                    points.append(point)
            if len(points) > MOST_POINTS:
                raise UndecidedError
    if solver.free and not points:
        raise UndecidedError
    return Solutions(tuple(points), frozenset(solver.free))


def _branches(statement: Expr) -> list[list[Expr]]:
    """For each way that a statement can hold, the expressions that are then zero."""
    if statement.op is Op.OR:
        return [branch for option in statement.args for branch in _branches(option)]
    if statement.op is Op.AND:
        ways = islice(product(*map(_branches, statement.args)), MOST_POINTS)
        return [[zero for part in way for zero in part] for way in ways]
    return [
        [difference(link) for link in links(chain) if is_equation(link)]
        for chain in variants(statement)
    ]


class _Solver:
    def __init__(self, conditions: Sequence[Expr]) -> None:
        self.limits = [condition for condition in conditions if not is_equation(condition)]
        self.window = window_of(conditions)
        self.free: set[str] = set()

    def satisfy(self, zeros: list[Expr], point: Point) -> Iterator[Point]:
        """Solve for a lone unknown where possible, and otherwise eliminate one."""
        pending = [zero for zero in zeros if zero.symbols - point.keys()]
        settled = (value_of(zero, point) for zero in zeros if zero not in pending)
        if any(isinstance(value, Fraction) and value for value in settled):
            return
        if not pending:
            yield point
            return
        pending.sort(key=lambda zero: len(zero.symbols - point.keys()))
        zero, *rest = pending
        name, *others = sorted(zero.symbols - point.keys())
        if not others:
            found = roots(zero, name, point, self.window)
            for extended in [point] if found is None else [{**point, name: x} for x in found]:
                yield from self.satisfy(rest, extended)
        elif isolated := _isolate(pending, point):
            name, formula, rest = isolated
            for partial in self.satisfy(rest, point):
                for full in self.complete(partial, formula.symbols):
                    if (value := value_of(formula, full)) is not None:
                        yield {**full, name: value}
        elif rest:
            raise UndecidedError
        else:
            for full in self.complete(point, frozenset(others)):
                yield from self.satisfy(pending, full)

    def complete(self, point: Point, names: frozenset[str]) -> Iterator[Point]:
        """Sample the names that have no value yet: at the ends of their ranges, if any."""
        missing = sorted(names - point.keys())
        self.free.update(missing)
        ranges = {name: self.allowed(name) for name in missing}
        limited = [name for name in missing if ranges[name]]
        for index in range(3 if len(limited) < len(missing) else 1):
            sample = {name: sample_value(name, index) for name in missing}
            for values in islice(product(*(ranges[name] for name in limited)), MOST_POINTS // 4):
                yield {**point, **sample, **dict(zip(limited, values, strict=True))}

    def allowed(self, name: str) -> list[Value]:
        limits = [limit for limit in self.limits if limit.symbols == {name}]
        if not limits:
            return []
        cuts = distinct(x for limit in limits for x in boundaries(limit, name, self.window))
        tried = [*probes(cuts), sample_value(name, 0)]
        return [x for x in tried if all(holds(limit, {name: x}) for limit in limits)]


def isolate(zero: Expr, name: str) -> Expr | None:
    """The formula for a name in which an equation is linear."""
    if degree(zero, name) != 1:
        return None
    at_zero, at_one = zero.substitute({name: ZERO}), zero.substitute({name: ONE})
    return None if same(at_zero, at_one) else div(at_zero, sub(at_zero, at_one))


def _isolate(zeros: list[Expr], point: Point) -> tuple[str, Expr, list[Expr]] | None:
    for zero in zeros:
        if sum(1 for _ in zero.walk()) > MOST_NODES:
            raise UndecidedError
        # A definition, u = x², is best solved for the name that it defines.
        defined = zero.args[0].bare.text
        for name in sorted(zero.symbols - point.keys(), key=lambda name: (name != defined, name)):
            lone = name == defined and name not in zero.args[1].symbols
            if formula := zero.args[1] if lone else isolate(zero, name):
                rest = [other.substitute({name: formula}) for other in zeros if other is not zero]
                return name, formula, rest
    return None


def compare(conditions: Sequence[Expr], statement: Expr, rounding: Rounding = EXACT) -> Comparison:
    """Raises UndecidedError where the solutions cannot be found."""
    conditions = bearing_on(statement.symbols, conditions)
    names = statement.symbols | symbols_in(conditions)
    window = window_of(conditions)
    if len(names) == 1 and not any(map(is_equation, conditions)):
        return _compare_ranges(conditions, statement, rounding, window)
    solutions = solve(conditions, statement.symbols)
    shared = tuple(point for point in solutions.points if holds(statement, point, rounding))
    lost = tuple(point for point in solutions.points if point not in shared)
    if len(statement.symbols) != 1 or solutions.free:
        return Comparison(shared, lost, sampled=bool(solutions.free))
    (name,) = statement.symbols
    true = solutions.values(name)
    cuts = _unrounded(statement, name, true, rounding, window)
    inside = [
        x for x in probes(distinct([*cuts, *true])) if not window or window[0] <= x < window[1]
    ]
    others = [x for x in inside if not any(close(x, value) for value in true)]
    return Comparison(shared, lost, tuple({name: x} for x in others if holds(statement, {name: x})))


def _unrounded(
    statement: Expr, name: str, true: Sequence[Value], rounding: Rounding, window: Window | None
) -> list[Value]:
    """A statement's boundaries, less those that are only a rounding of a true one."""
    cuts = boundaries(statement, name, window)
    if not rounding.margins:
        return cuts
    ends = [link for node in statement.walk() if node.op is Op.CHAIN for link in links(node)]
    for x in true:
        if cuts and any(holds(Expr(Op.CHAIN, end.args, "="), {name: x}, rounding) for end in ends):
            cuts.remove(min(cuts, key=lambda cut: magnitude(cut - x)))
    return cuts


def _compare_ranges(
    conditions: Sequence[Expr], statement: Expr, rounding: Rounding, window: Window | None
) -> Comparison:
    (name,) = statement.symbols
    true = distinct(x for condition in conditions for x in boundaries(condition, name, window))
    cuts = distinct([*true, *_unrounded(statement, name, true, rounding, window)])
    groups: dict[tuple[bool, bool], list[Point]] = {}
    for x in probes(cuts):
        point = {name: x}
        before = all(holds(condition, point) for condition in conditions)
        after = holds(statement, point, rounding if x in true else EXACT)
        groups.setdefault((before, after), []).append(point)
    shared, lost, gained = (
        tuple(groups.get(key, ())) for key in ((True, True), (True, False), (False, True))
    )
    return Comparison(shared, lost, gained, sampled=True)
