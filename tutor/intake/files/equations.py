"""The mathematics of Word's equation editor (OMML) and of web pages (MathML), as LaTeX."""

import re
import unicodedata
from collections.abc import Callable

from lxml.etree import _Element as Element

OMML = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_INVISIBLE = dict.fromkeys([0x200B, 0x2061, 0x2062, 0x2063, 0x2064])
_PRIMES = {"′": "'", "’": "'", "″": "''", "‴": "'''"}
_BINOMIAL = re.compile(r"\\binom\{[^{}]*\}\{[^{}]*\}")
"""It has brackets of its own."""
_OPERATORS = {"∫": r"\int", "∑": r"\sum", "∏": r"\prod"}


def script(mark: str, text: str) -> str:
    """A power or a subscript. Without braces, a digit after it would join it."""
    text = text.strip().replace("∘", "°").replace("◦", "°")
    text = "".join(_PRIMES.get(character, character) for character in text)
    is_suffix = mark == "^" and text in ("st", "nd", "rd", "th", "°", "'", "''", "'''")
    return f"{mark}{{{text}}}" if text and not is_suffix else text


def _base(text: str) -> str:
    """An editor shows no brackets around a base of several terms, and means them."""
    is_bracketed = text.endswith((")", "]", "|")) and text.startswith(("(", "[", "|"))
    return f"({text})" if re.search(r".[-+−]|\\frac", text) and not is_bracketed else text


def _root(degree: str, inside: str) -> str:
    return rf"\sqrt[{degree}]{{{inside}}}" if degree else rf"\sqrt{{{inside}}}"


def _matrix(rows: list[list[str]]) -> str:
    if any(re.search("[=<>≤≥]", cell) for row in rows for cell in row):
        return "\n".join(map("".join, rows))  # It only lines up the steps.
    return r"\begin{matrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{matrix}"


def plain_letters(text: str | None) -> str:
    """Editors store italic letters as characters of their own."""
    plain = (unicodedata.normalize("NFKC", c) if _is_styled(c) else c for c in text or "")
    return "".join(plain).translate(_INVISIBLE)


def _is_styled(character: str) -> bool:
    """The italic h is apart from the other italics, and a ligature is two letters."""
    return ord(character) > 0xFFFF or character in "ℎﬀﬁﬂﬃﬄ"


def from_omml(node: Element) -> str:
    def part(name: str) -> str:
        return "".join(map(from_omml, node.findall(OMML + name)))

    def setting(name: str, default: str) -> str:
        found = node.find(f"{node.tag!s}Pr/{OMML}{name}")
        return default if found is None else found.get(OMML + "val", default)

    def items(of: Element = node) -> list[str]:
        return [from_omml(each) for each in of.findall(OMML + "e")]

    def scripts() -> str:
        return script("_", part("sub")) + script("^", part("sup"))

    def fraction() -> str:
        command = "binom" if setting("type", "") == "noBar" else "frac"
        return rf"\{command}{{{part('num')}}}{{{part('den')}}}"

    def operator() -> str:
        sign = setting("chr", "∫")
        return f"{_OPERATORS.get(sign, sign)}{scripts()} {part('e')}"

    def bracketed() -> str:
        inside = setting("sepChr", "|").join(items())
        if "\n" in inside or _BINOMIAL.fullmatch(inside):
            return inside
        return setting("begChr", "(") + inside + setting("endChr", ")")

    writers: dict[str, Callable[[], str]] = {
        "t": lambda: plain_letters(node.text),
        "f": fraction,
        "rad": lambda: _root(part("deg"), part("e")),
        "d": bracketed,
        "func": lambda: f"{part('fName')} {part('e')}",
        "nary": operator,
        "limLow": lambda: part("e") + script("_", part("lim")),
        "bar": lambda: rf"\overline{{{part('e')}}}",
        "acc": lambda: part("e") + setting("chr", "\N{COMBINING CIRCUMFLEX ACCENT}"),
        "m": lambda: _matrix([items(row) for row in node.findall(OMML + "mr")]),
        "eqArr": lambda: "\n".join(items()).replace("&", ""),
        "oMathPara": lambda: "\n".join(map(from_omml, node.findall(OMML + "oMath"))),
        "br": lambda: "\n",
        **dict.fromkeys(("sSup", "sSub", "sSubSup"), lambda: _base(part("e")) + scripts()),
    }
    writer = writers.get(str(node.tag).rpartition("}")[2])
    return writer() if writer else "".join(map(from_omml, node))


def from_mathml(node: Element) -> str:
    for source in node.iterfind("semantics/annotation[@encoding='application/x-tex']"):
        return (source.text or "").strip()
    if node.tag == "mtable":
        return _matrix([[from_mathml(cell) for cell in row] for row in node])
    parts = [from_mathml(child) for child in node]
    whole, (a, b, c, *_) = "".join(parts), [*parts, "", "", ""]
    whole = re.sub(rf"\(({_BINOMIAL.pattern})\)", r"\1", whole)
    token = plain_letters(node.text).strip()
    is_barless = re.fullmatch(r"0(?:\.0*)?[a-z%]*", node.get("linethickness", ""))
    written = {
        "mi": f" {token} " if len(token) > 1 else token,
        "mtext": plain_letters(node.text),
        "mfrac": rf"\{'binom' if is_barless else 'frac'}{{{a}}}{{{b}}}",
        "msqrt": _root("", whole),
        "mroot": _root(b, a),
        "msup": _base(a) + script("^", b),
        "mfenced": node.get("open", "(") + ",".join(parts) + node.get("close", ")"),
        "mspace": "\n" if node.get("linebreak") == "newline" else " ",
        "semantics": a,
        **dict.fromkeys(("msub", "munder"), a + script("_", b)),
        **dict.fromkeys(("msubsup", "munderover"), a + script("_", b) + script("^", c)),
    }
    return written.get(str(node.tag), token + whole)
