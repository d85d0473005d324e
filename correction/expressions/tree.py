"""The syntax tree of a claim: unevaluated, and able to give back the student's exact text."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

from correction.records.result import Span

Path = tuple[int, ...]
"""The argument indices that lead from a root to one of its nodes."""

CONSTANTS = frozenset({"π", "e", "∞"})
LAST_RESULT = "ans"
"""The word that stands for the result before, as on a calculator."""
EQUALITIES = frozenset({"=", "≈"})
FLIPPED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "=", "≈": "≈", "≠": "≠"}


class Op(Enum):
    """The kinds of node. A comment says what `Expr.text` holds, where it holds anything."""

    NUMBER = auto()  # its digits
    SYMBOL = auto()  # its name
    WORD = auto()  # words that stand for a value, as in "base × height"
    ADD = auto()
    SUB = auto()
    NEG = auto()
    PLUS_MINUS = auto()  # one argument or two
    MUL = auto()  # "*", or "" where the factors stand side by side
    DIV = auto()  # "/", "÷", ":" or "frac"
    POW = auto()
    GROUP = auto()  # the opening bracket; "{" is LaTeX's invisible one
    CALL = auto()  # the function's name
    MIXED = auto()
    QUANTITY = auto()  # a unit, "%" or "°"; "" for a currency or a noun
    TUPLE = auto()  # its two brackets
    RATIO = auto()  # of three parts or more; one of two is a DIV
    LIST = auto()  # alternatives, as in x = 1, 2
    CHAIN = auto()  # one relation sign between each pair of sides
    AND = auto()
    OR = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and trees are hashed often.


@dataclass(frozen=True)
class Expr:
    op: Op
    args: tuple[Expr, ...] = ()
    text: str = ""
    span: Span | None = field(default=None, compare=False, repr=False)
    layout: tuple[str, ...] | None = field(default=None, compare=False, repr=False)
    """The student's own characters before, between and after the arguments."""

    def __init__(
        self,
        op: Op,
        args: tuple[Expr, ...] = (),
        text: str = "",
        span: Span | None = None,
        layout: tuple[str, ...] | None = None,
    ) -> None:
        # A frozen dataclass's own is three times as slow, and nothing is made more often.
        vars(self).update(op=op, args=args, text=text, span=span, layout=layout)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.text))

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The names whose values this depends on."""
        if self.op is Op.SYMBOL:
            return frozenset({self.text}) - CONSTANTS
        names = frozenset[str]().union(*(arg.symbols for arg in self.args))
        if self.op is Op.CALL and self.text == "between":
            return names - self.args[1].symbols
        if self.op is Op.CALL and self.text == "integral" and self.args[2:]:
            return names - self.args[1].symbols
        return names

    @cached_property
    def value(self) -> Fraction:
        """What a NUMBER's digits say."""
        return Fraction(self.text)

    @property
    def bare(self) -> Expr:
        """This without the brackets around it."""
        return self.args[0].bare if self.op is Op.GROUP else self

    @property
    def core(self) -> Expr:
        """This without its brackets, unit or noun. A percentage keeps its sign."""
        wrapped = self.op is Op.GROUP or (self.op is Op.QUANTITY and self.text != "%")
        return self.args[0].core if wrapped else self

    @property
    def size(self) -> int:
        return len(self._nodes)

    def walk(self) -> Iterator[Expr]:
        return iter(self._nodes)

    @cached_property
    def _nodes(self) -> tuple[Expr, ...]:
        return (self, *[node for arg in self.args for node in arg._nodes])

    def paths(self, here: Path = ()) -> Iterator[tuple[Path, Expr]]:
        yield here, self
        for index, arg in enumerate(self.args):
            yield from arg.paths((*here, index))

    def has(self, *ops: Op) -> bool:
        return not self._ops.isdisjoint(ops)

    @cached_property
    def _ops(self) -> frozenset[Op]:
        return frozenset([node.op for node in self._nodes])

    def calls(self, *names: str) -> bool:
        return not self._functions.isdisjoint(names)

    @cached_property
    def _functions(self) -> frozenset[str]:
        own = frozenset({self.text} if self.op is Op.CALL else ())
        return own.union(*(arg._functions for arg in self.args))

    def with_args(self, args: Sequence[Expr]) -> Expr:
        """The same node around other arguments, laid out as the student had it."""
        if len(args) != len(self.args):
            return Expr(self.op, tuple(args), self.text)
        if all(map(operator.is_, args, self.args)):
            return self
        # An exponent may be spelled in superscript characters, which only the writer can redo.
        respelled = self.op is Op.POW and args[1] != self.args[1] and args[1].op is not Op.GROUP
        return Expr(self.op, tuple(args), self.text, layout=None if respelled else self.layout)

    def at(self, path: Path) -> Expr:
        return self.args[path[0]].at(path[1:]) if path else self

    def put(self, path: Path, new: Expr) -> Expr:
        if not path:
            return new
        args = list(self.args)
        args[path[0]] = args[path[0]].put(path[1:], new)
        return self.with_args(args)

    def rewrite(self, change: Callable[[Expr], Expr | None]) -> Expr:
        """Replace each outermost node for which `change` has a replacement."""
        return change(self) or self.with_args([arg.rewrite(change) for arg in self.args])

    def substitute(self, values: Mapping[str, Expr]) -> Expr:
        return self.rewrite(lambda node: values.get(node.text) if node.op is Op.SYMBOL else None)

    def fresh(self) -> Expr:
        """A copy with no layout, to be written in the notation of whichever line receives it."""
        return self._fresh

    @cached_property
    def _fresh(self) -> Expr:
        if self.op is Op.GROUP and (
            self.text in ("{", "½") or (not self.layout and not self.args[0].args)
        ):
            return self.args[0].fresh()
        if self.op is Op.QUANTITY and not self.text:
            return self.args[0].fresh()
        text = "/" if self.text == "frac" else self.text
        return Expr(self.op, tuple(arg.fresh() for arg in self.args), text)


def number(value: Fraction | int) -> Expr:
    """A whole number, or a fraction in its lowest terms."""
    if value < 0:
        return neg(number(-value))
    top = Expr(Op.NUMBER, text=str(value.numerator))
    return top if value.denominator == 1 else div(top, number(value.denominator))


def symbol(name: str) -> Expr:
    return Expr(Op.SYMBOL, text=name)


def neg(operand: Expr) -> Expr:
    return operand.args[0] if operand.op is Op.NEG else Expr(Op.NEG, (operand,))


def add(left: Expr, right: Expr) -> Expr:
    return Expr(Op.ADD, (left, right))


def sub(left: Expr, right: Expr) -> Expr:
    return Expr(Op.SUB, (left, right))


def mul(left: Expr, right: Expr, sign: str = "*") -> Expr:
    return Expr(Op.MUL, (left, right), sign)


def div(top: Expr, bottom: Expr) -> Expr:
    return Expr(Op.DIV, (top, bottom), "/")


def power(base: Expr, exponent: Expr) -> Expr:
    return Expr(Op.POW, (base, exponent))


def call(name: str, *args: Expr) -> Expr:
    return Expr(Op.CALL, args, name)


def relate(left: Expr, right: Expr, sign: str = "=") -> Expr:
    return Expr(Op.CHAIN, (left, right), sign)


def equate(sides: Iterable[Expr], sign: str = "=") -> Expr:
    left, right = sides
    return relate(left, right, sign)


def either(options: Sequence[Expr]) -> Expr:
    return options[0] if len(options) == 1 else Expr(Op.OR, tuple(options))


def both(parts: Sequence[Expr]) -> Expr:
    return parts[0] if len(parts) == 1 else Expr(Op.AND, tuple(parts))


def links(chain: Expr) -> list[Expr]:
    """a = b < c as a = b and b < c."""
    return [relate(chain.args[n], chain.args[n + 1], sign) for n, sign in enumerate(chain.text)]


def is_statement(expr: Expr) -> bool:
    return expr.op in (Op.CHAIN, Op.AND, Op.OR)


def is_equation(expr: Expr) -> bool:
    """A statement, of any number of parts, with no inequality in it."""
    signs = {sign for node in expr.walk() if node.op is Op.CHAIN for sign in node.text}
    return bool(signs) and signs <= EQUALITIES


def is_numeral(expr: Expr) -> bool:
    """A number as one would give it for an answer: -3, 2.5, 7/8, 1 5/12, 40%."""
    expr = expr.bare
    if expr.op in (Op.NEG, Op.QUANTITY):
        return is_numeral(expr.args[0])
    if expr.op is Op.DIV and expr.text != "÷":
        top, bottom = (arg.bare for arg in expr.args)
        top = top.args[0] if top.op is Op.NEG else top
        return all(part.op is Op.NUMBER and "." not in part.text for part in (top, bottom))
    return expr.op in (Op.NUMBER, Op.MIXED)


def symbols_in(exprs: Iterable[Expr]) -> frozenset[str]:
    return frozenset[str]().union(*(expr.symbols for expr in exprs))


def numbers(expr: Expr) -> list[Expr]:
    return [node for node in expr.walk() if node.op is Op.NUMBER]


ZERO, ONE, TWO = number(0), number(1), number(2)
