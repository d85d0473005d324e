"""Misconceptions about fractions, with numbers or letters."""

from correction.rules.misconception import Misconception

ENTRIES = (
    Misconception(
        "adding-tops-and-bottoms",
        "Adding tops and bottoms",
        truth="Fractions need a common denominator before they are added or subtracted",
        hint="Are the pieces the same size? Find a common denominator first.",
        forms=(
            ("a/b + c/d", "(a + c)/(b + d)", "(a*d + c*b)/(b*d)"),
            ("a/b - c/d", "(a - c)/(b - d)", "(a*d - c*b)/(b*d)"),
        ),
        example=("Work out 3/4 + 2/5", "5/9"),
    ),
    Misconception(
        "numerators-not-scaled",
        "Changing the denominator but not the numerator",
        truth="A numerator is multiplied by the same number as its denominator",
        hint="What did you multiply each denominator by? Do the same on top.",
        forms=(("a/b + c/d", "(a + c)/(b*d)", "(a*d + c*b)/(b*d)"),),
        example=("Work out 1/3 + 1/4", "2/12"),
    ),
    Misconception(
        "whole-number-added-to-the-top",
        "Adding a whole number to the numerator",
        truth="A whole number is written over the same denominator before it is added",
        hint="How many of these parts make one whole?",
        forms=(("m + a/b", "(m + a)/b", "(m*b + a)/b"),),
        example=("Work out 2 + 3/7", "5/7"),
    ),
    Misconception(
        "multiplying-top-and-bottom",
        "Multiplying top and bottom by the whole number",
        truth="A whole number multiplies only the numerator",
        hint="Write the whole number as a fraction over 1.",
        forms=(("m*(a/b)", "(m*a)/(m*b)", "(m*a)/b"),),
        example=("Work out 3 × (2/7)", "6/21"),
    ),
    Misconception(
        "cross-multiplying-a-product",
        "Cross-multiplying a product of fractions",
        truth="Fractions multiply top by top and bottom by bottom",
        hint="Which numbers are multiplied together?",
        forms=(("(a/b)*(c/d)", "(a*d)/(b*c)", "(a*c)/(b*d)"),),
        example=("Work out (2/3) × (5/7)", "14/15"),
    ),
    Misconception(
        "keeping-the-denominator-in-a-product",
        "Keeping a common denominator when multiplying",
        truth="When fractions are multiplied, so are their denominators",
        hint="Should a part of a part be bigger or smaller?",
        forms=(("(a/b)*(c/b)", "(a*c)/b", "(a*c)/(b*b)"),),
        example=("Work out (2/7) × (3/7)", "6/7"),
    ),
    Misconception(
        "inverting-the-wrong-fraction",
        "Inverting the wrong fraction",
        truth="To divide by a fraction, turn the second one upside down and multiply",
        hint="Which of the two fractions are you dividing by?",
        forms=(
            ("(a/b)/(c/d)", "(b/a)*(c/d)", "(a/b)*(d/c)"),
            ("(a/b)/(c/d)", "(b/a)*(d/c)", "(a/b)*(d/c)"),
        ),
        example=("Work out (3/4) ÷ (2/5)", "4/3 × 2/5"),
    ),
    Misconception(
        "dividing-without-inverting",
        "Dividing by a fraction without inverting it",
        truth="Dividing by a fraction multiplies by its reciprocal",
        hint="Should dividing by less than one make it bigger or smaller?",
        forms=(
            ("a/(c/d)", "a*(c/d)", "a*(d/c)"),
            ("(a/b)/m", "(a*m)/b", "a/(b*m)"),
        ),
        example=("Work out 6 ÷ (2/3)", "4"),
    ),
    Misconception(
        "cancelling-terms",
        "Cancelling terms instead of factors",
        truth="Only a factor of the whole top and the whole bottom cancels",
        hint="Is what you cancelled multiplying everything, or only added on?",
        forms=(
            ("(a + b)/(a + c)", "b/c", "(a + b)/(a + c)"),
            ("(a + b)/a", "b", "1 + b/a"),
        ),
        example=("Simplify (x + 4)/(x + 3)", "4/3"),
    ),
    Misconception(
        "dividing-one-term",
        "Dividing only one term of the numerator",
        truth="The denominator divides every term of the numerator",
        hint="Has every term on top been divided?",
        forms=(("(a + b)/c", "a/c + b", "a/c + b/c"),),
        example=("Simplify (6x + 9)/3", "2x + 9"),
    ),
    Misconception(
        "splitting-the-denominator",
        "Splitting a denominator",
        truth="A fraction splits over its numerator, never over its denominator",
        hint="Try it with small numbers in place of the letters.",
        forms=(("a/(b + c)", "a/b + a/c", "a/(b + c)"),),
        example=("Simplify 6/(x + 2)", "6/x + 3"),
    ),
    Misconception(
        "inverting-term-by-term",
        "Inverting a sum term by term",
        truth="The reciprocal of a sum is not the sum of the reciprocals",
        hint="Add the fractions first, and then turn the result over.",
        forms=(("1/x = 1/a + 1/b", "x = a + b", "x = (a*b)/(a + b)"),),
        example=("Solve 1/x = 1/3 + 1/6", "x = 9"),
    ),
)
