"""Notice the notation that a problem and its solution use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from correction.expressions.writing import Style
from correction.language.units import unit_named
from correction.reading.dialect import Dialect

LONE_LETTER = re.compile(r"(?<![A-Za-z\\'’])[A-Za-z](?![A-Za-z])")
TIMES_OR_ARTICLE = re.compile(
    r"(?<=[\w)%] )[xX](?= [-\d($£€.])(?! - )|(?<=\d)x(?=\d)|(?<=\d)[eE](?=[-+]?\d)"
    r"|\b[aAI](?= [a-z\d$£]\w)"
)
LAST_TERM = re.compile(r"(?<=[-+=] )[a-z]{2}(?=[.,$]|$)", re.MULTILINE)
"""The "at" of v = u + at, which is no word."""
DEFINED = re.compile(r"(?<![\w)])([A-Za-z])(?:\\left)?\([xtnθ](?:\\right)?\) ?=")
EVALUATED = re.compile(
    r"(?:^|[a-z,] |\$)([a-zA-Z])(?:\\left)?\([-−]?[\d.]+(?:\\right)?\) ?[=≈]", re.MULTILINE
)
DECIMAL_COMMA = re.compile(
    r"(?<![\d,(\[])0,\d|(?<![\d,(\[])(?<![(\[]-)\d+,\d\d?(?![\d,]|\\right) ?[-+*/×÷=a-z\\]"
)
IMAGINARY = re.compile(r"complex|[-+−] ?\w{0,3}i\b(?<!pi)|\di\b|\bi ?\^")
IN_DEGREES = re.compile(r"°|\\circ|degree")
IN_RADIANS = re.compile(
    r"π|(?<![a-z])pi(?![a-z])|radian|∫|\\int|[dD]ifferentia|deriv|[iI]ntegra|'\(|dy"
)
AFTER_NUMBER = re.compile(r"(?<=[\d$π⁰¹²³⁴-⁹] )[A-Za-zΩ]+(?:/[a-z]+)?")
X_FOR_TIMES = r"(?:(?<=[\d)] )|(?<=pi ))x(?= (?:[\d($£π√]|sin|cos|tan|pi\b))|(?<=\d)x(?=\d)"
LONE_P = re.compile(r"(?<![\w.])(?<!\d )p\b(?!\.a)")
ON_NUMBER = re.compile(r"(?<=\d)[A-Za-z](?![A-Za-z])")


def letters_in(text: str, units: frozenset[str] = frozenset()) -> frozenset[str]:
    """The letters that are used as symbols, judged before the text is read."""
    text = AFTER_NUMBER.sub(lambda m: "" if unit_named(m[0].split("/")[0]) else m[0], text)
    text = ON_NUMBER.sub(lambda m: "" if m[0] in units else m[0], text)
    lone = frozenset(LONE_LETTER.findall(TIMES_OR_ARTICLE.sub("", text)))
    return lone.union(*(pair for pair in LAST_TERM.findall(text) if lone & set(pair)))


def units_in(text: str) -> frozenset[str]:
    """With the SI units beside them: where there are kilograms, 750g is a mass."""
    named = {unit_named(part) for word in AFTER_NUMBER.findall(text) for part in word.split("/")}
    named |= {unit_named(word) for word in re.findall(r"(?<=\d)[a-z]{2}\b|[a-z]{5,}", text)}
    found = frozenset(filter(None, named))
    return found | {name[1] for name in found if len(name) == 2 and name[0] in "kcm"}


def dialect_of_problem(text: str, key: str = "") -> Dialect:
    both = f"{text}\n{key}"
    pence = "£" in both and not LONE_P.search(both)
    letters = letters_in(text) - ({"p"} if pence else set())
    return Dialect(
        letters=letters,
        unknowns=letters,
        units=units_in(both),
        pence=pence,
        functions=frozenset(DEFINED.findall(text)),
        imaginary=bool(IMAGINARY.search(both)),
        ratios="ratio" in text.lower() or bool(re.fullmatch(r"(?!\d+:\d\d\b).*\d ?: ?\d.*", key)),
        sure_of_angles=bool(IN_DEGREES.search(text)) != bool(IN_RADIANS.search(text)),
        degrees=_uses_degrees(text) and (bool(IN_DEGREES.search(text)) or _uses_degrees(key)),
    )


def with_solution(dialect: Dialect, steps: Sequence[str]) -> Dialect:
    text = "\n".join(steps)
    return replace(
        dialect,
        letters=dialect.letters | letters_in(text, dialect.units),
        functions=dialect.functions | frozenset(DEFINED.findall(text) + EVALUATED.findall(text)),
        pence=dialect.pence and not LONE_P.search(text),
        decimal_comma=bool(DECIMAL_COMMA.search(text)),
        raised_point=bool(
            re.search(r"\d·\d", text)
            and re.search(r"[×*]|\b0·\d|·\d+°", text)
            and not re.search(r"\d\.\d", text)
        ),
        flat_powers=bool(re.search(r"(?<![\d)] )(?<![a-z])[a-z][23] ?[-+]", text))
        and not re.search(r"\b[a-z]1", text),
        plus_minus=bool(re.search(r"\+- ?(sqrt|√)| \+- ", text)),
    )


def _uses_degrees(text: str) -> bool:
    return bool(IN_DEGREES.search(text)) or not IN_RADIANS.search(text)


def style_of(line: str, others: Iterable[str], *, in_maths: bool) -> Style:
    """The notation of a line, or where it shows none, of the student's other lines."""
    texts = (line, "\n".join(others))

    def first(pattern: str, default: str) -> str:
        found = next(filter(None, (re.search(pattern, text) for text in texts)), None)
        return found[0] if found else default

    latex = in_maths or bool(first(r"\\[a-zA-Z]{2}|\^\{", ""))
    unicode = bool(first(r"[×÷−√≤≥²³π]", "")) or not first(r"<=|>=|sqrt|\^|\*|pi\b", "")
    times = first(rf"\\times|\\cdot|[×·*]|{X_FOR_TIMES}", "×" if unicode else "*")
    tight = bool(re.search(r"\S[=<>]\S|^=\S|\d[a-z]?[-+]\d", line)) and not re.search(
        r" [-+−] ", line
    )
    return Style(
        latex=latex,
        dollars=in_maths and "$" in line,
        unicode=unicode,
        superscripts=first(r"\^|[²³⁴⁵⁶⁷⁸⁹]", "²" if unicode else "^") != "^",
        fraction=first(r"\\[dt]?frac", r"\frac"),
        times=r"\times" if latex and times in "×x" else times,
        minus="-" if latex else first(r"−|(?<![a-z]{2})-", "-"),
        plus_minus=first(r"±|\+/-", "±"),
        root=first(r"√|sqrt|root(?=[\d(])", "√" if unicode else "sqrt"),
        subscripts=bool(first("[₀-₉]", "")),
        bare_subscripts=bool(first(r"\b[A-Za-z]\d\b", "")),
        spaced=not tight,
        bare_functions=bool(first(r"(sin|cos|tan|ln)(\^2|²)? ?[\dxθ\\]", "")),
        bare_negatives=bool(first(r"[-+*/×] ?-\d", "")),
    )
