"""Describe a path of calculations by named features, for the process reward to weigh."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import isclose

from correction.checking.origins import CONSTANTS
from correction.expressions.tree import Expr, Op
from correction.search.calculations import Calculation, Number, Story

OPERATIONS = (Op.ADD, Op.SUB, Op.MUL, Op.DIV)
KNOWN = frozenset(map(float, CONSTANTS))
MANY = 3
"""Counts from here up are all alike."""


@dataclass(frozen=True)
class Operand:
    origin: str
    number: Number | None = None


@dataclass(frozen=True)
class Ledger:
    """The numbers that a path has to hand, and which of them it has used."""

    story: Story
    results: tuple[Number, ...] = ()
    used: frozenset[Number] = frozenset()

    def after(self, calculation: Calculation) -> tuple[Ledger, list[str]]:
        """The ledger with one more calculation, and that calculation's features."""
        operands: dict[int, Operand] = {}
        ledger = self
        for leaf in (node for node in calculation.sum.walk() if node.op is Op.NUMBER):
            operand = operands[id(leaf)] = ledger._trace(float(leaf.value), calculation)
            if operand.number:
                ledger = replace(ledger, used=ledger.used | {operand.number})
        features = [
            *self._of_result(calculation),
            *_of_operations(calculation, operands),
            *self._of_subjects(calculation, list(operands.values())),
        ]
        return replace(ledger, results=(*self.results, calculation.result)), features

    def loose_ends(self) -> list[str]:
        """The features of a path that stops here: what is unused, and how like an answer it is."""
        givens = min(MANY, len(self._unused(self.story.givens)))
        results = min(MANY, len(self._unused(self.results[:-1])))
        last = self.results[-1]
        asked = round(MANY * _overlap(self.story.question, last.subject))
        return [
            f"unused {givens} {results}",
            f"unused givens {givens} {asked}",
            f"unused results {results} {asked}",
            f"ends {_neatness(last.value)} {asked}",
        ]

    def _unused(self, numbers: Sequence[Number]) -> list[Number]:
        return [number for number in numbers if number not in self.used]

    def _trace(self, value: float, calculation: Calculation) -> Operand:
        """Of several numbers with this value, an unused one that the sentence is about."""
        origins = [
            *(Operand("latest", n) for n in self.results[-1:] if _stands_for(value, n)),
            *(Operand("earlier", n) for n in self.results[-2::-1] if _stands_for(value, n)),
            *(Operand("given", n) for n in self.story.givens if _stands_for(value, n)),
        ]
        if not origins:
            return Operand(f"{value:g}" if value in KNOWN else "unknown")
        subject = calculation.result.subject
        best = max(origins, key=lambda o: (o.number not in self.used, _about(subject, o.number)))
        return replace(best, origin=f"{best.origin} again") if best.number in self.used else best

    def _of_result(self, calculation: Calculation) -> Iterator[str]:
        value, operation = calculation.result.value, calculation.sum.core.op.name
        numbers = (*self.story.givens, *self.results)
        from_whole = all(number.value % 1 == 0 for number in numbers)
        yield f"result {_neatness(value)} {from_whole} {operation}"
        yield f"result {_neatness(value)} money {'$' in calculation.result.kind}"
        yield f"result repeats {any(isclose(value, n.value) for n in numbers)} {operation}"
        ratio = abs(value) / max((abs(n.value) for n in numbers if n.value), default=1)
        yield f"result size {sum(ratio > x for x in (0.01, 0.1, 1, 2, 10, 50))} {operation}"

    def _of_subjects(self, calculation: Calculation, operands: list[Operand]) -> Iterator[str]:
        """Whether the sentence is about the numbers that it uses, or those that it passes over."""
        subject, taken = calculation.result.subject, [o.number for o in operands]
        for name, numbers in (("given", self.story.givens), ("result", self.results[-MANY:])):
            others = [_about(subject, n) for n in self._unused(numbers) if n not in taken]
            rival = max(others, default=0)
            yield f"passes over {name} {min(MANY, len(others))} {round(MANY * rival)}"
            for operand in (o for o in operands if o.number):
                fit = _about(subject, operand.number)
                yield f"about {operand.origin} {round(MANY * fit)} {name} {fit < rival}"


def features_of(story: Story, path: Sequence[Calculation]) -> list[str]:
    ledger, found = Ledger(story), []
    for calculation in path:
        ledger, features = ledger.after(calculation)
        found += features
    return found + ledger.loose_ends()


def _of_operations(calculation: Calculation, operands: dict[int, Operand]) -> Iterator[str]:
    def operand(side: Expr) -> Operand:
        inner = side.core.args[0].core if side.core.op is Op.QUANTITY else side.core
        return operands.get(id(inner)) or Operand(inner.op.name)

    nodes = [node for node in calculation.sum.walk() if node.op in OPERATIONS]
    for operation in dict.fromkeys(node.op.name for node in nodes):
        yield from (f"says {word} {operation}" for word in calculation.words)
    yield f"shape {' '.join(node.op.name for node in nodes[:MANY])}"
    for node in nodes:
        left, right = map(operand, node.args)
        operation, result = node.op.name, calculation.result
        yield f"{left.origin} {operation} {right.origin}"
        yield (
            f"kinds {_kinship(left.number, right.number)} {operation} "
            f"{_kinship(left.number, result)} {_kinship(right.number, result)}"
        )
        for side, part in enumerate((left, right)):
            role = f"{operation} {side}" if node.op in (Op.SUB, Op.DIV) else operation
            yield f"{part.origin} in {role}"
            if part.number:
                yield f"kind {_kinship(part.number, result)} {part.origin} {role}"
                yield from (f"beside {word} {role}" for word in part.number.neighbours)


def _stands_for(value: float, number: Number) -> bool:
    scales = (1, 100) if "%" in number.kind else (1,)
    return any(isclose(value * scale, abs(number.value), rel_tol=1e-3) for scale in scales)


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours) if ours else 0


def _about(subject: frozenset[str], number: Number | None) -> float:
    return _overlap(number.subject, subject) if number else 0


def _kinship(a: Number | None, b: Number | None) -> str:
    if not (a and b and a.kind and b.kind):
        return "untold"
    signs = "".join(sorted((a.kind | b.kind) & {"$", "%"}))
    return ("same" if a.kind & b.kind else "other") + signs


def _neatness(value: float) -> str:
    if value <= 0:
        return "negative" if value else "zero"
    places = (name for name, n in (("whole", 0), ("short", 2)) if isclose(round(value, n), value))
    return next(places, "long")
