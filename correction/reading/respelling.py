"""Give each thing that has many spellings a single one, and remember where it stood in the line."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from correction.language.vocabulary import LONG_NUMBER, number_named
from correction.records.result import Span

UNIT = (
    r"(?:\\(?:text|mathrm)\{ ?)?([kc]?m|kg|g|N|J|s|h|hr|min|sec|rad|ft|mi|mol|L)\}?"
    r"(\^[23]|\^\{[23]\}|)"
)
END = r"(?![a-zA-Z])"

# Each replacement makes at most one token that has a place in the line: its last.
# The domains add theirs at the end.
SPELLINGS = [(re.compile(pattern), replacement) for pattern, replacement in (
    # Crossed out
    (r"~~.+?~~|\\(?:[bx]?cancel|sout|st)\s*\{(?:[^{}]|\{[^{}]*\})*\}|(?:.\u0336)+", " "),
    # MathLive, MathQuill and Word
    (r"\\(?:mathrm|operatorname|text)\s*\{\s*d\s*\}\s*(?=[a-zA-Z\\^}])|\\differentialD\s*|ⅆ", " d"),
    (r"\\exponentialE\s?|\\mathrm\s*\{\s*e\s*\}|ⅇ", " e"),
    (r"\\imaginaryI\s?|\\mathrm\s*\{\s*i\s*\}|ⅈ", "i"),
    (r"\\(?:operatorname|mathrm)\s*\{\s*((?:arc)?(?:sin|cos|tan)|cosec|sec|csc|cot|ln|log)\s*\}",
     r"\\\1"),
    (r"\^\s*\{\s*(?:\\prime\s*\\prime|\\doubleprime|′′|″)\s*\}|″|’’", "''"),
    (r"\^\s*(?:\{\s*(?:\\prime|′)\s*\}|\\prime)|(?<=\b[fghyuv])’", "'"),
    (r"\\(?:mathrm|text)\{((?:[A-Za-z]{1,3}(?:\\[,; ]| ))+[A-Za-z]{1,3})\^\{(-\d)\}\}", r"\1^\2"),
    (r"(?<=[A-Za-z])\\,(?=[A-Za-z])", " "),
    (r"\\m(left|right)", r"\\\1"),
    (r"\\lparen\s?|〖", "("), (r"\\rparen|〗", ")"), (r"\\lbrack\s?", "["), (r"\\rbrack", "]"),
    (r"\\lbrace\s?", r"\\{"), (r"\\rbrace", r"\\}"),
    (r"\\left\s*\\\{\s*(?=\\begin)|\\(?:left|right)\s*\.|\\placeholder\{\}|[\u2061\u2062]", " "),
    (r"\\begin\{array\}\s*\{[lcr| ]*\}|\\(?:begin|end)\{(?:array|cases)\}", r"\\\\"),
    (r"(?:\\ ){2,}|\\hspace\{[^{}]*\}|\t", "   "),
    (r"\\ |\\space\b|\\[:;]|\\(?:thin|med)space", " "),
    (r"\\(?:overrightarrow|vec|overline|underline|mathbf|boldsymbol)\s*\{\s*([A-Za-z]{1,2})\s*\}",
     r"\1"),
    (r"\\(?:bar|hat)\s*\{\s*([a-z])\s*\}|([a-zA-Z])[\u0304\u0302]", r"\1\2_m"),
    (rf"(?:(?<=[\d}}] )|(?<=\d)(?=\\frac\{{\\))\\frac\{{{UNIT}\}}\{{{UNIT}\}}", r" \1\2/\3\4"),
    (r"\\(?:sum|Sigma)\s*(?=[A-Z]|\\tau)|[Σ∑] ?(?=[A-Z])", "Σ"),
    # Handwriting recognisers, which put a space between any two marks
    (r"(?<=\d) \. (?=\d)", "."),
    (r"(?<=[a-zA-Z\]|]) (?=_)|(?<=[\w}]) (?=\^\s*\{)|(?<=[_^]) (?=\{)", ""),
    (r"\^\s*\{\s*\\circ\s*\}|(?<=\d)˚|(?<=\d)\^o\b|(?<=\d)ᵒ", "°"),
    # Calculators
    (r"(?<![\w.])(\d+(?:\.\d+)?(?=E)|\d+\.\d+)[Ee]\+?(-?\d\d?)(?![\w.])", r"(\1×10^{\2})"),
    # Home-made spellings
    (r"(?<![a-z])rad(?=\(?\d)|(?<=\d )rad (?=\d+(?: ?[a-z]{2})?$)", "√"),
    (rf"(?i)(?<![a-z])(?:the )?cube ?root(?: of)?{END}(?= ?[\d(]| ?[a-z]\b)", "∛"),
    (rf"(?i)(?<![a-z\\])(?:(?:the )?(?:square ?root|sq ?rt)(?: of)?|rt){END}(?= ?[\d(]| [a-z]\b)",
     "√"),
    (r"(?<![a-z] )(?<![a-z])root(?= ?[\d(])|(?<![a-z])root(?=[\d(]|[xy]\b)|(?<=\d )root(?= \d)"
     r"|(?:(?<=\bis )|(?<=\bso )|(?<=times )|(?<=plus )|(?<=\band ))root(?= \d)", "√"),
    (r"(?:(?<=[\d)])|(?<=\b[a-df-ln-z])) squared\b", "²"),
    (r"(?:(?<=[\d)])|(?<=\b[a-df-ln-z])) cubed\b", "³"),
    (r"(?<=[\w)]) to the power(?: of)? (?=[-\d(])", "^"),
    (r"(?<![a-zA-Z\\])(?:pi|Pi|PI)(?=[rdh]{0,2}(?![a-zA-Z]))", "π"),
    (r"(?<![a-zA-Z\\])(?:theta)\b|(?:(?<=sin)|(?<=cos)|(?<=tan))theta\b", "θ"),
    (r"(?<![a-zA-Z\\])lambda\b", "λ"),
    (r"(?<![a-zA-Z\\])inf(?:inity)?\b(?=\s*[)\],])", "∞"),
    (r"(?<![a-zA-Z\\])[dD]elta ?(?=[A-Za-z]\b)|∆|\\Delta ?(?=[A-Za-z])", "Δ"),
    (r"(?<![a-z])(?:a(?=\w+\()|inv ?|inverse |shift )(sin|cos|tan)(?: of)?(?= ?[(\d.])", r"arc\1"),
    (r"(sin|cos|tan)-1(?= ?\()", r"arc\1"),
    (r"\b(Sin|SIN)(?=[\d( ])", "sin"), (r"\b(Cos|COS)(?= ?[\d(])", "cos"),
    (r"\b(Tan|TAN)(?= ?[\d(])", "tan"), (r"\bLn(?= ?[\d(])", "ln"), (r"\bLog(?= ?[\d(])", "log"),
    (r"(?<=log)([2-9]) (?=[(\[])", r"_\1"),
    (r"(?:\{\})?\^\{?(\d+)\}? ?(?:C|\\mathrm\{C\})_\{?(\d+)\}?(?<!\{\d)|(\d+) choose (\d+)",
     r"\\binom{\1\3}{\2\4}"),
    (r"\bnegative (?=\d)|(?<=\bis )minus (?=\d)", "-"),
    (r"log base (\d+) of", r"log_\1"), (r"\blog ?[eₑ](?= ?[\d(|])", "ln"),
    (r"(?<![A-Za-z])([fgh])(?:\^\{-1\}|\^\(-1\)|\^?[-−]1|⁻¹)(?=(?:\\left)?\()", r"\1⁻¹"),
    (r"\(([fgh]) ?(?:∘|o|\\circ) ?([fgh])\)(?=(?:\\left)?\()", r"\1\2"),
    (r"(?:(?<=^)|(?<=[,=+] )|(?<=  )|(?<=so )|(?<=\bm))<(?=[A-Z]{1,3}\b)", "∠"),
    (r"\bm ?(?:∠|\\angle)", "∠"),
    (r"(?<=[\d)]) ?(?:plus or minus|\+or-)|\+ ?/ ?[-−]|plus or minus", "±"),
    (r"(?<=\b[a-zθ] )(?:can ?not|can['’]?t|does ?n[o'’]?t) (?:be|equal|=)(?= [-−\d])|=/=", "≠"),
    (r"\bmod ([a-z])(?= ?[<>≤≥])", r"|\1|"),
    (r"(?<=\d)\.\.(?!\.)", "…"), (r"(?<=\d )~(?= ?[$£€]?\d)", "≈"), (r"(?<=\S) ?//\s*$", " "),
    (r"ᵗ", "^t"), (r"ᵏ", "^k"),
)]  # fmt: skip
MATRIX = re.compile(
    r"\\begin\{([pb]matrix)\}.*?\\end\{\1\}|[(\[](?:[-−+\d./ ,]{1,40};){1,3}[-−+\d./ ,]{1,40}[)\]]"
)
RAISED_CHOICE = re.compile(r"[⁰¹²³⁴-⁹]+(?=C[₀-₉])|(?<=[⁰¹²³⁴-⁹]C)[₀-₉]+")
DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


@dataclass(frozen=True)
class Respelled:
    text: str
    places: tuple[Span, ...]
    """For each of its characters, those of the line that it stands for."""

    def span(self, start: int, end: int) -> Span:
        if start < end:
            return self.places[start][0], self.places[end - 1][1]
        at = self.places[start - 1][1] if start else 0
        return at, at


def _as_a_tuple(matrix: re.Match[str]) -> str:
    """Its entries row by row, in as many characters."""
    text = matrix[0]
    if text[0] != "\\":
        return re.sub(r";|(?<=[\w)]) (?= *[-−]?[\w(])(?![-−+] )", ",", text)
    text = re.sub(r"\\begin\{\w+\}", lambda found: "(".rjust(len(found[0]), "\u200b"), text)
    text = re.sub(r"\\end\{\w+\}", lambda found: ")".ljust(len(found[0]), "\u200b"), text)
    return text.replace("&", ",").replace("\\\\", ",\u200b")


def respelled(line: str) -> Respelled:
    text = RAISED_CHOICE.sub(lambda found: found[0].translate(DIGITS), line)
    text = LONG_NUMBER.sub(
        lambda found: str(number_named(found[0])).ljust(len(found[0]), "\u200b"), text
    )
    text = MATRIX.sub(_as_a_tuple, text)
    places = [(n, n + 1) for n in range(len(line))]
    for pattern, replacement in SPELLINGS:
        for found in reversed([m for m in pattern.finditer(text) if m[0]]):
            a, b = found.span()
            new, start, end = found.expand(replacement), places[a][0], places[b - 1][1]
            new = unicodedata.normalize("NFKC", new) if new.startswith("_{") else new
            text = text[:a] + new + text[b:]
            places[a:b] = [(start, start)] * (len(new) - 1) + [(start, end)] * bool(new)
    return Respelled(text, tuple(places))
