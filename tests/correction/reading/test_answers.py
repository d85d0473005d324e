import pytest

from correction import FORMS, suggest_form


@pytest.mark.parametrize(
    ("problem", "form"),
    [
        ("Solve 3x = 18", "any"),
        ("Write 6/8 in its simplest form.", "simplest"),
        ("Expand and simplify (x + 1)(x + 2)", "expanded"),
        ("Factorise fully 2x² + 6x", "factorised"),
        ("Factor x^2 - 9", "factorised"),
        ("Factorise and hence solve x² - 9 = 0", "any"),
        ("Find the scale factor.", "any"),
        ("Give the exact value of sin 60°.", "exact"),
        ("Leave your answer in terms of π.", "exact"),
        ("Write 7/3 as a mixed number.", "mixed-number"),
        ("Write 4500 in scientific notation.", "standard-form"),
        ("Write 1/x + 1/y as a single fraction.", "single-fraction"),
        ("Rationalize the denominator of 1/√2.", "rational-denominator"),
        ("Give x to two decimal places.", "decimal-places:2"),
        ("Find x (1 d.p.)", "decimal-places:1"),
        ("Round to the nearest whole number.", "decimal-places:0"),
        ("Give x to 3 s.f.", "significant-figures:3"),
        ("Give x to 9 decimal places.", "any"),
    ],
)
def test_the_form_is_suggested_by_the_wording(problem, form):
    assert suggest_form(problem) == form
    assert form in FORMS
