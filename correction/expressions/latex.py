"""Typeset a tree as LaTeX, with chosen parts of the student's line highlighted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from correction.expressions.tree import Expr, Op, is_numeral
from correction.expressions.writing import LATEX, write
from correction.records.result import Span

SIGNS = {Op.ADD: "+", Op.SUB: "-", Op.NEG: "-", Op.PLUS_MINUS: r"\pm "}
ESCAPED = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}


def as_text(words: str) -> str:
    return (
        r"\text{" + re.sub(r"[\\^~{}$%&#_]", lambda m: ESCAPED.get(m[0], "\\" + m[0]), words) + "}"
    )


def _highlighted(latex: str) -> str:
    return rf"\htmlClass{{changed}}{{{latex}}}"


@dataclass(frozen=True)
class Typesetter:
    marked: Sequence[Span] = ()
    stacked: bool = True
    """Whether a/b may become a stacked fraction. Not where that would settle an ambiguity."""

    def is_marked(self, start: int, end: int) -> bool:
        return start < end and any(a < end and start < b for a, b in self.marked)

    def latex(self, expr: Expr) -> str:
        if expr.span and expr.span[0] < expr.span[1]:
            whole = any(a <= expr.span[0] and expr.span[1] <= b for a, b in self.marked)
            if whole or (not expr.args and self.is_marked(*expr.span)):
                return _highlighted(Typesetter((), self.stacked).latex(expr))
        if not expr.args:
            return _digits(expr) if expr.op is Op.NUMBER else _name(expr)
        return self.node(expr, [self.latex(arg) for arg in expr.args])

    def sign(self, expr: Expr, index: int, latex: str) -> str:
        """The sign that stands before an argument."""
        spans = [(expr.span or (0, 0))[:1] * 2, *(arg.span or (0, 0) for arg in expr.args)]
        if not self.is_marked(spans[index][-1], spans[index + 1][0]):
            return latex
        kind = "mathrel" if expr.op is Op.CHAIN else "mathbin" if index else "mathord"
        return rf"\{kind}{{{_highlighted(latex)}}}"

    def node(self, expr: Expr, parts: list[str]) -> str:
        match expr.op:
            case Op.ADD | Op.SUB | Op.NEG | Op.PLUS_MINUS:
                return (
                    "".join(parts[:-1])
                    + self.sign(expr, len(parts) - 1, SIGNS[expr.op])
                    + parts[-1]
                )
            case Op.MUL:
                return self.product(expr, parts)
            case Op.DIV:
                return self.division(expr, parts)
            case Op.POW:
                return self.power(expr, parts)
            case Op.GROUP if expr.text == "½" and expr.layout and "." in expr.layout[0]:
                return expr.layout[0]
            case Op.GROUP:
                return (
                    "+" + parts[0]
                    if expr.text == "+"
                    else _bracketed(parts[0], {"(": "()", "[": "[]"}.get(expr.text))
                )
            case Op.TUPLE:
                return _bracketed(r",\ ".join(parts), None if "{" in expr.text else expr.text)
            case Op.MIXED:
                return parts[0] + Typesetter(self.marked).latex(expr.args[1])
            case Op.QUANTITY:
                return _quantity(expr, parts[0])
            case Op.CALL:
                return self.call(expr, parts)
        return parts[0] + "".join(self.joint(expr, n) + part for n, part in enumerate(parts[1:], 1))

    def joint(self, expr: Expr, index: int) -> str:
        if expr.op is Op.CHAIN and expr.layout and re.fullmatch(r" [a-z ]+ ", expr.layout[index]):
            return as_text(expr.layout[index])
        if expr.op is Op.CHAIN:
            return self.sign(expr, index, f" {LATEX.sign(expr.text[index - 1])} ")
        if expr.op is Op.RATIO:
            return " : "
        word = re.search("or|and|but", expr.layout[index] if expr.layout else "")
        return (
            as_text(f" {word[0]} ")
            if word
            else r"\cup "
            if expr.layout and re.search("∪|cup", expr.layout[index])
            else r",\ "
        )

    def inner(self, expr: Expr) -> str:
        """An argument that the layout itself sets apart, so that it needs no brackets."""
        return self.latex(expr.args[0] if expr.op is Op.GROUP and expr.text in "({" else expr)

    def product(self, expr: Expr, parts: list[str]) -> str:
        gap = expr.layout[1].replace("\\ ", " ") if expr.layout else ""
        is_beside_a_word = gap == " x " and any(part.op is Op.WORD for part in expr.args)
        if is_beside_a_word or re.fullmatch(r" [a-z ]{2,} ", gap):  # The x of "the x axis".
            return self.sign(expr, 1, as_text(gap)).join(parts)
        if expr.text:
            sign = r"\cdot " if re.search("[·⋅]|cdot", gap) else r"\times "
            return self.sign(expr, 1, sign).join(parts)
        left = expr.args[0]
        if self.stacked or not (gap.isspace() and left.op in (Op.DIV, Op.NUMBER)):
            return " ".join(parts)
        # The space in 1/2 at² is all that keeps it from being 1/(2at²), and TeX would drop it.
        if left.op is Op.DIV and is_numeral(left):
            parts[0] = Typesetter(self.marked).latex(left)
        return (" " if parts[0].startswith(r"\frac") else r"\ ").join(parts)

    def division(self, expr: Expr, parts: list[str]) -> str:
        top, bottom = expr.args
        # 24/4 × 2 and 24/4/2 read from left to right, which a stack would hide.
        simple = not (top.op is Op.DIV or (top.op is Op.MUL and top.text))
        if expr.text == "frac" or (expr.text == "/" and self.stacked and simple):
            return rf"\frac{{{self.inner(top)}}}{{{self.inner(bottom)}}}"
        return self.sign(expr, 1, r"\div " if expr.text == "÷" else expr.text).join(parts)

    def power(self, expr: Expr, parts: list[str]) -> str:
        base, exponent = expr.args
        if spelled := re.search(
            "squared|cubed", "".join(exponent.layout or ()) + "".join(expr.layout or ())
        ):
            return parts[0] + as_text(f" {spelled[0]}")  # -12 squared need not be -12².
        raised = "^{" + Typesetter(self.marked, stacked=False).inner(exponent) + "}"
        if base.op is Op.CALL and base.span == expr.span:
            return self.call(base, [self.latex(arg) for arg in base.args], raised)
        return f"{{{parts[0]}}}{raised}"

    def call(self, expr: Expr, parts: list[str], raised: str = "") -> str:
        name, inner = expr.text.rstrip("°"), self.inner(expr.args[0])
        match name:
            case "sqrt" | "root":
                return r"\sqrt" + "".join(f"[{part}]" for part in parts[1:]) + f"{{{inner}}}"
            case "abs":
                return _bracketed(inner, "||")
            case "factorial":
                return parts[0] + "!"
            case "choose":
                return rf"\binom{{{inner}}}{{{parts[-1]}}}"
            case "derivative":
                return rf"\frac{{d}}{{d{parts[1]}}}{parts[0]}"
            case "integral" | "between":
                limits = "_{{{}}}^{{{}}}".format(*parts[2:]) if parts[2:] else ""
                return (
                    parts[0] + limits
                    if name == "between"
                    else rf"\int{limits} {parts[0]}\,d{parts[1]}"
                )
        lettered = re.fullmatch(r"\w'*|[fgh]{2}|\w⁻¹", name)
        head = name.replace("⁻¹", "^{-1}") if lettered else rf"\operatorname{{{name}}}"
        return head + "".join(f"_{{{part}}}" for part in parts[1:]) + raised + parts[0]


def _bracketed(inner: str, pair: str | None) -> str:
    return rf"\mathopen{{}}\left{pair[0]}{inner}\right{pair[1]}\mathclose{{}}" if pair else inner


def _digits(number: Expr) -> str:
    raw = number.layout[0] if number.layout else ""
    if not re.fullmatch(r"[0-9.,{} ]+", raw):
        return as_text(raw) if re.fullmatch(r"[\d.]+[eE][-+−]?\d+", raw) else number.text
    return re.sub(r"\{,\}|,", "{,}", raw).replace(" ", r"\,")


def _name(expr: Expr) -> str:
    raw = expr.layout[0] if expr.layout else expr.text
    if derivative := re.fullmatch(r"(\w)('+)_(\w)", expr.text):
        order = "^2" * (len(derivative[2]) > 1)
        return rf"\frac{{d{order}{derivative[1]}}}{{d{derivative[3]}{order}}}"
    if expr.text == "…":
        return r"\dots "
    if re.match(r"\\(?:lim|sum|det|arg)", raw) and "html" not in raw:
        return raw + " "
    if expr.op is Op.WORD or "(" in expr.text:
        return as_text(_plain(raw))
    if expr.text.endswith("_m") and "_" not in raw:
        accent = "hat" if re.search("hat|\u0302", raw) else "bar"
        return f"\\{accent}{{{expr.text[0]}}}"
    if re.match(r"(?:m ?)?(?:\\?[aA]ngle|∠|<)", raw):
        return rf"\angle {expr.text}"
    return (raw if raw.lower() == expr.text.lower() else write(expr.fresh(), LATEX)) + " "


def _plain(raw: str) -> str:
    raw = re.sub(r"\\frac\{(\w+)\}(?=\{)", r"\1/", raw)
    return re.sub(
        r"\\(?:text\w*|mathrm|mbox|operatorname|left|right)\s*|\\[,;: ]|\\(?=[$%])|[{}~]",
        lambda m: " " * (m[0] in ("\\,", "~", "\\ ")),
        raw,
    )


def _quantity(expr: Expr, number: str) -> str:
    if (
        expr.text in ("%", "°")
        and expr.layout
        and not re.search("[a-z]{3}", re.sub(r"circ|\\degree", "", expr.layout[1]))
    ):
        return number + {"%": r"\%", "°": r"^\circ "}[expr.text]
    before, after = (_plain(part) for part in expr.layout or ("", ""))
    unit, caret, exponent = after.replace("$", "" if expr.text else "$").partition("^")
    raised = (
        f"^{{{exponent}}}"
        if caret and re.fullmatch(r"-?\d", exponent)
        else as_text(caret + exponent) * bool(caret)
    )
    return (
        as_text(before.replace(r"\pounds", "£")) * bool(before)
        + number
        + as_text(unit) * bool(unit)
        + raised
    )
