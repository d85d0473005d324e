"""Read the form that a question demands of its answer."""

from __future__ import annotations

import re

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
    (
        Shape.FACTORISED,
        r"(?:^\W*|\b(?:hence|then),? )(?:fully |completely )?factor(?:i[sz]e)?\b(?!.*\bsolve)",
    ),
    (Shape.EXPANDED, r"^\W*(?:expand|multiply out)\b"),
    (Shape.SIMPLEST, r"simplest form|lowest terms|\bsimplify"),
)


ESTIMATING = re.compile(rf"(?i)\bround\w* (?:each|every|all) (?![\w ]*answer)[^.,]*?{COUNT}[sd]")
"""It is the data that are to be rounded, and not the answer."""


def demanded_form(text: str) -> Form | None:
    text = ESTIMATING.sub("", text)
    for shape, pattern in DEMANDS:
        if found := re.search(pattern, text, re.IGNORECASE | re.DOTALL | re.MULTILINE):
            count = found[1].lower() if found.groups() else "0"
            return Form(shape, COUNTS.get(count) or int(count))
    return None


def form_named(name: str) -> Form | None:
    shape, _, digits = name.partition(":")
    return None if shape == ANY_FORM else Form(Shape(shape), int(digits or 0))


def suggest_form(problem: str) -> str:
    """The key in FORMS of the form that a problem's wording asks for."""
    form = demanded_form(problem[:PROBLEM_CHARACTERS])
    return form.name if form and form.name in FORMS else ANY_FORM
