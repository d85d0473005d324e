"""Misconceptions about signs and the order of operations."""

from correction.algebra.sampling import sampled
from correction.records.result import ErrorType
from correction.rules.misconception import Misconception, negative, no_fractions

ENTRIES = (
    Misconception(
        "left-to-right",
        "Ignoring the order of operations",
        truth="Multiplication and division come before addition and subtraction",
        hint="Which operation has to be done first?",
        forms=(
            ("m + n*p", "(m + n)*p", "m + (n*p)"),
            ("m + n ÷ p", "(m + n) ÷ p", "m + (n ÷ p)"),
        ),
        example=("Work out 2 + 3 × 4", "5 × 4"),
        when=no_fractions("m", "n", "p"),
    ),
    Misconception(
        "multiplying-before-dividing",
        "Multiplying before dividing",
        truth="Multiplication and division are done from left to right",
        hint="Which of the two operations comes first as you read?",
        forms=(("m/n*p", "m/(n*p)", "(m/n)*p"),),
        example=("Work out 24 ÷ 4 × 2", "24 ÷ 8"),
        when=no_fractions("m", "n", "p"),
    ),
    Misconception(
        "subtracting-a-negative",
        "Subtracting a negative as if it were positive",
        truth="Subtracting a negative number adds",
        hint="Think of the number line: which way does taking away a negative move you?",
        forms=(("a - (-m)", "a - m", "a + m"),),
        example=("Work out 10 - (-4)", "6"),
        error_type=ErrorType.COMPUTATIONAL,
    ),
    Misconception(
        "two-negatives-in-a-sum",
        "Two negatives making a positive in a sum",
        truth="Adding two negative numbers gives a negative",
        hint="Start on the number line and move left twice. Where are you?",
        forms=(("-m - n", "m + n", "-(m + n)"),),
        example=("Work out -7 - 5", "12"),
        error_type=ErrorType.COMPUTATIONAL,
    ),
    Misconception(
        "detached-minus",
        "Leaving a minus sign behind",
        truth="A minus sign belongs to the number just after it",
        hint="Which number does each sign belong to?",
        forms=(
            ("-m + n", "-(m + n)", "n - m"),
            ("-m - n", "-(m - n)", "-(m + n)"),
        ),
        example=("Work out -9 + 4", "-13"),
        error_type=ErrorType.COMPUTATIONAL,
        when=lambda bound: not negative("n")(bound),
    ),
    Misconception(
        "smaller-from-larger",
        "Taking the smaller from the larger",
        truth="Taking away more than there is gives a negative",
        hint="Is the number that you take away bigger than the one you start with?",
        forms=(("m - n", "n - m", "m - n"),),
        example=("Work out 3 - 8", "5"),
        error_type=ErrorType.COMPUTATIONAL,
        when=lambda bound: 0 < (sampled(bound["m"]) or 0) < (sampled(bound["n"]) or 0),
    ),
    Misconception(
        "sign-of-a-product",
        "Wrong sign for a product or a quotient",
        truth="Like signs multiply or divide to a positive, and unlike signs to a negative",
        hint="Count the minus signs.",
        forms=(
            ("m*n", "-(m*n)", "m*n"),
            ("m/n", "-(m/n)", "m/n"),
        ),
        example=("Work out -4 × -5", "-20"),
        error_type=ErrorType.COMPUTATIONAL,
        when=lambda bound: (
            negative("n")(bound) or (negative("m")(bound) and sampled(bound["m"]) != -1)
        ),
    ),
)
