"""Whether a line from a mathematics keyboard was read as it stands.

Such a line is one formula, whose layout its writer saw. The guesses that serve hurried text, and
the marks that are passed over in a sentence, are misreadings here.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from correction.expressions.latex import Typesetter
from correction.expressions.terms import factors
from correction.expressions.tree import Expr, Op
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect
from correction.reading.scanning import FUNCTIONS

MOST_BRACKETS = 150
"""It bounds how deeply the marks of a line are nested."""

_KEYED = re.compile(r"\$(?:\\.|[^$\\])+\$")
_MARK = re.compile(r"\\[a-zA-Z]+|\\.|\S")
_ARGUMENTS = {"^": 1, "_": 1, "√": 1, r"\frac": 2, r"\binom": 2}
_ALIKE = [(re.compile(pattern), mark) for pattern, mark in (
    (r"\\[ ,;:!]|\\math(?:open|close)\{\}", " "),
    (r"\\(?:left|right|text|mathrm|operatorname)(?![a-zA-Z])", " "),
    (r"\\lbrack", "["), (r"\\rbrack", "]"), (r"\\[lr]?vert", "|"), (r"\\[dt]frac", r"\\frac"),
    (r"\\?sqrt", "√"), (r"\\(?:times|cdot)(?![a-zA-Z])|[×·]", "*"), (r"\\pounds", "£"),
    (r"\\([lgn]e)q(?![a-zA-Z])", r"\\\1"), (r"\\lt(?![a-zA-Z])", "<"), (r"\\gt(?![a-zA-Z])", ">"),
    (r"\\degree|\^\{\\circ\}|\^\\circ", "°"), (r"\\doubleprime", "''"), (r"\\prime", "'"),
    (r"\^\{('+)\}", r"\1"), ("π", "pi"), ("θ", "theta"),
    (rf"\\({FUNCTIONS}|pi|theta|alpha|beta|lambda)(?![a-zA-Z])", r" \1"),
    (r"(sin|cos|tan)\^\{-1\}", r"arc\1"), ("cosec", "csc"),
)]  # fmt: skip
_KEYS_COMMAND = re.compile(
    "frac|sqrt|times|div|pm|le|ge|ne|approx|pi|theta|infty|left|right|[lr]brack|[lr]brace|degree"
    "|pounds|prime|sin|cos|tan|log|ln|int|Rightarrow|square|backslash|[%$#&, ]"
)
_STACKED_UNIT = re.compile(r"\\frac \{((?:[a-zA-Z] )+)\}\{((?:[a-z] )+(?:\^ \{\d \})?)\}")
_WORD = r"[A-Za-z]+(?:\^\{\\prime\}[a-z]+)?"
_SPACE = r"\\[ ,;]|\s|\\q?quad"
_ARROW = r"\\(?:Rightarrow|therefore|implies)"
_ACCURACY = rf"\d(?:{_SPACE})?(?:dp|d\.p\.?|sf|s\.f\.?)"
_NOTE = rf"(?:\\left)?\((?:[1-9]|(?>{_ACCURACY}|[A-Za-z]{{2,}}|{_SPACE})+)(?:\\right)?\)"
"""An equation's number, or words in brackets."""
_PROSE = re.compile(
    rf"(?>{_SPACE}|{_ACCURACY}|{_ARROW}|[,;]|\\text\{{[A-Za-z ,.:]*\}}|{_WORD}[.:?!]?"
    rf"|[.:](?={_SPACE}|$)|(?:(?<=\s)|^){_NOTE}(?={_SPACE}|$))*"
)
"""All that may stand outside the claims."""
_OPENING = re.compile(rf"(?:[=<>]|\\(?:[lgn]eq?|approx))(?:{_SPACE})*$")
_POINT = re.compile(r"(?<![A-Za-z])[A-Z]$")
_NO_PRODUCT = re.compile(rf"or|and|so|if|let|of|sqrt|{FUNCTIONS}|(?<=[\w)}}]\\ )(?:[ckm]m|kg|ml)")
"""Letters that are not meant as factors."""


def is_keyed(text: str) -> bool:
    return bool(_KEYED.fullmatch(text))


def keyed_dialect(dialect: Dialect) -> Dialect:
    """There are keys for a point and a power, so 0,3 is a list, and the e of 2e - 1 is a letter."""
    return replace(dialect, decimal_comma=False, flat_powers=False, letters=dialect.letters | {"e"})


def as_shown(text: str) -> str | None:
    """An unread line as LaTeX that KaTeX can set, if it has only what the keys write."""
    latex = text[1:-1].replace(r"\placeholder{}", r"\square ")
    is_known = all(map(_KEYS_COMMAND.fullmatch, re.findall(r"\\([a-zA-Z]+|.)", latex)))
    if not is_known or re.search(r"\\sqrt\[[^]]*\[|\\sqrt\[[^]]*\](?!\{)", latex):
        return None
    # TeX allows nothing a second power or a second subscript.
    return re.sub(r"(?<=\})(?<!_\{\w\})(?=[_^])|(?<=_\{\w\})(?=_)", "{}", latex)


def is_as_written(line: Line) -> bool:
    """Each claim, set from its tree, has the marks that were typed, and the rest is only words."""
    text, at = line.text, 1
    if line.unread or sum(map(text.count, "{[(")) > MOST_BRACKETS:
        return False
    for claim in line.claims:
        start, end = claim.span
        gap = _OPENING.sub("", text[at:start]) if claim.opening else text[at:start]
        if claim.expr.op is Op.TUPLE:
            gap = _POINT.sub("", gap)
        if not (_is_prose(gap, text[at - 1], text[start]) and _is_whole(text, claim)):
            return False
        at = end
    return at < len(text) and _is_prose(text[at:-1], text[at - 1], "$")


def _is_prose(gap: str, before: str, after: str) -> bool:
    """Nothing in it is mathematics, and it is what parts the claims on either side."""
    if before != "$" and after != "$" and not gap.strip(".:"):
        return False
    glued = (before != "$" and gap[:1].isalpha()) or (
        after != "$" and re.search(r"(?<![\\A-Za-z])[A-Za-z]+$", gap)
    )
    return not glued and bool(_PROSE.fullmatch(gap))


def _is_whole(text: str, claim: Claim) -> bool:
    nodes = list(claim.expr.walk())
    letters = {node.span[0] for node in nodes if node.op is Op.SYMBOL and node.span}
    spelled = (set(range(*word.span())) for word in _NO_PRODUCT.finditer(text, *claim.span))
    if claim.cues & Cue.ASIDE or any(word <= letters for word in spelled):
        return False
    # Beside a ratio, 4:10 is no time of day.
    if {node.op for node in nodes if ":" in node.text} >= {Op.WORD, Op.DIV}:
        return False
    shown = Typesetter(stacked=False).latex(claim.expr)
    return not any(map(_is_a_guess, nodes)) and _marks(shown) == _marks(text[slice(*claim.span)])


def _is_a_guess(node: Expr) -> bool:
    """Layouts that look the same whether or not they were understood."""
    if node.op is Op.MUL and not node.text:
        left, right = factors(node.args[0])[-1], node.args[1]
        # 2 and 7/5, side by side, may be a sum or a product.
        return left.op is Op.NUMBER and right.op is Op.DIV and _is_plain(right)
    last = node.layout[-1] if node.layout else ""
    if node.op is Op.QUANTITY:  # A digit taken for a power, or factors taken for a noun.
        return bool(re.search(r"[a-z]\d" if node.text else "^[A-Za-z]{3}", last))
    return node.op is Op.NUMBER and bool(re.search(r"\de", last))


def _is_plain(fraction: Expr) -> bool:
    return all(part.core.op is Op.NUMBER for part in fraction.args)


def _marks(latex: str) -> str:
    """What LaTeX shows, in one spelling, with braces only round arguments."""
    for pattern, mark in _ALIKE:
        latex = pattern.sub(mark, latex)
    return _STACKED_UNIT.sub(r"\1/ \2", _until("", iter(_MARK.findall(latex))))


def _until(closer: str, marks: Iterator[str]) -> str:
    shown = ""
    for mark in marks:
        if mark == closer:
            break
        if mark == "(" and closer == ")":
            shown += f"( {_until(')', marks)}) "
        elif mark == "{":
            shown += _until("}", marks)
        else:
            shown += f"{mark} "
            shown += "".join(_argument(marks) for _ in range(_ARGUMENTS.get(mark, 0)))
    return shown


def _argument(marks: Iterator[str]) -> str:
    mark = next(marks, "")
    if mark == "[":
        return f"[{_until(']', marks)}]{_argument(marks)}"
    closer = {"{": "}", "(": ")"}.get(mark)
    return "{" + (_until(closer, marks) if closer else f"{mark} ") + "}"
