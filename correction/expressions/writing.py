"""Write a tree as text: the student's own characters where they survive, their style elsewhere."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from correction.expressions.terms import unsigned
from correction.expressions.tree import Expr, Op, is_numeral, mul

SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LATEX_SIGNS = {
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "±": r"\pm", "÷": r"\div",
    "π": r"\pi", "∞": r"\infty", "θ": r"\theta", "α": r"\alpha", "β": r"\beta", "Δ": r"\Delta",
}  # fmt: skip
ASCII_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "π": "pi"}


class Binding(IntEnum):
    STATEMENT = 0
    SUM = 1
    PRODUCT = 2
    SIGNED = 3
    SIDE_BY_SIDE = 4
    POWER = 5
    ATOM = 6


@dataclass(frozen=True)
class Style:
    """How to spell what the student's line has no characters for."""

    latex: bool = False
    dollars: bool = False
    unicode: bool = True
    superscripts: bool = True
    subscripts: bool = False
    bare_subscripts: bool = False
    """Whether this student writes P2 for P₂."""
    fraction: str = r"\frac"
    times: str = "×"
    minus: str = "-"
    plus_minus: str = "±"
    root: str = "√"
    spaced: bool = True
    bare_negatives: bool = False
    """Whether this student writes 5 * -1 for 5 * (-1)."""
    bare_functions: bool = False
    """Whether this student writes sin x for sin(x)."""

    def sign(self, sign: str) -> str:
        if self.latex:
            return LATEX_SIGNS.get(sign, sign)
        if sign == "±":
            return self.plus_minus
        return sign if self.unicode else ASCII_SIGNS.get(sign, sign)

    def between(self, sign: str) -> str:
        return f" {sign} " if self.spaced or sign[-1].isalpha() else sign

    def word(self, word: str) -> str:
        if self.dollars:
            return f"$ {word} $"
        return rf" \text{{ {word} }} " if self.latex else f" {word} "


PLAIN = Style(subscripts=True)
LATEX = Style(latex=True, times=r"\times")


def show(expr: Expr) -> str:
    """Plain Unicode, for a sentence that a teacher reads."""
    return write(expr.fresh(), PLAIN)


def write(expr: Expr, style: Style) -> str:
    expr = _conventional(expr)
    if not expr.args:
        return expr.layout[0] if expr.layout else _name(expr.text, style)
    parts = [_operand(expr, index, style) for index in range(len(expr.args))]
    if expr.layout:
        return "".join(a + b for a, b in zip(expr.layout, [*parts, ""], strict=True))
    return _spell(expr, parts, style)


def _conventional(expr: Expr) -> Expr:
    """Undo what putting values in leaves behind: 3 + ±4 for 3 ± 4, and 2(9) for 2 × 9."""
    if expr.op in (Op.ADD, Op.SUB) and (last := expr.args[1]).op is Op.PLUS_MINUS:
        return expr if expr.span or last.args[1:] else Expr(last.op, (expr.args[0], *last.args))
    if expr.op is not Op.MUL or expr.text or expr.layout or expr.symbols:
        return expr
    base = expr.args[1].args[0] if expr.args[1].op is Op.POW else expr.args[1]
    return mul(expr.args[0], expr.args[1]) if base.op is Op.NUMBER else expr


def _name(text: str, style: Style) -> str:
    base, _, index = text.partition("_")
    if index and style.latex:
        return f"{style.sign(base)}_{{{index}}}"
    if index.isdigit() and style.subscripts:
        return base + index.translate(SUBSCRIPTS)
    return style.sign(base + index if index.isdigit() and style.bare_subscripts else text)


def _is_stacked(expr: Expr, style: Style) -> bool:
    fresh = expr.text == "/" and style.latex and not expr.layout
    return expr.op is Op.DIV and (expr.text == "frac" or fresh)


def _binding(expr: Expr, style: Style) -> Binding:
    expr = _conventional(expr)
    match expr.op:
        case Op.CHAIN | Op.AND | Op.OR | Op.LIST | Op.RATIO:
            return Binding.STATEMENT
        case Op.ADD | Op.SUB | Op.PLUS_MINUS if len(expr.args) == 2:
            return Binding.SUM
        case Op.NEG | Op.PLUS_MINUS:
            inner = _binding(expr.args[0], style)
            return Binding.PRODUCT if inner is Binding.PRODUCT else Binding.SIGNED
        case Op.DIV if _is_stacked(expr, style):
            return Binding.POWER
        case Op.MUL if not expr.text:
            return Binding.SIGNED if unsigned(expr)[0] else Binding.SIDE_BY_SIDE
        case Op.MUL | Op.DIV:
            return Binding.PRODUCT
        case Op.POW | Op.MIXED | Op.QUANTITY:
            return Binding.POWER
    return Binding.ATOM


def _needs(parent: Expr, index: int, style: Style) -> Binding:
    """The loosest that an argument may bind and still go without brackets."""
    own = bool(parent.layout and parent.args[index].layout)
    if (
        parent.text in ("*", "÷")
        and parent.args[index].text == "/"
        and is_numeral(parent.args[index])
    ):
        return Binding.PRODUCT
    match parent.op:
        case Op.ADD | Op.SUB | Op.PLUS_MINUS | Op.NEG:
            return Binding.SUM if index == 0 and len(parent.args) == 2 else Binding.PRODUCT
        case Op.DIV if _is_stacked(parent, style):
            return Binding.STATEMENT
        case Op.MUL if not parent.text and index:
            return Binding.SIDE_BY_SIDE
        case Op.MUL if not parent.text:
            return Binding.PRODUCT if own else Binding.SIGNED
        case Op.DIV if index:
            return Binding.SIGNED if own else Binding.POWER
        case Op.MUL | Op.DIV | Op.QUANTITY:
            return Binding.PRODUCT
        case Op.POW if index == 0:
            return Binding.ATOM
        case Op.CALL if parent.layout and not own and not parent.layout[index + 1].strip():
            return Binding.ATOM
    return Binding.STATEMENT


def _operand(parent: Expr, index: int, style: Style) -> str:
    child = parent.args[index]
    if child.text == "{" and not parent.layout and parent.op in (Op.NEG, Op.ADD, Op.SUB, Op.MUL):
        child = child.args[0]  # LaTeX's braces are not drawn, so they are no brackets.
    if parent.op is Op.DIV and not parent.span and style.bare_functions:
        # sin 2x/2 would read as the sine of x.
        style = replace(style, bare_functions=_is_stacked(parent, style))
    text = write(child, style)
    if parent.span:
        return text
    if _is_stacked(parent, style) and not (parent.layout and child.text == "{"):
        return "{" + write(child.bare, style) + "}"
    new = not (parent.layout and child.layout)
    arithmetic = parent.op in (Op.ADD, Op.SUB, Op.PLUS_MINUS, Op.MUL, Op.DIV, Op.NEG)
    after_sign = arithmetic and (index > 0 or len(parent.args) == 1)
    signed = new and after_sign and text.startswith(("-", "−"))
    beside = parent.op is Op.MUL and not parent.text and index == 1
    if signed and style.bare_negatives and not beside and len(parent.args) == 2:
        signed = False
    run_together = new and beside and text[0].isdigit()
    if signed or run_together or _binding(child, style) < _needs(parent, index, style):
        return f"({text})"
    if parent.op is Op.CALL and parent.layout and parent.text == "sqrt" and style.latex:
        return text if child.op is Op.GROUP or not new else "{" + text + "}"
    return text


def _spell(expr: Expr, parts: list[str], style: Style) -> str:
    match expr.op:
        case Op.NEG:
            return style.minus + parts[0]
        case Op.PLUS_MINUS if len(parts) == 1:
            return _beside(style.sign("±"), parts[0])
        case Op.MUL if not expr.text:
            after_function = expr.args[0].op is Op.CALL and parts[0][-1].isalnum()
            before_function = parts[0][-1:].isalpha() and re.match("sin|cos|tan|ln|log", parts[1])
            gap = " " if after_function or before_function else ""
            return _beside(parts[0] + gap, parts[1])
        case Op.DIV if _is_stacked(expr, style):
            return style.fraction + "".join(parts)
        case Op.DIV:
            return ("/" if expr.text == "/" else style.between(style.sign(expr.text))).join(parts)
        case Op.ADD | Op.SUB | Op.PLUS_MINUS | Op.MUL:
            signs = {Op.ADD: "+", Op.SUB: style.minus, Op.MUL: style.times}
            return style.between(signs.get(expr.op) or style.sign("±")).join(parts)
        case Op.POW if expr.args[0].op is Op.CALL and re.match(
            "sin|cos|tan|sec|csc|cot", expr.args[0].text
        ):
            raised = _exponent(expr.args[1].bare, style)
            return re.sub(r"[a-z]{3}", lambda name: name[0] + raised, parts[0], count=1)
        case Op.POW:
            return parts[0] + _exponent(expr.args[1].bare, style)
        case Op.CALL:
            return _call(expr, parts, style)
    return _punctuate(expr, parts, style)


def _punctuate(expr: Expr, parts: list[str], style: Style) -> str:
    match expr.op:
        case Op.GROUP:
            return f"({parts[0]})"
        case Op.MIXED:
            return ("" if style.latex and expr.args[0].op is Op.NUMBER else " ").join(parts)
        case Op.QUANTITY:
            return parts[0] + _unit(expr.text, style)
        case Op.TUPLE:
            return expr.text[0] + ", ".join(parts) + expr.text[1]
        case Op.RATIO:
            return " : ".join(parts)
        case Op.LIST | Op.AND:
            return ", ".join(parts)
        case Op.OR:
            return style.word("or").join(parts)
    signs_between = [style.between(style.sign(sign)) for sign in expr.text]
    return "".join(a + b for a, b in zip(parts, [*signs_between, ""], strict=True))


def _beside(left: str, right: str) -> str:
    """Keep a command or an exponent apart from a letter that follows it."""
    ambiguous = re.search(r"(\\[a-zA-Z]+|pi|\^\w+)$", left) and right[0].isalpha()
    return left + (" " if ambiguous else "") + right


def _exponent(exponent: Expr, style: Style) -> str:
    text = write(exponent.fresh(), style)
    whole = re.fullmatch(r"[-−]?\d+", text)
    if style.latex:
        return f"^{text}" if len(text) == 1 else f"^{{{text}}}"
    if whole and style.superscripts:
        return text.replace("−", "-").translate(SUPERSCRIPTS)
    return f"^{text}" if whole or len(text) == 1 else f"^({text})"


def _unit(unit: str, style: Style) -> str:
    if unit in ("%", "°"):
        return {"%": r"\%", "°": r"^\circ"}[unit] if style.latex else unit
    if not unit:
        return ""
    return rf" \text{{ {unit}}}" if style.latex else f" {unit}"


def _call(expr: Expr, parts: list[str], style: Style) -> str:
    name = expr.text.rstrip("°")
    inner = write(expr.args[0].bare, style)
    match name:
        case "abs":
            return f"|{inner}|"
        case "factorial":
            return f"{parts[0]}!"
        case "sqrt" | "root" if style.latex:
            return r"\sqrt" + "".join(f"[{index}]" for index in parts[1:]) + f"{{{inner}}}"
        case "sqrt":
            is_bracketed = expr.args[0].bare.args or style.root == "sqrt"
            return style.root + (f"({inner})" if is_bracketed else inner)
        case "root":
            return f"({inner})^(1/{parts[1]})"
        case "choose" if style.latex:
            return rf"\binom{{{inner}}}{{{write(expr.args[1].bare, style)}}}"
        case "choose":
            return f"C({inner}, {write(expr.args[1].bare, style)})"
        case "log" if parts[1:]:
            base = write(expr.args[1].bare, style)
            return rf"\log_{{{base}}}({inner})" if style.latex else f"log_{base}({inner})"
        case "derivative":
            front = rf"\frac{{d}}{{d{parts[1]}}}" if style.latex else f"d/d{parts[1]}"
            return f"{front}({inner})"
        case "integral" | "between":
            ends = [write(end.bare, style) for end in expr.args[2:]]
            limits = "_{{{}}}^{{{}}}".format(*ends) if ends else ""
            if name == "between":
                return f"[{inner}]{limits}"
            sign, gap = (r"\int", r"\,") if style.latex else ("∫", " ")
            return f"{sign}{limits} {parts[0]}{gap}d{parts[1]}"
    command = style.latex and len(name.rstrip("'⁻¹")) > 2 - (name == "ln")
    bare = style.bare_functions and len(name) > 2 and re.fullmatch(r"\d*(\\?[a-zθ]+)?", inner)
    return ("\\" if command else "") + (f"{name} {inner}" if bare else f"{name}({inner})")
