"""Read a key, and the form that a question demands of its answer."""

from __future__ import annotations

import re

from correction.expressions.tree import Expr, Op, both, either, is_statement
from correction.language.vocabulary import unit_named
from correction.reading.claim import Cue
from correction.reading.dialect import Dialect
from correction.reading.lines import read
from correction.reading.task import Key
from correction.records.forms import ANY_FORM, FORMS, Form, Shape
from correction.records.limits import PROBLEM_CHARACTERS

COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
COUNT = rf"\b(\d|{'|'.join(COUNTS)}) ?"
DEMANDS = (
    (Shape.DECIMAL_PLACES, COUNT + r"(?:decimal places?|d\.?p\b)"),
    (
        Shape.SIGNIFICANT_FIGURES,
        COUNT + r"(?:significant (?:figures?|digits?)|sig\.? ?figs?|s\.?f\b)",
    ),
    (Shape.DECIMAL_PLACES, r"nearest (?:whole number|integer)"),
    (Shape.STANDARD_FORM, r"(?:in|into|using) (?:standard (?:index )?form|scientific notation)"),
    (Shape.MIXED_NUMBER, r"as a mixed (?:number|fraction)"),
    (Shape.RATIONAL_DENOMINATOR, r"rationali[sz]e"),
    (Shape.EXACT, r"\bexact (?:value|answer|form|solution)|surd form|in terms of \$?(?:π|\\?pi)"),
    (Shape.SINGLE_FRACTION, r"as a single fraction"),
    (Shape.FACTORISED, r"^\W*(?:fully |completely )?factor(?:i[sz]e)?\b(?!.*\bsolve)"),
    (Shape.EXPANDED, r"^\W*(?:expand|multiply out)\b"),
    (Shape.SIMPLEST, r"simplest form|lowest terms|\bsimplify"),
)
CHOICE = re.compile(
    r"^\W*(?:option |answer:? )?\(?([A-E])\)?(?:$|[.:,]| \(| [-–]|(?<=\)) )", re.IGNORECASE
)


def demanded_form(text: str) -> Form | None:
    for shape, pattern in DEMANDS:
        if found := re.search(pattern, text, re.IGNORECASE | re.DOTALL | re.MULTILINE):
            count = found[1].lower() if found.groups() else "0"
            return Form(shape, COUNTS.get(count) or int(count))
    return None


def read_key(text: str, dialect: Dialect, options: dict[str, Expr | None]) -> Key | None:
    if options and (choice := CHOICE.match(text)) and choice[1].upper() in options:
        return Key(options[choice[1].upper()], choice[1].upper())
    lines = [read(line, dialect) for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if line.claims or line.unread]
    if not lines or lines[-1].unread:
        return None
    claims = [claim for claim in lines[-1].claims if Cue.ASIDE not in claim.cues]
    parts = [claim.expr for claim in claims]
    if statements := [part for part in parts if is_statement(part)]:
        alternatives = any(re.search(r"\bor\b", claim.lead) for claim in claims)
        return Key(either(statements) if alternatives else both(statements))
    # In "3 m by 4 m" or "A and C" nothing says which part is the answer, so all of it is.
    parts = [part for part in parts if not part.symbols] or parts
    if not parts or any(part.has(Op.WORD) for part in parts):
        return None
    measure = re.fullmatch(r"([\d.]+) ([a-z]+)(?: ?[23])?[ .]*", text.strip())
    if measure and unit_named(measure[2]):
        # The m of "3 m" is metres, even if the problem has a letter m as well.
        return read_key(measure[1], dialect, {}) if parts[0].symbols else Key(parts[0])
    return Key(parts[0] if len(parts) == 1 else Expr(Op.LIST, tuple(parts)))


def form_named(name: str) -> Form | None:
    shape, _, digits = name.partition(":")
    return None if shape == ANY_FORM else Form(Shape(shape), int(digits or 0))


def suggest_form(problem: str) -> str:
    """The key in FORMS of the form that a problem's wording asks for."""
    form = demanded_form(problem[:PROBLEM_CHARACTERS])
    return form.name if form and form.name in FORMS else ANY_FORM
