"""A standard formula, and the ways that it is misremembered."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from correction.algebra.sampling import same
from correction.expressions.tree import Expr, Op, div, is_numeral, mul
from correction.reading.lines import read
from correction.records.result import ErrorType
from correction.rules.patterns import DIALECT

LETTERS = replace(DIALECT, letters=frozenset("abcdfghiklmnpqrstuvwxyzABFIPRV"), degrees=True)
WORD_EDGE = r"(?!(?<=[a-z])[a-z])"
ENDING = r"(?:e?s|e?d|ing|ly)?"
CONFUSED_RATIOS = {"sin°": ("cos°", "tan°"), "cos°": ("sin°", "tan°"), "tan°": ("sin°", "cos°")}


@dataclass(frozen=True)
class Formula:
    id: str
    name: str
    """What it gives, as the start of a sentence."""
    text: str
    _: KW_ONLY
    cue: str
    """Patterns, joined by " & ", that the problem's wording must all have as whole words."""
    slips: tuple[str, ...] = ()
    """What students use in its place, besides the formula with one thing changed."""
    because: str | None = None
    """Set for a fact about a situation, which is misjudged and not misremembered."""
    unless: str | None = None
    """A pattern for the lines that this is not about."""
    words: tuple[tuple[str, str], ...] = ()
    """Words that describe a slip, each with what the mended line says instead."""

    def is_cued(self, problem: str) -> bool:
        cues = (f"{WORD_EDGE}(?:{cue}){ENDING}{WORD_EDGE}" for cue in self.cue.split(" & "))
        return all(re.search(cue, problem, re.IGNORECASE) for cue in cues)

    def is_described_by(self, line: str) -> bool:
        """Whether a line names what this gives, or spells the slip out in words."""
        named, used = (set(re.findall(r"\b[a-z]{4}", text.lower())) for text in (self.name, line))
        if len(named - {"line"}) > 1 and named - {"line"} <= used:
            return True
        said = [
            (old, new) for old, new in self.words if re.search(rf"\b{old}", line, re.IGNORECASE)
        ]
        return bool(said) and all(old != new for old, new in said)

    def may_be_written_in(self, letters: frozenset[str]) -> bool:
        slips = (slip.symbols for slip in self.wrong if len(slip.symbols) > 1)
        return letters in (self.right.symbols, *slips)

    def is_ruled_out_by(self, line: str) -> bool:
        return bool(self.unless and re.search(self.unless, line, re.IGNORECASE))

    @property
    def error_type(self) -> ErrorType:
        return ErrorType.LOGICAL if self.because else ErrorType.FORMULA_MISUSE

    @property
    def mistake(self) -> str:
        return f"{'Misjudging' if self.because else 'Misremembering'} {self._subject}"

    @property
    def _subject(self) -> str:
        return self.name[0].lower() + self.name[1:]

    @property
    def hint(self) -> str:
        return (
            f"Think again about {self._subject}."
            if self.because
            else f"Look up {self._subject}, and compare it with your line."
        )

    @cached_property
    def equation(self) -> Expr:
        return _parsed(self.text)

    @property
    def right(self) -> Expr:
        return self.equation.args[-1]

    @cached_property
    def wrong(self) -> tuple[Expr, ...]:
        found = list(map(_parsed, self.slips))
        for slip in () if self.because else _changed(self.right):
            if slip.symbols and not any(same(slip, other) for other in (self.right, *found)):
                found.append(slip)
        return tuple(found)


def _parsed(text: str) -> Expr:
    (claim,) = read(text, LETTERS).claims
    return claim.expr.fresh()


def _changed(formula: Expr) -> Iterator[Expr]:
    """The formula with one constant, power or root left out, or one sign or ratio mistaken."""
    for path, node in formula.paths():
        for new in _changes(node):
            yield formula.put(path, new)


def _changes(node: Expr) -> Iterator[Expr]:
    match node.op:
        case Op.ADD | Op.SUB:
            yield Expr(Op.SUB if node.op is Op.ADD else Op.ADD, node.args)
            yield from node.args[:1] if is_numeral(node.args[1]) else ()
        case Op.MUL:
            yield from (node.args[1 - n] for n, arg in enumerate(node.args) if is_numeral(arg))
        case Op.DIV if not is_numeral(node):
            yield from (
                node.args[:1]
                if is_numeral(node.args[1])
                else (div(*node.args[::-1]), mul(node.args[0], node.args[1]))
            )
        case Op.POW if is_numeral(node.args[1]):
            yield from (node.args[0], mul(node.args[1], node.args[0]))
        case Op.NEG:
            yield node.args[0]
        case Op.CALL if node.text == "sqrt":
            yield node.args[0].bare
        case Op.CALL:
            yield from (
                Expr(Op.CALL, node.args, other) for other in CONFUSED_RATIOS.get(node.text, ())
            )
