"""Build the tree of one side from its tokens, by grammar.lark."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import lark

from correction.expressions.terms import factors, unsigned
from correction.expressions.tree import Expr, Op, call, div, number, symbol
from correction.reading.brackets import with_brackets
from correction.reading.dialect import Dialect, Liberty, Slash
from correction.reading.tokens import Kind, Token

MOST_TOKENS = 400
DEEPEST = 60
LONGEST_NUMBER = 60
TRIGONOMETRIC = re.compile("(arc)?(sin|cos|tan|sec|csc|cot)")
ALIASES = {"cosec": "csc", "lg": "log"}
PLAIN_NODES = {
    "add": (Op.ADD, ""), "sub": (Op.SUB, ""), "plus_minus": (Op.PLUS_MINUS, ""),
    "neg": (Op.NEG, ""), "mixed": (Op.MIXED, ""),
    "frac": (Op.DIV, "frac"), "money": (Op.QUANTITY, ""), "abs": (Op.CALL, "abs"),
    "choose": (Op.CALL, "choose"), "factorial": (Op.CALL, "factorial"), "positive": (Op.GROUP, "+"),
}  # fmt: skip


class UnreadableError(Exception):
    """These tokens are not an expression that the grammar knows."""


class _ReadyTokens(lark.lexer.Lexer):
    def __init__(self, *_: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind.name, token) for token in tokens)


@cache
def _grammar() -> lark.Lark:
    return lark.Lark.open("grammar.lark", rel_to=__file__, parser="lalr", lexer=_ReadyTokens)


def laid_out(line: str, op: Op, args: Sequence[Expr], text: str, start: int, end: int) -> Expr:
    """A node that remembers the characters around its arguments."""
    edges = [start, *(edge for arg in args for edge in arg.span or (end, end)), end]
    layout = tuple(line[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return Expr(op, tuple(args), text, (start, end), layout)


def parse(line: str, tokens: Sequence[Token], dialect: Dialect) -> Expr:
    if len(tokens) > MOST_TOKENS:
        raise UnreadableError
    try:
        tree = _grammar().parse(with_brackets(list(tokens), dialect.liberty))
    except lark.UnexpectedInput as error:
        raise UnreadableError from error
    return _Builder(line, dialect).build(tree, 0)


def _implied(expr: Expr, at: int) -> Expr:
    """An argument that has no characters of its own, such as the 2 inside the token log_2."""
    return Expr(
        expr.op,
        tuple(_implied(arg, at) for arg in expr.args),
        expr.text,
        (at, at),
        ("",) * (len(expr.args) + 1),
    )


class _Builder:
    def __init__(self, line: str, dialect: Dialect) -> None:
        self.line = line
        self.dialect = dialect

    def node(self, op: Op, args: Sequence[Expr], text: str, span: tuple[int, int]) -> Expr:
        return laid_out(self.line, op, args, text, *span)

    def join(self, op: Op, left: Expr, right: Expr, text: str) -> Expr:
        assert left.span
        assert right.span
        return self.node(op, (left, right), text, (left.span[0], right.span[1]))

    def build(self, tree: lark.Tree[lark.Token], depth: int) -> Expr:
        if depth > DEEPEST:
            raise UnreadableError
        args: list[Expr] = []
        tokens: list[Token] = []
        for child in tree.children:
            if isinstance(child, lark.Token):
                tokens.append(child.value)
            elif child.data == "limits":
                args += [
                    self.build(end, depth + 1)
                    for end in child.children
                    if isinstance(end, lark.Tree)
                ]
            else:
                args.append(self.build(child, depth + 1))
        edges = [(t.start, t.end) for t in tokens] + [arg.span for arg in args if arg.span]
        span = min(start for start, _ in edges), max(end for _, end in edges)
        if tree.data == "power":
            return self.power(args[0], args[1], span)
        if tree.data == "mul":
            return self.product(args[0], args[1])
        if tree.data in PLAIN_NODES:
            op, text = PLAIN_NODES[tree.data]
            return self.node(op, args, text, span)
        return self.special(tree.data, args, tokens, span)

    def special(
        self, rule: str, args: list[Expr], tokens: list[Token], span: tuple[int, int]
    ) -> Expr:
        text = tokens[0].text if tokens else ""
        match rule:
            case "number":
                return self.number(text, span)
            case "symbol" | "word" | "quantity":
                return self.node(Op[rule.upper()], args, text, span)
            case "group" if len(args) > 1:
                is_set = "{" in self.line[tokens[0].start : tokens[0].end]
                return self.node(Op.TUPLE, args, "{}" if is_set else text + tokens[-1].text, span)
            case "group":
                return self.node(Op.GROUP, args, text, span)
            case "beside":
                return self.side_by_side(args[0], args[1])
            case "ratio" if len(args) == 2:
                return self.node(Op.DIV, args, ":", span)
            case "ratio":
                return self.node(Op.RATIO, args, "", span)
            case "div":
                return self.division(args[0], args[1], text.replace("over", "÷"))
            case "root" if text == "2":
                return self.node(Op.CALL, args, "sqrt", span)
            case "root":
                return self.node(
                    Op.CALL, [*args, _implied(number(int(text)), span[1])], "root", span
                )
            case "call":
                return self.application(text, args[0], span)
        return self.calculus(rule, args, tokens, span)

    def power(self, base: Expr, exponent: Expr, span: tuple[int, int]) -> Expr:
        """The unit of 10^-3 m belongs to the whole power."""
        size = exponent.args[0] if exponent.op is Op.NEG else exponent
        if (
            size.op is not Op.QUANTITY
            or size.text in ("%", "°")
            or not size.layout
            or size.layout[0]
        ):
            return self.node(Op.POW, (base, exponent), "", span)
        plain = size.args[0]
        assert exponent.span
        assert plain.span
        if exponent is not size:
            plain = self.node(Op.NEG, [plain], "", (exponent.span[0], plain.span[1]))
        return self.node(Op.QUANTITY, [self.join(Op.POW, base, plain, "")], size.text, span)

    def product(self, left: Expr, right: Expr) -> Expr:
        """Where the slash reaches far, 6 / 2 × 10^8 divides by one number in standard form."""
        tens = right.core.op is Op.POW and right.core.args[0].text == "10"
        mantissa = left.op is Op.DIV and left.args[1].op is Op.NUMBER and left.args[1].value < 1000
        if tens and mantissa and left.text in ("/", "÷") and self.dialect.slash is not Slash.SHORT:
            bottom = self.join(Op.MUL, left.args[1], right, "*")
            return self.join(Op.DIV, left.args[0], bottom, left.text)
        return self.join(Op.MUL, left, right, "*")

    def side_by_side(self, left: Expr, right: Expr) -> Expr:
        """A product, unless it is 2 h 15 min. Two bare numbers are neither."""
        first = factors(right)[0]
        if left.op is right.op is Op.QUANTITY and left.text and right.text:
            return self.join(Op.MIXED, left, right, "")
        is_exact = right.op is Op.QUANTITY and right.args[0].text in ("π", "sqrt", "root")
        if is_exact and right.span and left.span:
            size = self.join(Op.MUL, left, right.args[0], "")
            return self.node(Op.QUANTITY, [size], right.text, (left.span[0], right.span[1]))
        if right.op is Op.QUANTITY and right.args[0].op is Op.GROUP:
            return self.join(Op.MUL, left, right, "")
        if first.op in (Op.NUMBER, Op.MIXED, Op.QUANTITY) and left.op is not Op.GROUP:
            raise UnreadableError
        return self.join(Op.MUL, left, right, "")

    def number(self, digits: str, span: tuple[int, int]) -> Expr:
        if len(digits) > LONGEST_NUMBER:
            raise UnreadableError
        if "/" not in digits:
            return self.node(Op.NUMBER, (), digits, span)
        # A fraction that is one token, such as ½, is written back whole or not at all.
        fraction = div(*(number(int(part)) for part in digits.split("/")))
        if "/" in self.line[span[0] : span[1]]:
            top, bottom = digits.split("/")
            parts = [
                self.node(Op.NUMBER, (), top, (span[0], span[0] + len(top))),
                self.node(Op.NUMBER, (), bottom, (span[1] - len(bottom), span[1])),
            ]
            return self.node(Op.DIV, parts, "/", span)
        return self.node(Op.GROUP, [_implied(fraction, span[1])], "½", span)

    def ends_in_numerator(self, top: Expr, bottom: Expr) -> bool:
        """In 3/4 ÷ 2/5, the 2 belongs with the 5."""
        if top.op not in (Op.MUL, Op.DIV) or not (top.span and top.layout and bottom.span):
            return False
        tight = bottom.span[0] - top.span[1] == 1 and self.dialect.slash is not Slash.SHORT
        looser = top.text in ("*", "÷") or (top.text == "/" and " " in top.layout[1])
        return (
            tight
            and looser
            and unsigned(top.args[1])[1].op is Op.NUMBER
            and bottom.core.op is Op.NUMBER
        )

    def division(self, top: Expr, bottom: Expr, sign: str) -> Expr:
        """Apply the dialect's reading of 1/2x and of 3/4 kg."""
        if sign == "/" and self.ends_in_numerator(top, bottom):
            return self.join(
                top.op, top.args[0], self.division(top.args[1], bottom, sign), top.text
            )
        plain = unsigned(top)[1].op is Op.NUMBER and sign == "/"
        if plain and bottom.op is Op.QUANTITY and bottom.text not in ("", "%") and bottom.span:
            fraction = self.join(Op.DIV, top, bottom.args[0], sign)
            assert fraction.span
            return self.node(
                Op.QUANTITY, [fraction], bottom.text, (fraction.span[0], bottom.span[1])
            )
        if bottom.op is Op.MUL and not bottom.text and self.dialect.slash is not Slash.LONG:
            first, *rest = factors(bottom)
            if self.dialect.slash is Slash.SHORT or (plain and first.op is Op.NUMBER):
                product = self.join(Op.DIV, top, first, sign)
                for factor in rest:
                    product = self.join(Op.MUL, product, factor, "")
                return product
        return self.join(Op.DIV, top, bottom, sign)

    def application(self, spelled: str, argument: Expr, span: tuple[int, int]) -> Expr:
        """In cos x (1 + sin x), the bracket multiplies the cosine."""
        multiplies = argument.op is Op.MUL and self.dialect.liberty is not Liberty.ARGUMENT
        if multiplies and argument.args[1].op is Op.GROUP and argument.args[0].span:
            inner = self.application(spelled, argument.args[0], (span[0], argument.args[0].span[1]))
            return self.join(Op.MUL, inner, argument.args[1], "")
        return self.call(spelled, argument, span)

    def call(self, spelled: str, argument: Expr, span: tuple[int, int]) -> Expr:
        end = span[1]
        if spelled.startswith((r"\frac", "d/d")):
            variable = _implied(symbol(spelled.rstrip("}")[-1]), end)
            return self.node(Op.CALL, [argument, variable], "derivative", span)
        if spelled == "choose":
            return self.node(Op.CALL, argument.args, "choose", span)
        if spelled.endswith("⁻¹") and len(spelled) == 3:
            return self.node(Op.CALL, [argument], spelled, span)
        marked = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", spelled)
        plain = re.sub(r"[\\{}()_ ]", "", unicodedata.normalize("NFKC", marked)).replace("−", "-")
        parts = re.fullmatch(r"(log|[a-zA-Z]+'*)([\d.]*|[^\W\d]\w*)(?:\^(-?\d))?", plain)
        if not parts:
            raise UnreadableError
        name, base, exponent = ALIASES.get(parts[1], parts[1]), parts[2], parts[3]
        if TRIGONOMETRIC.fullmatch(name):
            if exponent == "-1":
                name, exponent = "arc" + name, None
            nodes = {node.text for node in argument.walk()}
            name += "°" if "°" in nodes or (self.dialect.degrees and "π" not in nodes) else ""
        elif exponent == "-1":
            raise UnreadableError
        args = [argument]
        if base:
            numeric = re.fullmatch(r"\d{1,9}(\.\d{1,9})?", base)
            args.append(_implied(Expr(Op.NUMBER if numeric else Op.SYMBOL, text=base), end))
        applied = self.node(Op.CALL, args, name, span)
        if not exponent:
            return applied
        return self.node(Op.POW, [applied, _implied(number(int(exponent)), end)], "", span)

    def calculus(
        self, rule: str, args: list[Expr], tokens: list[Token], span: tuple[int, int]
    ) -> Expr:
        """Both are stored as (body, variable, lower limit, upper limit)."""
        if rule == "integral":
            *limits, body = args
            name = next(token.text for token in tokens if token.kind is Kind.DIFFERENTIAL)
            # The limits stand before the body, so the layout cannot hold them in order.
            shell = self.node(Op.CALL, [body], rule, span)
            hidden = [_implied(part, span[1]) for part in (symbol(name), *limits)]
            assert shell.layout
            return Expr(Op.CALL, (body, *hidden), rule, span, shell.layout + ("",) * len(hidden))
        body, lower, upper = args
        if len(body.symbols) != 1 or not body.span:
            raise UnreadableError
        variable = _implied(symbol(*body.symbols), body.span[1])
        return self.node(Op.CALL, call(rule, body, variable, lower, upper).args, rule, span)
