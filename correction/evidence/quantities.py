"""The quantities that a solution works out, and what each one is made from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import isclose

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import sampled
from correction.algebra.solved import values_of
from correction.algebra.units import is_compound
from correction.algebra.values import Value, magnitude
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.checking.origins import calculations
from correction.expressions.tree import Expr, Op, Path, is_equation, is_numeral, numbers
from correction.reading.claim import Cue

LARGEST = 1e30


@dataclass(frozen=True, eq=False)
class Quantity:
    fact: Fact
    value: float
    stated: float
    """The value as the solution has it: rounded, or wrongly worked out."""
    sum: Expr | None = None
    """The calculation. None where the value was only stated, or is the root of an equation."""
    path: Path = ()
    """Where the calculation stands in the claim."""
    is_root: bool = False

    @property
    def step(self) -> int:
        return self.fact.step

    @property
    def is_worked(self) -> bool:
        """Whether it is worked out, and not only stated."""
        return bool(self.sum or self.is_root)

    @property
    def operands(self) -> list[float]:
        return operands_of(self.sum or self.fact.expr) if self.is_worked else []

    def gives(self, value: float) -> bool:
        return alike(self.value, value) or alike(self.stated, value)

    def is_same_sum(self, other: Quantity) -> bool:
        return self.gives(other.value) and sorted(self.operands) == sorted(other.operands)


def alike(a: Value, b: Value) -> bool:
    """The same size, but for rounding."""
    x, y = abs(float(a)), abs(float(b))
    return x == y or (isclose(x, y, rel_tol=2e-3) and bool(a % 1 or b % 1))


@lru_cache(maxsize=4096)
def value_in(expr: Expr) -> float | None:
    value = None if expr.symbols or is_compound(expr) else sampled(expr)
    return float(value) if value is not None and magnitude(value) < LARGEST else None


def operands_of(expr: Expr) -> list[float]:
    """Its numbers. A proper fraction or a percentage also counts as one."""
    wholes = (node for node in expr.walk() if node.args and is_numeral(node) and node is not expr)
    values = [
        value_in(node) or 0
        for node in wholes
        if node.op is Op.MIXED or node.text in ("/", "frac", "%")
    ]
    return [*(float(n.value) for n in numbers(expr)), *(x for x in values if x % 1)]


def quantities(derivation: Derivation) -> list[Quantity]:
    """In the order in which they appear. A number that is only repeated is no new quantity."""
    starts = {
        id(fact): _past_labels(fact, path, side)
        for fact, path, side in reversed(list(calculations(derivation)))
    }
    known = [0, 1, 100, *(x for m in derivation.task.mentions for x in operands_of(m))]
    known += [float(number) / scale for number in derivation.task.numbers for scale in (1, 100)]
    known += [1 / x for x in known if x in (2, 3, 4)]
    found: list[Quantity] = []
    for fact in derivation.facts:
        for quantity in _of_fact(derivation, fact, *starts.get(id(fact), ((), None))):
            if quantity.is_worked or not any(map(quantity.gives, known)):
                found.append(quantity)
                known += [quantity.value, quantity.stated]
    return found


def _past_labels(fact: Fact, path: Path, side: Expr) -> tuple[Path, Expr]:
    """In "5 children = 5 × 7 = 35", the calculation is the second side."""
    sides = fact.claim.expr.args
    following = sides[path[0] + 1] if len(path) == 1 and len(sides) > path[0] + 2 else None
    if (
        side.core.op is Op.NUMBER
        and following
        and not is_numeral(following)
        and value_in(following)
    ):
        return (path[0] + 1,), following
    return path, side


def _of_fact(
    derivation: Derivation, fact: Fact, path: Path, side: Expr | None
) -> Iterator[Quantity]:
    if not (fact.is_mention or is_equation(fact.expr)) or Cue.CHECK in fact.claim.cues:
        return
    is_set_up = fact.finding.sets_up
    evaluated = side is not None and not is_numeral(side) and is_numeral(fact.result)
    if fact.condition and not evaluated and not any(map(is_label, fact.expr.args)):
        yield from _roots(derivation, fact) if is_set_up else ()
    elif side and (value := value_in(side := side.rewrite(_times_a_hundred))) is not None:
        last = _last_value(derivation, fact)
        stated = value if last is None else last
        if not is_numeral(side) or (side.core.op is Op.DIV and side is not fact.result):
            yield Quantity(fact, value, stated, side, path)
        elif fact.condition is None or is_set_up:
            yield Quantity(fact, value, stated)
    elif fact.condition and is_set_up:
        yield from _roots(derivation, fact)


def _times_a_hundred(node: Expr) -> Expr | None:
    """× 100% is meant to turn a share into a number of percent."""
    if node.op is Op.MUL and node.args[1].text == "%" and value_in(node.args[1]) == 1:
        return node.with_args([node.args[0], node.args[1].args[0]])
    return None


def _last_value(derivation: Derivation, fact: Fact) -> float | None:
    """Where the chain ends, which may be some lines further down."""
    end = fact.result
    for later in derivation.facts:
        if later.continues and later.start is end:
            end = later.result
    return value_in(end)


def _roots(derivation: Derivation, fact: Fact) -> Iterator[Quantity]:
    """The values that an equation fixes, together with those that were set up before it."""
    facts = derivation.facts[: derivation.facts.index(fact) + 1]
    set_up = [
        f.condition for f in facts if f.condition and f.finding.sets_up and not f.finding.partial
    ]
    set_up = set_up if fact.condition in set_up else list(filter(None, [fact.condition]))
    with suppress(NoValueError):
        for name in sorted(fact.expr.symbols):
            if roots := values_of(list(filter(is_equation, set_up)), name):
                yield Quantity(fact, float(roots[-1]), float(roots[-1]), is_root=True)
